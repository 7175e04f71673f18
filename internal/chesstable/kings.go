package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// anchoring is the tables behind both kings' steps in one shape of cell.
type anchoring struct {
	// Cells of all ones where a step can arrive, else zeros: from the word
	// below or above in a lane, and from the anchor to the left or right.
	fromBelow, fromAbove, fromLeft, fromRight []uint64
	turns                                     []turn // in a corner, by symmetry
}

// turn is the anchor's steps after which one symmetry brings it back into the corner.
type turn struct {
	arrivals []anchor // the anchors that are then reached
	steps    []struct{ from, arrival anchor }
}

func newAnchoring(c *cellShape) *anchoring {
	where := func(test func(word, file int) bool) []uint64 {
		cell := make([]uint64, c.words)
		for i := range cell {
			if test(i%c.laneWords, c.file(c.anchors[i/c.laneWords])) {
				cell[i] = ^uint64(0)
			}
		}
		return cell
	}
	t := &anchoring{
		fromBelow: where(func(word, _ int) bool { return word > 0 }),
		fromAbove: where(func(word, _ int) bool { return word < c.laneWords-1 }),
		fromLeft:  where(func(_, file int) bool { return file > 0 }),
		fromRight: where(func(_, file int) bool { return file < c.size.Files-1 }),
		turns:     make([]turn, len(c.image)),
	}
	for from := 0; from < len(c.anchors) && c.isCorner; from++ {
		for _, to := range c.kingSteps(c.anchors[from]) {
			sym := c.toAnchor[to]
			back, arrival := &t.turns[sym.inverse()], c.anchorAt[c.image[sym][to]]
			back.steps = append(back.steps, struct{ from, arrival anchor }{anchor(from), arrival})
			if !slices.Contains(back.arrivals, arrival) {
				back.arrivals = append(back.arrivals, arrival)
			}
		}
	}
	return t
}

// stepLanes adds to dst the steps of the defender's king into src, over a run of cells.
func (w *worker) stepLanes(dst, src []uint64) {
	bitvec.Spread(dst, src, &w.grid)
	if w.laneWords == 1 {
		return
	}
	topRank, n := uint64((w.ranksPerWord-1)*w.size.Files), w.words
	for first := 0; first < len(dst); first += n {
		bitvec.Carry(dst[first+1:first+n], src[first:], w.anchoring.fromBelow[1:], &w.grid, 0, topRank)
		bitvec.Carry(dst[first:first+n-1], src[first+1:], w.anchoring.fromAbove, &w.grid, topRank, 0)
	}
}

// stepAnchors reaches some cells of a slab's frontier by the anchor's steps that turn no board.
func (w *worker) stepAnchors(first int, cells []uint32) {
	for _, offset := range cells {
		cell := first + int(offset)
		if !w.sound[cell] {
			continue
		}
		if w.isReached[cell] = true; w.isCorner {
			w.unstep(cell, cell, identity)
		} else {
			w.stepWholeAnchors(cell)
		}
	}
}

// stepWholeAnchors steps along the ranks, and then from that and the start along the files.
func (w *worker) stepWholeAnchors(cell int) {
	dst, src, side := w.cell(w.reached, cell), w.cell(w.frontier, cell), w.allowed
	n, file, rank := w.words, w.laneWords, w.laneWords*w.size.Files
	clear(side)
	bitvec.OrAnd(side[file:], src, w.anchoring.fromLeft[file:])
	bitvec.OrAnd(side[:n-file], src[file:], w.anchoring.fromRight)
	bitvec.Or(dst, side)
	bitvec.Or(side, src)
	bitvec.Or(dst[rank:], side)
	bitvec.Or(dst[:n-rank], side[rank:])
}

// stepOverEdges reaches the frontier by the anchor's steps out of the corner, in
// the slabs of one orbit. Such a step turns the board, which keeps to the orbit.
func (w *worker) stepOverEdges(orbit int) error {
	for _, slab := range w.orbit(anchor(orbit)) {
		if !w.slabInFrontier[slab] {
			continue
		}
		first := int(slab) * w.slabStride
		cells := w.list(w.inFrontier[first:][:w.slabCells]).List
		for sym := identity + 1; int(sym) < len(w.image); sym++ {
			turn, turnedSlab := &w.anchoring.turns[sym], int(w.image[sym][slab])*w.slabStride
			for i := 0; i < len(cells) && len(turn.steps) > 0; i++ {
				if cell, turned := first+int(cells[i]), turnedSlab+int(w.turnedCells[sym][cells[i]]); w.sound[cell] && w.unstep(turned, cell, sym) {
					w.isReached[turned] = true
				}
			}
		}
	}
	return nil
}

// findTurnedCells tabulates, for each symmetry, where it takes a cell within its slab.
func (k *kernel) findTurnedCells() {
	for _, image := range k.image {
		turned := make([]uint32, k.slabCells)
		for cell := range turned {
			p := k.placementOf(cell)
			for axis := 1; axis < len(k.strides); axis++ {
				turned[cell] += uint32(k.strides[axis]) * uint32(image[p.list[axis].at])
			}
		}
		k.turnedCells = append(k.turnedCells, turned)
	}
}

// unstep takes back the steps of one turn, from a cell of the frontier to a cell of the reached set.
// It reports whether there were any.
func (w *worker) unstep(to, from int, sym symmetry) bool {
	dst, src, turn := w.cell(w.reached, to), w.cell(w.frontier, from), &w.anchoring.turns[sym]
	var all uint64
	if w.size == chess.Standard() {
		var turned [16]uint64
		for _, a := range turn.arrivals {
			turned[a&15] = src[a]
			all |= src[a]
		}
		if all == 0 {
			return false
		}
		for i := 0; i < len(turn.arrivals) && sym != identity; i++ {
			lane := &turned[turn.arrivals[i]&15]
			*lane = image8x8(*lane, sym)
		}
		for _, step := range turn.steps {
			dst[step.from] |= turned[step.arrival&15]
		}
		return true
	}
	turned := src
	if sym != identity {
		turned = w.allowed
		for _, a := range turn.arrivals {
			lane := w.lane(turned, a)
			clear(lane)
			for word, squares := range w.lane(src, a) {
				if squares != 0 {
					w.orImage(lane, sym, word, squares)
					all |= squares
				}
			}
		}
		if all == 0 {
			return false
		}
	}
	for _, step := range turn.steps {
		lane := w.lane(dst, step.from)
		for word, squares := range w.lane(turned, step.arrival) {
			lane[word] |= squares
		}
	}
	return true
}
