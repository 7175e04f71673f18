package slice

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// anchoring is the tables behind both kings' steps in one shape of cell.
type anchoring struct {
	*Shape
	// Runs of cells with all ones where a step can arrive, else zeros: from the word below
	// or above in a lane, and from the anchor to the left or right, or on the rank before or after.
	fromBelow, fromAbove, fromLeft, fromRight, fromBefore, fromAfter []uint64
	turns                                                            []turn // in a corner, by symmetry
}

// turn is the anchor's steps after which one symmetry brings it back into the corner.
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

// stepAnchors adds to the reached set the anchor's steps into some cells of a slab's frontier.
// It leaves the steps out of the corner to stepOverEdges.
func (w *worker) stepAnchors(first int, cells []uint32) {
	for _, offset := range cells {
		cell := first + int(offset)
		if !w.isSound[cell] {
			continue
		}
		w.isReached[cell] = true
		switch {
		case !w.IsCorner:
			w.anchoring.stepAnchors(w.cell(w.reached, cell), w.cell(w.frontier, cell), w.allowed)
		case w.Size == chess.Standard():
			stepInCorner8x8((*[10]uint64)(w.cell(w.reached, cell)), (*[10]uint64)(w.cell(w.frontier, cell)))
		default:
			w.unstep(cell, cell, Identity)
		}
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

// stepOverEdges adds to the reached set the anchor's steps out of the corner. After such
// a step a symmetry turns the board, which takes the slab
// to another of its orbit. One thread therefore takes all the slabs of an orbit.
func (w *worker) stepOverEdges(orbit int) error {
	for _, slab := range w.turning.orbits[orbit] {
		if !w.slabInFrontier[slab] {
			continue
		}
		first := int(slab) * w.slabCells
		cells := w.list(w.inFrontier[first:][:w.slabCells]).List
		for sym := Identity + 1; int(sym) < len(w.Image); sym++ {
			if len(w.anchoring.turns[sym].steps) > 0 {
				w.stepTurning(first, w.arriving(first, cells, sym), int(w.turning.slabs[sym][slab])*w.slabCells, sym)
			}
		}
	}
	return nil
}

// arriving keeps the cells of a slab's frontier that have a position at one of a turn's arrivals, until the next call.
func (w *worker) arriving(first int, cells []uint32, sym Symmetry) []uint32 {
	frontier := w.frontier[first*w.Words:]
	sound := w.isSound[first:]
	kept := w.kept
	count := 0
	words, arrivalWords := w.Words, w.anchoring.turns[sym].arrivalWords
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

// stepTurning takes back one turn's steps from some cells of a slab. They land all
// over another slab, where nearly each would miss the cache. So it first reads a
// batch of those places in a tight loop, which lets the processor fetch them at once.
func (w *worker) stepTurning(first int, cells []uint32, turnedFirst int, sym Symmetry) {
	const batch = 64
	steps := w.anchoring.turns[sym].steps
	turned := w.turning.cells[sym]
	reached := w.reached[turnedFirst*w.Words:]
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
			w.unstep(to, first+int(cell), sym)
			w.isReached[to] = true
		}
	}
}

// turning is where the symmetries take a kernel's cells.
type turning struct {
	slabs  [][]uint32 // by symmetry and slab
	cells  [][]uint32 // by symmetry and cell, within a slab
	orbits [][]uint32 // the slabs that they take to each other
}

func (k *Kernel) newTurning() (t turning) {
	if k.attackers == 0 {
		return t
	}
	for _, image := range k.Image {
		turn := func(cell int) int {
			p := k.placementOf(cell)
			for i := range k.pieces {
				p.List[i].At = image[p.List[i].At]
			}
			return k.CellOf(&p)
		}
		slabs, cells := make([]uint32, k.slabs), make([]uint32, k.slabCells)
		for slab := range slabs {
			slabs[slab] = uint32(turn(slab*k.slabCells) / k.slabCells)
		}
		for _, cell := range k.axes[0].inner {
			cells[cell] = uint32(turn(int(cell)) % k.slabCells)
		}
		t.slabs = append(t.slabs, slabs)
		t.cells = append(t.cells, cells)
	}
	for slab := range uint32(k.slabs) {
		var orbit []uint32
		for _, slabs := range t.slabs {
			orbit = append(orbit, slabs[slab])
		}
		slices.Sort(orbit)
		if orbit[0] == slab {
			t.orbits = append(t.orbits, slices.Compact(orbit))
		}
	}
	return t
}

// unstep takes back the steps of one turn, from a cell of the frontier to a cell of the reached set.
func (w *worker) unstep(to, from int, sym Symmetry) {
	dst := w.cell(w.reached, to)
	src := w.cell(w.frontier, from)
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
