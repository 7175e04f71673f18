package chesstable

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Verify holds stored values to one ply of the ordinary move generator, and
// returns how many it checked: about sample, or all if that is 0. A value that
// fails is a *table.MismatchError.
func (t *Table) Verify(ctx context.Context, needs []store.Contents, threads, sample int) (uint64, error) {
	prober := prober{metric: t.spec.Metric, tables: t.among(needs)}
	// A value draws on both chains, so the first one's positions cover the table.
	c := t.chains[0]
	const perBlock = 64
	blocks := c.blocks()
	if sample > 0 {
		blocks = ceilDiv(sample, perBlock)
	}
	var checked atomic.Uint64
	err := machine.Each(ctx, threads, blocks, func(_, index int) error {
		check := func(p chess.Position) error {
			checked.Add(1)
			return verifyPosition(t, prober, &p)
		}
		if sample == 0 {
			return c.eachPosition(ctx, c.addressOf(index), check)
		}
		random := rand.New(rand.NewPCG(uint64(index), 0))
		return c.samplePositions(c.addressOf(random.IntN(c.blocks())), random, perBlock, check)
	})
	return checked.Load(), err
}

func verifyPosition(t *Table, prober prober, p *chess.Position) error {
	stored, err := t.probe(p)
	if err != nil {
		return err
	}
	want, err := prober.byMoves(p)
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
		board := l.Position(&p, l.Anchors[random.IntN(len(l.Anchors))], slice.Spot(random.IntN(l.Spots)), at.half)
		if MaterialOf(&board) != l.material || board.Validate() != nil {
			continue
		}
		if err := visit(board); err != nil {
			return err
		}
		count--
	}
	return nil
}
