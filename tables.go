package verdict

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/library"
	"github.com/verdict-solver/verdict/internal/plan"
)

// Missing says why a result is unknown: the table that holds it is not there.
type Missing struct {
	// Table is the table's name, such as "KRPvKR" or "morris:7v7".
	Table string
	// Reason is a sentence for people, with the estimate and the command that builds the table.
	Reason string
	// Buildable is set if only the budget is in the way, so that [Solver.Prepare] would succeed.
	Buildable bool
	// Time and Disk estimate the build of a buildable table, with all that it needs.
	Time time.Duration
	Disk int64
}

// missingError carries a Missing out of a probe.
type missingError struct{ *Missing }

func (e missingError) Error() string { return e.Reason }

// refusal remembers a missing table for a moment, since planning it again for each position is slow.
type refusal struct {
	missing *Missing
	until   time.Time
}

// contents returns a table, which it builds if that is allowed and the budget has room.
// Otherwise the error is a missingError.
func (s *Solver) contents(ctx context.Context, table plan.Table, mayBuild bool) (plan.Contents, error) {
	if contents := s.library.InUse(table); contents != nil {
		return contents, nil
	}
	if missing := s.refused(table, mayBuild); missing != nil {
		return nil, missingError{missing}
	}
	p, err := s.library.Plan(table)
	if err == nil {
		err = s.library.CheckMemory(p)
	}
	if err == nil && len(p.Steps) > 0 && (!mayBuild || !s.spend(p.Time())) {
		return nil, s.refuse(table, &Missing{
			Table: table.String(), Buildable: true, Time: p.Time(), Disk: p.Cost().Disk,
			Reason: fmt.Sprintf("%s needs a build of %s: run `verdict tables build %s`, or pass --budget %s",
				table, p, table.Arguments(), plan.BudgetFor(p.Time())),
		})
	}
	if err == nil {
		err = s.library.Build(ctx, p)
	}
	if limit, ok := errors.AsType[*library.LimitError](err); ok {
		return nil, s.refuse(table, &Missing{Table: table.String(), Reason: limit.Reason})
	} else if err != nil {
		return nil, err
	}
	return s.library.Required(table)
}

// spend reports whether the budget allows a build, and charges it to a total one.
func (s *Solver) spend(estimate time.Duration) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if estimate > s.budget {
		return false
	}
	if s.budgetIsSum {
		s.budget -= estimate
	}
	return true
}

func (s *Solver) refuse(table plan.Table, missing *Missing) error {
	const remembered, maxRefusals = 2 * time.Second, 4096
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.refusals) >= maxRefusals {
		clear(s.refusals)
	}
	s.refusals[table] = refusal{missing, time.Now().Add(remembered)}
	return missingError{missing}
}

// refused returns a recent refusal that still holds, or nil.
func (s *Solver) refused(table plan.Table, mayBuild bool) *Missing {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r, ok := s.refusals[table]
	if !ok || time.Now().After(r.until) || mayBuild && r.missing.Buildable && r.missing.Time <= s.budget {
		return nil
	}
	return r.missing
}

// Prepare builds the tables that a question needs, whatever the budget.
// If it is cancelled, the tables that it finished are kept.
func (s *Solver) Prepare(ctx context.Context, p Position, q Query) error {
	if err := q.check(p); err != nil {
		return err
	}
	defer func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		clear(s.refusals)
	}()
	return s.library.Ensure(ctx, tablesOf(p, q.Fifty)...)
}
