package supply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// build carries out a plan. Each table that it finishes is kept, whatever happens to the rest.
func (s *Supplier) build(ctx context.Context, p Plan) error {
	if len(p.Steps) == 0 {
		return nil
	}
	if err := s.CheckMemory(p); err != nil {
		return err
	}
	folder, err := s.roomFor(p)
	if err != nil {
		return err
	}
	meter := s.newMeter(p)
	defer meter.end()
	built := map[store.Spec]chan struct{}{}
	var largeChore chan struct{} // the last so far
	group, ctx := errgroup.WithContext(ctx)
	// Steps start in the plan's order, so that a build that is cut short has the tables that others need most.
	group.SetLimit(4 * s.Pool.Threads)
	for i, step := range p.Steps {
		var awaited []chan struct{}
		for _, need := range step.After {
			awaited = append(awaited, built[need])
		}
		// A large chore comes straight after its table's build, whose blocks are then still in the cache.
		if largeChore != nil && step.Threads == s.Pool.Threads {
			awaited = append(awaited, largeChore)
		}
		finished, do := make(chan struct{}), func() error { return s.attend(ctx, meter, i) }
		if step.chore == nil {
			built[step.Table] = finished
			do = func() error { return s.buildOnce(ctx, folder, meter, i) }
		} else if step.CPU > largeStep {
			largeChore = finished
		}
		group.Go(func() error {
			for _, need := range awaited {
				if err := await(ctx, need); err != nil {
					return err
				}
			}
			if err := do(); err != nil {
				return err
			}
			meter.advance(i, 1)
			close(finished)
			return nil
		})
	}
	return group.Wait()
}

// roomFor returns the folder that a plan's builds go to, if they fit there.
func (s *Supplier) roomFor(p Plan) (store.Folder, error) {
	if !slices.ContainsFunc(p.Steps, func(step Step) bool { return step.chore == nil }) {
		return s.Shelf.Folder, nil
	}
	folder, err := s.writable()
	if free, ok := machine.FreeDisk(string(folder)); err == nil && ok && free < p.room(folder) {
		err = &table.DiskError{Folder: string(folder), Need: p.room(folder), Free: free}
	}
	return folder, err
}

// await waits for a channel to close.
func await(ctx context.Context, closed <-chan struct{}) error {
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// turn is one thread's work on a table, which others may be waiting for.
type turn struct {
	ended chan struct{}
	done  atomic.Pointer[float64] // the share of the work, once there is one
}

// claim waits until no other thread is building a table, and meanwhile passes that thread's progress on. The caller must end the turn that it gets.
func (s *Supplier) claim(ctx context.Context, spec store.Spec, follow func(done float64)) (*turn, error) {
	for {
		mine := &turn{ended: make(chan struct{})}
		stored, isTaken := s.building.LoadOrStore(spec, mine)
		if !isTaken {
			return mine, nil
		}
		other := stored.(*turn)
		stop := machine.Every(reportPause, func() { follow(*cmp.Or(other.done.Load(), new(0.0))) })
		err := await(ctx, other.ended)
		stop()
		if err != nil {
			return nil, err
		}
	}
}

func (s *Supplier) endTurn(spec store.Spec, mine *turn) {
	s.building.Delete(spec)
	close(mine.ended)
}

// buildOnce carries out step i of the meter's plan, unless another thread or process does so first.
func (s *Supplier) buildOnce(ctx context.Context, folder store.Folder, meter *meter, i int) (err error) {
	step := meter.plan.Steps[i]
	mine, err := s.claim(ctx, step.Table, func(done float64) { meter.advance(i, done) })
	if err != nil {
		return err
	}
	defer s.endTurn(step.Table, mine)
	if _, isStored, err := s.stored(step.Table); isStored && !step.Converts || err != nil {
		return err
	}
	release, err := s.Pool.Reserve(ctx, step.Memory, step.awaitedThreads)
	if err != nil {
		return err
	}
	release = sync.OnceFunc(release)
	defer release()
	lock, err := folder.Lock(ctx, step.Table.ID(), func() {
		if step.Time() > time.Second {
			s.Warn(table.Warning{Awaited: step.Table})
		}
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	var old *oldTable
	if step.Converts && folder.IsOld(step.Table.ID()) {
		old, err = s.openOld(ctx, step.Table)
		if err != nil {
			return err
		}
		defer old.close()
	} else if found, err := s.adoptIfSound(ctx, folder, step); found || err != nil {
		return err
	}
	if step.Resumes && folder.UnfinishedBytes(step.Table.ID()) > 0 {
		meter.resume(i)
	}
	started := time.Now()
	contents, output, err := s.solve(ctx, lock, step, old, func(done float64) {
		mine.done.Store(&done)
		meter.advance(i, done)
	})
	// The next step can work while this one waits for the disk.
	release()
	if err == nil {
		err = output.Commit()
	}
	if err == nil {
		_, err = s.Shelf.Adopt(step.Table, contents, output.File)
	}
	if err != nil {
		return fmt.Errorf("building %s: %w", step.Table, err)
	}
	meter.built(i, time.Since(started))
	return nil
}

// adoptIfSound uses the file that another process has left, if every block of it checks.
func (s *Supplier) adoptIfSound(ctx context.Context, folder store.Folder, step Step) (bool, error) {
	spec := step.Table
	if step.Converts {
		s.Shelf.Forget(spec)
	}
	if !folder.Has(spec.ID()) {
		return false, nil
	}
	contents, file, err := s.openChecked(ctx, folder, spec)
	if s.repair(err) || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, err = s.Shelf.Adopt(spec, contents, file)
	return true, err
}

// solve builds a table, and leaves its output to be committed. It fails if an old table, which may be nil, does not agree.
func (s *Supplier) solve(ctx context.Context, lock *store.Lock, step Step, old *oldTable, progress func(float64)) (store.Contents, *store.Writer, error) {
	contents := step.Table.LayOut(s.Shelf.Cache)
	start := lock.Create
	if step.Resumes && old == nil {
		start = lock.Resume
	}
	output, err := start(contents.Blocks())
	if err != nil {
		return nil, nil, err
	}
	b := store.Build{Work: store.Work{Find: s.Shelf.Find, Threads: step.Threads}, Output: output, Progress: progress, IsReadNext: step.isReadNext}
	progress(0)
	err = contents.Build(ctx, b)
	if err == nil && old != nil {
		err = s.retire(ctx, old, b)
	}
	if err != nil {
		return nil, nil, errors.Join(err, output.Stop())
	}
	return contents, output, nil
}
