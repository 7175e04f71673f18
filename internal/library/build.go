package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// LimitError reports a build that was refused before it started.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return e.Reason }

// Plan returns what the targets lack. If one is out of reach, the error is a *LimitError.
func (l *Library) Plan(targets ...plan.Table) (plan.Plan, error) {
	for _, table := range targets {
		if err := table.CheckReach(); err != nil {
			return plan.Plan{}, &LimitError{err.Error()}
		}
	}
	return plan.Make(targets, l.limits, func(table plan.Table) (bool, error) {
		contents, err := l.Stored(table)
		return contents != nil, err
	})
}

// PlanAll is Plan, with any table that is missing below one that is stored.
func (l *Library) PlanAll(targets ...plan.Table) (plan.Plan, error) {
	if _, err := l.Plan(targets...); err != nil {
		return plan.Plan{}, err
	}
	p, err := l.Plan(plan.Closure(targets)...)
	p.Targets = targets
	return p, err
}

// CheckMemory returns a *LimitError if a step of the plan does not fit the memory.
func (l *Library) CheckMemory(p plan.Plan) error {
	need := p.Cost().Memory
	for _, step := range p.Steps {
		if step.Memory < need || need <= l.limits.Memory {
			continue
		}
		enough := need
		for buildMemory(enough) < need {
			enough += enough / 16
		}
		return &LimitError{fmt.Sprintf("building %s needs about %s of memory, and the limit is %s (--memory)",
			step.Table, plan.Bytes(enough), plan.Bytes(l.config.Memory))}
	}
	return nil
}

// Complete builds all that the targets lack, however long it takes.
func (l *Library) Complete(ctx context.Context, targets ...plan.Table) error {
	return l.Retry(func() error {
		p, err := l.PlanAll(targets...)
		if err != nil {
			return err
		}
		return l.Build(ctx, p)
	})
}

// Build carries out a plan. Each table that it finishes is kept, whatever happens to the rest.
func (l *Library) Build(ctx context.Context, p plan.Plan) error {
	if len(p.Steps) == 0 {
		return nil
	}
	if err := l.CheckMemory(p); err != nil {
		return err
	}
	folder, err := l.writable()
	if err != nil {
		return err
	}
	if free, ok := machine.FreeDisk(string(folder)); ok && free < p.Cost().Disk {
		return &LimitError{fmt.Sprintf("%s would not fit: %s has %s free", p, folder, plan.Bytes(free))}
	}
	meter := l.newMeter(p)
	defer meter.end()
	finished := map[plan.Table]chan struct{}{}
	for _, step := range p.Steps {
		finished[step.Table] = make(chan struct{})
	}
	group, ctx := errgroup.WithContext(ctx)
	// Steps start in the plan's order, so that a build that is cut short has the tables that others need most.
	group.SetLimit(4 * l.config.Threads)
	for i, step := range p.Steps {
		group.Go(func() error {
			for _, need := range step.Table.Needs() {
				if err := await(ctx, finished[need]); err != nil {
					return err
				}
			}
			if err := l.buildOnce(ctx, folder, step, func(done float64) { meter.advance(i, done) }, func(took time.Duration) { meter.built(i, took) }); err != nil {
				return err
			}
			meter.advance(i, 1)
			close(finished[step.Table])
			return nil
		})
	}
	return group.Wait()
}

// await waits for a channel to close, unless it is nil.
func await(ctx context.Context, closed <-chan struct{}) error {
	if closed == nil {
		return ctx.Err()
	}
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// claim waits until no other thread is building a table, and returns the function that ends this one's turn.
func (l *Library) claim(ctx context.Context, table plan.Table) (release func(), err error) {
	for {
		l.mutex.Lock()
		other := l.building[table]
		if other == nil {
			mine := make(chan struct{})
			l.building[table] = mine
			l.mutex.Unlock()
			return func() {
				l.mutex.Lock()
				defer l.mutex.Unlock()
				delete(l.building, table)
				close(mine)
			}, nil
		}
		l.mutex.Unlock()
		if err := await(ctx, other); err != nil {
			return nil, err
		}
	}
}

// buildOnce builds a table unless another thread or process does so first.
func (l *Library) buildOnce(ctx context.Context, folder store.Folder, step plan.Step, progress func(float64), built func(time.Duration)) (err error) {
	release, err := l.claim(ctx, step.Table)
	if err != nil {
		return err
	}
	defer release()
	if contents, err := l.Stored(step.Table); contents != nil || err != nil {
		return err
	}
	if err := l.memory.Acquire(ctx, step.Memory); err != nil {
		return err
	}
	defer l.memory.Release(step.Memory)
	if err := l.threads.Acquire(ctx, int64(step.Threads)); err != nil {
		return err
	}
	defer l.threads.Release(int64(step.Threads))
	lock, err := folder.Lock(ctx, step.Table.Label(), func() {
		if step.Time() > time.Second {
			l.warn("waiting for another process that is building %s", step.Table)
		}
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if found, err := l.adoptIfSound(ctx, folder, step.Table); found || err != nil {
		return err
	}
	started := time.Now()
	if err := l.solve(ctx, lock, step, progress); err != nil {
		return fmt.Errorf("building %s: %w", step.Table, err)
	}
	built(time.Since(started))
	return nil
}

// adoptIfSound uses the file that another process has left, if every block of it checks.
func (l *Library) adoptIfSound(ctx context.Context, folder store.Folder, table plan.Table) (bool, error) {
	if !folder.Has(table.Label()) {
		return false, nil
	}
	contents, file, err := l.openChecked(ctx, folder, table)
	if err == nil {
		l.adopt(table, contents, file)
		return true, nil
	}
	if _, damaged := errors.AsType[*store.DamageError](err); damaged || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return false, err
}

// needs returns the contents of the tables that a table needs, which must be stored.
func (l *Library) needs(table plan.Table) ([]plan.Contents, error) {
	var needs []plan.Contents
	for _, need := range table.Needs() {
		contents, err := l.Required(need)
		if err != nil {
			return nil, err
		}
		needs = append(needs, contents)
	}
	return needs, nil
}

// Required returns the contents of a table that was just ensured. If it is gone again, that counts as damage.
func (l *Library) Required(table plan.Table) (plan.Contents, error) {
	contents, err := l.Stored(table)
	if contents == nil && err == nil {
		err = &store.DamageError{Label: table.Label(), Path: l.folder.Path(table.Label()), Cause: "it is gone"}
	}
	return contents, err
}

func (l *Library) solve(ctx context.Context, lock *store.Lock, step plan.Step, progress func(float64)) error {
	needs, err := l.needs(step.Table)
	if err != nil {
		return err
	}
	contents := step.Table.LayOut(l.cache)
	out, err := lock.Create(contents.Blocks())
	if err != nil {
		return err
	}
	progress(0)
	if err := contents.Build(ctx, needs, out, step.Threads, progress); err != nil {
		return errors.Join(err, out.Abort())
	}
	if err := out.Commit(); err != nil {
		return err
	}
	l.adopt(step.Table, contents, out.File)
	return nil
}
