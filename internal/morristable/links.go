package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// linkSet is some of the board's 32 links between neighbouring points.
type linkSet uint32

const linkCount = 32

// slot gives a single link a number of its own. It is a de Bruijn
// product, which many processors work out faster than they count trailing zeros.
func (l linkSet) slot() uint32 { return uint32(l * 0x077CB531 >> 27) }

// linkEnds has the two points of each link, and linksByRing the links with one end among the stones of a ring.
var linkEnds, linksByRing = func() (ends [linkCount]morris.Stones, byRing [3][256]linkSet) {
	var linksAt [morris.PointCount]linkSet
	link := 0
	for from := range morris.AllPoints.All() {
		for to := range (from.Stones().Neighbors() & (from.Stones() - 1)).All() {
			ends[link] = from.Stones() | to.Stones()
			linksAt[bitOf(from.Stones())] |= 1 << link
			linksAt[bitOf(to.Stones())] |= 1 << link
			link++
		}
	}
	for ring := range byRing {
		for stones := uint(1); stones < 256; stones++ {
			byRing[ring][stones] = byRing[ring][stones&(stones-1)] ^ linksAt[8*ring+bits.TrailingZeros(stones)]
		}
	}
	return ends, byRing
}()

// linksFrom returns the links that have exactly one end in a set. Those between free points are the steps of its stones.
func linksFrom(s morris.Stones) linkSet {
	return linksByRing[0][uint8(s)] ^ linksByRing[1][uint8(s>>8)] ^ linksByRing[2][uint8(s>>16)]
}

// stepper takes moves back within one row of a moving sector. Every move can be
// played backward, so the places from which the mover reaches a set are those that it can move to.
type stepper struct {
	frame
	open        linkSet          // between free points
	changes     [linkCount]place // by slot: what a step does to a packed set
	states      []entry
	other       images // of the row's own stones
	isSymmetric bool
}

func (s *stepper) enter(f *movingSector, row int) {
	s.frame = f.others.rows[row]
	s.states = f.row(row)
	s.other = imagesOf(f.others.stones(row))
	s.isSymmetric = slices.Contains(s.other[1:], s.other[0])
	s.open = 0
	for i, ends := range linkEnds {
		if link := linkSet(1) << i; ends&s.free == ends {
			s.open |= link
			s.changes[link.slot()] = place(s.pack(f.rings, ends))
		}
	}
}

// maxMoves is the most moves that a position has, not counting the choice of a capture.
func (l *layout) maxMoves() int {
	if l.flies() {
		return morris.MinStones * (l.freePoints() - morris.MinStones)
	}
	return linkCount
}
