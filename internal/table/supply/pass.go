package supply

import (
	"context"
	"fmt"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Admit returns a *table.MemoryError if a pass over any of some tables, or a build that it needs first, does not fit the memory.
// The error names the most that any takes, so that a long run is refused at its start, and only once.
func (s *Supplier) Admit(ctx context.Context, pass store.Pass, specs []store.Spec) error {
	var p Plan
	if pass != store.Verifying {
		var err error
		p, err = s.plan(ctx, survey{}, specs)
		if err != nil {
			return err
		}
	}
	var largest store.Spec
	most := p.Cost().Memory
	for _, spec := range specs {
		if need := spec.MemoryToRead(pass, 1); need > most {
			largest = spec
			most = need
		}
	}
	if largest == nil {
		return s.CheckMemory(p)
	}
	return s.checkPass(pass, largest)
}

func (s *Supplier) checkPass(pass store.Pass, spec store.Spec) error {
	if need := spec.MemoryToRead(pass, 1); need > s.Pool.WorkMemory() {
		return &table.MemoryError{Work: fmt.Sprint(pass, " ", spec), Need: machine.MemoryFor(need), Limit: s.Pool.Memory}
	}
	return nil
}

// Read builds a table if need be, and makes a pass over it. If that meets a damaged table, it mends it and starts again.
func (s *Supplier) Read(ctx context.Context, pass store.Pass, spec store.Spec, read func(store.Contents, store.Work) error) error {
	return s.retry(func() error {
		p, err := s.plan(ctx, survey{}, []store.Spec{spec})
		if err != nil {
			return err
		}
		if err := s.build(ctx, p); err != nil {
			return err
		}
		contents, err := s.Shelf.Find(spec)
		if err != nil {
			return err
		}
		return s.runPass(ctx, pass, spec, func(work store.Work) error { return read(contents, work) })
	})
}

// runPass gives a pass its memory, and as many threads as fit in that.
func (s *Supplier) runPass(ctx context.Context, pass store.Pass, spec store.Spec, run func(store.Work) error) error {
	if err := s.checkPass(pass, spec); err != nil {
		return err
	}
	threads := s.Pool.Threads
	for spec.MemoryToRead(pass, threads) > s.Pool.WorkMemory() {
		threads--
	}
	// A search waits for its caller after each find. If the caller started other work that waited for the search's memory, neither would end.
	if pass != store.Searching {
		release, err := s.Pool.Reserve(ctx, spec.MemoryToRead(pass, threads), threads)
		if err != nil {
			return err
		}
		defer release()
	}
	return run(store.Work{Find: s.Shelf.Find, Threads: threads})
}
