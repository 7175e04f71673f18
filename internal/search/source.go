package search

import (
	"context"
	"errors"
	"math"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Searcher is a game's search, which remembers what it has proved. It serves one thread.
type Searcher interface {
	// Within reports whether a valid position is decided within a number of plies, whatever the loser does.
	Within(effort *Effort, p game.Position, plies int) bool
	// Key returns the first move of the win that Within has just found, unless that came straight from the transposition table.
	Key(plies int) game.Move
}

// The effort that a Source spends on a position that no table holds.
const (
	// positionEffort is for the position asked about. It takes some tens of milliseconds.
	positionEffort = 100_000
	// Each move gets moveEffort, or less where that would come to more than movesEffort for all.
	moveEffort  = 4_000
	movesEffort = moveEffort * unitWidth
	// bestMovesEffort is for finding all the moves that are as good as the best, once that is known.
	bestMovesEffort = 100 * positionEffort
)

// Source is a search of fixed effort, as a game.Source. It starts afresh for each
// position, so that its answer does not depend on what it was asked before.
type Source struct{ NewSearcher func() Searcher }

// Know implements game.Source.
func (s Source) Know(ctx context.Context, p game.Position, fifty bool) (game.Answer, error) {
	searcher := s.NewSearcher()
	bounds, err := deepen(newEffort(ctx, positionEffort), searcher, p, horizon(p, fifty))
	next := &sequel{searcher: searcher, from: p, value: bounds.Value()}
	if plies, _ := next.value.Plies(); plies%2 == 1 {
		next.key = new(searcher.Key(plies))
	}
	return game.Answer{Bounds: bounds, Sequel: next}, err
}

// horizon returns the most plies that a search may look ahead: under the 50-move rule, those left on the clock.
func horizon(p game.Position, fifty bool) int {
	if fifty {
		return game.ClockLimit - p.Clock()
	}
	return MaxPlies
}

// endIn returns the value of a game that ends in so many plies. The winner moves last.
func endIn(plies int) outcome.Value {
	if plies%2 == 1 {
		return outcome.WinIn(plies)
	}
	return outcome.LossIn(plies)
}

// deepen is iterative deepening up to last plies. If it finds no end, the bounds say how far off that must be.
// It fails only if the effort's context ends.
func deepen(effort *Effort, searcher Searcher, p game.Position, last int) (game.Bounds, error) {
	plies := 1
	for ; plies <= last; plies++ {
		decided := searcher.Within(effort, p, plies)
		if effort.err != nil {
			break
		}
		if decided {
			return game.Exactly(endIn(plies)), nil
		}
	}
	return game.Bounds{Worst: outcome.LossIn(plies + plies%2), Best: outcome.WinIn(plies | 1)}, effort.failure()
}

// failure returns the context's error if that has stopped a search.
func (e *Effort) failure() error {
	if errors.Is(e.err, errSpent) {
		return nil
	}
	return e.err
}

// soonest returns the value of a position if it is decided within last plies, by the side that moves last in those.
func soonest(effort *Effort, searcher Searcher, p game.Position, last int) outcome.Value {
	for plies := last % 2; plies <= last && effort.err == nil; plies += 2 {
		if searcher.Within(effort, p, plies) && effort.err == nil {
			return endIn(plies)
		}
	}
	return outcome.Value{}
}

// ShortestMate returns the moves that the quickest win of the side to move takes, and every first
// move of such a win. It returns 0 if there is none within the limit. It fails only if ctx ends.
func ShortestMate(ctx context.Context, searcher Searcher, p game.Position, within int) (moves int, keys []game.Move, err error) {
	effort := newEffort(ctx, math.MaxInt)
	plies, found := soonest(effort, searcher, p, 2*within-1).Plies()
	if !found {
		return 0, nil, effort.err
	}
	for _, m := range p.Moves() {
		if searcher.Within(effort, p.After(m), plies-1) {
			keys = append(keys, m)
		}
	}
	return (plies + 1) / 2, keys, effort.err
}
