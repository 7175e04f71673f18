package slice

import "github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"

// A row is the cells that differ only in one piece's square. That piece's moves stay inside it.

// reachAlong adds to the reached set the attacker's moves into the frontier in one row.
func (w *worker) reachAlong(axis, first int) {
	stride := w.strides[axis]
	sources := w.sources
	inFrontier := w.inFrontier[first:]
	count := 0
	for s := range sources {
		sources[count] = Spot(s)
		count += one(inFrontier[s*stride])
	}
	if count == 0 {
		return
	}
	row, others, ok := w.enterRow(axis, first)
	if !ok {
		return
	}
	gait := w.gait(w.pieces[axis])
	dst := w.reached[first*w.Words:]
	src := w.frontier[first*w.Words:]
	isReached := w.isReached[first:]
	var chosen [maxLines]bool
	w.lines = w.lines[:0]
	for _, s := range sources[:count] {
		row.Leap(dst, src, int(s), gait.leaps[s])
		for _, from := range gait.leaps[s] {
			isReached[int(from)*stride] = true
		}
		for _, line := range gait.linesAt[s] {
			if !chosen[line] {
				chosen[line] = true
				w.lines = append(w.lines, gait.lines[line])
			}
		}
	}
	row.Slide(dst, src, w.lines)
	for _, line := range w.lines {
		for n, cell := line.Count, int(line.First)*stride; n > 0; n, cell = n-1, cell+int(line.Step)*stride {
			isReached[cell] = true
		}
	}
	w.leaveRow(&others)
}

// escapeAlong adds to dst the defender's moves in one row that reach a position which is not won.
func (w *worker) escapeAlong(axis, first int, dst []uint64) {
	row, others, ok := w.enterRow(axis, first)
	if !ok {
		return
	}
	gait, src := w.gait(w.pieces[axis]), w.open[Wins][first*w.Words:]
	row.Slide(dst, src, gait.lines)
	for s, origins := range gait.leaps {
		row.Leap(dst, src, s, origins)
	}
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
