package machine

import "unsafe"

// Arena holds a solver's large arrays outside the garbage-collected heap, where
// the system allows. Their pages cost nothing until they are written, and go
// back at once on Release. Small arrays come from the heap, and cost all their pages at once.
//
// The zero Arena is empty. It is not safe for concurrent use.
type Arena struct {
	regions [][]byte
	unset   []byte // the region that may serve again
}

// FitsHeap reports whether the heap serves an array of so many bytes better, so that it needs no Release.
func FitsHeap(bytes int) bool { return bytes < 1<<20 }

// Make returns count zeros, which must not be used after the arena's Release.
func Make[T ~uint8 | ~uint16 | ~uint32 | ~uint64](a *Arena, count int) []T {
	if bytes := count * int(unsafe.Sizeof(T(0))); !FitsHeap(bytes) {
		dropSpare() // no estimate counts it
		// Arrays that are read side by side must not start on the same cache sets.
		stagger := len(a.regions) % 32 * (4096 + 5*64)
		if region := mapRegion(stagger + bytes); region != nil {
			a.regions = append(a.regions, region)
			return unsafe.Slice((*T)(unsafe.Pointer(&region[stagger])), count)
		}
	}
	zeros := make([]T, count)
	// A fresh page that is read before it is written faults twice, and the second fault interrupts every other thread.
	clear(zeros)
	return zeros
}

// Release frees every array that the arena made.
func (a *Arena) Release() {
	for _, region := range a.regions {
		unmapRegion(region)
	}
	if a.unset != nil {
		unmapRegion(swapSpare(a.unset))
	}
	*a = Arena{}
}
