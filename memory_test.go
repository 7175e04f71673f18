package verdict_test

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict"
)

func TestAPassThatDoesNotFitIsRefusedAtTheStartWithALimitThatDoes(t *testing.T) {
	folder := t.TempDir()
	set := verdict.TableSet{Names: []string{"KRvK", "KQvKR"}}
	passes := map[string]func(*verdict.Tables) error{
		"counting": func(tables *verdict.Tables) error { return firstError(tables.Stats(t.Context(), set)) },
		"searching": func(tables *verdict.Tables) error {
			for _, err := range tables.Find(t.Context(), set, verdict.FindQuery{}) {
				// Work inside the loop must not wait for the search.
				return cmp.Or(err, firstError(tables.Stats(t.Context(), verdict.TableSet{Names: []string{"KQvKR"}})))
			}
			return errors.New("nothing is found")
		},
		"verifying": func(tables *verdict.Tables) error { return firstError(tables.Verify(t.Context(), set, true)) },
	}
	within := func(memory int64, use func(*verdict.Tables) error) error {
		tables, err := verdict.OpenTables(verdict.WithTables(folder), verdict.WithMemory(memory))
		check(err)
		return errors.Join(use(tables), tables.Close())
	}
	check(within(0, func(tables *verdict.Tables) error { return tables.Build(t.Context(), set) }))
	for name, pass := range passes {
		var megabytes int64
		refusal := within(42e6, pass)
		if _, err := fmt.Sscanf(fmt.Sprint(refusal), name+" KQvKR needs about %d MB", &megabytes); err != nil {
			t.Fatalf("%s: got %v", name, refusal)
		}
		if err := within(megabytes*1e6, pass); err != nil {
			t.Errorf("%s in %d MB: %v", name, megabytes, err)
		}
	}
}

// firstError returns the error of a sequence's first item.
func firstError[T any](items iter.Seq2[T, error]) error {
	for _, err := range items {
		return err
	}
	return nil
}

func TestAPlansMemoryCountsTheCacheThatItFills(t *testing.T) {
	peak := func(limit int64, name string) int64 {
		tables, err := verdict.OpenTables(verdict.WithTables(t.TempDir()), verdict.WithMemory(limit), verdict.WithThreads(2))
		check(err)
		defer func() { check(tables.Close()) }()
		plan, err := tables.Plan(verdict.TableSet{Names: []string{name}})
		if err != nil || plan.Memory > limit {
			t.Errorf("%s takes %d of %d bytes: %v", name, plan.Memory, limit, err)
		}
		return plan.Memory
	}
	if small, large := peak(1e9, "KRPvKR"), peak(16e9, "KRPvKR"); large < 2*small {
		t.Errorf("KRPvKR takes %d bytes with a small cache, and %d with a large one", small, large)
	}
	if small, large := peak(2500e6, "morris:all"), peak(16e9, "morris:all"); large != small {
		t.Errorf("Morris builds use no cache, but take %d and %d bytes", small, large)
	}
}

func TestALookUpThatDoesNotFitIsUnknown(t *testing.T) {
	solver, err := verdict.Open(verdict.WithTables(t.TempDir()), verdict.WithMemory(40e6))
	check(err)
	defer func() { check(solver.Close()) }()
	p, _, err := verdict.ParsePosition("W../.../.../....../.../.../... b 8 9")
	check(err)
	a, err := solver.Solve(t.Context(), p, verdict.Query{Brief: true})
	if err != nil || a.Missing == nil || !strings.Contains(a.Missing.Reason, "reading morris:") {
		t.Errorf("got %+v, %v", a.Missing, err)
	}
}
