package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// anchoring is the tables behind both kings' steps in one shape of cell.
type anchoring struct {
	*Shape
	// Runs of cells with all ones where a step can arrive, else zeros: from the word below
	// or above in a lane, and from the anchor to the left or right, or on the rank before or after.
	fromBelow, fromAbove, fromLeft, fromRight, fromBefore, fromAfter []uint64
	turns                                                            []turn // in a corner, by symmetry
}

// turn is the anchor's steps that need one particular symmetry to bring it back into the corner. Identity has those that stay inside.
type turn struct {
	arrivals     []Anchor                         // the anchors that are then reached
	arrivalWords []int                            // the words of their lanes in a cell
	steps        []struct{ from, arrival Anchor } // in rising order of from
}

// newAnchoring returns the tables for runs of up to so many cells.
func newAnchoring(c *Shape, run int) *anchoring {
	where := func(test func(word int, anchor Spot) bool) []uint64 {
		cell := make([]uint64, c.Words)
		for i := range cell {
			if test(i%c.LaneWords, c.Anchors[i/c.LaneWords]) {
				cell[i] = ^uint64(0)
			}
		}
		return slices.Repeat(cell, run)
	}
	t := &anchoring{
		Shape:      c,
		fromBelow:  where(func(word int, _ Spot) bool { return word > 0 }),
		fromAbove:  where(func(word int, _ Spot) bool { return word < c.LaneWords-1 }),
		fromLeft:   where(func(_ int, s Spot) bool { return c.File(s) > 0 }),
		fromRight:  where(func(_ int, s Spot) bool { return c.File(s) < c.Size.Files-1 }),
		fromBefore: where(func(_ int, s Spot) bool { return c.Rank(s) > 0 }),
		fromAfter:  where(func(_ int, s Spot) bool { return c.Rank(s) < c.Size.Ranks-1 }),
		turns:      make([]turn, len(c.Image)),
	}
	for from := 0; from < len(c.Anchors) && c.IsCorner; from++ {
		for _, to := range c.kingSteps(c.Anchors[from]) {
			sym := c.ToAnchor[to]
			back, arrival := &t.turns[sym.Inverse()], c.AnchorAt[c.Image[sym][to]]
			back.steps = append(back.steps, struct{ from, arrival Anchor }{Anchor(from), arrival})
			if !slices.Contains(back.arrivals, arrival) {
				back.arrivals = append(back.arrivals, arrival)
				for word := range c.LaneWords {
					back.arrivalWords = append(back.arrivalWords, int(arrival)*c.LaneWords+word)
				}
			}
		}
	}
	return t
}

// stepLanes adds to dst the steps of the defender's king into src, over any number of cells.
func (t *anchoring) stepLanes(dst, src []uint64) {
	bitvec.Spread(dst, src, &t.grid)
	if t.LaneWords == 1 {
		return
	}
	topRank, n := uint64((t.ranksPerWord-1)*t.Size.Files), t.Words
	for first := 0; first < len(dst); first += n {
		bitvec.Carry(dst[first+1:first+n], src[first:], t.fromBelow[1:], &t.grid, 0, topRank)
		bitvec.Carry(dst[first:first+n-1], src[first+1:], t.fromAbove, &t.grid, topRank, 0)
	}
}

// stepAnchors adds to dst the steps of an anchor that has the whole board, over a run of cells. It
// steps along the ranks, and then from that and the start along the files. Side is scratch space.
func (t *anchoring) stepAnchors(dst, src, side []uint64) {
	if t.Size == chess.Standard() {
		bitvec.Neighbours(dst, src)
		return
	}
	n := len(dst)
	file := t.LaneWords
	rank := t.LaneWords * t.Size.Files
	clear(side)
	bitvec.OrAnd(side[file:], src, t.fromLeft[file:])
	bitvec.OrAnd(side[:n-file], src[file:], t.fromRight)
	bitvec.Or(dst, side)
	bitvec.Or(side, src)
	bitvec.OrAnd(dst[rank:], side, t.fromBefore[rank:])
	bitvec.OrAnd(dst[:n-rank], side[rank:], t.fromAfter)
}

// imageOf returns the cell to which a symmetry takes another.
func (k *Kernel) imageOf(cell uint32, sym Symmetry) uint32 {
	p := k.placementOf(int(cell))
	for i := range k.pieces {
		p.List[i].At = k.Image[sym][p.List[i].At]
	}
	return uint32(k.CellOf(&p))
}

// images returns where a symmetry takes each of so many runs of cells, given their length and the first cells of those in use.
// It ignores the axes before those that the runs span.
func (k *Kernel) images(firsts []uint32, count, length int, sym Symmetry) []uint32 {
	images := make([]uint32, count)
	for _, first := range firsts {
		images[first/uint32(length)] = k.imageOf(first, sym) / uint32(length) % uint32(count)
	}
	return images
}

// orbits groups the first cells of some runs of one length: those that the symmetries take to each other are together.
func (k *Kernel) orbits(firsts []uint32, length int) (orbits [][]uint32) {
	for _, first := range firsts {
		var orbit []uint32
		for sym := range Symmetry(len(k.Image)) {
			image := k.imageOf(first, sym)
			orbit = append(orbit, image-image%uint32(length))
		}
		slices.Sort(orbit)
		if orbit[0] == first {
			orbits = append(orbits, slices.Compact(orbit))
		}
	}
	return orbits
}
