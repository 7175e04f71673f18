package verdict

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

const longestSixManMate = "6N1/5KR1/2n5/8/8/8/2n5/1k6 w"

func TestAMissingSixManTableIsNamedWithItsCommand(t *testing.T) {
	t.Parallel()
	for memory, isBuildable := range map[int64]bool{12e9: true, 1e9: false} {
		a := newBench(t, WithMemory(memory), WithBudget(0)).solve(longestSixManMate, Query{Brief: true})
		if m := a.Missing; m == nil || m.Buildable != isBuildable || !strings.Contains(m.Reason, "`verdict tables build KRNvKNN`") {
			t.Errorf("with %d bytes: got %+v", memory, m)
		}
	}
}

func TestAStoppedSixManBuildIsListedAndThenFinished(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	b, set := newBench(t, WithBudget(0)), TableSet{Names: []string{"KRNvKNN"}, Boards: []chess.Size{{Files: 5, Ranks: 5}}}
	tables, err := OpenTables(WithTables(b.folder), WithThreads(1), WithProgress(func(p Progress) {
		if strings.HasPrefix(p.Table, "KRNvKNN") {
			cancel()
		}
	}))
	b.must(err)
	defer func() { b.must(tables.Close()) }()
	err = tables.Build(ctx, set)
	if unfinished, _ := tables.Unfinished(); !errors.Is(err, context.Canceled) || len(unfinished) != 1 || unfinished[0].Name != "KRNvKNN" {
		t.Fatalf("got %v, and %v is unfinished", err, unfinished)
	}
	b.must(tables.Build(t.Context(), set))
	unfinished, err := tables.Unfinished()
	b.must(err)
	if a := b.solve("k1nn1/5/1K3/5/1N2R w", Query{}); len(unfinished) > 0 || a.Source != SourceTable || a.Value.Result() == outcome.Unknown {
		t.Errorf("got %s from %q, and %v is unfinished", a.Value, a.Source, unfinished)
	}
}

func TestALongTaskWaitsForABudget(t *testing.T) {
	t.Parallel()
	b, isDone := newBench(t), false
	lack := &store.LackError{Tables: game.Of(b.position(longestSixManMate)).Tables(false)}
	lack.Task = &store.Task{Name: "castling", Time: 5 * time.Minute, Do: func(context.Context) error {
		isDone = true
		return nil
	}}
	ask := func() ([]*store.LackError, error) {
		if isDone {
			return nil, nil
		}
		return []*store.LackError{lack}, nil
	}
	refused, err := b.supplier.Provide(t.Context(), supply.NewBudget(time.Minute), ask)
	b.must(err)
	if m := missingOf(refused); isDone || m.Buildable || m.Reason != "castling takes about 5 min to solve: pass --budget 6m" {
		t.Errorf("got %+v", m)
	}
	if refused, err := b.supplier.Provide(t.Context(), supply.NewBudget(6*time.Minute), ask); refused != nil || err != nil || !isDone {
		t.Errorf("got %v, %v", refused, err)
	}
}
