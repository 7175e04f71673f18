package kernel

import (
	"context"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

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

// eachRow visits every row of an axis. Like pieces' rows share cells, so a thread takes all that have the same steps along the other axes.
func (k *Kernel) eachRow(ctx context.Context, a *axis, visit func(w *worker, row rowAt) error) error {
	const batch = 16
	innerBatches := ceilDiv(len(a.inner), batch)
	outerBatch := max(1, batch/len(a.inner))
	return k.each(ctx, ceilDiv(len(a.outer), outerBatch)*innerBatches, func(w *worker, i int) (err error) {
		outer := nthRun(a.outer, i/innerBatches, outerBatch)
		inner := nthRun(a.inner, i%innerBatches, batch)
		eachRowOf(a, 0, outer, inner, func(row rowAt) {
			if err == nil {
				err = visit(w, row)
			}
		})
		return err
	})
}

func nthRun(cells []uint32, n, length int) []uint32 {
	return cells[n*length : min((n+1)*length, len(cells))]
}

// besides returns the men of a row, but for the piece that moves along it.
func (k *Kernel) besides(row rowAt) Placement {
	p := k.placementOf(row.base).without(row.first)
	for i, s := range row.others[:row.men-1] {
		p.List[row.first+i].At = s
	}
	return p
}

// enterRow blocks the squares of a row's other men in w.free, until leaveRow.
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

// mover is a piece of one cell, with its row.
type mover struct {
	*axis
	at    Spot
	base  int
	cells []uint32
}

// appendMovers appends the pieces that a cell has on some consecutive axes. The cell must be at step 0 of every axis before those.
func appendMovers(movers []mover, axes []axis, cell int) []mover {
	rest := uint32(cell)
	for i := range axes {
		a := &axes[i]
		step := int(rest / uint32(a.stride))
		rest %= uint32(a.stride)
		for man, at := range a.steps[step][:a.men] {
			movers = append(movers, mover{a, at, cell - step*a.stride, a.rows[a.rowsAt[step*a.men+man]].cells})
		}
	}
	return movers
}

// cellAt returns the cell after the piece has moved to a spot.
func (m *mover) cellAt(to Spot) int { return m.base + int(m.cells[to]) }

// squaresOf returns the squares of some pieces as bits, on a board whose lane is one word.
func squaresOf(movers []mover) (squares uint64) {
	for i := range movers {
		squares |= 1 << (movers[i].at % 64)
	}
	return squares
}
