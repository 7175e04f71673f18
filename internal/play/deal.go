package play

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Level is the part of an ending's exercises, from 0 for the easiest to 1, that a deal is taken from.
type Level struct{ From, To float64 }

// ErrNoExercise says that no position that was tried is worth playing for the goal.
var ErrNoExercise = errors.New("no position is an exercise")

// Deal returns a position in which the side to move has a result, a win or a draw, and can throw it away.
// The ending's tables must be stored.
func (pt Partner) Deal(ctx context.Context, random *rand.Rand, dealer game.Dealer, goal outcome.Result, level Level) (game.Position, error) {
	type ranked struct {
		position game.Position
		bits     float64
	}
	exercises, err := pt.exercises(ctx, random, dealer, goal)
	if err != nil {
		return nil, err
	}
	all := make([]ranked, len(exercises))
	for i, p := range exercises {
		bits, err := pt.decisionsIn(ctx, p)
		if err != nil {
			return nil, err
		}
		all[i] = ranked{p, bits}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Compare(a.bits, b.bits) })
	place := level.From + random.Float64()*(level.To-level.From)
	return all[min(int(place*float64(len(all))), len(all)-1)].position, nil
}

// Open returns the position after a move that keeps the result. It takes one at random, so that games differ. The tables must be stored.
func (pt Partner) Open(ctx context.Context, random *rand.Rand, p game.Position) (game.Position, error) {
	moves, err := pt.lookUpMoves(ctx, p)
	if err != nil || len(moves) == 0 {
		return p, err
	}
	best := moves[0].Value
	moves = slices.DeleteFunc(moves, func(m solve.MoveWorth) bool { return m.Value != best })
	return moves[random.IntN(len(moves))].Move.After(), nil
}

// exercises returns some. It prefers those in which the stronger side is to win, or the weaker to draw.
func (pt Partner) exercises(ctx context.Context, random *rand.Rand, dealer game.Dealer, goal outcome.Result) ([]game.Position, error) {
	// Races on a large board are solved one by one, so time may run out before the tries do.
	const wanted, mostTries, usualTime, mostTime = 40, 20_000, 2 * time.Second, 20 * time.Second
	var usual, odd []game.Position
	started := time.Now()
	for try := 0; try < mostTries && len(usual) < wanted; try++ {
		if spent := time.Since(started); spent > mostTime || spent > usualTime && len(usual) > 0 {
			break
		}
		p, ok := dealer(random)
		if ok && try%2 == 1 {
			p, ok = afterAnyMove(random, p)
		}
		if !ok {
			continue
		}
		isExercise, err := pt.isExercise(ctx, p, goal)
		if err != nil {
			return nil, err
		}
		switch lead := eval.Of(p).Material().Lead(); {
		case !isExercise:
		case lead == 0 || (lead > 0) == (goal == outcome.Win):
			usual = append(usual, p)
		case len(odd) < wanted:
			odd = append(odd, p)
		}
	}
	if len(usual) > 0 {
		return usual, nil
	}
	if len(odd) > 0 {
		return odd, nil
	}
	return nil, ErrNoExercise
}

// afterAnyMove gives Black the move, with the same men.
func afterAnyMove(random *rand.Rand, p game.Position) (game.Position, bool) {
	moves := p.Moves()
	if len(moves) == 0 {
		return nil, false
	}
	m := game.Bind(p, moves[random.IntN(len(moves))])
	return m.After(), !changesMen(p, m)
}

func changesMen(p game.Position, m game.BoundMove) bool {
	return m.Places().Promotion != "" || m.After().Men() < p.Men()
}

// isExercise holds if the side to move has the goal, some move loses it, and none that keeps it captures, promotes or ends the game.
func (pt Partner) isExercise(ctx context.Context, p game.Position, goal outcome.Result) (bool, error) {
	a, err := pt.lookUp(ctx, p)
	if err != nil || a.Value.Result() != goal || p.HasTooFewMen() {
		return false, err
	}
	moves, err := pt.lookUpMoves(ctx, p)
	if err != nil || len(moves) == 0 || moves[len(moves)-1].Value.Result() == goal {
		return false, err
	}
	isShortCut := func(m solve.MoveWorth) bool {
		return m.Value.Result() == goal && (changesMen(p, m.Move) || m.Move.After().Ending() != game.Playing)
	}
	return !slices.ContainsFunc(moves, isShortCut), nil
}

// decisionsIn adds up the bits of the first decisions that the side to move meets against the partner. The later ones count for less.
func (pt Partner) decisionsIn(ctx context.Context, p game.Position) (bits float64, err error) {
	const turns, fading = 5, 0.8
	g := &practiceGame{Partner: pt, isStored: true, seen: map[string]int{}}
	weight := 1.0
	for ply := range 2*turns - 1 {
		moves, err := pt.lookUpMoves(ctx, p)
		if err != nil || len(moves) == 0 {
			return bits, err
		}
		m := moves[0].Move
		if ply%2 == 0 {
			bits += weight * decisionAmong(moves).bits()
			weight *= fading
			// A person does not look for tests, which also spares most of the work.
			m, err = (&practiceGame{Partner: pt, seen: g.seen}).choose(ctx, moves)
		} else if moves[0].Value.Result() == outcome.Draw {
			m, err = g.choose(ctx, moves)
		}
		if err != nil {
			return 0, err
		}
		p = m.After()
		g.seen[p.Identity()]++
	}
	return bits, nil
}
