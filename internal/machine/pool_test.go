package machine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

const megabyte = 1 << 20

func newTestPool() *Pool { return NewPool(MemoryFor(64*megabyte), 4) }

func reserve(t *testing.T, p *Pool, memory int64, threads int) (release func()) {
	t.Helper()
	release, err := p.Reserve(t.Context(), memory, threads)
	if err != nil {
		t.Fatal(err)
	}
	return release
}

// start reserves on another goroutine of a bubble, and returns once that has an answer or is waiting. It releases what it gets.
func start(ctx context.Context, p *Pool, memory int64, threads int) chan error {
	answer := make(chan error, 1)
	go func() {
		release, err := p.Reserve(ctx, memory, threads)
		if err == nil {
			release()
		}
		answer <- err
	}()
	synctest.Wait()
	return answer
}

func checkAllIsFree(t *testing.T, p *Pool) {
	t.Helper()
	if !p.freeMemory.TryAcquire(p.WorkMemory()) || !p.freeThreads.TryAcquire(int64(p.Threads)) || p.IsShort() {
		t.Error("the pool has not got everything back")
	}
}

func TestWorkWaitsForMemoryAndForThreads(t *testing.T) {
	for name, c := range map[string]struct {
		memory  int64
		threads int
		isShort bool
	}{"memory": {48 * megabyte, 1, true}, "threads": {megabyte, 3, false}} {
		synctest.Test(t, func(t *testing.T) {
			p := newTestPool()
			release := reserve(t, p, c.memory, c.threads)
			second := start(t.Context(), p, c.memory, c.threads)
			if len(second) > 0 || p.IsShort() != c.isShort {
				t.Errorf("%s: %d answers came early, and IsShort is %v", name, len(second), p.IsShort())
			}
			if nothing := start(t.Context(), p, 0, 0); len(nothing) == 0 {
				t.Errorf("%s: work that needs nothing has queued", name)
			}
			release()
			if err := <-second; err != nil {
				t.Error(err)
			}
			checkAllIsFree(t, p)
		})
	}
}

func TestACancelledWaitKeepsNothing(t *testing.T) {
	for _, memory := range []int64{megabyte, 48 * megabyte} { // it waits for the threads, and for the memory
		synctest.Test(t, func(t *testing.T) {
			p := newTestPool()
			release := reserve(t, p, memory, p.Threads)
			ctx, cancel := context.WithCancel(t.Context())
			second := start(ctx, p, memory, 1)
			cancel()
			if err := <-second; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			release()
			checkAllIsFree(t, p)
		})
	}
}

func TestKeptMemoryIsReclaimedOnlyWhenItIsNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, calls := newTestPool(), 0
		release := reserve(t, p, 48*megabyte, 0)
		p.OnShortage(func() {
			calls++
			release()
		})
		reserve(t, p, megabyte, 1)()
		if calls != 0 {
			t.Fatal("it was reclaimed with room to spare")
		}
		if all := start(t.Context(), p, p.WorkMemory(), 1); len(all) == 0 || calls != 1 {
			t.Errorf("it was reclaimed %d times", calls)
		}
	})
}

func TestMemoryForLeavesRoomForTheWork(t *testing.T) {
	for _, work := range []int64{1, megabyte, 1 << 30, 100 << 30} {
		p := NewPool(MemoryFor(work), 1)
		if p.WorkMemory() < work || p.WorkMemory()+p.CacheMemory() >= p.Memory || p.Memory > 2*(work+programMemory) {
			t.Errorf("for %d bytes of work: %d of %d", work, p.WorkMemory(), p.Memory)
		}
	}
}

func TestAnAccountTakesFromThePoolAndGivesBackWhatIsNotInUse(t *testing.T) {
	p := newTestPool()
	a, other := p.NewAccount(), p.NewAccount()
	if !a.HasRoom(48*megabyte) || other.HasRoom(32*megabyte) {
		t.Fatal("just the first should have room")
	}
	a.Add(16 * megabyte)
	a.Settle()
	if other.HasRoom(56*megabyte) || !other.HasRoom(32*megabyte) {
		t.Error("what is in use should stay reserved, and no more")
	}
	a.Add(32 * megabyte)
	if a.HasRoom(0) || a.Used() != 48*megabyte {
		t.Errorf("it has room with %d bytes in use", a.Used())
	}
	a.Add(-a.Used())
	a.Settle()
	other.Settle()
	checkAllIsFree(t, p)
}

func TestThreadsThatShareAnAccountReserveItsMemoryOnce(t *testing.T) {
	p := newTestPool()
	a := p.NewAccount()
	var threads sync.WaitGroup
	var refusals atomic.Int64
	for range 8 {
		threads.Go(func() {
			for range 20_000 {
				// The pool has room for this once, but not twice.
				if !a.HasRoom(40 * megabyte) {
					refusals.Add(1)
				}
				a.Add(1)
				a.Settle()
				a.Add(-1)
			}
		})
	}
	threads.Wait()
	a.Settle()
	if refusals.Load() > 0 || a.Used() != 0 {
		t.Errorf("it refused %d times, and has %d bytes in use", refusals.Load(), a.Used())
	}
	checkAllIsFree(t, p)
}
