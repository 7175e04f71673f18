package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// stepAnchors adds to the reached set the anchor's steps into some cells of a slab's frontier.
// It leaves the steps out of the corner to stepOverEdges.
func (f *sweptFrontier) stepAnchors(w *worker, first int, cells []uint32) {
	for _, offset := range cells {
		cell := first + int(offset)
		if !w.isValid[cell] {
			continue
		}
		f.isReached[cell] = true
		switch {
		case !w.IsCorner:
			w.anchoring.stepAnchors(w.cell(f.reached, cell), w.cell(f.lost, cell), w.allowed)
		case w.Size == chess.Standard():
			stepInCorner8x8((*[10]uint64)(w.cell(f.reached, cell)), (*[10]uint64)(w.cell(f.lost, cell)))
		default:
			f.unstep(w, cell, cell, Identity)
		}
	}
}

// stepOverEdges adds to the reached set the anchor's steps out of the corner. After such a step a symmetry turns
// the board, which takes the slab to another of its orbit. One thread therefore takes all the slabs of an orbit.
func (f *sweptFrontier) stepOverEdges(w *worker, orbit int) error {
	for _, firstCell := range f.turning.orbits[orbit] {
		first := int(firstCell)
		slab := first / f.slabCells
		if !f.slabIsLost[slab] {
			continue
		}
		cells := w.flaggedCells(&w.listed, f.isLost[first:][:f.slabCells]).List
		for sym := Identity + 1; int(sym) < len(w.Image); sym++ {
			if len(w.anchoring.turns[sym].steps) > 0 {
				f.stepTurning(w, first, f.arriving(w, first, cells, sym), int(f.turning.slabs[sym][slab])*f.slabCells, sym)
			}
		}
	}
	return nil
}

// arriving returns those cells of a slab's frontier that have a loss with the anchor where a turn brings it. The list is valid until the next call.
func (f *sweptFrontier) arriving(w *worker, first int, cells []uint32, sym Symmetry) []uint32 {
	frontier := f.lost[first*w.Words:]
	valid := w.isValid[first:]
	w.kept = slices.Grow(w.kept[:0], len(cells))
	kept := w.kept[:len(cells)]
	count := 0
	words, arrivalWords := w.Words, w.anchoring.turns[sym].arrivalWords
	for _, cell := range cells {
		var all uint64
		for _, word := range arrivalWords {
			all |= frontier[int(cell)*words+word]
		}
		kept[count] = cell
		count += one(all != 0) & one(valid[cell])
	}
	return kept[:count]
}

// stepTurning takes back one turn's steps from some cells of a slab. They land all
// over another slab, where nearly each would miss the cache. So it first reads a
// batch of those places in a tight loop, which lets the processor fetch them at once.
func (f *sweptFrontier) stepTurning(w *worker, first int, cells []uint32, turnedFirst int, sym Symmetry) {
	const batch = 64
	steps := w.anchoring.turns[sym].steps
	turned := f.turning.cells[sym]
	reached := f.reached[turnedFirst*w.Words:]
	words := w.Words
	lowest := int(steps[0].from) * w.LaneWords
	highest := int(steps[len(steps)-1].from) * w.LaneWords
	for cells := range slices.Chunk(cells, batch) {
		var warm uint64
		for _, cell := range cells {
			at := int(turned[cell]) * words
			warm |= reached[at+lowest] | reached[at+highest]
		}
		w.warm = warm
		for _, cell := range cells {
			to := turnedFirst + int(turned[cell])
			f.unstep(w, to, first+int(cell), sym)
			f.isReached[to] = true
		}
	}
}

// turning is where the symmetries take a kernel's cells.
type turning struct {
	slabs  [][]uint32 // by symmetry and slab
	cells  [][]uint32 // by symmetry and cell, within a slab
	orbits [][]uint32 // the first cells of the slabs that they take to each other
}

func (f *sweptFrontier) newTurning() (t turning) {
	slabs := cellsAlong(f.axes[:1])
	for sym := range Symmetry(len(f.Image)) {
		t.slabs = append(t.slabs, f.images(slabs, f.slabs, f.slabCells, sym))
		t.cells = append(t.cells, f.images(f.axes[0].inner, f.slabCells, 1, sym))
	}
	t.orbits = f.orbits(slabs, f.slabCells)
	return t
}

// unstep takes back the steps of one turn, from a cell of the frontier to a cell of the reached set.
func (f *sweptFrontier) unstep(w *worker, to, from int, sym Symmetry) {
	dst := w.cell(f.reached, to)
	src := w.cell(f.lost, from)
	turn := &w.anchoring.turns[sym]
	if w.Size == chess.Standard() {
		var turned [16]uint64
		for _, a := range turn.arrivals {
			turned[a&15] = Image8x8(src[a], sym)
		}
		for _, step := range turn.steps {
			dst[step.from] |= turned[step.arrival&15]
		}
		return
	}
	turned := src
	if sym != Identity {
		turned = w.allowed
		for _, a := range turn.arrivals {
			lane := w.Lane(turned, a)
			clear(lane)
			for word, squares := range w.Lane(src, a) {
				if squares != 0 {
					w.OrImage(lane, sym, word, squares)
				}
			}
		}
	}
	for _, step := range turn.steps {
		lane := w.Lane(dst, step.from)
		for word, squares := range w.Lane(turned, step.arrival) {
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
