package machine

import (
	"runtime/debug"
	"sync"
)

// The garbage collector does not see the arenas, so its limit must follow them.
var heap struct {
	sync.Mutex
	limit, mapped int64
}

// LimitHeap has the garbage collector keep the heap and the arenas together to some bytes. That is a setting
// of the whole process, and so for a program to make, not a library.
func LimitHeap(bytes int64) {
	heap.Lock()
	heap.limit = bytes
	heap.Unlock()
	countMapped(0)
}

// countMapped takes note of bytes that an arena has mapped, or if negative, has given back.
func countMapped(bytes int) {
	heap.Lock()
	defer heap.Unlock()
	heap.mapped += int64(bytes)
	if heap.limit > 0 {
		// Some mapped pages are never written, and must not starve the heap.
		debug.SetMemoryLimit(max(heap.limit/2, heap.limit-heap.mapped))
	}
}
