package chesstable

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Build is what solving a table takes.
type Build struct {
	// Successors are the solved tables of the material's Successors, under the same metric.
	Successors []*Table
	// Output receives the blocks. If it is nil, only a small table can be read afterwards, from the cache.
	Output  *store.Writer
	Threads int
	// Progress is told, from any thread, about what share of the work is done.
	Progress func(done float64)
}

// Solve computes the table. It leaves the output to be committed.
func (t *Table) Solve(ctx context.Context, b Build) error {
	tables := t.with(b.Successors)
	if b.Output != nil {
		t.ReadFrom(b.Output.File)
	}
	// The stronger side's chain takes most of the time.
	starts := []float64{0, 1}
	if len(t.chains) == 2 {
		starts = []float64{0, 0.7, 1}
	}
	for i, c := range t.chains {
		builder := chainBuilder{c, tables, b}
		builder.Progress = func(done float64) { b.Progress(starts[i] + done*(starts[i+1]-starts[i])) }
		if err := builder.solve(ctx); err != nil {
			return err
		}
	}
	return nil
}

// tableSet is a table and its successors, by canonical material.
type tableSet map[Material]*Table

func (t *Table) with(successors []*Table) tableSet {
	tables := tableSet{t.spec.Material: t}
	for _, table := range successors {
		tables[table.spec.Material] = table
	}
	return tables
}

func (s tableSet) get(m Material) (*Table, error) {
	if table := s[m.Canonical()]; table != nil {
		return table, nil
	}
	return nil, fmt.Errorf("%s is needed but not open", m.Canonical())
}

type chainBuilder struct {
	*chain
	tables tableSet
	Build
}

// solve gives each thread slices of its own where a wave has enough, and else shares each slice out.
func (b chainBuilder) solve(ctx context.Context) error {
	waves := b.waves()
	widest := 0
	for _, wave := range waves {
		widest = max(widest, len(wave))
	}
	kernels := make([]*kernel, max(1, min(b.Threads, widest)))
	defer func() {
		for _, k := range kernels {
			k.release()
		}
	}()
	var solved atomic.Int64
	for _, wave := range waves {
		err := machine.Each(ctx, len(kernels), len(wave), func(thread, i int) error {
			if kernels[thread] == nil {
				kernels[thread] = newKernel(b.layout, b.table.spec.Metric, b.tables, (b.Threads+thread)/len(kernels))
			}
			err := b.solveSlice(ctx, kernels[thread], wave[i])
			b.Progress(float64(solved.Add(1)) / float64(len(b.slices)))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b chainBuilder) solveSlice(ctx context.Context, k *kernel, slice int) error {
	progress := func(float64) {}
	if b.isCorner {
		progress = b.Progress
	}
	// The number of passes is not known, but the early ones are the slow ones.
	const solving = 0.5
	err := k.solve(ctx, slice, func(pass int) { progress(solving * (1 - math.Exp(-float64(pass)/float64(2*b.size.Files)))) })
	if err != nil {
		return err
	}
	return k.each(ctx, 2*b.blocksPerHalf, func(w *worker, i int) error {
		progress(solving + (1-solving)*float64(i)/float64(2*b.blocksPerHalf))
		return b.emit(w, b.addressOf(2*b.blocksPerHalf*slice+i))
	})
}

// blockWriter is a worker's space for making blocks.
type blockWriter struct {
	coder
	block block
	legal []uint64
}

// emit stores one block of the slice just solved, and caches it if the next builds are likely to read it soon.
func (b chainBuilder) emit(w *worker, at address) error {
	out, cells := &w.writer, b.cellsIn(at)
	out.block.resize(cells*b.words, w.used)
	for i := range cells {
		p := b.placementAt(at, i)
		cell := w.cellOf(&p)
		for j := range w.used {
			copy(w.cell(out.block.plane(j), i), w.cell(w.planes[at.half][j], cell))
		}
	}
	out.block.trim()
	index, cache := b.blockIndex(at), b.table.cache
	if b.cachesOutput() && (out.block.bits > 0 || b.Output == nil) {
		kept := &block{out.block.words, out.block.bits, slices.Clone(out.block.planes)}
		b.slots[index].Put(cache, kept, kept.bytes())
	}
	if b.Output == nil || out.block.bits == 0 {
		return nil
	}
	out.legal = slices.Grow(out.legal[:0], out.block.words)[:out.block.words]
	for i := range cells {
		p := b.placementAt(at, i)
		b.fillStored(w.cell(out.legal, i), &p, at.half)
	}
	return b.Output.Write(b.firstBlock+index, out.encode(&out.block, out.legal, b.words), store.Thorough)
}

// fillStored sets a cell to the positions whose depths will be read.
func (l *layout) fillStored(cell []uint64, p *placement, h half) {
	l.fillLegal(cell, p, h)
	if len(l.diagonal) > 0 && l.prefersTransposed(p, identity) {
		for _, a := range l.diagonal {
			clear(l.lane(cell, a))
		}
	}
}

// cachesOutput holds for slices, which the next wave reads, and for small tables.
func (b chainBuilder) cachesOutput() bool {
	const smallWords = 1 << 18
	return !b.isCorner || b.axes.count*b.words <= smallWords
}
