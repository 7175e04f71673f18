package morristable

import (
	"context"
	"encoding/binary"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// worker does some work on a whole table.
type worker struct {
	tables  finder
	threads int
}

func (t *Table) workerFor(work store.Work) worker { return worker{t.among(work), work.Threads} }

type builder struct {
	worker
	output   *store.Writer
	progress func(done float64)
}

// Build implements store.Contents.
func (t *Table) Build(ctx context.Context, build store.Build) error {
	b := &builder{t.workerFor(build.Work), build.Output, build.Progress}
	if t.spec.first.isPlacing() {
		return b.solvePlacing(ctx, t.sectors[0])
	}
	return b.solveMoving(ctx, t.sectors)
}

// blockWriter is one thread's space for storing blocks.
type blockWriter struct {
	block
	head []byte
}

// write stores a sector, each of whose rows addRow appends to a block.
func (b *builder) write(ctx context.Context, s *sector, addRow func(thread int, to *block, row int)) error {
	writers := repeat(blockWriter{}, b.threads)
	return machine.Each(ctx, b.threads, s.blocks(), func(thread, index int) error {
		w := writers[thread]
		w.reset(s.columns)
		for row, end := s.rowsIn(index); row < end; row++ {
			addRow(thread, &w.block, row)
		}
		if len(w.entries) == 0 {
			return b.output.Write(s.firstBlock+index, store.Quick)
		}
		w.head, _ = binary.Append(w.head[:0], binary.LittleEndian, w.present) // words have a fixed size
		return b.output.Write(s.firstBlock+index, store.Quick, w.head, w.entries)
	})
}

// repeat returns separate copies of a value, one for each thread.
func repeat[T any](value T, threads int) []*T {
	copies := make([]*T, threads)
	for i := range copies {
		// The padding keeps two threads' copies off one cache line.
		padded := &struct {
			value T
			_     [128]byte
		}{value: value}
		copies[i] = &padded.value
	}
	return copies
}
