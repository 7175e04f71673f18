package ledger

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/proof/crew"
)

// Outlook is a value for a slice: its bound, or if that is nil, the side for which all of it counts.
type Outlook struct {
	Bound   *Bound
	Favours chess.Color
}

// Valuer values a slice to which an exit leads, or a reply en passant to it.
type Valuer func(e *Exit, to *Slice) Outlook

// Surely is the Valuer that makes proofs sound: what is not solved counts against the prover.
func (l *Ledger) Surely(_ *Exit, to *Slice) Outlook {
	if to.sure.Version() == 0 {
		return Outlook{Favours: l.Prover.Other()}
	}
	return Outlook{Bound: &to.sure}
}

// Prove solves a slice from what is sure of those that it leads to, unless it has done so since they last changed.
func (l *Ledger) Prove(t *crew.Thread, s *Slice) error {
	return l.solveInto(t, s, &s.sure, l.Surely)
}

// Estimate solves a slice's hope from any values, unless it has done so with the same.
func (l *Ledger) Estimate(t *crew.Thread, s *Slice, value Valuer) error {
	return l.solveInto(t, s, &s.Guess.Hope, value)
}

// SolveSets is the most sets of a slice's size that solving it takes, with those that are kept.
const SolveSets = 9

func (l *Ledger) solveInto(t *crew.Thread, s *Slice, b *Bound, value Valuer) error {
	t.Lock(&s.solving)
	defer s.solving.Unlock()
	stamp := l.stamp(s, value)
	if b.stamp == stamp || b.stamp == fromTable {
		return nil
	}
	if err := t.Ready(&s.Field, SolveSets); err != nil {
		return err
	}
	gains, err := l.solve(t, s, value)
	defer t.Return(gains[:]...)
	// Work that is cancelled stops short, and leaves sets that mean nothing.
	if err := cmp.Or(err, t.Err()); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stamp = stamp
	changed := false
	for mover, set := range gains {
		if slices.Equal(set, b.gains[mover]) {
			continue
		}
		if b.gains[mover] == nil {
			b.gains[mover] = l.heap.Take(len(set))
		}
		copy(b.gains[mover], set)
		changed = true
	}
	if changed {
		b.version.Add(1)
		l.changes.Add(1)
	}
	return nil
}

// fromTable is the stamp of a bound that is read from a table, and so is final. All others are odd.
const fromTable = 2

// stamp is a hash of the values of a slice's exits. Two that are alike by chance only leave a bound as it was.
func (l *Ledger) stamp(s *Slice, value Valuer) uint64 {
	const odd = 0x9E3779B97F4A7C15
	if l.IsStored(s) {
		return fromTable
	}
	var stamp uint64
	add := func(e *Exit, to *Slice) {
		o := value(e, to)
		state := uint64(o.Favours)
		if o.Bound != nil {
			state = 4*uint64(o.Bound.Version()) + 2
		}
		if o.Bound == &to.sure {
			state++
		}
		stamp = (stamp + state + 1) * odd
	}
	exits := l.Exits(s)
	for i := range exits {
		e := &exits[i]
		add(e, e.To)
		for _, to := range e.EnPassant() {
			add(e, to)
		}
	}
	return stamp<<1 | 1
}

// solve returns a slice's gains as scratch sets.
func (l *Ledger) solve(t *crew.Thread, s *Slice, value Valuer) (gains [2]slice.Set, err error) {
	if pawn, ok := l.Arrival(s); ok {
		replier := pawn.Piece.Color().Other()
		gains[replier] = l.solveArrival(t, s, replier, value)
		return gains, nil
	}
	if l.IsStored(s) {
		return l.read(t, s)
	}
	flood := l.StartFlood(t, s, value)
	lost := t.Copy(&s.Field, flood.Open[chess.Black])
	err = l.finish(t, s, flood, value)
	lost.AndNot(flood.Open[chess.Black])
	gains = [2]slice.Set{t.Copy(&s.Field, flood.Open[chess.White]), lost}
	EndFlood(t, flood)
	return gains, err
}

