package kernel

import (
	"context"
	"slices"
)

// strips is the order in which a kernel seeds its cells. A strip is the run of cells that share the first axes.
//
// A pawnless table stores mirror images once, so a cell with pawns or a still piece reads one of its cells for each symmetry.
// Strips that are each other's images thus read the same blocks. If those would not stay in the cache, they are seeded together.
type strips struct {
	length  int
	inner   []uint32   // the cells in use, from a strip's first
	batches [][]uint32 // the first cells of the strips
}

func (k *Kernel) newStrips(isLarge bool) strips {
	outer := 0
	for outer < len(k.axes)-1 && k.axes[outer].first < 2 {
		outer++
	}
	if len(k.axes) == 1 {
		outer = 1
	}
	s := strips{length: k.Cells, inner: cellsAlong(k.axes[outer:])}
	if outer > 0 {
		s.length = k.axes[outer-1].stride
	}
	firsts := cellsAlong(k.axes[:outer])
	if !isLarge || outer == len(k.axes) {
		s.batches = slices.Collect(slices.Chunk(firsts, ceilDiv(batchWords, s.length*k.Words)))
		return s
	}
	s.batches = k.orbits(firsts, s.length)
	return s
}

// eachCell visits every cell in use, in the order of the strips.
func (k *Kernel) eachCell(ctx context.Context, visit func(w *worker, cell int) error) error {
	return k.each(ctx, len(k.strips.batches), func(w *worker, batch int) error {
		for _, first := range k.strips.batches[batch] {
			for _, cell := range k.strips.inner {
				if err := visit(w, int(first+cell)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
