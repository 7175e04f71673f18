package verdict

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/chesstable"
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
	// Command is the command line that builds a buildable table.
	Command string
	// Builds names every table that the command would build, as Table does.
	Builds []string
	// Time and Disk estimate that build.
	Time time.Duration
	Disk int64
}

// missingError carries a Missing out of a probe.
type missingError struct{ *Missing }

func (e missingError) Error() string { return e.Reason }

// refusal remembers a missing table for a moment, since planning it again for each position is slow.
type refusal struct {
	missing Missing
	until   time.Time
}

// contents returns a table, which it builds if that is allowed and the budget has room.
// Otherwise the error is a missingError.
func (in *inquiry) contents(table plan.Table) (plan.Contents, error) {
	s := in.Solver
	if contents := s.library.InUse(table); contents != nil {
		return contents, nil
	}
	if missing := in.refused(table); missing != nil {
		return nil, missingError{missing}
	}
	if contents, err := s.library.Stored(table); contents != nil || err != nil {
		return contents, err
	}
	p, err := s.library.Plan(withCompanion(table)...)
	if err == nil {
		err = s.library.CheckMemory(p)
	}
	if err == nil && len(p.Steps) > 0 && !in.spend(p.Time()) {
		command := "verdict tables build " + table.Arguments()
		builds := make([]string, len(p.Steps))
		for i, step := range p.Steps {
			builds[i] = step.Table.String()
		}
		return nil, s.refuse(table, &Missing{
			Table: table.String(), Buildable: true, Command: command, Builds: builds, Time: p.Time(), Disk: p.Cost().Disk,
			Reason: fmt.Sprintf("%s needs a build of %s: run `%s`, or pass --budget %s",
				table, p, command, plan.BudgetFor(in.spent+p.Time())),
		})
	}
	if err == nil {
		err = s.library.Build(in.ctx, p)
	}
	if limit, ok := errors.AsType[*library.LimitError](err); ok {
		return nil, s.refuse(table, &Missing{Table: table.String(), Reason: limit.Reason})
	} else if err != nil {
		return nil, err
	}
	return s.library.Required(table)
}

// withCompanion adds to a table of distance to zeroing that of distance to mate, since the 50-move rule asks both.
func withCompanion(table plan.Table) []plan.Table {
	if zeroing, ok := table.(plan.Chess); ok && zeroing.Metric == chesstable.ToZeroing {
		return []plan.Table{table, plan.Chess{Spec: chesstable.SpecOf(zeroing.Material, chesstable.ToMate)}}
	}
	return []plan.Table{table}
}

// affords needs the solver's mutex.
func (in *inquiry) affords(estimate time.Duration) bool {
	return in.mayBuild && in.spent+estimate <= in.budget
}

// spend reports whether the budget allows a build, and charges it to the question or to the solver's total.
func (in *inquiry) spend(estimate time.Duration) bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	switch {
	case !in.affords(estimate):
		return false
	case in.budgetIsSum:
		in.budget -= estimate
	default:
		in.spent += estimate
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
	s.refusals[table] = refusal{*missing, time.Now().Add(remembered)}
	return missingError{missing}
}

// refused returns a recent refusal that still holds, or nil.
func (in *inquiry) refused(table plan.Table) *Missing {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	r, ok := in.refusals[table]
	if !ok || time.Now().After(r.until) || r.missing.Buildable && in.affords(r.missing.Time) {
		return nil
	}
	return &r.missing
}

// Missing returns the first table that a question needs and that is not stored, or nil. It builds nothing.
func (s *Solver) Missing(ctx context.Context, p Position, q Query) (*Missing, error) {
	if err := q.Validate(p); err != nil {
		return nil, err
	}
	in := s.inquire(ctx, Query{StoredOnly: true})
	defer in.end()
	for _, table := range tablesOf(p, q.Fifty) {
		_, err := in.contents(table)
		if lack, ok := errors.AsType[missingError](err); ok {
			return lack.Missing, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil //nolint:nilnil // nothing is missing
}

// Prepare builds the tables that a question needs, whatever the budget.
// If it is cancelled, the tables that it finished are kept.
func (s *Solver) Prepare(ctx context.Context, p Position, q Query) error {
	if err := q.Validate(p); err != nil {
		return err
	}
	defer func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		clear(s.refusals)
	}()
	return s.library.Complete(ctx, tablesOf(p, q.Fifty)...)
}
