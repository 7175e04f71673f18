package play

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
)

// The weights of a move's merit, in steps forward. Men come first: the partner would rather repeat or stalemate than lose a pawn.
const (
	forStalemate = 12
	// forRisk is for a position in which every likely reply goes wrong.
	forRisk = 8
)

// forRepeats is for a position by how often it has stood already.
var forRepeats = [...]int{0, 9, 13}

// option is a move as it looks to the side that makes it.
type option struct {
	move     game.BoundMove
	material int
	merit    float64
}

// choose returns the most trying of the moves that are as good as the first.
func (g *practiceGame) choose(ctx context.Context, moves []solve.MoveWorth) (game.BoundMove, error) {
	var all []option
	for _, m := range moves {
		if m.Worth != moves[0].Worth || m.Possible != moves[0].Possible {
			break
		}
		c, err := g.weigh(ctx, m.Move)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return game.BoundMove{}, err
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(x, y option) int { return cmp.Compare(y.merit, x.merit) })
	// Tactics take long to see and only lower a merit, so they are looked for only in a move that may still be best.
	best := option{merit: math.Inf(-1)}
	for i := 0; i < len(all) && all[i].merit > best.merit && (i == 0 || ctx.Err() == nil); i++ {
		c := all[i]
		c.merit -= float64(eval.TacticalLoss(ctx, c.move.After(), c.material))
		if c.merit > best.merit {
			best = c
		}
	}
	return best.move, nil
}

func (g *practiceGame) weigh(ctx context.Context, m game.BoundMove) (option, error) {
	p := m.After()
	repeats := min(g.seen[p.Identity()], len(forRepeats)-1)
	c := option{move: m, material: eval.Quiesce(p).Swapped().Score()}
	c.merit = float64(c.material-forRepeats[repeats]) + eval.Of(p).Pressure()
	if p.Ending() == game.Stalemate {
		c.merit -= forStalemate
	}
	if !g.isStored {
		return c, nil
	}
	replies, err := g.lookUpMoves(ctx, p)
	c.merit += forRisk * decisionAmong(replies).risk
	return c, err
}

// decision is how hard a position is for a person, who looks only at the likely moves: those that do best in men.
// So a forced recapture is no decision, though every other move loses.
type decision struct {
	// risk is the share of the likely moves that change the result, and slack the share that are not the quickest.
	risk, slack float64
}

// decisionAmong takes a position's moves, best first.
func decisionAmong(moves []solve.MoveWorth) decision {
	var likely, wrong, slow float64
	bestLead := math.MinInt
	for _, m := range moves {
		lead := -eval.Quiesce(m.Move.After()).Lead()
		if lead < bestLead {
			continue
		}
		if lead > bestLead {
			bestLead = lead
			likely, wrong, slow = 0, 0, 0
		}
		likely++
		if m.Value.Result() != moves[0].Value.Result() {
			wrong++
		}
		if m.Value != moves[0].Value {
			slow++
		}
	}
	return decision{wrong / max(likely, 1), slow / max(likely, 1)}
}

// bits is what it takes to get the decision right. Finding the quickest way counts for little, but ranks wins in which no likely move goes wrong.
func (d decision) bits() float64 {
	const mostShare, slackWeight = 0.95, 0.05
	bitsOf := func(share float64) float64 { return -math.Log2(1 - min(share, mostShare)) }
	return bitsOf(d.risk) + slackWeight*bitsOf(d.slack)
}
