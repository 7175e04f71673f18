package chesstable

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Verify checks that values follow from those of their moves, by the ordinary move generator. It returns how many
// it checked: about sample, or all if that is 0. A value that fails is a *table.MismatchError.
func (t *Table) Verify(ctx context.Context, work store.Work, sample int, progress func(done float64)) (uint64, error) {
	var checked, blocks atomic.Uint64
	checker := func(find depthFinder) func(chess.Position) error {
		pr := prober{metric: t.spec.Metric, tables: t.among(work), find: find, isCapped: t.isCapped()}
		return func(p chess.Position) error {
			checked.Add(1)
			return pr.verify(t, &p)
		}
	}
	// A value draws on both chains, so the first one's positions cover the table.
	c := t.chains[0]
	if sample == 0 {
		err := c.eachBlock(ctx, work, func(_ int, r *cellReader, at address) error {
			progress(float64(blocks.Add(1)-1) / float64(c.blocks()))
			return c.eachPosition(ctx, at, checker(r.depthFinderOf(t)))
		})
		return checked.Load(), err
	}
	const perBlock = 64
	err := machine.Each(ctx, work.Threads, ceilDiv(sample, perBlock), func(_, index int) error {
		random := rand.New(rand.NewPCG(uint64(index), 0))
		at := c.addressOf(random.IntN(c.blocks()))
		b, err := c.block(at)
		if err != nil {
			return err
		}
		// A value that is left out is itself found from its moves, so checking it could not fail. Sample the other half.
		if b == &leftOut || b.IsPartial {
			at.half ^= 1
		}
		return c.samplePositions(at, random, perBlock, checker((*chain).storedDepth))
	})
	return checked.Load(), err
}

// depthFinderOf returns a depthFinder that has the kernel derive what one table leaves out, so that its values can be held to their moves too.
func (r *reader) depthFinderOf(t *Table) depthFinder {
	return func(c *chain, p *kernel.Placement, h kernel.Half, kings [2]kernel.Spot) (kernel.Depth, bool, error) {
		if c.table != t {
			return c.storedDepth(p, h, kings)
		}
		v, err := r.view(c, p, h, kings[chess.White])
		if err != nil {
			return 0, false, err
		}
		word, bit := placeInCell(v.shape, v.sym, kings)
		return v.Depth(v.first+word, bit), true, nil
	}
}

func (pr *prober) verify(t *Table, p *chess.Position) error {
	stored, err := pr.value(t, p)
	if err != nil {
		return err
	}
	want, err := pr.derive(t, p, kernel.Losses)
	if err == nil && want == draw {
		want, err = pr.derive(t, p, kernel.Wins)
	}
	if err == nil && stored != want {
		return &table.MismatchError{Position: p.String(), Stored: stored, Want: want}
	}
	return err
}

func (l *layout) eachPosition(ctx context.Context, at address, visit func(chess.Position) error) error {
	legal := make([]uint64, l.Words)
	for i := 0; i < l.cellsIn(at) && ctx.Err() == nil; i++ {
		p := l.placementAt(at, i)
		l.FillLegal(legal, &p, at.half)
		for word, rest := range legal {
			for ; rest != 0; rest &= rest - 1 {
				if err := visit(l.Position(&p, l.Anchors[word/l.LaneWords], l.LaneSpot(word, rest), at.half)); err != nil {
					return err
				}
			}
		}
	}
	return ctx.Err()
}

// samplePositions visits up to count valid positions of a block.
func (l *layout) samplePositions(at address, random *rand.Rand, count int, visit func(chess.Position) error) error {
	for tries := 16 * count; tries > 0 && count > 0; tries-- {
		p := l.placementAt(at, random.IntN(l.cellsIn(at)))
		board := l.Position(&p, l.Anchors[random.IntN(len(l.Anchors))], kernel.Spot(random.IntN(l.Spots)), at.half)
		if materialIn(&board) != l.material || board.Validate() != nil {
			continue
		}
		if err := visit(board); err != nil {
			return err
		}
		count--
	}
	return nil
}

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
