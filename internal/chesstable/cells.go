package chesstable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Cells reads whole cells of a table and of the smaller ones, for one thread.
type Cells struct {
	how     reading
	readers []*reader
}

// Cells returns a reader that takes the work's threads for what it must derive.
func (t *Table) Cells(ctx context.Context, work store.Work) *Cells {
	return &Cells{how: reading{ctx: ctx, tables: t.among(work), metric: t.spec.Metric, threads: work.Threads}}
}

// In returns the cells in a shape.
func (c *Cells) In(shape *kernel.Shape) kernel.Exits {
	c.readers = append(c.readers, newReader(shape, c.how))
	return c.readers[len(c.readers)-1]
}

// Forget lets go of what has been derived.
func (c *Cells) Forget() { forget(c.readers...) }

// CountsCursed reports whether the table has the distances of cursed wins, which one of format 1 lacks.
func (t *Table) CountsCursed() bool { return !t.isCapped() }
