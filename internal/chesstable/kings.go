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
	// unsteps lists, by symmetry and then by anchor, the anchors from which a
	// step in a corner arrives at that anchor's image.
	unsteps [][][]anchor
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
		unsteps:   make([][][]anchor, len(c.image)),
	}
	for from := 0; from < len(c.anchors) && c.isCorner; from++ {
		for _, to := range c.kingSteps(c.anchors[from]) {
			sym := c.toAnchor[to]
			back, stored := sym.inverse(), c.anchorAt[c.image[sym][to]]
			if t.unsteps[back] == nil {
				t.unsteps[back] = make([][]anchor, len(c.anchors))
			}
			t.unsteps[back][stored] = append(t.unsteps[back][stored], anchor(from))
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

// stepWholeAnchors reaches one cell of the frontier by the anchor's steps, where it has the whole board.
func (w *worker) stepWholeAnchors(cell int) {
	if !w.sound[cell] {
		return
	}
	dst, src, side := w.cell(w.reached, cell), w.cell(w.frontier, cell), w.allowed
	n, file, rank := w.words, w.laneWords, w.laneWords*w.size.Files
	clear(side)
	bitvec.OrAnd(side[file:], src, w.anchoring.fromLeft[file:])
	bitvec.OrAnd(side[:n-file], src[file:], w.anchoring.fromRight)
	bitvec.Or(dst, side)
	bitvec.Or(side, src)
	bitvec.Or(dst[rank:], side)
	bitvec.Or(dst[:n-rank], side[rank:])
	w.isReached[cell] = true
}

// stepCornerAnchors reaches the frontier by the anchor's steps, in the slabs of
// one orbit. A step over the corner's edge turns the board, which keeps to the orbit.
func (w *worker) stepCornerAnchors(orbit int) error {
	for _, slab := range w.orbit(anchor(orbit)) {
		if !w.slabInFrontier[slab] {
			continue
		}
		for cell := int(slab) * w.slabCells; cell < int(slab+1)*w.slabCells; cell++ {
			if w.inFrontier[cell] && w.sound[cell] {
				w.stepCornerCell(cell)
			}
		}
	}
	return nil
}

func (w *worker) stepCornerCell(cell int) {
	p, src := w.placementOf(cell), w.cell(w.frontier, cell)
	for sym, origins := range w.anchoring.unsteps {
		if origins == nil {
			continue
		}
		turned := 0
		for axis, stride := range w.strides {
			turned += stride * int(w.image[sym][p.list[axis].at])
		}
		if w.unstep(w.cell(w.reached, turned), src, symmetry(sym), origins) {
			w.isReached[turned] = true
		}
	}
}

// unstep adds the image of each of src's lanes to the lanes of its origins, and reports whether any was not empty.
func (w *worker) unstep(dst, src []uint64, sym symmetry, origins [][]anchor) (changed bool) {
	if w.size == chess.Standard() {
		for a, from := range origins {
			if len(from) == 0 || src[a] == 0 {
				continue
			}
			lane := image8x8(src[a], sym)
			for _, origin := range from {
				dst[origin] |= lane
			}
			changed = true
		}
		return changed
	}
	for a, from := range origins {
		squares := w.lane(src, anchor(a))
		if len(from) == 0 || !slices.ContainsFunc(squares, func(word uint64) bool { return word != 0 }) {
			continue
		}
		if sym != identity {
			lane := w.allowed[:w.laneWords]
			clear(lane)
			for word := range squares {
				w.orImage(lane, sym, word, squares[word])
			}
			squares = lane
		}
		for _, origin := range from {
			lane := w.lane(dst, origin)
			for word := range squares {
				lane[word] |= squares[word]
			}
		}
		changed = true
	}
	return changed
}
