package supply

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// CheckMemory returns a *table.MemoryError if the largest step of a plan does not fit the memory.
func (s *Supplier) CheckMemory(p Plan) error {
	need := p.Cost().Memory
	if need <= s.Pool.WorkMemory() {
		return nil
	}
	largest := p.Steps[slices.IndexFunc(p.Steps, func(step Step) bool { return step.Memory == need })]
	work := "building " + largest.Table.String()
	if largest.chore != nil {
		work = "exporting " + largest.Table.ID().Name
	} else if largest.Converts {
		work = "converting " + largest.Table.String()
	}
	return &table.MemoryError{Work: work, Need: machine.MemoryFor(need), Limit: s.Pool.Memory, IsBuild: true}
}

// Peak returns about the most memory that the process takes while it carries a plan out, from an empty cache.
func (s *Supplier) Peak(p Plan) (peak int64) {
	var cached int64
	isCached := map[store.Spec]bool{}
	for _, step := range p.Steps {
		read := step.Table.Needs()
		if step.IsSelfRead {
			read = append(read, step.Table)
		}
		for _, spec := range read {
			if !isCached[spec] {
				isCached[spec] = true
				cached += spec.Estimate(1).Cached
			}
		}
		// Small steps run side by side, as far as they fit.
		abreast := int64(min(p.threads/step.Threads, len(p.Steps)))
		peak = max(peak, s.Pool.Peak(max(step.Memory, min(abreast*step.Memory, s.Pool.WorkMemory())), cached))
	}
	return peak
}

// widened returns the step with as many threads as fit the memory.
func (s Step) widened(pool *machine.Pool) Step {
	for threads := pool.Threads; threads > 1; threads-- {
		if cost := s.estimate(threads); cost.Memory <= pool.WorkMemory() {
			s.Threads = threads
			s.Cost = cost
			break
		}
	}
	return s
}
