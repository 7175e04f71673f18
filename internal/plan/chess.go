package plan

import (
	"context"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Chess is a chess table.
type Chess struct{ chesstable.Spec }

// Arguments implements Table.
func (t Chess) Arguments() string {
	arguments := t.Material.String()
	if t.Size != chess.Standard() {
		arguments += " --board " + t.Size.String()
	}
	if t.Metric == chesstable.ToZeroing {
		arguments += " --fifty"
	}
	return arguments
}

// Needs implements Table.
func (t Chess) Needs() []Table {
	var needs []Table
	for _, material := range t.Successors() {
		needs = append(needs, Chess{chesstable.SpecOf(material, t.Metric)})
	}
	return needs
}

// LayOut implements Table.
func (t Chess) LayOut(cache *store.Cache) Contents {
	return ChessContents{chesstable.NewTable(t.Spec, cache)}
}

// ChessContents is the contents of a Chess table.
type ChessContents struct{ *chesstable.Table }

func chessTables(needs []Contents) []*chesstable.Table {
	tables := make([]*chesstable.Table, len(needs))
	for i, need := range needs {
		tables[i] = need.(ChessContents).Table
	}
	return tables
}

// Build implements Contents.
func (c ChessContents) Build(ctx context.Context, needs []Contents, out *store.Writer, threads int, progress func(float64)) error {
	return c.Solve(ctx, chesstable.Build{Successors: chessTables(needs), Output: out, Threads: threads, Progress: progress})
}

// Check implements Contents.
func (c ChessContents) Check(ctx context.Context, needs []Contents, threads, sample int) (uint64, error) {
	return c.Verify(ctx, chessTables(needs), threads, sample)
}
