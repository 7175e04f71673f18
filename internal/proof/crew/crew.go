// Package crew is the threads of a proof, with their scratch space.
//
// Work forks wherever a thread is idle. A goroutine that waits for another
// lends its place meanwhile, so the number that compute keeps to the limit.
package crew

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
)

// crew is what threads share.
type crew struct {
	ctx  context.Context //nolint:containedctx // a crew serves one call
	idle chan *hand
	heap *Heap
	// rowsCharged counts what the sweepers make for themselves once they meet a piece.
	rowsCharged sync.Once

	mu       sync.Mutex
	shelf    shelf
	booked   int64 // bytes
	unbooked sync.Cond
}

// hand is the right to compute, with the tools for it.
type hand struct {
	*kernel.Sweeper
	Flood kernel.Flood
	shelf shelf
}

// Thread is one goroutine's part in a crew. It may have other tools after Each, Lock or Book.
type Thread struct {
	*hand
	crew *crew
}

// Start returns the first of some threads that work on one board. Stop must follow.
func Start(ctx context.Context, g *kernel.Geometry, threads int, account *machine.Account) *Thread {
	c := &crew{ctx: ctx, idle: make(chan *hand, threads), heap: NewHeap(account)}
	c.unbooked.L = &c.mu
	for range threads {
		h := &hand{Sweeper: kernel.NewSweeper(g)}
		h.Share = func(count int, task func(*kernel.Sweeper, int)) { c.share(h, count, task) }
		c.idle <- h
	}
	return &Thread{<-c.idle, c}
}

// Stop frees the scratch space of all threads.
func (t *Thread) Stop() { t.crew.heap.Release() }

// Within makes the work that starts from now on end with a context. No other thread may be at work.
func (t *Thread) Within(ctx context.Context) { t.crew.ctx = ctx }

// Err returns the error of the crew's context.
func (t *Thread) Err() error { return t.crew.ctx.Err() }

// hire returns an idle hand, or nil.
func (c *crew) hire() *hand {
	select {
	case h := <-c.idle:
		return h
	default:
		return nil
	}
}

// share runs short tasks that never wait.
func (c *crew) share(own *hand, count int, task func(*kernel.Sweeper, int)) {
	// Neighbouring tasks write to neighbouring flags, so a thread takes several.
	batch := max(1, count/(8*cap(c.idle)))
	var next atomic.Int64
	work := func(h *hand) {
		for first := 0; first < count; {
			first = int(next.Add(int64(batch))) - batch
			for i := first; i < min(first+batch, count); i++ {
				task(h.Sweeper, i)
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(count, cap(c.idle)) - 1 {
		if h := c.hire(); h != nil {
			helpers.Go(func() {
				work(h)
				c.idle <- h
			})
		}
	}
	work(own)
	helpers.Wait()
}

// Each runs numbered tasks in rising order, on this thread and on any that fall idle. It starts none after an error.
func (t *Thread) Each(count int, task func(t *Thread, i int) error) error {
	j := &job{count: count, task: task}
	t.workOn(j)
	if j.isShared.Load() {
		t.lend(j.helpers.Wait)
	}
	if err := j.err.Load(); err != nil {
		return *err
	}
	return nil
}

type job struct {
	count    int
	task     func(t *Thread, i int) error
	next     atomic.Int64
	err      atomic.Pointer[error]
	isShared atomic.Bool
	helpers  sync.WaitGroup
}

func (t *Thread) workOn(j *job) {
	for j.err.Load() == nil {
		i := int(j.next.Add(1)) - 1
		if i >= j.count {
			return
		}
		if i+1 < j.count {
			t.crew.sendHelp(j)
		}
		if err := j.task(t, i); err != nil {
			j.err.CompareAndSwap(nil, new(err))
		}
	}
}

func (c *crew) sendHelp(j *job) {
	h := c.hire()
	if h == nil {
		return
	}
	j.isShared.Store(true)
	j.helpers.Go(func() {
		helper := &Thread{h, c}
		helper.workOn(j)
		c.idle <- helper.hand
	})
}

// Lock takes a lock that may be held for long.
func (t *Thread) Lock(mu *sync.Mutex) {
	if !mu.TryLock() {
		t.lend(mu.Lock)
	}
}

// lend lets another goroutine compute while this one waits.
func (t *Thread) lend(wait func()) {
	t.crew.idle <- t.hand
	wait()
	t.hand = <-t.crew.idle
}
