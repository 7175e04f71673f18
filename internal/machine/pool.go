package machine

import (
	"cmp"
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Pool is the memory and the threads that all of a solver's work shares. It is safe for concurrent use.
//
// The memory has three parts: the program itself, the cache of blocks with the
// garbage that it leaves, and the rest, which work reserves.
type Pool struct {
	Memory  int64
	Threads int

	freeMemory, freeThreads *semaphore.Weighted
	waiting                 atomic.Int32 // for memory
	reclaim                 func()
}

// NewPool returns a pool. A limit of 0 takes the machine's.
func NewPool(memory int64, threads int) *Pool {
	p := &Pool{Memory: cmp.Or(memory, Memory()), Threads: cmp.Or(threads, Threads())}
	p.freeMemory = semaphore.NewWeighted(p.WorkMemory())
	p.freeThreads = semaphore.NewWeighted(int64(p.Threads))
	return p
}

const programMemory = 24 << 20

func cacheMemory(total int64) int64 { return min(total/8, 1<<30) }

func workMemory(total int64) int64 { return max(0, total-2*cacheMemory(total)-programMemory) }

// CacheMemory returns the bytes that the cache of blocks may hold.
func (p *Pool) CacheMemory() int64 { return cacheMemory(p.Memory) }

// WorkMemory returns the most bytes that can be reserved.
func (p *Pool) WorkMemory() int64 { return workMemory(p.Memory) }

// Leeway returns the bytes that a small holder may take unreserved, such as a review for its games, and again for its guesses. They take the place of garbage.
func (p *Pool) Leeway() int64 { return p.Memory / 16 }

// MemoryFor returns a limit under which a pool has room for some work. It has two digits and then zeros, so it can be printed exactly.
func MemoryFor(work int64) int64 {
	total, step := int64(10e6), int64(1e6)
	for workMemory(total) < max(work, 1) {
		total += step
		if total == 100*step {
			step *= 10
		}
	}
	return total
}

// Peak returns about the most memory that the process takes for some work, which fills so much of the cache.
// Work that does not fit takes the least limit under which it would.
func (p *Pool) Peak(work, cached int64) int64 {
	if work > p.WorkMemory() {
		return MemoryFor(work)
	}
	const programInUse = programMemory * 3 / 4
	return programInUse + work + min(cached, p.CacheMemory())*3/2
}

// Reserve waits until memory and threads are free, and returns the function that gives them back.
// They must be within WorkMemory and Threads.
func (p *Pool) Reserve(ctx context.Context, memory int64, threads int) (release func(), err error) {
	if err := p.acquireMemory(ctx, memory); err != nil {
		return nil, err
	}
	// For no thread, the semaphore would still queue behind other waiters.
	if threads > 0 {
		if err := p.freeThreads.Acquire(ctx, int64(threads)); err != nil {
			p.freeMemory.Release(memory)
			return nil, err
		}
	}
	return func() {
		p.freeThreads.Release(int64(threads))
		p.freeMemory.Release(memory)
	}, nil
}

// OnShortage names a function that gives back memory which is kept only in case it is
// wanted again. It must not wait, and must be named before the pool is shared.
func (p *Pool) OnShortage(reclaim func()) { p.reclaim = reclaim }

// IsShort reports whether work waits for memory.
func (p *Pool) IsShort() bool { return p.waiting.Load() > 0 }

func (p *Pool) acquireMemory(ctx context.Context, bytes int64) error {
	if bytes == 0 || p.freeMemory.TryAcquire(bytes) {
		return nil
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	if p.reclaim != nil {
		p.reclaim()
	}
	return p.freeMemory.Acquire(ctx, bytes)
}
