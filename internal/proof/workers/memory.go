package workers

import (
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// ErrMemory says that work has stopped because it would pass the limit on memory.
var ErrMemory = errors.New("a proof is out of memory")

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

// Spares returns the scratch sets that a flood needs beside its own.
func (t *Thread) Spares(f *kernel.Field) [3]kernel.Set {
	return [3]kernel.Set{t.Scratch(f), t.Scratch(f), t.Scratch(f)}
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

// Page returns a scratch set that serves as a page of a field's trail.
func (t *Thread) Page(f *kernel.Field) kernel.Set { return t.scratch(min(len(f.Pieces), 1)) }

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

// IsMemoryShort reports whether more than half of all that could be had is in use.
func (t *Thread) IsMemoryShort() bool {
	return t.shared.heap.account.IsHalfFull()
}

// CanSpare reports whether so many bytes are a small part of all that could be had, and are still free.
func (t *Thread) CanSpare(bytes int) bool { return t.shared.heap.account.CanSpare(int64(bytes)) }

// Charge counts some bytes of Go's own heap, or if negative takes them off again.
func (t *Thread) Charge(bytes int) { t.shared.heap.Charge(bytes) }

// Keep returns a packed copy of a field's set, which lasts until Free or Stop.
func (t *Thread) Keep(f *kernel.Field, mover chess.Color, set kernel.Set) kernel.Packed {
	room := t.Scratch(f)
	defer t.Return(room)
	return t.shared.heap.Keep(t.Pack(f, mover, set, room))
}

// Free gives back what Keep has returned. It ignores nil.
func (t *Thread) Free(p kernel.Packed) { t.shared.heap.Free(p) }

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
