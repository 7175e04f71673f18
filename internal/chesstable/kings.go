package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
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
	arrivals     []anchor                         // the anchors that are then reached
	arrivalWords []int                            // the words of their lanes in a cell
	steps        []struct{ from, arrival anchor } // in rising order of from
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
				for word := range c.laneWords {
					back.arrivalWords = append(back.arrivalWords, int(arrival)*c.laneWords+word)
				}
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
		w.isReached[cell] = true
		switch {
		case !w.isCorner:
			w.stepWholeAnchors(cell)
		case w.size == chess.Standard():
			stepInCorner8x8((*[10]uint64)(w.cell(w.reached, cell)), (*[10]uint64)(w.cell(w.frontier, cell)))
		default:
			w.unstep(cell, cell, identity)
		}
	}
}

// stepWholeAnchors steps along the ranks, and then from that and the start along the files.
func (w *worker) stepWholeAnchors(cell int) {
	dst := w.cell(w.reached, cell)
	src := w.cell(w.frontier, cell)
	side := w.allowed
	n := w.words
	file := w.laneWords
	rank := w.laneWords * w.size.Files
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
			if len(w.anchoring.turns[sym].steps) > 0 {
				w.stepTurning(first, w.arriving(first, cells, sym), int(w.image[sym][slab])*w.slabStride, sym)
			}
		}
	}
	return nil
}

// arriving keeps the cells of a slab's frontier that have a position at one of a turn's arrivals, until the next call.
func (w *worker) arriving(first int, cells []uint32, sym symmetry) []uint32 {
	frontier := w.frontier[first*w.words:]
	sound := w.sound[first:]
	kept := w.kept
	count := 0
	words, arrivalWords := w.words, w.anchoring.turns[sym].arrivalWords
	for _, cell := range cells {
		var all uint64
		for _, word := range arrivalWords {
			all |= frontier[int(cell)*words+word]
		}
		kept[count] = cell
		count += one(all != 0) & one(sound[cell])
	}
	return kept[:count]
}

// stepTurning takes back one turn's steps from some cells of a slab. They land
// all over another slab, so it loads a batch of those places first: loads that
// wait for no branch miss the cache together.
func (w *worker) stepTurning(first int, cells []uint32, turnedFirst int, sym symmetry) {
	const batch = 64
	steps := w.anchoring.turns[sym].steps
	turned := w.turnedCells[sym]
	reached := w.reached[turnedFirst*w.words:]
	words := w.words
	lowest := int(steps[0].from) * w.laneWords
	highest := int(steps[len(steps)-1].from) * w.laneWords
	for cells := range slices.Chunk(cells, batch) {
		var warm uint64
		for _, cell := range cells {
			at := int(turned[cell]) * words
			warm |= reached[at+lowest] | reached[at+highest]
		}
		w.warm = warm
		for _, cell := range cells {
			to := turnedFirst + int(turned[cell])
			w.unstep(to, first+int(cell), sym)
			w.isReached[to] = true
		}
	}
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
func (w *worker) unstep(to, from int, sym symmetry) {
	dst := w.cell(w.reached, to)
	src := w.cell(w.frontier, from)
	turn := &w.anchoring.turns[sym]
	if w.size == chess.Standard() {
		var turned [16]uint64
		for _, a := range turn.arrivals {
			turned[a&15] = image8x8(src[a], sym)
		}
		for _, step := range turn.steps {
			dst[step.from] |= turned[step.arrival&15]
		}
		return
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
				}
			}
		}
	}
	for _, step := range turn.steps {
		lane := w.lane(dst, step.from)
		for word, squares := range w.lane(turned, step.arrival) {
			lane[word] |= squares
		}
	}
}

// stepInCorner8x8 is unstep without a turn on the standard board, whose ten anchors fit the registers.
func stepInCorner8x8(dst, src *[10]uint64) {
	a1, b1, c1, d1, b2, c2, d2, c3, d3, d4 := src[0], src[1], src[2], src[3], src[4], src[5], src[6], src[7], src[8], src[9]
	dst[0] |= b1 | b2
	dst[1] |= a1 | c1 | b2 | c2
	dst[2] |= b1 | d1 | b2 | c2 | d2
	dst[3] |= c1 | c2 | d2
	dst[4] |= a1 | b1 | c1 | c2 | c3
	dst[5] |= b1 | c1 | d1 | b2 | d2 | c3 | d3
	dst[6] |= c1 | d1 | c2 | c3 | d3
	dst[7] |= b2 | c2 | d2 | d3 | d4
	dst[8] |= c2 | d2 | c3 | d4
	dst[9] |= c3 | d3
}
