package play

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Opinion is what is known of the moves.
type Opinion struct {
	// Analysis is the solver's, which knows nothing of the game's past.
	solve.Analysis
	// Candidates is the task's moves. None is known to be worse than one that follows it.
	Candidates []Candidate
}

// Candidate is a move with its worth in the game, where a position that stands for the third time is a draw.
type Candidate struct {
	solve.MoveWorth
	// Line starts with the move. Only the task's best Lines have one.
	Line []game.BoundMove
	// isTouched is set if repetitions have changed the worth, or left it in doubt.
	isTouched bool
}

func only(r outcome.Result) outcome.Range { return outcome.Range{Worst: r, Best: r} }

// opinionOf gives the task's moves their worths from an analysis, in its order. Those that it lacks are unknown.
func (e *engine) opinionOf(a solve.Analysis) Opinion {
	o := Opinion{Analysis: a}
	wanted := map[game.Move]bool{}
	for _, m := range e.Moves {
		wanted[m.Code] = true
	}
	for _, m := range a.Moves {
		if wanted[m.Move.Code] {
			o.Candidates = append(o.Candidates, Candidate{MoveWorth: m})
		}
	}
	for _, m := range e.Moves[len(o.Candidates):] {
		o.Candidates = append(o.Candidates, Candidate{MoveWorth: solve.MoveWorth{Move: m, Possible: outcome.Anything()}})
	}
	return o
}

// compare is positive if a player prefers c to other.
func (c Candidate) compare(other Candidate) int {
	return cmp.Or(
		cmp.Compare(c.Possible.Worst, other.Possible.Worst), cmp.Compare(c.Possible.Best, other.Possible.Best),
		c.Compare(other.Worth),
	)
}

// WorthAt returns what is proved of best play among the candidates from one on. It is unknown if a later
// one may have a better result. The first's win has no length if a later one may be quicker.
func (o Opinion) WorthAt(place int) solve.Worth {
	c, later := o.Candidates[place], o.Candidates[place+1:]
	if slices.ContainsFunc(later, func(other Candidate) bool { return other.Possible.Best > c.Possible.Worst }) {
		return solve.Worth{}
	}
	mayBeQuicker := func(other Candidate) bool {
		_, hasLength := other.Value.Plies()
		return other.Possible.Best == outcome.Win && !hasLength && !other.isTouched && !game.IsKnown(other.Zeroing)
	}
	if place == 0 && c.Value != o.Value && c.Value != outcome.WinIn(1) && slices.ContainsFunc(later, mayBeQuicker) {
		c.Value = outcome.Of(c.Value.Result())
	}
	return c.Worth
}

// IsInDoubt reports whether repetitions leave the best move's result open.
func (o Opinion) IsInDoubt() bool {
	return o.Candidates[0].isTouched && !game.IsKnown(o.Candidates[0].Value)
}

// isSettled reports whether the best moves are known, up to some number of them.
func (o Opinion) isSettled(lines int) bool {
	for place := range min(lines, len(o.Candidates)) {
		if !game.IsKnown(o.WorthAt(place).Value) {
			return false
		}
	}
	return true
}

// present chooses among the best moves if they are equal, and gives the first ones their lines. It does less once ctx ends.
func (e *engine) present(ctx context.Context) Opinion {
	o := e.opinion
	o.Candidates = slices.Clone(o.Candidates)
	e.breakTie(ctx, o.Candidates)
	for i := range min(e.Lines, len(o.Candidates)) {
		o.Candidates[i].Line = e.lineOf(ctx, o.Candidates[i])
	}
	return o
}

// lineOf returns a move and best play after it, as far as that is known and meets no draw by repetition.
func (e *engine) lineOf(ctx context.Context, c Candidate) []game.BoundMove {
	line := []game.BoundMove{c.Move}
	switch known := e.opinion.Line; {
	case c.isTouched || c.Value.Result() != outcome.Win && c.Value.Result() != outcome.Loss:
		return line
	case len(known) > 0 && known[0].Code == c.Move.Code:
		line = known
	default:
		after, err := e.solver.Solve(ctx, c.Move.After(), solve.Request{Detail: solve.FullLine, Fifty: e.Fifty})
		if err == nil {
			line = append(line, after.Line...)
		}
	}
	twice := stoodTwice(e.Game)
	if slices.ContainsFunc(line, func(m game.BoundMove) bool { return twice.has(m.After()) }) {
		return line[:1]
	}
	return line
}
