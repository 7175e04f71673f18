package supply

import (
	"context"
	"errors"
	"time"

	"github.com/jellydator/ttlcache/v3"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Provide asks a question, supplies what the answer lacks, and asks again, until
// nothing more can be supplied. It also asks again after it has dropped a damaged table.
//
// It returns the first thing that the last answer lacks, with the refusal to supply it, or nil.
func (s *Supplier) Provide(ctx context.Context, budget *Budget, ask func() ([]*store.LackError, error)) (refused *store.LackError, err error) {
	err = s.retry(func() error {
		for {
			lacks, err := ask()
			if err != nil || len(lacks) == 0 {
				refused = nil
				return err
			}
			refused, err = s.supplyOne(ctx, budget, lacks)
			if refused != nil || err != nil {
				return err
			}
		}
	})
	return refused, err
}

// supplyOne makes good the first lack that it can. If there is none, it returns the first with its refusal.
func (s *Supplier) supplyOne(ctx context.Context, budget *Budget, lacks []*store.LackError) (refused *store.LackError, err error) {
	for _, lack := range lacks {
		err := lack.Refusal
		switch {
		case err != nil:
		case lack.Task != nil:
			err = s.do(ctx, budget, lack.Tables[0], lack.Task)
		case lack.Within > 0:
			share := NewBudget(min(budget.Left(), lack.Within))
			err = s.supply(ctx, share, lack.Tables)
			budget.Charge(share.spent)
		default:
			err = s.supply(ctx, budget, lack.Tables)
		}
		if !table.IsRefusal(err) {
			return nil, err
		}
		if refused == nil {
			refused = &store.LackError{Tables: lack.Tables, Refusal: err}
		}
	}
	return refused, nil
}

// do carries out a task on a table, if that is within the budget. Its progress is told by the clock.
func (s *Supplier) do(ctx context.Context, budget *Budget, spec store.Spec, task *store.Task) error {
	if spent, ok := budget.take(task.Time); !ok {
		return &table.TaskError{Work: task.Name, Time: task.Time, Spent: spent}
	}
	meter := s.newMeter(Plan{Targets: []store.Spec{spec}, Steps: []Step{{Table: spec, Threads: 1, Cost: table.Cost{CPU: task.Time}}}})
	defer meter.end()
	stop := machine.Every(time.Second, func() { meter.advance(0, min(0.99, float64(time.Since(meter.started))/float64(task.Time))) })
	defer stop()
	return task.Do(ctx)
}

// supply builds what some tables lack, if that is within the budget and the limits.
func (s *Supplier) supply(ctx context.Context, budget *Budget, targets []store.Spec) error {
	if recent := s.refusals.Get(targets[0]); recent != nil {
		// One budget's refusal does not hold for a larger one.
		if past, isBudget := errors.AsType[*table.BudgetError](recent.Value()); !isBudget || !budget.affords(past.Time) {
			return recent.Value()
		}
	}
	err := s.buildWithin(ctx, budget, targets)
	if table.IsRefusal(err) {
		s.refusals.Set(targets[0], err, ttlcache.DefaultTTL)
	}
	return err
}

func (s *Supplier) buildWithin(ctx context.Context, budget *Budget, targets []store.Spec) error {
	p, err := s.plan(ctx, survey{affords: budget.affords}, targets)
	if err != nil {
		return err
	}
	if err := s.CheckMemory(p); err != nil {
		return err
	}
	if err := budget.spend(p); err != nil {
		return err
	}
	return s.build(ctx, p)
}

// Complete builds all that the targets lack, however long it takes.
func (s *Supplier) Complete(ctx context.Context, targets ...store.Spec) error {
	return s.buildAll(ctx, survey{isThorough: true}, targets)
}

// buildAll builds all that a survey finds, with no budget.
func (s *Supplier) buildAll(ctx context.Context, sv survey, targets []store.Spec) error {
	defer s.refusals.DeleteAll()
	return s.retry(func() error {
		p, err := s.plan(ctx, sv, targets)
		if err != nil {
			return err
		}
		return s.build(ctx, p)
	})
}
