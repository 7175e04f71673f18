package machine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Each calls task for every i below count, in rising order, on at most the
// given number of threads. A thread's number, from 0, tells the task which
// scratch space is its own. Each stops at the first error, or when ctx ends.
func Each(ctx context.Context, threads, count int, task func(thread, i int) error) error {
	var next atomic.Int64
	run := func(ctx context.Context, thread int) error {
		for i := int(next.Add(1) - 1); i < count; i = int(next.Add(1) - 1) {
			Yield()
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := task(thread, i); err != nil {
				return err
			}
		}
		return nil
	}
	if min(threads, count) <= 1 {
		return run(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for thread := range min(threads, count) {
		group.Go(func() error { return run(ctx, thread) })
	}
	return group.Wait()
}

// Every calls a task after each pause, on a thread of its own. Once stop has returned, no call is under way or to come.
func Every(pause time.Duration, task func()) (stop func()) {
	done := make(chan struct{})
	var caller sync.WaitGroup
	caller.Go(func() {
		ticker := time.NewTicker(pause)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				task()
			}
		}
	})
	return func() {
		close(done)
		caller.Wait()
	}
}
