package workers

import (
	"errors"
	"sync"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
)

// ErrMemory says that work has stopped because it would pass the limit on memory.
var ErrMemory = errors.New("a proof is out of memory")

// Heap hands out sets, and frees them all at once. It is safe for concurrent use.
type Heap struct {
	account *machine.Account

	mu    sync.Mutex
	arena machine.Arena
	room  kernel.Set
	bytes int64
}

// NewHeap returns an empty heap, which must be released.
func NewHeap(account *machine.Account) *Heap { return &Heap{account: account} }

// Take returns an empty set, and charges it to the account. It ignores the limit, so work calls Reserve before it starts.
func (h *Heap) Take(words int) kernel.Set {
	const (
		leastChunk = 1 << 12
		mostChunk  = 1 << 21
		// Sets that are read side by side must not start on the same cache sets.
		stagger = 40
	)
	h.mu.Lock()
	defer h.mu.Unlock()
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
}

// freeSets is scratch sets that are not in use, by the number of pieces.
type freeSets [kernel.MaxPieces + 1][]kernel.Set

func (s *freeSets) take(pieces int) (set kernel.Set) {
	if last := len(s[pieces]) - 1; last >= 0 {
		set = s[pieces][last]
		s[pieces] = s[pieces][:last]
	}
	return set
}

// sharedPieces is the number of pieces from which free sets are shared by all threads. Smaller ones stay with a worker, and need no lock.
const sharedPieces = 2

// Scratch returns a set for a field, with anything in it. Return gives it back.
func (t *Thread) Scratch(f *kernel.Field) kernel.Set { return t.scratch(len(f.Pieces)) }

func (t *Thread) scratch(pieces int) kernel.Set {
	from := &t.freeSets
	if pieces >= sharedPieces {
		t.shared.mu.Lock()
		defer t.shared.mu.Unlock()
		from = &t.shared.freeSets
	}
	if set := from.take(pieces); set != nil {
		return set
	}
	return t.shared.heap.Take(t.Len(pieces))
}

// Empty is Scratch for an empty set.
func (t *Thread) Empty(f *kernel.Field) kernel.Set {
	set := t.Scratch(f)
	clear(set)
	return set
}

// Copy is Scratch for a copy of one of a field's sets.
func (t *Thread) Copy(f *kernel.Field, from kernel.Set) kernel.Set {
	set := t.Scratch(f)
	copy(set, from)
	return set
}

// Return gives back scratch sets, which any thread may have taken. It ignores nil.
func (t *Thread) Return(sets ...kernel.Set) {
	for _, set := range sets {
		if set == nil {
			continue
		}
		pieces := 0
		for t.Len(pieces) != len(set) {
			pieces++
		}
		if pieces < sharedPieces {
			t.freeSets[pieces] = append(t.freeSets[pieces], set)
			continue
		}
		t.shared.mu.Lock()
		t.shared.freeSets[pieces] = append(t.shared.freeSets[pieces], set)
		t.shared.mu.Unlock()
	}
}

// NewTrail returns an empty trail for a field, whose pages are scratch sets.
func (t *Thread) NewTrail(f *kernel.Field) *kernel.Trail {
	pieces := min(len(f.Pieces), 1)
	return &kernel.Trail{NewPage: func() kernel.Set { return t.scratch(pieces) }}
}

// Check fails if the context has ended, or with ErrMemory if more memory is in use than the pool can give.
func (t *Thread) Check() error {
	if err := t.Err(); err != nil {
		return err
	}
	if !t.shared.heap.account.HasRoom(0) {
		return ErrMemory
	}
	return nil
}

// Reserve is Check for work that will take up to so many sets of a field. It sets that memory aside until done is called, and may wait
// for other threads to be done with theirs. Work that holds a reservation must wait for nothing, or two threads could wait for each other.
func (t *Thread) Reserve(f *kernel.Field, sets int) (done func(), err error) {
	pieces := len(f.Pieces)
	if err := t.Check(); err != nil || pieces == 0 {
		return func() {}, err
	}
	c := t.shared
	c.rowsCharged.Do(func() { c.heap.Charge(8 * t.Len(1) * kernel.SweeperRows * cap(c.idle)) })
	b := reservation{pieces, 8 * int64(t.Len(pieces)), int64(sets)}
	isReserved := c.reserve(b, false)
	if !isReserved {
		t.lend(func() { isReserved = c.reserve(b, true) })
	}
	if !isReserved {
		return nil, ErrMemory
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.reserved -= b.sets * b.setBytes
		c.released.Broadcast()
	}, nil
}

type reservation struct {
	pieces         int
	setBytes, sets int64
}

// reserve reports whether it has made a reservation. If it may wait, it fails only when no other is left to free some memory.
func (c *shared) reserve(b reservation, mayWait bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.heap.account.HasRoom(c.reserved + max(0, b.sets-int64(len(c.freeSets[b.pieces])))*b.setBytes) {
		if !mayWait || c.reserved == 0 {
			return false
		}
		c.released.Wait()
	}
	c.reserved += b.sets * b.setBytes
	return true
}
