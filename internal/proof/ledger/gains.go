package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Gains returns, as a scratch set, the positions in which a side has an exit that is good for it, and some illegal ones.
func (l *Ledger) Gains(t *workers.Thread, s *Slice, side chess.Color, value Valuer) kernel.Set {
	return l.gather(t, s, side, nil, func(e *Exit, use func(kernel.Set)) {
		if e.enPassant == nil {
			l.withGains(t, e.To, side, value(e, e.To), use)
			return
		}
		gains := l.afterDoubleStep(t, e, value)
		use(gains)
		t.Return(gains)
	})
}

// gather returns, as a scratch set, the positions from which a side has an exit into the positions that after gives for that exit.
// Landings, if not nil, is a scratch set of this slice: a move into it counts too, and gather gives it back.
func (l *Ledger) gather(t *workers.Thread, s *Slice, side chess.Color, landings kernel.Set, after func(e *Exit, use func(kernel.Set))) kernel.Set {
	found := t.Empty(&s.Field)
	exits := l.Exits(s)
	var e *Exit
	use := func(positions kernel.Set) {
		if e.Kind != Capture {
			l.backward(t, s, e, found, positions)
			return
		}
		if landings == nil {
			landings = t.Empty(&s.Field)
		}
		l.backward(t, s, e, landings, positions)
	}
	for i := range exits {
		e = &exits[i]
		if e.Mover == side && e.Kind != Promotion && t.Err() == nil {
			after(e, use)
		}
	}
	if landings != nil {
		t.Step(&s.Field, side, found, landings)
		t.Return(landings)
	}
	return found
}

// withGains calls use with the positions of a slice that are good for the side that has just moved there. If the outlook is all against that side, it makes no call.
func (l *Ledger) withGains(t *workers.Thread, s *Slice, side chess.Color, o Outlook, use func(kernel.Set)) {
	switch {
	case o.Bound != nil:
		o.Bound.with(t, s, side.Other(), use)
	case o.Favours == side:
		l.WithLegal(t, s, side.Other(), use)
	}
}

// afterDoubleStep returns, as a scratch set, the positions after a double step that are good
// for the side that made it, whether or not the opponent takes en passant.
func (l *Ledger) afterDoubleStep(t *workers.Thread, e *Exit, value Valuer) kernel.Set {
	gains := t.Empty(&e.To.Field)
	o := value(e, e.To)
	l.withGains(t, e.To, e.Mover, o, gains.Or)
	for _, taken := range e.EnPassant() {
		if o.Bound == nil || e.Mover == chess.Black {
			break
		}
		// The slice knows no en passant, so it has a stalemate where that capture is the only move. Count those
		// as wins here: the loop below takes out the ones in which the capture saves the defender.
		l.WithLegal(t, taken, chess.White, func(legal kernel.Set) {
			for _, p := range e.To.knownStalemates() {
				gains[p.Word] |= p.Bits & legal[p.Word]
			}
		})
	}
	for _, taken := range e.EnPassant() {
		l.withGains(t, taken, e.Mover.Other(), value(e, taken), gains.AndNot)
	}
	return gains
}

// solveArrival returns, as a scratch set, the positions in which a pawn has
// a promotion that is good for its side, and no capture at once answers it.
func (l *Ledger) solveArrival(t *workers.Thread, s *Slice, replier chess.Color, value Valuer) kernel.Set {
	gains := t.Empty(&s.Field)
	exits := l.Exits(s)
	for i := range exits {
		e := &exits[i]
		if e.Kind != Promotion {
			continue
		}
		switch o := value(e, e.To); {
		case o.Bound != nil:
			l.withGains(t, e.To, e.Mover, o, func(after kernel.Set) { l.backward(t, s, e, gains, after) })
		case o.Favours == e.Mover:
			eachPromotion(t, s, e, func(from int) { copy(gains[from:], t.Everywhere()) })
		}
	}
	if gains.IsEmpty() {
		return gains
	}
	l.WithLegal(t, s, replier, gains.And)
	answered := l.Gains(t, s, replier, value)
	gains.AndNot(answered)
	t.Return(answered)
	return gains
}