// StartFlood returns the thread's flood, with the defender's exits valued. EndFlood must follow.
func (l *Ledger) StartFlood(t *crew.Thread, s *Slice, value Valuer) *slice.Flood {
	f := &s.Field
	open := t.Scratch(f)
	t.Legal(f, chess.Black, open)
	for _, p := range l.stalematesOf(t, s, open) {
		open[p.Word] &^= p.Bits
	}
	escapes := l.Gains(t, s, chess.Black, value)
	open.AndNot(escapes)
	clear(escapes)
	t.Flood.Start(t.Sweeper, f, [2]slice.Set{t.Copy(f, l.legalOf(t, s)), open}, [2]slice.Set{escapes, t.Empty(f)})
	return &t.Flood
}

// EndFlood gives back a flood's sets.
func EndFlood(t *crew.Thread, flood *slice.Flood) {
	spare := flood.Spare()
	t.Return(flood.Open[0], flood.Open[1], spare[0], spare[1])
}

// finish gives a flood the attacker's exits, and runs it to the end or to the horizon.
func (l *Ledger) finish(t *crew.Thread, s *Slice, flood *slice.Flood, value Valuer) error {
	wins := l.Gains(t, s, chess.White, value)
	flood.Win(t.Sweeper, wins)
	t.Return(wins)
	for layer := 1; l.Horizon() == 0 || pliesOf(layer, chess.Black) <= l.Horizon(); layer++ {
		if !flood.Pass(t.Sweeper) {
			break
		}
		if err := t.Ready(&s.Field, 0); err != nil {
			return err
		}
	}
	return t.Err()
}

// pliesOf returns the most plies that a position of finish's trail takes to leave its slice or to mate.
func pliesOf(layer int, mover chess.Color) int { return max(1, 2*layer-1+int(mover)) }

// Gains returns, as a scratch set, the positions in which a side has an exit that is good for it, and some illegal ones.
func (l *Ledger) Gains(t *crew.Thread, s *Slice, side chess.Color, value Valuer) slice.Set {
	return l.gather(t, s, side, nil, func(e *Exit, use func(slice.Set)) {
		if e.enPassant == nil {
			l.withGains(t, e.To, side, value(e, e.To), use)
			return
		}
		gains := l.afterDoubleStep(t, e, value)
		use(gains)
		t.Return(gains)
	})
}

