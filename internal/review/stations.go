package review

import (
	"cmp"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// station is a position at one place of the tree.
type station struct {
	*knowledge
	parent *station
	// node is nil after a move that the record leaves out.
	node *game.Node
	move game.BoundMove
	// given follows the record's moves. omitted follows all the other legal ones, once isExpanded is set.
	given, omitted []*station
	ply            int
	turn           game.Side
	belief         belief
	// believed is the results that the belief allows the side to move. claim is the same, unless a sign says more.
	believed, claim outcome.Range
	// sign is White's result by that, or unknown.
	sign outcome.Result
	// isLinked is set if the move links the results: see linksResults.
	isLinked, isMain, isExpanded bool
}

// knowledge is what has been found of a position, and what has been tried. Stations that transpose share it.
type knowledge struct {
	possible outcome.Range
	value    outcome.Value // may have a distance
	lack     *store.LackError
	limit    game.Limit

	isSearched bool
	guess      guess
	// tried has the most time that a proof of each bound has had.
	tried map[outcome.Range]time.Duration
}

func (k *knowledge) narrow(to outcome.Range) { k.possible = k.possible.Intersect(to) }

func (k *knowledge) isProved(bound outcome.Range) bool  { return proves(k.possible, bound) }
func (k *knowledge) isRefuted(bound outcome.Range) bool { return refutes(k.possible, bound) }

// isOpen reports whether a station's claim is neither proved nor refuted, or if it has none, whether its result is unknown.
func (s *station) isOpen() bool {
	if s.claim == outcome.Anything() {
		return s.possible.Result() == outcome.Unknown
	}
	return !s.isProved(s.claim) && !s.isRefuted(s.claim)
}

// isBeliefOpen is isOpen without regard to a sign.
func (s *station) isBeliefOpen() bool {
	return s.belief == unsaid && s.isOpen() || !s.isProved(s.believed) && !s.isRefuted(s.believed)
}

// waits reports whether the station's claim rests on that of a later one, which is open.
func (s *station) waits() bool {
	return slices.ContainsFunc(s.given, func(next *station) bool { return next.isLinked && next.belief == s.belief && next.isBeliefOpen() })
}

// isShaken reports whether the move with which the record goes on from a station is proved not to do what the author believes.
func (s *station) isShaken() bool {
	return len(s.given) > 0 && s.given[0].belief == s.belief && s.given[0].isRefuted(s.given[0].believed)
}

// restsOnOmitted reports whether a station's belief is open, and is that every move fails, as all those do that the record gives.
func (s *station) restsOnOmitted() bool {
	return s.believed.Best != outcome.Win && s.isBeliefOpen() && len(s.given) > 0 && !s.waits()
}

// learnFromMoves narrows a station's result: it is no worse than any move's, and no better than the best of them all.
func (s *station) learnFromMoves() {
	best := exactly(outcome.Loss)
	hasMoves := false
	for _, next := range slices.Concat(s.given, s.omitted) {
		if next.isLinked {
			hasMoves = true
			best = outcome.Range{Worst: max(best.Worst, next.played().Worst), Best: max(best.Best, next.played().Best)}
		}
	}
	if !s.isExpanded || !hasMoves {
		best.Best = outcome.Win
	}
	s.narrow(best)
}

// played returns the results of the move to a station that are not ruled out.
func (s *station) played() outcome.Range { return s.possible.Opposite() }

func (s *station) path() (path Path) {
	path.Nodes = make([]*game.Node, s.ply)
	for ; s.parent != nil; s = s.parent {
		path.Nodes[s.ply-1] = cmp.Or(s.node, &game.Node{Move: s.move})
		if s.isMain {
			path.MainPlies++
		}
	}
	return path
}
