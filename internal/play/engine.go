// Package play chooses moves in a game that is under way: as an engine, and as the opponent in practice, for which it also deals positions.
//
// The solver alone says which moves keep a result. This package adds the clock, the draws by repetition
// that the game's past allows, and among equal moves, how hard each makes it for a person.
package play

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Task is a request for the engine's move.
type Task struct {
	// Game must end in a valid position of a game that has a clock.
	Game *game.History
	// Moves is those to choose among. There is at least one.
	Moves []game.BoundMove
	// Lines is how many of the best moves are wanted, with their values.
	Lines int
	// Limits has the whole time for the move: the engine keeps a little of it back.
	solve.Limits
	// Tell is told what is known before any work that may take long.
	Tell func(Opinion)
}

// engine is the work on one task.
type engine struct {
	Task
	solver   *solve.Solver
	position game.Position
	started  time.Time
	opinion  Opinion
	choice   tieBreak
}

// Think returns what it knows when it is done, or soon after ctx ends. Even beside an error that has a move.
func Think(ctx context.Context, solver *solve.Solver, task Task) (Opinion, error) {
	e := &engine{Task: task, solver: solver, position: task.Game.Last(), started: time.Now()}
	e.opinion = e.opinionOf(solve.Analysis{Position: e.position, Possible: outcome.Anything()})
	limits := task.Limits
	limits.IsPatient = true
	limits.ProofTime = e.leftOf(limits.ProofTime)
	limits.MateTime = e.leftOf(limits.MateTime)
	last, err := solver.Refine(ctx, e.position, limits, solve.Watcher{Tell: e.adopt, BeforeWait: func(wait time.Duration) {
		// Choosing now also leaves less to do when the time is up.
		if opinion := e.present(ctx); wait > time.Second {
			task.Tell(opinion)
		}
	}})
	e.opinion.ProofLimit = last.ProofLimit
	e.opinion.ProofEstimate = last.ProofEstimate
	if ctx.Err() != nil {
		err = nil
	}
	return e.present(ctx), err
}

// leftOf returns what is left of some time, less a little in which to read what the work finds.
func (e *engine) leftOf(allowed time.Duration) time.Duration {
	const reading = 5 * time.Millisecond
	return (allowed-time.Since(e.started))/8*7 - reading
}

// adopt takes an analysis as the opinion. A proved win has no distance to make progress by, so its line is wanted at once.
func (e *engine) adopt(ctx context.Context, a solve.Analysis, isSearched bool) (solve.Wants, error) {
	e.rank(ctx, a)
	return solve.Wants{Moves: !e.opinion.isSettled(e.Lines), Line: isSearched || a.Value.Result() == outcome.Win}, nil
}

// rank sets the opinion to an analysis, with the moves in the order of their worths in the game.
func (e *engine) rank(ctx context.Context, a solve.Analysis) {
	e.opinion = e.opinionOf(a)
	e.heedRepetitions(ctx, e.opinion.Candidates)
	slices.SortStableFunc(e.opinion.Candidates, func(x, y Candidate) int { return y.compare(x) })
}
