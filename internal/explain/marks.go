package explain

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/outcome"
)

// judge gives a step its result, its mark, and what is known of the moves that could have been played in its place.
func (x *explainer) judge(s *step) {
	e, before := s.edge, s.parent.at.possible
	s.Possible = e.possible()
	if e.fails() {
		s.Mark = game.MarkOfMistake(before, s.Possible)
		return
	}
	if before.Worst == outcome.Loss {
		return
	}
	rivals := where(x.moves(e.from), func(other *edge) bool { return other != e && !x.isRuledOut(other) })
	others := where(rivals, (*edge).keeps)
	s.Unproved = len(rivals) - len(others)
	for _, other := range others {
		s.Others = append(s.Others, s.Move.Sibling(other.Move.Code))
	}
	if len(e.from.edges) > 1 && s.Unproved == 0 && (len(others) == 0 || x.areDetours(s, others)) {
		s.Mark = game.OnlyMove
	}
}

// isRuledOut reports whether a move is proved to fail, by what has been proved since its position was ranked too.
func (x *explainer) isRuledOut(e *edge) bool {
	if !e.isKnown() {
		x.lookUp(x.after(e))
	}
	return e.fails()
}

// areDetours reports whether it is proved that other winning moves get nowhere but by coming back to a position of the step's line, or to the one after the step.
func (x *explainer) areDetours(s *step, others []*edge) bool {
	const mostOthers, mostPositions = 8, 30
	isQuick := func(e *edge) bool { return hasLength(e) && !isSlow(e) }
	if s.Possible.Worst != outcome.Win || len(others) > mostOthers || x.isLate() || slices.ContainsFunc(others, isQuick) {
		return false
	}
	barred := search.BarredGame{Winner: s.parent.at.Turn(), MostPositions: mostPositions}
	for before := s; before != nil && (before == s || before.at.Men() == s.parent.at.Men()); before = before.parent {
		barred.Barred = append(barred.Barred, before.at.Position)
	}
	for _, e := range others {
		found := search.Unsure
		if x.err == nil {
			found, x.err = x.winsPast(&barred, x.after(e).Position)
		}
		if found != search.Refuted {
			return false
		}
	}
	return true
}
