package slice

import "github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"

// A row is the cells that differ only in one piece's square. That piece's moves stay inside it.

// rowAt is a row of an axis, with every other axis at some step.
type rowAt struct {
	*axis
	*axisRow
	base int // the cell of those other steps
}

// eachRowOf visits an axis's rows at some steps of the outer axes, counted from a cell, and of the inner.
func eachRowOf(a *axis, first int, outer, inner []uint32, visit func(rowAt)) {
	for _, outerCell := range outer {
		for r := range a.rows {
			for _, innerCell := range inner {
				visit(rowAt{a, &a.rows[r], first + int(outerCell+innerCell)})
			}
		}
	}
}

// besides returns the men of a row, but for the piece that moves along it.
func (k *Kernel) besides(row rowAt) Placement {
	p := k.placementOf(row.base).without(row.first)
	for i, s := range row.others[:row.men-1] {
		p.List[row.first+i].At = s
	}
	return p
}

// reachAlong adds to the reached set the attacker's moves into the frontier in one row.
func (w *worker) reachAlong(row rowAt) {
	sources := flagged(w.sources, w.inFrontier[row.base:], row.cells)
	if len(sources) == 0 {
		return
	}
	others := w.besides(row)
	if !others.IsSound() {
		return
	}
	cells := w.enterRow(row, &others)
	first := row.base * w.Words
	w.lines = w.gait(row.piece).reach(&cells, w.reached[first:], w.frontier[first:], sources, w.isReached[row.base:], w.lines)
	w.leaveRow(&others)
}

// escapeAlong adds to dst, which starts at the row's base, the defender's moves that reach a position which is not won.
func (w *worker) escapeAlong(row rowAt, dst []uint64) {
	others := w.besides(row)
	if !others.IsSound() {
		return
	}
	cells := w.enterRow(row, &others)
	w.gait(row.piece).sweep(&cells, dst, w.open[Wins][row.base*w.Words:])
	w.leaveRow(&others)
}

// enterRow blocks the squares of a row's other men in w.free.
func (w *worker) enterRow(row rowAt, others *Placement) bitvec.Row {
	for _, m := range others.Men() {
		clear(w.cell(w.free, int(m.At)))
	}
	return bitvec.Row{Words: w.Words, Cells: row.cells, Free: w.free}
}

func (w *worker) leaveRow(others *Placement) {
	for _, m := range others.Men() {
		copy(w.cell(w.free, int(m.At)), w.cell(w.allFree, int(m.At)))
	}
}
