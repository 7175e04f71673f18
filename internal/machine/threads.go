package machine

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls task for every i below count, in rising order, on at most the
// given number of threads. A thread's number, from 0, tells the task which
// scratch space is its own. Each stops at the first error, or when ctx ends.
func Each(ctx context.Context, threads, count int, task func(thread, i int) error) error {
	var next atomic.Int64
	run := func(ctx context.Context, thread int) error {
		for i := int(next.Add(1) - 1); i < count; i = int(next.Add(1) - 1) {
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
