package morristable

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/morris"
)

// edgeSet is a set of steps. The board has 32 links, so its 64 steps fill a word.
type edgeSet uint64

// edgeTables lists the steps, and finds those that start or end in a set a ring at a time.
type edgeTables struct {
	ends     [64][2]morris.Point
	from, to edgesByRing
}

type edgesByRing [3][256]edgeSet

func (e *edgesByRing) of(s morris.Stones) edgeSet {
	return e[0][uint8(s)] | e[1][uint8(s>>8)] | e[2][uint8(s>>16)]
}

func (e *edgesByRing) add(point morris.Point, edge int) {
	for ring := range e {
		for stones := range e[ring] {
			if morris.Stones(stones << (8 * ring)).Has(point) {
				e[ring][stones] |= 1 << edge
			}
		}
	}
}

var edges = sync.OnceValue(func() *edgeTables {
	t, edge := new(edgeTables), 0
	for from := range morris.AllPoints.All() {
		for to := range from.Stones().Neighbors().All() {
			t.ends[edge] = [2]morris.Point{from, to}
			t.from.add(from, edge)
			t.to.add(to, edge)
			edge++
		}
	}
	return t
})

// stepper takes moves back within one row of a moving sector.
type stepper struct {
	*layout
	frame
	other       images // of the row's own stones
	isSymmetric bool
	edges       *edgeTables
	open        edgeSet    // the steps that end on a free point
	changes     [64]packed // what each step does to a packed set
}

func (s *stepper) enter(l *layout, row int) {
	s.layout = l
	s.frame = l.others.rows[row]
	s.edges = edges()
	s.open = s.edges.to.of(s.free)
	s.other = imagesOf(l.others.stones(row))
	s.isSymmetric = slices.Contains(s.other[1:], s.other[0])
	var points [32]packed
	for rest, small := s.free, packed(1); rest != 0; rest, small = rest&(rest-1), small<<1 {
		points[bits.TrailingZeros32(uint32(rest))&31] = small
	}
	for edge, ends := range &s.edges.ends {
		s.changes[edge] = points[(ends[0]-1)&31] | points[(ends[1]-1)&31]
	}
}

// maxMoves is the most moves that a position has, not counting the choice of a capture.
func (l *layout) maxMoves() int {
	if l.flies() {
		return morris.MinStones * (morris.PointCount - morris.MinStones - l.Other.Board)
	}
	return len(edgeTables{}.ends) / 2
}

// steps returns the steps of some of the mover's stones to empty points.
func (s *stepper) steps(set, moved morris.Stones) edgeSet {
	return s.edges.from.of(moved) & s.open &^ s.edges.to.of(set)
}

// appendOrigins appends the places in the row from which one of the moved stones brings the mover to a set.
// Every move can be played backward, so these are the places that those stones can move to.
func (s *stepper) appendOrigins(places []place, row place, set, moved morris.Stones) []place {
	small, ranker := s.pack(s.rings, set), s.movers
	if !s.flies() {
		for steps := s.steps(set, moved); steps != 0; steps &= steps - 1 {
			places = append(places, row|place(ranker.rank(small^s.changes[lowest(steps)])))
		}
		return places
	}
	allEmpty := s.pack(s.rings, s.free) &^ small
	for stones := s.pack(s.rings, moved); stones != 0; stones &= stones - 1 {
		for empty := allEmpty; empty != 0; empty &= empty - 1 {
			places = append(places, row|place(ranker.rank(small^stones&-stones^empty&-empty)))
		}
	}
	return places
}

func lowest(steps edgeSet) int { return bits.TrailingZeros64(uint64(steps)) & 63 }
