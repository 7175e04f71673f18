package page

import (
	"slices"

	"github.com/jellydator/ttlcache/v3"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// shownAnalyses remembers what the page has lately been told of positions that no table holds, so that no later view says less.
// The solver alone would: its prover may be busy with another position, or have given up its slices. It is safe for concurrent use.
type shownAnalyses struct {
	cache *ttlcache.Cache[shownKey, solve.Analysis]
}

type shownKey struct {
	position string
	fifty    bool
}

func newShownAnalyses() *shownAnalyses {
	const most = 4096
	return &shownAnalyses{ttlcache.New(ttlcache.WithCapacity[shownKey, solve.Analysis](most))}
}

// improve adds to an analysis what is remembered of its position. It remembers that, and the results after its moves and along its line.
func (s *shownAnalyses) improve(a solve.Analysis) solve.Analysis {
	if a.Source == game.Stored {
		return a
	}
	key := shownKey{a.Position.String(), a.IsUnderFifty}
	if kept := s.cache.Get(key); kept != nil {
		a = joined(a, kept.Value())
	}
	if !game.IsKnown(a.Value) {
		return a
	}
	for _, m := range a.Moves {
		s.keepResult(m.Move.After(), a.IsUnderFifty, m.Value.Result().Opposite())
	}
	result := a.Value.Result()
	for _, m := range a.Line {
		result = result.Opposite()
		s.keepResult(m.After(), a.IsUnderFifty, result)
	}
	s.cache.Set(key, a, ttlcache.NoTTL)
	return a
}

// resultOf returns the results of an analysis that are not ruled out by it, or by what is remembered.
func (s *shownAnalyses) resultOf(a solve.Analysis) outcome.Range {
	if kept := s.cache.Get(shownKey{a.Position.String(), a.IsUnderFifty}); kept != nil {
		return kept.Value().Possible
	}
	return a.Possible
}

// keepTree remembers the results in an explanation.
func (s *shownAnalyses) keepTree(tree game.Tree, fifty bool) {
	for n := range tree.All() {
		s.keepResult(n.Move.After(), fifty, n.Possible.Result().Opposite())
	}
}

func (s *shownAnalyses) keepResult(p game.Position, fifty bool, result outcome.Result) {
	if result == outcome.Unknown {
		return
	}
	a := solve.Analysis{Worth: solve.Worth{Value: outcome.Of(result)}, Possible: outcome.Range{Worst: result, Best: result}, Source: game.Proved}
	if !fifty && game.MayOutlastClock(p, a.Value) {
		a.WithFifty = &solve.Ruling{Possible: game.OrDraw(result)}
	}
	s.cache.GetOrSet(shownKey{p.String(), fifty}, a)
}

// joined returns a new analysis with whatever an earlier one, which has a result, knew better.
func joined(a, earlier solve.Analysis) solve.Analysis {
	if !game.IsKnown(a.Value) {
		a.Worth, a.Possible, a.Source = earlier.Worth, earlier.Possible, earlier.Source
		a.WithFifty, a.WithoutFifty = earlier.WithFifty, earlier.WithoutFifty
	}
	if knownMoves(earlier) > knownMoves(a) {
		a.Moves = earlier.Moves
		a.ProofLimit = earlier.ProofLimit
	}
	if len(a.Line) == 0 {
		a.Line = earlier.Line
	}
	// The line's move must stay first. Where wins have no length, only that one is known to make progress.
	if i := slices.IndexFunc(a.Moves, func(m solve.MoveWorth) bool { return len(a.Line) > 0 && m.Move.Code == a.Line[0].Code }); i > 0 {
		a.Moves = slices.Concat(a.Moves[i:i+1], a.Moves[:i], a.Moves[i+1:])
	}
	return a
}

func knownMoves(a solve.Analysis) int {
	return len(slices.DeleteFunc(slices.Clone(a.Moves), func(m solve.MoveWorth) bool { return !game.IsKnown(m.Value) }))
}
