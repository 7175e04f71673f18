package syzygy

import (
	"context"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// mostUnrounded is how many positions one search may work out, and mostRemembered how many of those a tablebase keeps for the next.
const mostUnrounded, mostRemembered = 30_000, 1 << 17

// searchKey is a position without a right to take en passant, and a limit on its distance.
type searchKey struct{ occupied, rest uint64 }

func keyOf(b *board, plies int) searchKey {
	key := searchKey{b.occupied(), uint64(plies)<<4 | uint64(b.mover)}
	for men := key.occupied; men != 0; men &= men - 1 {
		side := format.Black
		if b.sets[side]&men&-men == 0 {
			side = 0
		}
		key.rest = key.rest<<4 | uint64(b.manOn(side, men&-men))
	}
	return key
}

// unrounded remembers of some positions whether their distances are within a limit.
type unrounded struct {
	mutex    sync.Mutex
	isWithin map[searchKey]bool
}

func (u *unrounded) get(key searchKey) (is, ok bool) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	is, ok = u.isWithin[key]
	return is, ok
}

func (u *unrounded) put(key searchKey, is bool) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.isWithin == nil || len(u.isWithin) == mostRemembered {
		u.isWithin = map[searchKey]bool{}
	}
	u.isWithin[key] = is
}

// Unround returns the true distance of a position for which Probe has given a rounded one, of a win or a loss that is not cursed.
// It follows best play to the end of the count, since the files rule all other play out. If that is too wide, or ctx ends, the distance stays as it is.
func (t *Tablebase) Unround(ctx context.Context, p *chess.Position, r Result, d Distance) Distance {
	var b board
	b.set(p, t.MostMen)
	left := mostUnrounded
	u := unrounder{t, func() bool {
		left--
		return left >= 0 && ctx.Err() == nil
	}}
	switch isWithin, ok := u.isWithin(&b, r, d.Least); {
	case !ok:
		return d
	case isWithin:
		return Distance{d.Least, d.Least}
	default:
		return Distance{d.Most, d.Most}
	}
}

type unrounder struct {
	*Tablebase
	goesOn func() bool
}

// glance reports whether a position is won or lost in at most some plies, if its own entry settles that.
// It is not known where the file has the other side's distances, or where the limit is the lesser of a rounded one.
func (u unrounder) glance(b *board, want Result, plies int) (is, isKnown, ok bool) {
	r, isByCapture, ok := u.result(b, format.Loss, format.Win)
	if !ok || r != want {
		return false, true, ok
	}
	d, isStored, ok := u.storedDistance(b, r, isByCapture)
	return d.Most <= plies, isStored && (d.Most <= plies || d.Least > plies), ok
}

// isWithin is glance for a position that this leaves open, and that has the wanted result. It tries only the quiet moves:
// a zeroing one is in time for the loser, and would have given the winner an exact distance.
func (u unrounder) isWithin(b *board, r Result, plies int) (is, ok bool) {
	if plies <= 0 {
		return plies == 0 && !b.canMove(), true
	}
	key := keyOf(b, plies)
	if is, ok := u.unrounded.get(key); ok {
		return is, true
	}
	// The winner needs one move that is in time, and the loser one that is not.
	deciding := r == format.Win
	var open []board
	var next board
	for _, m := range b.appendQuiet(make([]move, 0, usualMoves)) {
		if !b.after(m, &next) {
			continue
		}
		is, isKnown, ok := u.glance(&next, -r, plies-1)
		if !ok || isKnown && is == deciding {
			return is, ok
		}
		if !isKnown {
			open = append(open, next)
		}
	}
	if len(open) == 0 {
		return !deciding, true
	}
	is, ok = !deciding, u.goesOn()
	for i := 0; i < len(open) && ok && is != deciding; i++ {
		is, ok = u.isWithin(&open[i], -r, plies-1)
	}
	if ok {
		u.unrounded.put(key, is)
	}
	return is, ok
}