// gather returns, as a scratch set, the positions from which a side can move to those that after gives for each of
// its exits, or to those of landings. That is a scratch set of the slice's own, which it gives back, or nil.
func (l *Ledger) gather(t *crew.Thread, s *Slice, side chess.Color, landings slice.Set, after func(e *Exit, use func(slice.Set))) slice.Set {
	found := t.Empty(&s.Field)
	exits := l.Exits(s)
	var e *Exit
	use := func(positions slice.Set) {
		if e.Kind != Capture {
			l.back(t, s, e, found, positions)
			return
		}
		if landings == nil {
			landings = t.Empty(&s.Field)
		}
		l.back(t, s, e, landings, positions)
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

// withGains calls use with the positions of a slice that a side is glad to have moved to, unless it is sure that there are none.
func (l *Ledger) withGains(t *crew.Thread, s *Slice, side chess.Color, o Outlook, use func(slice.Set)) {
	switch {
	case o.Bound != nil:
		o.Bound.mu.RLock()
		defer o.Bound.mu.RUnlock()
		use(o.Bound.gains[side.Other()])
	case o.Favours == side:
		l.WithLegal(t, s, side.Other(), use)
	}
}

// WithLegal calls use with a slice's legal positions, which it must not change or keep.
func (l *Ledger) WithLegal(t *crew.Thread, s *Slice, mover chess.Color, use func(slice.Set)) {
	// Those of a slice with two pieces take long enough to find that they are kept even before it is solved.
	if mover == chess.White && (len(s.Pieces) == 2 || s.legal.Load() != nil) {
		use(l.legalOf(t, s))
		return
	}
	legal := t.Scratch(&s.Field)
	t.Legal(&s.Field, mover, legal)
	use(legal)
	t.Return(legal)
}

// legalOf returns a slice's legal positions with the attacker to move, and keeps them.
func (l *Ledger) legalOf(t *crew.Thread, s *Slice) slice.Set {
	if s.legal.Load() == nil {
		legal := l.heap.Take(t.Len(len(s.Pieces)))
		t.Legal(&s.Field, chess.White, legal)
		s.legal.CompareAndSwap(nil, &legal)
	}
	return *s.legal.Load()
}

// afterDoubleStep returns, as a scratch set, the positions that a side is glad to have
// reached by a double step, although the opponent may take en passant.
func (l *Ledger) afterDoubleStep(t *crew.Thread, e *Exit, value Valuer) slice.Set {
	gains := t.Empty(&e.To.Field)
	o := value(e, e.To)
	l.withGains(t, e.To, e.Mover, o, gains.Or)
	for _, taken := range e.EnPassant() {
		if o.Bound == nil || e.Mover == chess.Black {
			break
		}
		// A stalemate is none if the capture can be played, and then the capture decides.
		l.WithLegal(t, taken, chess.White, func(legal slice.Set) {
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

// stalematesOf lists the defender's positions without a move in which it is not in check: those that are
// legal with either side to move. It is given the legal ones with the defender to move, and keeps the list.
func (l *Ledger) stalematesOf(t *crew.Thread, s *Slice, toMove slice.Set) (list []slice.Point) {
	if known := s.stalemates.Load(); known != nil {
		return *known
	}
	// A parked piece may have a move, so its side cannot count on stalemate.
	if _, parks := s.Parked(); parks && l.Prover == chess.Black {
		return nil
	}
	moved := l.legalOf(t, s)
	movable := l.gather(t, s, chess.Black, t.Copy(&s.Field, moved), func(e *Exit, use func(slice.Set)) {
		l.WithLegal(t, e.To, chess.White, use)
	})
	defer t.Return(movable)
	for word, bits := range toMove {
		if stuck := bits & moved[word] &^ movable[word]; stuck != 0 {
			list = append(list, slice.Point{Word: word, Bits: stuck})
		}
	}
	if t.Err() == nil {
		s.stalemates.Store(&list)
		l.charge(16 * cap(list))
	}
	return list
}

// knownStalemates returns those of a slice that has been solved.
func (s *Slice) knownStalemates() []slice.Point {
	if known := s.stalemates.Load(); known != nil {
		return *known
	}
	return nil
}

// solveArrival returns, as a scratch set, the positions in which a pawn has
// a promotion that is good for its side, and no capture at once answers it.
func (l *Ledger) solveArrival(t *crew.Thread, s *Slice, replier chess.Color, value Valuer) slice.Set {
	gains := t.Empty(&s.Field)
	exits := l.Exits(s)
	for i := range exits {
		e := &exits[i]
		if e.Kind != Promotion {
			continue
		}
		switch o := value(e, e.To); {
		case o.Bound != nil:
			l.withGains(t, e.To, e.Mover, o, func(after slice.Set) { l.back(t, s, e, gains, after) })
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

// IsStored reports whether a slice is read from a table.
func (l *Ledger) IsStored(s *Slice) bool {
	if l.Tables == nil || l.Claim.MayCastle || s.rights != 0 || len(s.Pieces)+len(s.Fixed) > slice.MaxMen-2 {
		return false
	}
	_, isArrival := l.Arrival(s)
	return !isArrival && l.Tables.Holds(&s.Field)
}

// read returns the gains of a stored slice as scratch sets.
func (l *Ledger) read(t *crew.Thread, s *Slice) (gains [2]slice.Set, err error) {
	won := t.Scratch(&s.Field)
	defer t.Return(won)
	for mover := chess.White; mover <= chess.Black; mover++ {
		gains[mover] = t.Scratch(&s.Field)
		t.Legal(&s.Field, mover, gains[mover])
		if mover == chess.Black {
			l.stalematesOf(t, s, gains[mover])
		}
		if err := l.Tables.Read(&s.Field, mover, won, t.Err); err != nil {
			return gains, err
		}
		if mover == chess.White {
			gains[mover].AndNot(won)
		} else {
			gains[mover].And(won)
		}
	}
	return gains, nil
}
