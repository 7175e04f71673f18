package workers

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
)

// start returns the first of some threads, which have about so many bytes. They must give all back when the test ends.
func start(t *testing.T, threads int, memory int64) *Thread {
	t.Helper()
	account := machine.NewPool(machine.MemoryFor(memory), threads).NewAccount()
	first := Start(t.Context(), kernel.Standard(), threads, account)
	t.Cleanup(func() {
		first.Stop()
		if idle := len(first.shared.idle); idle != threads-1 || account.Used() != 0 {
			t.Errorf("%d workers are idle, and %d bytes in use", idle, account.Used())
		}
	})
	return first
}

// gate returns a channel that is closed, after a check, once every other goroutine of the bubble waits.
func gate(check func()) chan struct{} {
	open := make(chan struct{})
	go func() {
		synctest.Wait()
		check()
		close(open)
	}()
	return open
}

func fieldOf(pieces int) *kernel.Field {
	return &kernel.Field{Pieces: slices.Repeat([]chess.Piece{chess.Rook.Of(chess.White)}, pieces)}
}

func TestNestedTasksRunOnceAndEachHasAWorkerToItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const threads, outer, inner = 3, 10, 20
		var busy sync.Map
		var waiting atomic.Int64
		runs := make([]int, outer*inner)
		open := gate(func() {
			if waiting.Load() != threads {
				t.Errorf("%d tasks run at once", waiting.Load())
			}
		})
		err := start(t, threads, 1<<20).Each(outer, func(thread *Thread, i int) error {
			return thread.Each(inner, func(thread *Thread, j int) error {
				if _, isShared := busy.LoadOrStore(thread.worker, true); isShared {
					return errors.New("two tasks have one worker")
				}
				defer busy.Delete(thread.worker)
				waiting.Add(1)
				<-open
				runs[i*inner+j]++
				return nil
			})
		})
		if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
			t.Errorf("got %v, %v", runs, err)
		}
	})
}

func TestEachWaitsForItsHelpersAndStartsNoTaskAfterAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failure, helping := errors.New("failed"), make(chan struct{})
		var finished atomic.Int64
		open := gate(func() {})
		err := start(t, 2, 1<<20).Each(100, func(_ *Thread, i int) error {
			defer finished.Add(1)
			switch i {
			case 0:
				<-helping
				return failure
			case 1:
				close(helping)
				<-open
			}
			return nil
		})
		if !errors.Is(err, failure) || finished.Load() != 2 {
			t.Errorf("got %v after %d tasks", err, finished.Load())
		}
	})
}

func TestShareRunsEveryTaskOnceOnTheIdleSweepers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const threads = 3
		var waiting atomic.Int64
		runs := make([]int, 1001)
		open := gate(func() {
			if waiting.Load() != threads {
				t.Errorf("%d tasks run at once", waiting.Load())
			}
		})
		start(t, threads, 1<<20).Share(len(runs), func(_ *kernel.Sweeper, i int) {
			waiting.Add(1)
			<-open
			runs[i]++
		})
		if slices.Min(runs) != 1 || slices.Max(runs) != 1 {
			t.Errorf("got %v", runs)
		}
	})
}

// If the only worker were not lent, this would hang.
func TestAThreadThatWaitsForALockLendsItsWorker(t *testing.T) {
	first := start(t, 1, 1<<20)
	var mu sync.Mutex
	mu.Lock()
	go func() {
		lent := <-first.shared.idle
		mu.Unlock()
		first.shared.idle <- lent
	}()
	first.Lock(&mu)
	if mu.TryLock() {
		t.Error("the lock is not held")
	}
}

func TestReservationsThatDoNotFitTogetherTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const sets = 20 // of 2 MB
		first := start(t, 2, 64<<20)
		var admitted atomic.Int64
		open := gate(func() {
			if admitted.Load() != 1 || len(first.shared.idle) != 1 {
				t.Errorf("%d have reserved, and %d workers are lent", admitted.Load(), len(first.shared.idle))
			}
		})
		err := first.Each(2, func(thread *Thread, _ int) error {
			done, err := thread.Reserve(fieldOf(2), sets)
			if err != nil {
				return err
			}
			defer done()
			admitted.Add(1)
			<-open
			return nil
		})
		if err != nil || admitted.Load() != 2 {
			t.Errorf("%d were admitted: %v", admitted.Load(), err)
		}
		if _, err := first.Reserve(fieldOf(2), 2*sets); !errors.Is(err, ErrMemory) {
			t.Errorf("one that can never fit gets %v", err)
		}
	})
}

func TestFreeSetsCountTowardsAReservation(t *testing.T) {
	first := start(t, 1, 64<<20)
	var sets []kernel.Set
	for range 20 {
		sets = append(sets, first.Scratch(fieldOf(2)))
	}
	if _, err := first.Reserve(fieldOf(2), len(sets)); !errors.Is(err, ErrMemory) {
		t.Errorf("while they are in use: %v", err)
	}
	first.Return(sets...)
	if _, err := first.Reserve(fieldOf(2), len(sets)); err != nil {
		t.Errorf("once they are free: %v", err)
	}
}

func TestCheckHeedsTheContextAndTheMemory(t *testing.T) {
	first := start(t, 1, 4<<20)
	if err := first.Check(); err != nil {
		t.Fatal(err)
	}
	first.shared.heap.Charge(64 << 20)
	if err := first.Check(); !errors.Is(err, ErrMemory) {
		t.Errorf("past the limit: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	first.Within(ctx)
	if err := first.Check(); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}

func TestScratchSetsAreNeverSharedAndAreUsedAgain(t *testing.T) {
	const threads, tasks = 4, 120
	first := start(t, threads, 1<<30)
	err := first.Each(tasks, func(thread *Thread, i int) error {
		f := fieldOf(i % 3)
		set := thread.Empty(f)
		if len(set) != thread.Len(len(f.Pieces)) || !set.IsEmpty() {
			return errors.New("a set is not the field's empty one")
		}
		set[0], set[len(set)-1] = 1, 1
		copied := thread.Copy(f, set)
		copied[0]++
		defer thread.Return(set, nil, copied)
		if set[0] != 1 || copied[len(set)-1] != 1 {
			return errors.New("a copy is wrong, or shares its words")
		}
		return nil
	})
	if used, most := first.shared.heap.account.Used(), int64(6*threads*8*first.Len(2)); err != nil || used == 0 || used > most {
		t.Errorf("%v, with %d bytes in use", err, used)
	}
}
