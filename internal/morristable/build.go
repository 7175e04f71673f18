package morristable

import (
	"context"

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
