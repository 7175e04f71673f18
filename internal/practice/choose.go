package practice

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
)

// The weights of a move's merit, in steps forward. Men come first: the partner would rather repeat or stalemate than lose a pawn.
const (
	perOwnPawn   = 15
	perOtherPawn = 10
	forStalemate = 12
	// forRisk is for a position in which every likely reply goes wrong.
	forRisk = 8
)

// forRepeats is for a position by how often it has stood already.
var forRepeats = [...]int{0, 9, 13}

// candidate is a move as it looks to the side that makes it.
type candidate struct {
	move  verdict.Move
	worth int // of the men
	merit float64
}

// choose returns the most trying of the moves that are as good as the first.
func (b *bout) choose(ctx context.Context, moves []verdict.MoveWorth) (verdict.Move, error) {
	var all []candidate
	for _, m := range moves {
		if m.Worth != moves[0].Worth || m.Possible != moves[0].Possible {
			break
		}
		c, err := b.weigh(ctx, m.Move)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return verdict.Move{}, err
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(x, y candidate) int { return cmp.Compare(y.merit, x.merit) })
	// Tactics take long to see and only lower a merit, so they are looked for only in a move that may still be best.
	best := candidate{merit: math.Inf(-1)}
	for i := 0; i < len(all) && all[i].merit > best.merit && (i == 0 || ctx.Err() == nil); i++ {
		c := all[i]
		c.merit -= float64(tacticalLoss(ctx, game.Of(c.move.After()), c.worth))
		if c.merit > best.merit {
			best = c
		}
	}
	return best.move, nil
}

func (b *bout) weigh(ctx context.Context, m verdict.Move) (candidate, error) {
	after := m.After()
	p := game.Of(after)
	repeats := min(b.seen[p.Identity()], len(forRepeats)-1)
	c := candidate{move: m, worth: settle(p).swapped().worth()}
	c.merit = float64(c.worth-forRepeats[repeats]) + p.Pressure(p.Turn().Other())
	if p.Ending() == game.Stalemate {
		c.merit -= forStalemate
	}
	if !b.isStored {
		return c, nil
	}
	replies, err := b.lookUpMoves(ctx, after)
	c.merit += forRisk * decisionAmong(replies).risk
	return c, err
}
