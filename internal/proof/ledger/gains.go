package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Gains returns, as a scratch set, the positions in which a side has an exit that is good for it, and some illegal ones.
func (l *Ledger) Gains(t *workers.Thread, s *Slice, side chess.Color, value Valuer) kernel.Set {
	return l.gather(t, s, side, func(e *Exit, use func(*kernel.Reader)) {
		if e.enPassant == nil {
			l.withGains(t, e.To, side, value(e, e.To), use)
			return
		}
		gains := l.afterDoubleStep(t, e, value)
		use(t.Read(&e.To.Field, side.Other(), kernel.Packed(gains)))
		t.Return(gains)
	})
}

// gather returns, as a scratch set, the positions from which a side has an exit into the positions that after gives for that exit.
func (l *Ledger) gather(t *workers.Thread, s *Slice, side chess.Color, after func(e *Exit, use func(*kernel.Reader))) kernel.Set {
	found := t.Empty(&s.Field)
	exits := l.Exits(s)
	var e *Exit
	use := func(positions *kernel.Reader) { backward(t, s, e, found, positions) }
	for i := range exits {
		e = &exits[i]
		if e.Mover == side && e.Kind != Promotion && t.Err() == nil {
			after(e, use)
		}
	}
	return found
}

// withGains calls use with the positions of a slice that are good for the side that has just moved there. If the outlook is all against that side, it makes no call.
func (l *Ledger) withGains(t *workers.Thread, s *Slice, side chess.Color, o Outlook, use func(*kernel.Reader)) {
	switch {
	case o.Bound != nil:
		o.Bound.read(t, s, side.Other(), use)
	case o.Favours == side:
		use(t.ReadLegal(&s.Field, side.Other()))
	}
}

// afterDoubleStep returns, as a scratch set, the positions after a double step that are good
// for the side that made it, whether or not the opponent takes en passant.
func (l *Ledger) afterDoubleStep(t *workers.Thread, e *Exit, value Valuer) kernel.Set {
	gains := t.Empty(&e.To.Field)
	o := value(e, e.To)
	l.withGains(t, e.To, e.Mover, o, func(after *kernel.Reader) { after.Each(gains, kernel.Set.Or) })
	for _, taken := range e.EnPassant() {
		if o.Bound == nil || e.Mover == chess.Black {
			break
		}
		// The slice knows no en passant, so it has a stalemate where that capture is the only move. Count those
		// as wins here: the loop below takes out the ones in which the capture saves the defender.
		legal := t.ReadLegal(&taken.Field, chess.White)
		for _, p := range e.To.knownStalemates() {
			gains[p.Word] |= p.Bits & legal.From(p.Word)[0]
		}
	}
	for _, taken := range e.EnPassant() {
		l.withGains(t, taken, e.Mover.Other(), value(e, taken), func(after *kernel.Reader) { after.Each(gains, kernel.Set.AndNot) })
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
			l.withGains(t, e.To, e.Mover, o, func(after *kernel.Reader) { backward(t, s, e, gains, after) })
		case o.Favours == e.Mover:
			eachPromotion(t, s, e, func(from int) { copy(gains[from:], t.Everywhere()) })
		}
	}
	if gains.IsEmpty() {
		return gains
	}
	t.ReadLegal(&s.Field, replier).Each(gains, kernel.Set.And)
	answered := l.Gains(t, s, replier, value)
	gains.AndNot(answered)
	t.Return(answered)
	return gains
}
