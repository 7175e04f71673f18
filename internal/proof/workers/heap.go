package workers

import (
	"math/bits"
	"sync"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
)

// Heap hands out sets, and frees them all at once. It is safe for concurrent use.
type Heap struct {
	account *machine.Account

	mu    sync.Mutex
	arena machine.Arena
	room  kernel.Set
	bytes int64
	// spare has the room of the packed sets that have been freed, by its words.
	spare map[int][]kernel.Packed
}

// NewHeap returns an empty heap, which must be released.
func NewHeap(account *machine.Account) *Heap { return &Heap{account: account} }

// Take returns an empty set, and charges it to the account. It ignores the limit, so work calls Reserve before it starts.
func (h *Heap) Take(words int) kernel.Set {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.take(words)
}

func (h *Heap) take(words int) kernel.Set {
	const (
		leastChunk = 1 << 12
		mostChunk  = 1 << 21
		// Sets that are read side by side must not start on the same cache sets.
		stagger = 40
	)
	taken := words
	if words >= leastChunk {
		taken += stagger
	}
	if taken > mostChunk/4 {
		return h.make(words)
	}
	if len(h.room) < taken {
		h.room = h.make(max(taken, min(int(h.bytes/8)/4+leastChunk, mostChunk)))
	}
	set := h.room[:words:words]
	h.room = h.room[taken:]
	return set
}

func (h *Heap) make(words int) kernel.Set {
	h.bytes += 8 * int64(words)
	h.account.Add(8 * int64(words))
	return machine.Make[uint64](&h.arena, words)
}

// Keep returns a copy of a packed set, which lasts until Free or Release.
func (h *Heap) Keep(p kernel.Packed) kernel.Packed { return append(h.roomFor(len(p)), p...) }

func (h *Heap) roomFor(words int) kernel.Packed {
	// There are eight sizes from one power of two to the next, so that the room of one set often fits another.
	step := 1 << max(0, bits.Len(uint(words))-4)
	words = (words + step - 1) &^ (step - 1)
	h.mu.Lock()
	defer h.mu.Unlock()
	last := len(h.spare[words]) - 1
	if last < 0 {
		return kernel.Packed(h.take(words))[:0:words]
	}
	room := h.spare[words][last]
	h.spare[words] = h.spare[words][:last]
	return room[:0]
}

// Free lets Keep use the room of one of its copies again. It ignores nil.
func (h *Heap) Free(p kernel.Packed) {
	if p == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.spare == nil {
		h.spare = map[int][]kernel.Packed{}
	}
	h.spare[cap(p)] = append(h.spare[cap(p)], p)
}

// Charge adds to the account some bytes of Go's own heap, until Release.
func (h *Heap) Charge(bytes int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.bytes += int64(bytes)
	h.account.Add(int64(bytes))
}

// Release frees every set.
func (h *Heap) Release() {
	h.arena.Release()
	h.account.Add(-h.bytes)
	h.bytes = 0
	h.room = nil
	h.spare = nil
}
