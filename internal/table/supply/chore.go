package supply

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Chore is long work that reads all of one table, and those that it leads to.
type Chore struct {
	Table    store.Spec
	Estimate func(threads int) table.Cost
	// Do tells progress, from any thread, about what share of the work is done.
	Do func(ctx context.Context, contents store.Contents, work store.Work, progress func(done float64)) error
}

// Attend does some chores, and builds the tables that they lack, as one plan. If that meets a damaged table, it mends it and starts again.
func (s *Supplier) Attend(ctx context.Context, chores []Chore) error {
	var targets []store.Spec
	byTable := map[store.Spec]*Chore{}
	for i, chore := range slices.Backward(chores) {
		targets = append(targets, chore.Table)
		byTable[chore.Table] = &chores[i]
	}
	return s.buildAll(ctx, survey{isThorough: true, chores: byTable}, targets)
}

// attend carries out step i of the meter's plan, which is a chore.
func (s *Supplier) attend(ctx context.Context, meter *meter, i int) error {
	step := meter.plan.Steps[i]
	release, err := s.Pool.Reserve(ctx, step.Memory, step.awaitedThreads)
	if err != nil {
		return err
	}
	defer release()
	contents, err := s.Shelf.Find(step.Table)
	if err != nil {
		return err
	}
	started := time.Now()
	err = step.chore.Do(ctx, contents, store.Work{Find: s.Shelf.Find, Threads: step.Threads}, func(done float64) { meter.advance(i, done) })
	if err == nil {
		meter.built(i, time.Since(started))
	}
	return err
}
