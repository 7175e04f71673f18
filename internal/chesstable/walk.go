package chesstable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// eachBlock visits the blocks of both halves of a chain, with a reader for each thread. A thread's blocks come in rising order.
func (c *chain) eachBlock(ctx context.Context, work store.Work, visit func(thread int, r *cellReader, at address) error) error {
	how := reading{ctx: ctx, tables: c.table.among(work), metric: c.table.spec.Metric, threads: work.Threads, isFrugal: true}
	// Where there are many slices, a thread takes a whole one, and derives it alone.
	run := 1
	if !c.IsCorner {
		run = 2 * c.blocksPerHalf
		how.threads = 1
	}
	readers := make([]*cellReader, work.Threads)
	for thread := range readers {
		readers[thread] = newCellReader(c.Shape, how)
	}
	return machine.Each(ctx, work.Threads, c.blocks()/run, func(thread, task int) (err error) {
		for i := 0; i < run && err == nil; i++ {
			err = visit(thread, readers[thread], c.addressOf(task*run+i))
		}
		if !c.IsCorner {
			forget(readers[thread].reader)
		}
		return err
	})
}

// eachCell visits the cells of a block, each with its depths in the reader, and the positions that the chain has there.
func (c *chain) eachCell(r *cellReader, at address, visit func(p *kernel.Placement, stored []uint64) error) error {
	stored := make([]uint64, c.Words)
	for _, p := range c.placementsAt(at) {
		if !p.IsValid() {
			continue
		}
		c.fillStored(stored, p, at.half)
		if err := r.loadRuled(c, p, at.half); err != nil {
			return err
		}
		if err := visit(p, stored); err != nil {
			return err
		}
	}
	return nil
}

// loadRuled reads a cell of a chain, with any cursed wins as the draws that the 50-move rule makes them.
func (r *cellReader) loadRuled(c *chain, p *kernel.Placement, h kernel.Half) error {
	r.depths.Bits = 0
	err := r.gather(&r.depths, c, p, h)
	for i := 0; i < c.Words && r.metric == kernel.DTZ; i++ {
		r.depths.Set(i, r.depths.Above(i, h.Limit()), 0)
	}
	return err
}
