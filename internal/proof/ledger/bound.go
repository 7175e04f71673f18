package ledger

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Bound says of each position of a slice which side succeeds there, given some values for the slice's exits.
type Bound struct {
	mu sync.RWMutex
	// gains holds, by the side to move, the legal positions that are good for the side that has just moved:
	// won if that is the attacker, and not won if it is the defender.
	gains   [2]kernel.Packed
	version atomic.Uint32
	stamp   uint64 // of the values that it was solved from
	plies   int    // see solve
}

func (l *Ledger) newBound() *Bound {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.charge(int(unsafe.Sizeof(Bound{})))
	return &l.room.bounds.take(1)[0]
}

// Version counts a bound's changes. It is 0 for one that has not been solved.
func (b *Bound) Version() uint32 { return b.version.Load() }

// Proved returns what is proved of a slice: a position that is good for the claimant there really is.
func (s *Slice) Proved() *Bound { return &s.proved }

// read calls use with a reader for the gains of one of a slice's bounds. It reports whether there are any to call it with.
func (b *Bound) read(t *workers.Thread, s *Slice, mover chess.Color, use func(*kernel.Reader)) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.gains[mover] != nil {
		use(t.Read(&s.Field, mover, b.gains[mover]))
	}
	return b.gains[mover] != nil
}

// store replaces the gains of one of a slice's bounds.
func (l *Ledger) store(t *workers.Thread, s *Slice, b *Bound, gains [2]kernel.Set) {
	room := t.Scratch(&s.Field)
	defer t.Return(room)
	b.mu.Lock()
	defer b.mu.Unlock()
	changed := false
	for mover, set := range gains {
		if set == nil {
			continue
		}
		if packed := t.Pack(&s.Field, chess.Color(mover), set, room); !slices.Equal(packed, b.gains[mover]) {
			l.heap.Free(b.gains[mover])
			b.gains[mover] = l.heap.Keep(packed)
			changed = true
		}
	}
	if changed {
		b.version.Add(1)
		l.changes.Add(1)
	}
}

// Forget frees a slice's bounds and clears its marks, so that it is not solved any more. What rests on them stays true. No thread may be reading them.
func (l *Ledger) Forget(s *Slice) {
	l.unsolve(&s.proved)
	s.isRead.Store(false)
	for i := range s.Guesses {
		g := &s.Guesses[i]
		g.Marks.Store(0)
		if g.Hope() != nil {
			l.unsolve(g.Hope())
		}
	}
}

func (l *Ledger) unsolve(b *Bound) {
	for _, packed := range b.gains {
		l.heap.Free(packed)
	}
	*b = Bound{}
}

// Cut removes from some legal positions of a slice those in which one of its bounds has the claimant succeed,
// or with succeeds false, those in which it fails. A bound that is not solved has it fail everywhere.
func (l *Ledger) Cut(t *workers.Thread, s *Slice, b *Bound, positions kernel.Set, mover chess.Color, succeeds bool) {
	cut := kernel.Set.And
	if succeeds == (l.Claimant != mover) {
		cut = kernel.Set.AndNot
	}
	if !b.read(t, s, mover, func(gains *kernel.Reader) { gains.Each(positions, cut) }) && !succeeds {
		clear(positions)
	}
}

// Favours reports whether one of the bounds of a place's slice is solved, and has the claimant succeed there.
func (l *Ledger) Favours(t *workers.Thread, b *Bound, p Place) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.gains[p.Mover] != nil && t.Has(&p.Field, p.Mover, b.gains[p.Mover], p.Point) == (l.Claimant != p.Mover)
}
