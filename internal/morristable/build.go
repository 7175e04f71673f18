package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/table/store"
)

// Build is what solving a table takes.
type Build struct {
	// Successors are the solved tables of the spec's Successors.
	Successors []*Table
	Output     *store.Writer
	Threads    int
	// Progress is told, from any thread, about what share of the work is done.
	Progress func(done float64)
}

type builder struct {
	Build
	tables tableSet
}

// Solve computes the table. It leaves the output to be committed.
func (t *Table) Solve(ctx context.Context, build Build) error {
	b := &builder{build, build.Successors}
	if t.spec.first.isPlacing() {
		return b.solvePlacing(ctx, t.sectors[0])
	}
	return b.solveMoving(ctx, t.sectors)
}
