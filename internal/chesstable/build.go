package chesstable

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Build implements store.Contents.
func (t *Table) Build(ctx context.Context, b store.Build) error {
	if b.Output != nil {
		t.ReadFrom(b.Output.File)
		b.Output.Expect(t.blocksAsSolved())
	}
	// The stronger side's chain takes most of the time.
	starts := []float64{0, 1}
	if len(t.chains) == 2 {
		starts = []float64{0, 0.7, 1}
	}
	for i, c := range t.chains {
		builder := chainBuilder{c, t.among(b.Work), b}
		builder.Progress = func(done float64) { b.Progress(starts[i] + done*(starts[i+1]-starts[i])) }
		if err := builder.solve(ctx); err != nil {
			return err
		}
	}
	return nil
}

// blocksAsSolved lists the blocks in the order in which one thread makes them.
func (t *Table) blocksAsSolved() []int {
	blocks := make([]int, 0, t.Blocks())
	for _, c := range t.chains {
		for _, number := range slices.Concat(c.waves()...) {
			first := c.firstBlock + c.blockIndex(address{slice: number})
			for i := range 2 * c.blocksPerHalf {
				blocks = append(blocks, first+i)
			}
		}
	}
	return blocks
}

type chainBuilder struct {
	*chain
	tables tableFinder
	store.Build
}

// solve gives each thread slices of its own where a wave has enough, and else shares each slice out.
func (b chainBuilder) solve(ctx context.Context) error {
	waves := b.waves()
	widest := 0
	for _, wave := range waves {
		widest = max(widest, len(wave))
	}
	builders := make([]*sliceBuilder, max(1, min(b.Threads, widest)))
	defer func() {
		for _, builder := range builders {
			if builder != nil {
				builder.kernel.Release()
			}
		}
	}()
	var solved atomic.Int64
	for _, wave := range waves {
		err := machine.Each(ctx, len(builders), len(wave), func(thread, i int) error {
			if builders[thread] == nil {
				builders[thread] = b.newSliceBuilder(ctx, (b.Threads+thread)/len(builders))
			}
			err := builders[thread].solve(ctx, wave[i])
			b.Progress(float64(solved.Add(1)) / float64(len(b.slices)))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// sliceBuilder solves and stores one slice of a chain at a time.
type sliceBuilder struct {
	chainBuilder
	*slice.Planes
	kernel  *slice.Kernel
	readers []*reader
	writers []blockWriter // by thread
}

// blockWriter is one thread's space for making blocks.
type blockWriter struct {
	coder  format.Coder
	block  format.Block
	stored []uint64
}

func (b chainBuilder) newSliceBuilder(ctx context.Context, threads int) *sliceBuilder {
	how := reading{ctx: ctx, tables: b.tables, metric: b.table.spec.Metric, threads: threads}
	kernel, readers := how.newKernel(b.Shape, b.axes.pieces)
	// Where there are many slices, each counts only once it is done.
	if !b.IsCorner {
		b.Progress = func(float64) {}
	}
	return &sliceBuilder{b, kernel.NewPlanes(), kernel, readers, make([]blockWriter, threads)}
}

// solvingShare is about how much of a slice's time goes to the kernel, and not to storing it.
const solvingShare = 0.5

// StartPass also tells the progress. The number of passes is not known, but the early ones are the slow ones.
func (b *sliceBuilder) StartPass(deepest slice.Depth) {
	b.Planes.StartPass(deepest)
	b.Progress(solvingShare * (1 - math.Exp(-float64(deepest-1)/float64(2*b.Size.Files))))
}

func (b *sliceBuilder) solve(ctx context.Context, number int) error {
	b.Clear()
	if err := b.kernel.Solve(ctx, b.slices[number], b); err != nil {
		return err
	}
	forget(b.readers...)
	shares := b.shares(number)
	first, blocks := b.blockIndex(address{slice: number}), 2*b.blocksPerHalf
	return machine.Each(ctx, len(b.writers), blocks, func(thread, i int) error {
		b.Progress(solvingShare + (1-solvingShare)*float64(i)/float64(blocks))
		at := b.addressOf(first + i)
		return b.emit(&b.writers[thread], at, shares[at.half])
	})
}

// emit stores one block of the slice just solved, and caches it if the next builds are likely to read it soon.
func (b *sliceBuilder) emit(out *blockWriter, at address, kept share) error {
	cells, index, sets := b.cellsIn(at), b.blockIndex(at), b.Sets(at.half)
	out.block.Resize(cells*b.Words, len(sets))
	for i := range cells {
		p := b.placementAt(at, i)
		first := b.kernel.CellOf(&p) * b.Words
		for j, set := range sets {
			copy(out.block.Plane(j)[i*b.Words:], set[first:][:b.Words])
		}
	}
	out.block.Trim()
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
	return b.store(out, at, kept)
}

// store writes a share of a block that is not empty.
func (b *sliceBuilder) store(out *blockWriter, at address, kept share) error {
	out.stored = slices.Grow(out.stored[:0], out.block.Words)[:out.block.Words]
	clear(out.stored)
	index, isAnyKept := b.firstBlock+b.blockIndex(at), false
	for i := range b.cellsIn(at) {
		if p := b.placementAt(at, i); kept == everything || b.followsPromotion(&p, at.half) {
			b.fillStored(out.stored[i*b.Words:][:b.Words], &p, at.half)
			isAnyKept = true
		}
	}
	if !isAnyKept {
		return b.Output.LeaveOut(index)
	}
	out.block.IsPartial = kept != everything
	return b.Output.Write(index, store.Thorough, out.coder.Encode(&out.block, out.stored, b.Words))
}

// cachesOutput holds for slices, which the next wave reads, and for small tables.
func (b chainBuilder) cachesOutput() bool {
	const smallWords = 1 << 18
	return !b.IsCorner || b.axes.count*b.Words <= smallWords
}
