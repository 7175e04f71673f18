// Package workers is the worker threads of a proof, with their scratch space.
//
// A task may start tasks of its own, which any idle worker helps with. A goroutine that has to wait gives
// up its worker meanwhile, so no more goroutines compute than there are workers, and none blocks the rest.
package workers

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
)

// shared is what the threads of one Start have in common.
type shared struct {
	ctx  context.Context //nolint:containedctx // the workers serve one call
	idle chan *worker
	heap *Heap
	// rowsCharged charges the account, once, for the arrays that each sweeper makes when it first meets a piece.
	rowsCharged sync.Once

	mu       sync.Mutex
	freeSets freeSets
	reserved int64 // bytes
	released sync.Cond
}

// worker is the scratch space for one thread's work. A goroutine computes only while it holds one.
type worker struct {
	*kernel.Sweeper
	freeSets freeSets
}

// Thread is a goroutine's hold on a worker. After Each, Lock or Reserve that may be another, with another Sweeper.
type Thread struct {
	*worker
	shared *shared
}

// Start makes so many workers for one board, and returns the caller's thread, which holds one of them. Stop must follow.
func Start(ctx context.Context, g *kernel.Geometry, threads int, account *machine.Account) *Thread {
	c := &shared{ctx: ctx, idle: make(chan *worker, threads), heap: NewHeap(account)}
	c.released.L = &c.mu
	for range threads {
		h := &worker{Sweeper: kernel.NewSweeper(g)}
		h.Share = func(count int, task func(*kernel.Sweeper, int)) { c.share(h, count, task) }
		c.idle <- h
	}
	return &Thread{<-c.idle, c}
}

// Stop frees the scratch space of all threads.
func (t *Thread) Stop() { t.shared.heap.Release() }

// Threads returns the number of workers.
func (t *Thread) Threads() int { return cap(t.shared.idle) }

// Within makes the work that starts from now on end with a context. No other thread may be at work.
func (t *Thread) Within(ctx context.Context) { t.shared.ctx = ctx }

// Err returns the error of the context that Start or Within was given.
func (t *Thread) Err() error {
	machine.Yield()
	return t.shared.ctx.Err()
}

// takeIdle returns an idle worker, or nil.
func (c *shared) takeIdle() *worker {
	select {
	case h := <-c.idle:
		return h
	default:
		return nil
	}
}

// share is a Sweeper's Share: it runs short tasks, which must not wait, on its own worker and on those that are idle at the start.
func (c *shared) share(own *worker, count int, task func(*kernel.Sweeper, int)) {
	// Neighbouring tasks write to neighbouring flags, so a thread takes several.
	batch := max(1, count/(8*cap(c.idle)))
	var next atomic.Int64
	work := func(h *worker) {
		for first := 0; first < count; {
			first = int(next.Add(int64(batch))) - batch
			for i := first; i < min(first+batch, count); i++ {
				task(h.Sweeper, i)
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(count, cap(c.idle)) - 1 {
		if h := c.takeIdle(); h != nil {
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
			t.shared.sendHelp(j)
		}
		if err := j.task(t, i); err != nil {
			j.err.CompareAndSwap(nil, new(err))
		}
	}
}

func (c *shared) sendHelp(j *job) {
	h := c.takeIdle()
	if h == nil {
		return
	}
	j.isShared.Store(true)
	j.helpers.Go(func() {
		helper := &Thread{h, c}
		helper.workOn(j)
		c.idle <- helper.worker
	})
}

// Lock locks a mutex that another thread may hold for long. If it must wait, it lends its worker.
func (t *Thread) Lock(mu *sync.Mutex) {
	if !mu.TryLock() {
		t.lend(mu.Lock)
	}
}

// lend lets another goroutine compute while this one waits.
func (t *Thread) lend(wait func()) {
	t.shared.idle <- t.worker
	wait()
	t.worker = <-t.shared.idle
}
