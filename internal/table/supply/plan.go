package supply

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Step is the building of one table, or a chore.
type Step struct {
	Table   store.Spec
	Threads int
	table.Cost
	// After is the tables of earlier steps that it reads, or that those which it reads do.
	After []store.Spec
	// Converts is set if the table takes the place of one in an older format.
	Converts bool
	// awaitedThreads is how many threads must be free before the step starts.
	awaitedThreads int
	chore          *Chore // nil for a build
	// isReadNext is set for a build that a chore follows.
	isReadNext bool
	// verifies is set for the full check of a table, which only a meter takes as a step.
	verifies bool
}

// Time returns the step's estimated time on the clock.
func (s Step) Time() time.Duration { return s.CPU / time.Duration(s.Threads) }

func (s Step) estimate(threads int) table.Cost {
	if s.chore != nil {
		return s.chore.Estimate(threads)
	}
	cost := s.Table.Estimate(threads)
	if s.Converts {
		cost.Memory = max(cost.Memory, s.Table.MemoryToRead(store.Comparing, threads))
	}
	return cost
}

// Plan is the missing tables that some targets need, each after those that it needs.
type Plan struct {
	Targets []store.Spec
	Steps   []Step
	threads int
}

// PlanAll returns what the targets lack, with any table that is missing below one that is stored.
func (s *Supplier) PlanAll(ctx context.Context, targets ...store.Spec) (Plan, error) {
	return s.plan(ctx, survey{isThorough: true}, targets)
}

// plan returns what a survey finds the targets to lack. If one is out of reach, the error is a *table.ReachError.
func (s *Supplier) plan(ctx context.Context, found survey, targets []store.Spec) (Plan, error) {
	for _, spec := range targets {
		if err := spec.CheckReach(); err != nil {
			return Plan{}, err
		}
	}
	found.supplier = s
	found.awaited = map[table.ID][]store.Spec{}
	found.ids = map[store.Spec]table.ID{}
	if _, err := found.visit(ctx, targets); err != nil {
		return Plan{}, err
	}
	p := Plan{targets, found.steps, s.Pool.Threads}
	s.shareThreads(p)
	return p, nil
}

// largeStep is the time from which a step takes all threads.
const largeStep = 400 * time.Millisecond

// shareThreads gives a plan's large steps all threads. A small one keeps to one, since others run beside it, unless too few are left.
func (s *Supplier) shareThreads(p Plan) {
	const tiny = 20 * time.Millisecond
	left := p.Cost().CPU
	for i, step := range p.Steps {
		left -= step.CPU
		isAmongLast := step.CPU > max(tiny, left/time.Duration(p.threads))
		if step.CPU > largeStep || isAmongLast {
			p.Steps[i] = step.widened(s.Pool)
		}
		p.Steps[i].awaitedThreads = p.Steps[i].Threads
		// Where the processors set the limit, a small step need not wait until all its threads are free.
		if step.CPU <= largeStep && p.threads >= machine.Threads() {
			p.Steps[i].awaitedThreads = 1
		}
	}
}

// survey finds the missing tables.
type survey struct {
	// isThorough takes it below a stored table to all that this needs, and not only to its supports.
	isThorough bool
	// onlyReads ends it with a *store.LackError at the first table that is missing or foreign.
	onlyReads bool
	// converted is the stored tables that are to be built again.
	converted []store.Spec
	// chores each get a step, once their tables can be read.
	chores map[store.Spec]*Chore
	// affords, if not nil, ends a long survey with a *table.BudgetError once it refuses the time of the steps so far.
	affords func(time.Duration) bool

	cpu      time.Duration           // of the steps
	ids      map[store.Spec]table.ID // which take long to make, and are wanted many times each
	supplier *Supplier
	steps    []Step
	awaited  map[table.ID][]store.Spec // by file, which several specs may share: the steps after which it can be read
}

// visit adds the steps that some tables lack, and returns those after which they can all be read.
func (sv *survey) visit(ctx context.Context, specs []store.Spec) (awaited []store.Spec, err error) {
	for _, spec := range specs {
		id, isNamed := sv.ids[spec]
		if !isNamed {
			id = spec.ID()
			sv.ids[spec] = id
		}
		if _, isSeen := sv.awaited[id]; !isSeen {
			sv.awaited[id], err = sv.add(ctx, spec)
			if chore := sv.chores[spec]; chore != nil {
				sv.steps = append(sv.steps, Step{Table: spec, Threads: 1, Cost: chore.Estimate(1), After: sv.awaited[id], chore: chore})
			}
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

func (sv *survey) add(ctx context.Context, spec store.Spec) (awaited []store.Spec, err error) {
	contents, isStored, err := sv.supplier.stored(spec)
	if sv.onlyReads && !isStored && (err == nil || table.IsForeign(err)) {
		return nil, &store.LackError{Tables: []store.Spec{spec}}
	}
	if err := cmp.Or(err, ctx.Err(), sv.checkBudget()); err != nil {
		return nil, err
	}
	if isStored && sv.isThorough {
		return sv.visit(ctx, spec.Needs())
	}
	if isStored && !slices.Contains(sv.converted, spec) {
		return sv.visit(ctx, contents.Supports())
	}
	after, err := sv.visit(ctx, spec.Needs())
	step := Step{Table: spec, Threads: 1, After: after, Converts: isStored, isReadNext: sv.chores[spec] != nil}
	step.Cost = step.estimate(1)
	sv.steps = append(sv.steps, step)
	sv.cpu += step.CPU
	return []store.Spec{spec}, err
}

// checkBudget spares a question the rest of a survey that can only end in a refusal. With many promotions that finds tens of thousands of tables.
// Any ending of ordinary chess or of Morris needs fewer than mostCounted, and so gets its full estimate.
func (sv *survey) checkBudget() error {
	const mostCounted = 700
	least := sv.cpu / time.Duration(sv.supplier.Pool.Threads)
	if sv.affords == nil || len(sv.steps) < mostCounted || sv.affords(least) {
		return nil
	}
	return &table.BudgetError{Time: least, MoreThan: len(sv.steps)}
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
