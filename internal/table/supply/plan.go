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
	// After is the tables of earlier steps that it reads, or that those which it reads do.
	After []store.Spec
	// Converts is set if the table takes the place of one in an older format.
	Converts bool
	isEager  bool
}

// awaitedThreads returns how many threads must be free before the step starts.
func (s Step) awaitedThreads() int {
	if s.isEager {
		return 1
	}
	return s.Threads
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
func (s *Supplier) plan(targets ...store.Spec) (Plan, error) { return s.planBy(survey{}, targets) }

// PlanAll is plan with any table that is missing below one that is stored.
func (s *Supplier) PlanAll(targets ...store.Spec) (Plan, error) {
	return s.planBy(survey{isThorough: true}, targets)
}

func (s *Supplier) planBy(found survey, targets []store.Spec) (Plan, error) {
	if err := checkReach(targets); err != nil {
		return Plan{}, err
	}
	found.supplier = s
	found.awaited = map[table.ID][]store.Spec{}
	if _, err := found.visit(targets); err != nil {
		return Plan{}, err
	}
	p := Plan{targets, found.steps, s.Pool.Threads}
	s.shareThreads(p)
	return p, nil
}

// shareThreads gives a plan's large steps all threads. A small one keeps to one, since others run beside it, unless too few are left.
func (s *Supplier) shareThreads(p Plan) {
	const tiny, large = 20 * time.Millisecond, 400 * time.Millisecond
	left := p.Cost().CPU
	for i, step := range p.Steps {
		left -= step.CPU
		isAmongLast := step.CPU > max(tiny, left/time.Duration(p.threads))
		if step.CPU > large || isAmongLast {
			p.Steps[i] = step.widened(s.Pool)
		}
		// Where the processors set the limit, a small step need not wait until all its threads are free.
		p.Steps[i].isEager = step.CPU <= large && p.threads >= machine.Threads()
	}
}

// survey finds the missing tables.
type survey struct {
	// isThorough takes it below a stored table to all that this needs, and not only to its supports.
	isThorough bool
	// converted is the stored tables that are to be built again.
	converted []store.Spec

	supplier *Supplier
	steps    []Step
	awaited  map[table.ID][]store.Spec // by file, which several specs may share: the steps after which it can be read
}

// visit adds the steps that some tables lack, and returns those after which they can all be read.
func (sv *survey) visit(specs []store.Spec) (awaited []store.Spec, err error) {
	for _, spec := range specs {
		id := spec.ID()
		if _, isSeen := sv.awaited[id]; !isSeen {
			sv.awaited[id], err = sv.add(spec)
		}
		if err != nil {
			return nil, err
		}
		for _, step := range sv.awaited[id] {
			if !slices.Contains(awaited, step) {
				awaited = append(awaited, step)
			}
		}
	}
	return awaited, nil
}

func (sv *survey) add(spec store.Spec) (awaited []store.Spec, err error) {
	contents, isStored, err := sv.supplier.stored(spec)
	if err != nil {
		return nil, err
	}
	if isStored && sv.isThorough {
		return sv.visit(spec.Needs())
	}
	if isStored && !slices.Contains(sv.converted, spec) {
		return sv.visit(contents.Supports())
	}
	after, err := sv.visit(spec.Needs())
	sv.steps = append(sv.steps, Step{Table: spec, Threads: 1, Cost: spec.Estimate(1), After: after, Converts: isStored})
	return []store.Spec{spec}, err
}

// CheckMemory returns a *table.MemoryError if the largest step of a plan does not fit the memory.
func (s *Supplier) CheckMemory(p Plan) error {
	need := p.Cost().Memory
	if need <= s.Pool.WorkMemory() {
		return nil
	}
	largest := p.Steps[slices.IndexFunc(p.Steps, func(step Step) bool { return step.Memory == need })]
	return &table.MemoryError{Work: "building " + largest.Table.String(), Need: machine.MemoryFor(need), Limit: s.Pool.Memory, IsBuild: true}
}

// widened returns the step with as many threads as fit the memory.
func (s Step) widened(pool *machine.Pool) Step {
	for threads := pool.Threads; threads > 1; threads-- {
		if cost := s.Table.Estimate(threads); cost.Memory <= pool.WorkMemory() {
			s.Threads = threads
			s.Cost = cost
			break
		}
	}
	return s
}

// Cost returns the total time and disk, and the memory and scratch space of the largest step.
func (p Plan) Cost() (total table.Cost) {
	for _, step := range p.Steps {
		total.CPU += step.CPU
		total.Memory = max(total.Memory, step.Memory)
		total.Disk += step.Disk
		total.Scratch = max(total.Scratch, step.Scratch)
	}
	return total
}

// room returns the free disk that the plan takes. A table that is converted frees more than it fills, but only once it is whole.
func (p Plan) room(folder store.Folder) int64 {
	bytes := p.Cost().Scratch
	var largestConverted int64
	for _, step := range p.Steps {
		if step.Resumes {
			bytes -= folder.UnfinishedBytes(step.Table.ID())
		}
		if step.Converts {
			largestConverted = max(largestConverted, step.Disk)
		} else {
			bytes += step.Disk
		}
	}
	return bytes + largestConverted
}

// Time returns the estimated time on the clock.
func (p Plan) Time() time.Duration {
	longest := p.Cost().CPU / time.Duration(max(p.threads, 1))
	for _, step := range p.Steps {
		longest = max(longest, step.Time())
	}
	return longest
}
