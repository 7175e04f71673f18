package morristable

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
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
	for i, s := range t.sectors {
		b.progress = func(done float64) { build.Progress((float64(i) + done) / float64(len(t.sectors))) }
		if err := b.solveMoving(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// blockWriter is one thread's space for storing blocks.
type blockWriter struct {
	lost    columnSet
	head    []byte
	entries []entry
}

// write stores a sector's losses. They are the scores below a draw in each of its rows.
func (b *builder) write(ctx context.Context, s *sector, bestScores func(thread, row int) []score) error {
	writers := repeat(blockWriter{}, b.threads)
	return machine.Each(ctx, b.threads, s.blocks(), func(thread, index int) error {
		w := writers[thread]
		w.head = w.head[:0]
		w.entries = w.entries[:0]
		for row, end := s.rowsIn(index); row < end; row++ {
			w.addRow(bestScores(thread, row), s.layout)
		}
		if len(w.entries) == 0 {
			return b.output.Write(s.firstBlock+index, store.Quick)
		}
		return b.output.Write(s.firstBlock+index, store.Quick, w.head, w.entries)
	})
}

func (w *blockWriter) addRow(best []score, l *layout) {
	w.lost = l.losing(w.lost, best)
	for _, word := range w.lost {
		w.head = binary.LittleEndian.AppendUint64(w.head, word)
	}
	w.entries = slices.Grow(w.entries, len(best))
	added := w.entries[len(w.entries):]
	added = added[:bitvec.Compress(added, best, w.lost)]
	entriesOfLosses(added)
	w.entries = w.entries[:len(w.entries)+len(added)]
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
