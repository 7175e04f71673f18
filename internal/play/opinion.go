package play

import (
	"cmp"
	"context"
	"fmt"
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
		return other.Possible.Best == outcome.Win && !hasLength && !other.isTouched && (!game.IsKnown(other.Zeroing) || o.Source == game.Syzygy)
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
	m, err := Partner{Solver: e.solver, Fifty: e.Fifty}.mostTrying(limited, e.Game, equals)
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
