package solve

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Missing is a table that is not there, with what it would take. See verdict.Missing.
type Missing struct {
	Table     string
	Reason    string
	Buildable bool
	Command   string
	Builds    []string
	Time      time.Duration
	Disk      int64
}

// MissingOf puts a refused lack, which may be nil, into words.
func MissingOf(lack *store.LackError) *Missing {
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

// Missing returns the first table that a valid position needs and that is not stored, or nil. It builds nothing.
func (s *Solver) Missing(ctx context.Context, p game.Position, fifty bool) (*Missing, error) {
	tables := game.TablesOf(p, fifty)
	refused, err := s.Supplier.Provide(ctx, nil, func() ([]*store.LackError, error) {
		for i, spec := range tables {
			_, err := s.Supplier.Shelf.Get(spec)
			if errors.Is(err, store.ErrMissing) {
				return []*store.LackError{{Tables: tables[i:]}}, nil
			}
			if err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	return MissingOf(refused), err
}

// Prepare builds the tables that a valid position needs, however long that takes. The listener may be nil.
func (s *Solver) Prepare(ctx context.Context, p game.Position, fifty bool, onBuild func(supply.Progress)) error {
	return s.Supplier.Reporting(onBuild).Complete(ctx, game.TablesOf(p, fifty)...)
}
