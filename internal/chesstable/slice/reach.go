package slice

import "github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"

// A row is the cells that differ only in one piece's square. That piece's moves stay inside it.

// reachAlong adds to the reached set the attacker's moves into the frontier in one row.
func (w *worker) reachAlong(axis, first int) {
	sources := flagged(w.sources, w.inFrontier[first:], w.strides[axis])
	if len(sources) == 0 {
		return
	}
	row, others, ok := w.enterRow(axis, first)
	if !ok {
		return
	}
	w.lines = w.gait(w.pieces[axis]).reach(&row, w.reached[first*w.Words:], w.frontier[first*w.Words:], sources, w.isReached[first:], w.lines)
	w.leaveRow(&others)
}

// escapeAlong adds to dst the defender's moves in one row that reach a position which is not won.
func (w *worker) escapeAlong(axis, first int, dst []uint64) {
	row, others, ok := w.enterRow(axis, first)
	if !ok {
		return
	}
	w.gait(w.pieces[axis]).sweep(&row, dst, w.open[Wins][first*w.Words:])
	w.leaveRow(&others)
}

// enterRow blocks the squares of a row's other men in w.free. It fails if two of them share a square.
func (w *worker) enterRow(axis, first int) (row bitvec.Axis, others Placement, ok bool) {
	others = w.placementOf(first).without(axis)
	if !others.IsSound() {
		return row, others, false
	}
	for _, m := range others.Men() {
		clear(w.cell(w.free, int(m.At)))
	}
	return bitvec.Axis{Squares: w.Spots, Cell: w.Words, Stride: w.strides[axis] * w.Words, Free: w.free}, others, true
}

func (w *worker) leaveRow(others *Placement) {
	for _, m := range others.Men() {
		copy(w.cell(w.free, int(m.At)), w.cell(w.allFree, int(m.At)))
	}
}
