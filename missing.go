package verdict

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Missing says why a result is unknown: the table that holds it is not there.
type Missing struct {
	// Table is the table's name, such as "KRPvKR" or "morris:7v7".
	Table string
	// Reason is a sentence for people, with the estimate and the command that builds the table.
	Reason string
	// Buildable is set if only the budget is in the way, so that [Solver.Prepare] would succeed.
	// It is not for a build of so many tables that they were not counted, and so has no estimate.
	Buildable bool
	// Command is the command line that builds a buildable table.
	Command string
	// Builds names every table that the command would build, as Table does.
	Builds []string
	// Time and Disk estimate that build.
	Time time.Duration
	Disk int64
}

// missingOf puts a refused lack, which may be nil, into words.
func missingOf(lack *store.LackError) *Missing {
	if lack == nil {
		return nil
	}
	spec := lack.Tables[0]
	past, ok := errors.AsType[*table.BudgetError](lack.Refusal)
	if !ok || past.MoreThan > 0 {
		return &Missing{Table: spec.String(), Reason: phrase.Refusal(spec, lack.Refusal)}
	}
	return &Missing{
		Table: spec.String(), Reason: phrase.PastBudget(spec, past), Buildable: true,
		Command: phrase.Command("build", spec.Request()), Builds: slices.Clone(past.Tables), Time: past.Time, Disk: past.Disk,
	}
}

// Missing returns the first table that a question needs and that is not stored, or nil. It builds nothing.
func (s *Solver) Missing(ctx context.Context, p Position, q Query) (*Missing, error) {
	if err := q.Validate(p); err != nil {
		return nil, err
	}
	tables := game.Of(p).Tables(q.Fifty)
	refused, err := s.supplier.Provide(ctx, nil, func() ([]*store.LackError, error) {
		for i, spec := range tables {
			_, err := s.supplier.Shelf.Get(spec)
			if errors.Is(err, store.ErrMissing) {
				return []*store.LackError{{Tables: tables[i:]}}, nil
			}
			if err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	return missingOf(refused), err
}

// Prepare builds the tables that a question needs, whatever the budget.
// If it is cancelled, the tables that it finished are kept.
func (s *Solver) Prepare(ctx context.Context, p Position, q Query) error {
	if err := q.Validate(p); err != nil {
		return err
	}
	return s.supplier.Complete(ctx, game.Of(p).Tables(q.Fifty)...)
}
