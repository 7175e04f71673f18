package chesstable

import (
	"context"
	"slices"
	"sync/atomic"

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

// isStored reports whether an earlier try at the build has left a slice in the file.
func (b chainBuilder) isStored(number int) bool {
	return b.Output != nil && b.Output.Had(b.firstBlock+b.blockIndex(address{slice: number + 1})-1)
}

// solve gives each thread slices of its own where a wave has enough, and else shares each slice out.
func (b chainBuilder) solve(ctx context.Context) error {
	waves := b.waves()
	var solved atomic.Int64
	solved.Store(int64(len(b.slices)))
	widest := 0
	for i, wave := range waves {
		widest = max(widest, len(wave))
		waves[i] = slices.DeleteFunc(wave, b.isStored)
		solved.Add(-int64(len(waves[i])))
	}
	b.Progress(float64(solved.Load()) / float64(len(b.slices)))
	builders := make([]*sliceBuilder, max(1, min(b.Threads, widest)))
	defer func() {
		for _, builder := range builders {
			if builder != nil {
				builder.release()
			}
		}
	}()
	for _, wave := range waves {
		err := machine.Each(ctx, len(builders), len(wave), func(thread, i int) error {
			if builders[thread] == nil {
				builders[thread] = b.newSliceBuilder(ctx, (b.Threads+thread)/len(builders))
			}
			if err := builders[thread].solve(ctx, wave[i]); err != nil {
				return err
			}
			b.Progress(float64(solved.Add(1)) / float64(len(b.slices)))
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
