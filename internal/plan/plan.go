package plan

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict/internal/census"
)

// Step is the building of one table.
type Step struct {
	Table   Table
	Threads int
	census.Cost
}

// Time returns the step's estimated time on the clock.
func (s Step) Time() time.Duration { return s.CPU / time.Duration(s.Threads) }

// Plan is the missing tables that some targets need, each after those that it needs.
type Plan struct {
	Targets []Table
	Steps   []Step
	threads int
}

// Limits is what a build may use.
type Limits struct {
	Threads int
	Memory  int64
}

// Make plans the targets, which must be within reach. A table that is stored is left out, and so is all that only it needs.
func Make(targets []Table, limits Limits, isStored func(Table) (bool, error)) (Plan, error) {
	p := Plan{Targets: targets, threads: limits.Threads}
	seen := map[Table]bool{}
	var visit func(tables []Table) error
	visit = func(tables []Table) error {
		for _, table := range tables {
			if seen[table] {
				continue
			}
			seen[table] = true
			if stored, err := isStored(table); err != nil {
				return err
			} else if stored {
				continue
			}
			if err := visit(table.Needs()); err != nil {
				return err
			}
			p.Steps = append(p.Steps, Step{table, 1, table.Estimate(1)})
		}
		return nil
	}
	err := visit(targets)
	// A small table keeps to one thread, since others run beside it. Among many, larger ones count as small.
	small := min(max(p.Cost().CPU/time.Duration(4*max(limits.Threads, 1)), 150*time.Millisecond), 400*time.Millisecond)
	for i, step := range p.Steps {
		if step.CPU > small {
			p.Steps[i] = step.widened(limits)
		}
	}
	return p, err
}

// Closure returns the targets and all that they need, however indirectly, each after those that it needs.
func Closure(targets []Table) []Table {
	whole, _ := Make(targets, Limits{Threads: 1}, func(Table) (bool, error) { return false, nil }) // only isStored can fail
	tables := make([]Table, len(whole.Steps))
	for i, step := range whole.Steps {
		tables[i] = step.Table
	}
	return tables
}

// widened returns the step with as many threads as fit the memory.
func (s Step) widened(limits Limits) Step {
	for threads := limits.Threads; threads > 1; threads-- {
		if cost := s.Table.Estimate(threads); cost.Memory <= limits.Memory {
			return Step{s.Table, threads, cost}
		}
	}
	return s
}

// Cost returns the total time and disk, and the memory of the largest step.
func (p Plan) Cost() (total census.Cost) {
	for _, step := range p.Steps {
		total = census.Cost{CPU: total.CPU + step.CPU, Memory: max(total.Memory, step.Memory), Disk: total.Disk + step.Disk}
	}
	return total
}

// Time returns the estimated time on the clock.
func (p Plan) Time() time.Duration {
	longest := p.Cost().CPU / time.Duration(max(p.threads, 1))
	for _, step := range p.Steps {
		longest = max(longest, step.Time())
	}
	return longest
}

// String returns such text as "5 tables (about 3 min, 900 MB)".
func (p Plan) String() string {
	tables := "tables"
	if len(p.Steps) == 1 {
		tables = "table"
	}
	return fmt.Sprintf("%d %s (about %s, %s)", len(p.Steps), tables, Roughly(p.Time()), Bytes(p.Cost().Disk))
}

// Roughly writes a duration to the precision that an estimate has.
func Roughly(d time.Duration) string {
	seconds := d.Seconds()
	switch {
	case seconds < 0.095:
		return fmt.Sprintf("%d ms", max(1, d.Milliseconds()))
	case seconds < 9.95:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 100:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", d.Minutes())
	default:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
}

// BudgetFor returns a round value of --budget that allows a build of the given length.
func BudgetFor(d time.Duration) string {
	d += d / 10
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%.0fs", math.Ceil(d.Seconds()))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0fm", math.Ceil(d.Minutes()))
	default:
		return fmt.Sprintf("%.0fh", math.Ceil(d.Hours()))
	}
}

// Bytes writes a size such as "900 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }
