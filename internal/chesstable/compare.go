package chesstable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Compare implements store.Contents. It takes cursed wins for draws, as format 1 does.
func (t *Table) Compare(ctx context.Context, work store.Work, old store.Contents) error {
	for i, c := range t.chains {
		oldChain := old.(*Table).chains[i]
		err := c.eachBlock(ctx, work, func(_ int, r *cellReader, at address) error {
			oldReader := newCellReader(c.Shape, r.reading)
			return c.eachCell(r, at, func(p *kernel.Placement, stored []uint64) error {
				if err := oldReader.loadRuled(oldChain, p, at.half); err != nil {
					return err
				}
				return c.compareCells(p, at.half, stored, &oldReader.depths, &r.depths)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *chain) compareCells(p *kernel.Placement, h kernel.Half, stored []uint64, old, fresh *kernel.CellDepths) error {
	old.Widen(fresh.Bits)
	fresh.Widen(old.Bits)
	for i, legal := range stored {
		var differ uint64
		for j := range old.Bits {
			differ |= legal & (old.Words[i].Depth[j] ^ fresh.Words[i].Depth[j])
		}
		if differ == 0 {
			continue
		}
		valueIn := func(o *kernel.CellDepths) outcome.Value {
			d, _ := o.Words[i].Next(differ, o.Bits)
			return c.table.spec.Metric.Value(d, h)
		}
		board := c.Position(p, c.Anchors[i/c.LaneWords], c.LaneSpot(i, differ), h)
		return &table.MismatchError{Position: board.String(), Stored: valueIn(old), Want: valueIn(fresh)}
	}
	return nil
}
