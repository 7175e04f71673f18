package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/table/store"
)

type builder struct {
	store.Build
	tables finder
}

// Build implements store.Contents.
func (t *Table) Build(ctx context.Context, build store.Build) error {
	b := &builder{build, t.among(build.Work)}
	if t.spec.first.isPlacing() {
		return b.solvePlacing(ctx, t.sectors[0])
	}
	return b.solveMoving(ctx, t.sectors)
}
