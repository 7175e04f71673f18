package store

import (
	"container/list"
	"sync"
	"sync/atomic"
)

// Cache holds decoded blocks up to a total size. It drops the oldest first, but one that was read since its
// last turn gets another. So a hit takes no lock. It is safe for concurrent use.
type Cache struct {
	mutex sync.Mutex
	limit int64
	used  int64
	queue list.List // of *cached, newest first
}

// cached is a full slot, as the cache sees it.
type cached struct {
	bytes   int64
	wasRead *atomic.Bool
	evict   func()
}

// entryOverhead is about what the bookkeeping of one block takes.
const entryOverhead = 192

// NewCache returns a cache that holds about limit bytes.
func NewCache(limit int64) *Cache { return &Cache{limit: limit} }

func (c *Cache) trim() {
	// Other threads may mark blocks as fast as this one spares them.
	for spared := 0; c.used > c.limit; {
		oldest := c.queue.Back()
		entry := oldest.Value.(*cached)
		if entry.wasRead.Swap(false) && spared < c.queue.Len() {
			spared++
			c.queue.MoveToFront(oldest)
			continue
		}
		c.queue.Remove(oldest)
		c.used -= entry.bytes
		entry.evict()
	}
}

// Slot is the place of one block of type B. The zero Slot is empty.
type Slot[B any] struct {
	block   atomic.Pointer[B]
	wasRead atomic.Bool
}

// Get returns the slot's block, or nil.
func (s *Slot[B]) Get() *B {
	block := s.block.Load()
	if block != nil && !s.wasRead.Load() {
		s.wasRead.Store(true)
	}
	return block
}

// Put fills the slot with a block of the given size, unless it is full.
func (s *Slot[B]) Put(c *Cache, block *B, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	size := int64(bytes) + entryOverhead
	if size > c.limit || !s.block.CompareAndSwap(nil, block) {
		return
	}
	entry := &cached{size, &s.wasRead, func() { s.block.Store(nil) }}
	c.used += entry.bytes
	c.trim()
	c.queue.PushFront(entry)
}
