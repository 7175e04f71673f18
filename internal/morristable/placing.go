package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// placer is one thread's space for a placing sector.
type placer struct {
	sets    []morris.Stones
	exits   []exit
	scratch []uint32
	block   []entry // scores at first
}

// solvePlacing needs one pass, since every move leaves the sector.
func (b *builder) solvePlacing(ctx context.Context, s *sector) error {
	var arena machine.Arena
	defer arena.Release()
	x, err := b.findExits(ctx, s.Sector, &arena)
	if err != nil {
		return err
	}
	stones := s.Mover.Board + 1
	sets := setsOf(stones)[:binomial(morris.PointCount-s.Other.Board, stones)]
	placers, before := repeat(placer{}, b.Threads), withoutOne(sets, stones)
	return machine.Each(ctx, b.Threads, s.blocks(), func(thread, block int) error {
		const exitsShare = 0.2
		b.Progress(exitsShare + (1-exitsShare)*float64(block)/float64(s.blocks()))
		p := placers[thread]
		first, end := s.rowsIn(block)
		p.block = slices.Grow(p.block[:0], (end-first)*s.columns)[:(end-first)*s.columns]
		clear(p.block)
		for row := first; row < end; row++ {
			p.sets = s.others.rows[row].unpackAll(p.sets, s.rings, sets)
			p.exits = x.appendFor(p.exits[:0], s.others.stones(row), p.sets, &p.scratch)
			p.takeBack(p.block[(row-first)*s.columns:][:s.columns], before, stones)
		}
		for i, best := range p.block {
			p.block[i] = entryFor[best]
		}
		return b.Output.Write(s.firstBlock+block, p.block, store.Quick)
	})
}

// takeBack offers each set's exits to the positions that lack one of its stones.
func (p *placer) takeBack(best []byte, before []uint32, stones int) {
	for i, set := range p.sets {
		quiet, capture := byte(p.exits[i].quiet()), byte(p.exits[i].capture())
		columns := before[i*stones:][:stones]
		if capture == byte(noMove) {
			for _, column := range columns {
				best[column] = greater(best[column], quiet)
			}
			continue
		}
		mills := set.InMills()
		for _, column := range columns {
			closed := byte(mills >> bits.TrailingZeros32(uint32(set)) & 1)
			best[column] = greater(best[column], quiet^(quiet^capture)&-closed)
			set &= (set - 1)
		}
	}
}

// greater is max without a branch, which the compiler does not offer for bytes.
func greater(a, b byte) byte { return byte(max(uint32(a), uint32(b))) }
