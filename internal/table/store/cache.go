package store

import (
	"container/list"
	"sync"
	"sync/atomic"
)

// Cache holds decoded blocks up to a total size, and drops the least recently
// used first. It is safe for concurrent use.
type Cache struct {
	mutex  sync.Mutex
	limit  int64
	used   int64
	recent list.List // of *cached, newest first
}

// cached is a full slot, as the cache sees it.
type cached struct {
	bytes int64
	evict func()
}

// entryOverhead is about what the bookkeeping of one block takes.
const entryOverhead = 192

// NewCache returns a cache that holds about limit bytes.
func NewCache(limit int64) *Cache { return &Cache{limit: limit} }

func (c *Cache) trim() {
	for c.used > c.limit {
		oldest := c.recent.Remove(c.recent.Back()).(*cached)
		c.used -= oldest.bytes
		oldest.evict()
	}
}

// Slot is the place of one block of type B. The zero Slot is empty.
type Slot[B any] struct {
	block atomic.Pointer[B]
	place *list.Element // guarded by the cache's mutex
}

// Get returns the slot's block, or nil.
func (s *Slot[B]) Get(c *Cache) *B {
	block := s.block.Load()
	// A hit that would have to wait goes unrecorded, so readers never queue.
	if block != nil && c.mutex.TryLock() {
		if s.place != nil {
			c.recent.MoveToFront(s.place)
		}
		c.mutex.Unlock()
	}
	return block
}

// Peek is Get for a block that is so cheap to read again that its hits are not worth recording.
func (s *Slot[B]) Peek() *B { return s.block.Load() }

// Put fills the slot with a block of the given size, unless it is full.
func (s *Slot[B]) Put(c *Cache, block *B, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s.place != nil {
		return
	}
	entry := &cached{int64(bytes) + entryOverhead, func() {
		s.block.Store(nil)
		s.place = nil
	}}
	s.block.Store(block)
	s.place = c.recent.PushFront(entry)
	c.used += entry.bytes
	c.trim()
}
