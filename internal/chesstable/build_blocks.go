package chesstable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// blockWriter is one thread's space for making blocks.
type blockWriter struct {
	tiles  [2]kernel.Tile // by half
	coder  format.Coder
	block  format.Block
	stored []uint64
}

// store makes the blocks of the slice just solved.
func (b *sliceBuilder) store(ctx context.Context, number int, recorded kernel.Halves) error {
	forget(b.readers...)
	shares := b.shares(number)
	for i := range b.writers {
		b.writers[i].tiles[kernel.Wins].End = 0
		b.writers[i].tiles[kernel.Losses].End = 0
	}
	// A thread takes enough blocks that it seldom loads a journal's tile which another needs too.
	run := 1
	if b.spills {
		run = ceilDiv(1<<20, b.cellsPerBlock*b.Words)
	}
	first, blocks := b.blockIndex(address{slice: number}), 2*b.blocksPerHalf
	return machine.Each(ctx, len(b.writers), ceilDiv(blocks, run), func(thread, task int) (err error) {
		for i := task * run; i < min(blocks, (task+1)*run) && err == nil; i++ {
			switch at := b.addressOf(first + i); {
			case b.Output != nil && b.Output.Had(b.firstBlock+first+i):
			case recorded[at.half]:
				b.Progress(b.solvingShare() + (1-b.solvingShare())*b.shareStored(i, recorded))
				err = b.emit(&b.writers[thread], at, shares[at.half])
			default:
				err = b.Output.LeaveOut(b.firstBlock + first + i)
			}
		}
		return err
	})
}

// shareStored returns how much of the recorded halves comes before a slice's i-th block.
func (b *sliceBuilder) shareStored(i int, recorded kernel.Halves) float64 {
	if recorded[kernel.Wins] && recorded[kernel.Losses] {
		return float64(i) / float64(2*b.blocksPerHalf)
	}
	return float64(i%b.blocksPerHalf) / float64(b.blocksPerHalf)
}

// emit stores one block, and caches it if the next builds are likely to read it soon.
func (b *sliceBuilder) emit(out *blockWriter, at address, kept share) error {
	if err := b.collect(out, at); err != nil {
		return err
	}
	index := b.blockIndex(at)
	if b.cachesOutput() && (out.block.Bits > 0 || b.Output == nil) {
		clone := out.block.Clone()
		b.slots[index].Put(b.table.cache, clone, clone.Bytes())
	}
	switch {
	case b.Output == nil:
		return nil
	case out.block.Bits == 0:
		return b.Output.Write(b.firstBlock+index, store.Thorough)
	case kept == nothing:
		return b.Output.LeaveOut(b.firstBlock + index)
	}
	return b.write(out, at, kept)
}

// collect copies a block's cells from the kernel's order into that of the file.
func (b *sliceBuilder) collect(out *blockWriter, at address) error {
	cells, tile := b.cellsIn(at), &out.tiles[at.half]
	out.block.Resize(cells*b.Words, 0)
	for i, p := range b.placementsAt(at) {
		cell := b.kernel.CellOf(p)
		if !tile.Has(cell) {
			if err := b.Load(tile, at.half, cell); err != nil {
				return err
			}
		}
		out.block.Widen(len(tile.Planes))
		for j, plane := range tile.Planes {
			copy(out.block.Plane(j)[i*b.Words:], plane[(cell-tile.First)*b.Words:][:b.Words])
		}
	}
	out.block.Trim()
	return nil
}

// write writes a share of a block that is not empty.
func (b *sliceBuilder) write(out *blockWriter, at address, kept share) error {
	out.stored = slices.Grow(out.stored[:0], out.block.Words)[:out.block.Words]
	clear(out.stored)
	index, isAnyKept := b.firstBlock+b.blockIndex(at), false
	for i, p := range b.placementsAt(at) {
		if kept == everything || b.followsPromotion(p, at.half) {
			b.fillStored(out.stored[i*b.Words:][:b.Words], p, at.half)
			isAnyKept = true
		}
	}
	if !isAnyKept {
		return b.Output.LeaveOut(index)
	}
	out.block.IsPartial = kept != everything
	return b.Output.Write(index, store.Thorough, out.coder.Encode(&out.block, out.stored, b.Words))
}

// cachesOutput holds for slices that the next wave reads, and tables that are read next, if they fit, and for small tables.
func (b *sliceBuilder) cachesOutput() bool {
	const smallWords = 1 << 18
	return (!b.IsCorner || b.IsReadNext) && !b.spills || b.axes.count*b.Words <= smallWords
}
