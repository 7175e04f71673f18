package solve

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

const longestSixManMate = "6N1/5KR1/2n5/8/8/8/2n5/1k6 w"

func TestAMissingSixManTableIsNamedWithItsCommand(t *testing.T) {
	t.Parallel()
	for memory, isBuildable := range map[int64]bool{12e9: true, 1e9: false} {
		a := newLimitedBench(t, 0, supply.Config{Memory: memory}).solve(longestSixManMate, ValueOnly, NoFifty)
		if m := a.Missing; m == nil || m.Buildable != isBuildable || !strings.Contains(m.Reason, "`verdict tables build KRNvKNN`") {
			t.Errorf("with %d bytes: got %+v", memory, m)
		}
	}
}

func TestALongTaskWaitsForABudget(t *testing.T) {
	t.Parallel()
	b, isDone := newBench(t, time.Minute), false
	lack := &store.LackError{Tables: game.TablesOf(b.position(longestSixManMate), false)}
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
	refused, err := b.Supplier.Provide(t.Context(), supply.NewBudget(time.Minute), ask)
	b.must(err)
	if m := MissingOf(refused); isDone || m.Buildable || m.Reason != "castling takes about 5 min to solve: pass --budget 6m" {
		t.Errorf("got %+v", m)
	}
	if refused, err := b.Supplier.Provide(t.Context(), supply.NewBudget(6*time.Minute), ask); refused != nil || err != nil || !isDone {
		t.Errorf("got %v, %v", refused, err)
	}
}
