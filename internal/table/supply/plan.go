package supply

import (
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Step is the building of one table.
type Step struct {
	Table   store.Spec
	Threads int
	table.Cost
}

// Time returns the step's estimated time on the clock.
func (s Step) Time() time.Duration { return s.CPU / time.Duration(s.Threads) }

// Plan is the missing tables that some targets need, each after those that it needs.
type Plan struct {
	Targets []store.Spec
	Steps   []Step
	threads int
}

func checkReach(targets []store.Spec) error {
	for _, spec := range targets {
		if err := spec.CheckReach(); err != nil {
			return err
		}
	}
	return nil
}

// plan returns what the targets lack. If one is out of reach, the error is a *table.ReachError.
func (s *Supplier) plan(targets ...store.Spec) (Plan, error) {
	if err := checkReach(targets); err != nil {
		return Plan{}, err
	}
	specs, err := store.Unstored(targets, s.isStored)
	if err != nil {
		return Plan{}, err
	}
	p := Plan{Targets: targets, threads: s.Pool.Threads}
	for _, spec := range specs {
		p.Steps = append(p.Steps, Step{spec, 1, spec.Estimate(1)})
	}
	// A small table keeps to one thread, since others run beside it. Among many, larger ones count as small.
	small := min(max(p.Cost().CPU/time.Duration(4*p.threads), 150*time.Millisecond), 400*time.Millisecond)
	for i, step := range p.Steps {
		if step.CPU > small {
			p.Steps[i] = step.widened(s.Pool)
		}
	}
	return p, nil
}

// PlanAll returns all that the targets lack, with any table that is missing below one that is stored.
func (s *Supplier) PlanAll(targets ...store.Spec) (Plan, error) {
	if err := checkReach(targets); err != nil {
		return Plan{}, err
	}
	p, err := s.plan(store.Closure(targets...)...)
	p.Targets = targets
	return p, err
}

// CheckMemory returns a *table.MemoryError if the largest step of a plan does not fit the memory.
func (s *Supplier) CheckMemory(p Plan) error {
	need := p.Cost().Memory
	if need <= s.Pool.WorkMemory() {
		return nil
	}
	largest := p.Steps[slices.IndexFunc(p.Steps, func(step Step) bool { return step.Memory == need })]
	return &table.MemoryError{Work: "building " + largest.Table.String(), Need: machine.MemoryFor(need), Limit: s.Pool.Memory}
}

// widened returns the step with as many threads as fit the memory.
func (s Step) widened(pool *machine.Pool) Step {
	for threads := pool.Threads; threads > 1; threads-- {
		if cost := s.Table.Estimate(threads); cost.Memory <= pool.WorkMemory() {
			return Step{s.Table, threads, cost}
		}
	}
	return s
}

// Cost returns the total time and disk, and the memory of the largest step.
func (p Plan) Cost() (total table.Cost) {
	for _, step := range p.Steps {
		total.CPU += step.CPU
		total.Memory = max(total.Memory, step.Memory)
		total.Disk += step.Disk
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
