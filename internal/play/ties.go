package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// tieBreak is the move that was chosen among some equal ones.
type tieBreak struct {
	among  string
	chosen game.Move
}

// breakTie brings the most trying of the best candidates to the front. Wins are in the solver's order, which makes progress.
func (e *engine) breakTie(ctx context.Context, candidates []Candidate) {
	first := candidates[0]
	if first.Possible.Worst == outcome.Win || first.isTouched {
		return
	}
	var equals []solve.MoveWorth
	for _, c := range candidates {
		if c.compare(first) == 0 {
			equals = append(equals, c.MoveWorth)
		}
	}
	if among := fmt.Sprint(equals); len(equals) > 1 && among != e.choice.among {
		// Any of them will do, so if the choice fails, the first stays first.
		if m, err := e.choose(ctx, equals); err == nil {
			e.choice = tieBreak{among, m.Code}
		}
	}
	if i := slices.IndexFunc(candidates[:len(equals)], func(c Candidate) bool { return c.Move.Code == e.choice.chosen }); i > 0 {
		candidates[0], candidates[i] = candidates[i], candidates[0]
	}
}

func (e *engine) choose(ctx context.Context, equals []solve.MoveWorth) (game.BoundMove, error) {
	if e.Fifty.Applies() && equals[0].Value.Result() == outcome.Draw {
		unruled, err := e.solver.Solve(ctx, e.position, solve.Request{Detail: solve.EveryMove})
		if err != nil {
			return game.BoundMove{}, err
		}
		equals = bestOf(unruled, equals)
	}
	// It may look at every reply to every reply, so it keeps to the time of a proof.
	limited, cancel := context.WithDeadline(ctx, e.started.Add(e.ProofTime))
	defer cancel()
	m, err := Partner{Solver: e.solver, Fifty: e.Fifty}.Reply(limited, e.Game, solve.Analysis{Moves: equals})
	if err != nil {
		return equals[0].Move, nil // the first is as good
	}
	return m, nil
}

// bestOf keeps those of some draws that are best without the 50-move rule, since the opponent may err, or fail to claim.
func bestOf(unruled solve.Analysis, draws []solve.MoveWorth) (best []solve.MoveWorth) {
	var value outcome.Value
	for _, m := range unruled.Moves {
		i := slices.IndexFunc(draws, func(draw solve.MoveWorth) bool { return draw.Move.Code == m.Move.Code })
		if i >= 0 && (best == nil || m.Value == value) {
			value = m.Value
			best = append(best, draws[i])
		}
	}
	return best
}
