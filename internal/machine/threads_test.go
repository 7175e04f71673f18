package machine

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestEachRunsEveryTaskOnceOnItsThreads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const threads = 3
		var started [threads]int // the race detector sees two tasks with one thread's number
		runs, gate := make([]int, 100), make(chan struct{})
		go func() {
			synctest.Wait()
			if started != [threads]int{1, 1, 1} {
				t.Errorf("the threads have started %v tasks", started)
			}
			close(gate)
		}()
		err := Each(t.Context(), threads, len(runs), func(thread, i int) error {
			started[thread]++
			<-gate
			runs[i]++
			return nil
		})
		if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
			t.Errorf("got %v, %v", runs, err)
		}
	})
}

func TestEachStopsAtAnErrorOrWhenItsContextEnds(t *testing.T) {
	for _, want := range []error{errors.New("failed"), context.Canceled} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var started atomic.Int64
			gate := make(chan struct{})
			go func() {
				synctest.Wait()
				close(gate)
			}()
			err := Each(ctx, 3, 100, func(_, i int) error {
				started.Add(1)
				switch {
				case i != 2:
					<-gate
				case errors.Is(want, context.Canceled):
					cancel()
				default:
					return want
				}
				return nil
			})
			if !errors.Is(err, want) || started.Load() > 3 {
				t.Errorf("got %v after %d tasks, want %v", err, started.Load(), want)
			}
		})
	}
}
