package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// weighByProofs is weigh for a position that no table holds, with some time for the proofs of its moves.
func (r *reviewer) weighByProofs(ctx context.Context, plies int, allowed time.Duration) (Ply, error) {
	request := r.using(solve.Search|solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))
	return r.weigh(ctx, plies, r.Standings[plies+1].Possible.Opposite(), request)
}

// explainMistake records a proved mistake, with the moves that would have held and the line that punishes it.
func (r *reviewer) explainMistake(ctx context.Context, plies int, allowed time.Duration) error {
	ply, err := r.weighByProofs(ctx, plies, allowed)
	if err != nil {
		return err
	}
	// The move's own proof may just have narrowed its result.
	r.narrow(plies+1, ply.Played.Possible.Opposite())
	ply.Punishment, err = r.refute(ctx, ply.Played, allowed)
	r.record(ply)
	return err
}

// explainSoundMove records a move that kept a win or a draw. Its rivals get time only if duals are wanted.
func (r *reviewer) explainSoundMove(ctx context.Context, p game.Position, plies int, allowed time.Duration) error {
	r.markJudged(plies)
	if !r.Duals {
		allowed = 0
		played, kept := r.moveFrom(plies).Code, r.Standings[plies+1].Possible.Opposite().Worst
		others := slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return m == played })
		rival, err := r.firstMove(ctx, p, others, func(possible outcome.Range) bool { return possible.Best >= kept })
		if err != nil || len(rival) > 0 {
			return err
		}
	}
	ply, err := r.weighByProofs(ctx, plies, allowed)
	if err != nil {
		return err
	}
	if r.Duals {
		ply.Duals, err = r.dualsOf(ctx, ply, solve.KeptProofs)
	}
	r.record(ply)
	return err
}

// firstMove returns a list with the first of some moves whose results meet a test, by the tables and the kept proofs, or an empty one.
func (r *reviewer) firstMove(ctx context.Context, p game.Position, moves []game.Move, meets func(outcome.Range) bool) ([]game.BoundMove, error) {
	for _, m := range moves {
		after, _, err := r.solver.Narrow(ctx, p.After(m), outcome.Anything(), r.using(solve.KeptProofs, nil))
		if err != nil {
			return nil, err
		}
		if meets(after.Range().Opposite()) {
			return []game.BoundMove{game.Bind(p, m)}, nil
		}
	}
	return nil, nil
}

// refute returns what follows a mistake in a position that no table holds: a line to the end if it loses, else a reply that holds.
func (r *reviewer) refute(ctx context.Context, mistake solve.MoveWorth, allowed time.Duration) ([]game.BoundMove, error) {
	after, tables := mistake.Move.After(), r.using(0, nil)
	own, _, err := r.solver.Narrow(ctx, after, outcome.Anything(), tables)
	if err != nil {
		return nil, err
	}
	if own.IsExact() {
		return r.punish(ctx, mistake.Move, tables)
	}
	if _, isSearched := mistake.Value.Plies(); !isSearched {
		// The slices that proved the mistake may have been dropped for others, so it is proved again.
		// Taking the opponent's better results as ruled out keeps the prover to that one claim.
		needed := outcome.Range{Worst: outcome.Loss, Best: mistake.Possible.Best.Opposite()}
		if _, _, err := r.solver.Narrow(ctx, after, needed, r.using(solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))); err != nil {
			return nil, err
		}
	}
	if mistake.Possible.Best == outcome.Loss {
		return r.solver.Line(ctx, after, r.using(solve.Search|solve.KeptProofs, nil))
	}
	return r.firstMove(ctx, after, game.SortByName(after, after.Moves()), func(possible outcome.Range) bool { return possible.Worst >= outcome.Draw })
}
