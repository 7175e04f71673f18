package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// weighByProofs is weigh for a position that no table holds, with some time for the proofs of its moves.
func (r *reviewer) weighByProofs(ctx context.Context, plies int, allowed time.Duration) (Ply, error) {
	request := r.using(solve.Search|solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))
	return r.weigh(ctx, plies, r.Standings[plies+1].Possible.Opposite(), request)
}

// explainMistake records a proved mistake, with the moves that would have held and its lesson.
func (r *reviewer) explainMistake(ctx context.Context, plies int, allowed time.Duration) error {
	ply, err := r.weighByProofs(ctx, plies, allowed)
	if err != nil {
		return err
	}
	// The move's own proof may just have narrowed its result.
	r.narrow(plies+1, ply.Played.Possible.Opposite())
	err = r.addLesson(ctx, &ply, r.using(solve.Search|solve.KeptProofs|solve.NewProofs, solve.Allow(allowed/4)))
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

// addLesson adds to a mistake why it is one, and its solution if it makes an exercise.
func (r *reviewer) addLesson(ctx context.Context, mistake *Ply, request solve.Request) error {
	if r.Fifty {
		unruled, _, err := r.solver.Narrow(ctx, mistake.Played.Move.After(), outcome.Anything(), solve.Request{})
		if err != nil {
			return err
		}
		mistake.IsCursed = mistake.Played.Value.Result() == outcome.Draw && unruled.Value().Result() == outcome.Loss
		before, _, err := r.solver.Narrow(ctx, mistake.Played.Move.From(), outcome.Anything(), solve.Request{})
		if err != nil {
			return err
		}
		mistake.NeedsFifty = mistake.IsCursed || before.Value().Result() == outcome.Loss
	}
	refuted, err := explain.Mistake(ctx, r.solver, mistake.Possible, mistake.Played, game.MoveNumberAt(r.positionAt(0), mistake.Number), request)
	mistake.Reason, mistake.Refutation = refuted.Reason, refuted.Line
	if answers, _ := mistake.Answers(); err == nil && len(answers) > 0 {
		mistake.Solution, err = explain.Solution(ctx, r.solver, mistake.Possible, answers, request)
	}
	return err
}

// Answers returns the few right answers of the exercise that a mistake makes, or none if it makes no exercise.
// They are the moves that hold. Where many do and there is a short mate, the task is that mate, and mateIn has its length.
func (p Ply) Answers() (answers []solve.MoveWorth, mateIn int) {
	const mostAnswers, mostPlies = 3, 5
	if len(p.Best) == 0 || len(p.Best)+p.Unproved <= mostAnswers {
		return p.Best, 0
	}
	quickest := slices.DeleteFunc(slices.Clone(p.Best), func(m solve.MoveWorth) bool { return m.Value != p.Best[0].Value })
	plies, hasLength := p.Best[0].Value.Plies()
	if !hasLength || plies > mostPlies || len(quickest) > mostAnswers || !p.Played.Move.From().Game().Mates {
		return nil, 0
	}
	return quickest, (plies + 1) / 2
}
