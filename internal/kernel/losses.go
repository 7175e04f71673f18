package kernel

import "github.com/verdict-solver/verdict/internal/bitvec"

// trapLosses moves a group's open positions that have no escape to the next frontier. It skips a group in which no escape was lost since it last looked.
func (w *worker) trapLosses(g group, pass int) {
	if w.changes.counts[g.number] == 0 {
		return
	}
	var cells bitvec.Cells
	switch {
	case w.isGiven[Losses]:
	case w.changes.hasOverflowed(g.number):
		cells = w.trapAll(g, pass)
	default:
		cells = w.trapNear(g, w.changes.of(g.number))
	}
	w.changes.counts[g.number] = 0
	if len(cells.List) == 0 {
		return
	}
	w.recorder.Record(w.thread, Losses, Depth(pass+1), g.firstCell, cells, w.trapped)
	if !w.isGiven[Wins] {
		w.frontier.add(g, cells, w.trapped)
	}
}

// trapAll takes out of a group's open positions those with no escape, and returns their cells in w.trapped. It makes every move at once.
func (w *worker) trapAll(g group, pass int) bitvec.Cells {
	holding := w.wordsOf(Wins, g)
	w.findEscapes(g, holding)
	w.trappedCells = append(w.trappedCells[:0], w.inGroup...)
	cells := bitvec.Cells{Words: w.Words, List: w.trappedCells}
	cells.Trap(w.trapped, w.wordsOf(Losses, g))
	if pass == 0 {
		// With no move at all it is mate if the position is illegal with the attacker to move, else stalemate.
		bitvec.AndNot(w.trapped, holding)
		cells.DropEmpty(w.trapped)
	}
	return cells
}

// findEscapes sets w.trapped to a group's positions, and some illegal ones, in which the defender has a move that holds.
func (w *worker) findEscapes(g group, holding []uint64) {
	escapes := w.groupSpace(&w.trapped)
	clear(escapes)
	w.anchoring.stepLanes(escapes, holding)
	for i := w.attackers; i < len(w.axes); i++ {
		a := &w.axes[i]
		outer := a.outer[:len(a.outer)/len(w.groups)]
		for _, cell := range outer {
			first := int(cell) * w.Words
			w.leaps[i].Gather(escapes[first:], holding[first:], a.stride*w.Words)
		}
		if len(a.movement.lines) > 0 {
			eachRowOf(a, g.firstCell, outer, a.inner, func(row rowAt) { w.slideAlong(row, (row.base-g.firstCell)*w.Words, holding) })
		}
	}
}

// slideAlong adds to the escapes the slides in one row, which starts at the given word of its group.
func (w *worker) slideAlong(row rowAt, first int, holding []uint64) {
	others := w.besides(row)
	if !others.IsValid() {
		return
	}
	cells := w.enterRow(row, &others)
	cells.Slide(w.trapped[first:], holding[first:], row.movement.lines)
	w.leaveRow(&others)
}

// newLeaps lists, for each step of an axis, those to which one of its pieces leaps. No man can be in the way
// of a leap, and no position is open where one cannot land, so whole steps are ORed with no mask.
func (a *axis) newLeaps() (leaps bitvec.Gathering) {
	var sources []uint32
	for step, spots := range a.steps {
		sources = sources[:0]
		for man, from := range spots[:a.men] {
			for _, to := range a.movement.leaps[from] {
				moved := spots
				moved[man] = to
				sources = append(sources, uint32(stepOf(moved, a.men)))
			}
		}
		leaps.Add(uint32(step), sources)
	}
	return leaps
}
