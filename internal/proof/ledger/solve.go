package ledger

import (
	"cmp"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Outlook is what a slice is taken to hold: a bound, or if that is nil, success for one side in every position.
type Outlook struct {
	Bound   *Bound
	Favours chess.Color
}

// Valuer gives the outlook of the slice that an exit leads to, or of one that a reply en passant to that exit does.
type Valuer func(e *Exit, to *Slice) Outlook

// ByProof is the Valuer that makes proofs sound: what is not solved counts against the claimant.
func (l *Ledger) ByProof(_ *Exit, to *Slice) Outlook {
	if to.proved.Version() == 0 {
		return Outlook{Favours: l.Claimant.Other()}
	}
	return Outlook{Bound: &to.proved}
}

// Prove solves a slice from what is proved of those that it leads to, unless it has done so since they last changed.
func (l *Ledger) Prove(t *workers.Thread, s *Slice) error {
	return l.solveInto(t, s, &s.proved, l.ByProof)
}

// Estimate solves the hope of one of a slice's guesses from any values, unless it has done so with the same.
func (l *Ledger) Estimate(t *workers.Thread, s *Slice, g *Guess, value Valuer) error {
	if g.Hope() == nil {
		g.hope.CompareAndSwap(nil, l.newBound())
	}
	return l.solveInto(t, s, g.Hope(), value)
}

// SolveSets is the most sets of a slice's size that solving it takes, with those that are kept.
const SolveSets = 9

func (l *Ledger) solveInto(t *workers.Thread, s *Slice, b *Bound, value Valuer) error {
	t.Lock(&s.solving)
	defer s.solving.Unlock()
	stamp := l.stamp(s, value)
	if b.stamp == stamp || b == &s.proved && s.IsRead() {
		return nil
	}
	err := l.renew(t, s, b, func() ([2]kernel.Set, int, error) { return l.solve(t, s, value, b == &s.proved) })
	if err == nil {
		b.stamp = stamp
	}
	return err
}

// renew replaces one of a slice's bounds with the gains and plies that a function finds.
func (l *Ledger) renew(t *workers.Thread, s *Slice, b *Bound, find func() ([2]kernel.Set, int, error)) error {
	done, err := t.Reserve(&s.Field, SolveSets)
	if err != nil {
		return err
	}
	defer done()
	gains, plies, err := find()
	defer t.Return(gains[:]...)
	// Work that is cancelled stops short, and leaves sets that mean nothing.
	if err := cmp.Or(err, t.Err()); err != nil {
		return err
	}
	l.store(t, s, b, gains)
	b.plies = plies
	return nil
}

// stamp hashes the outlooks of a slice's exits, to tell whether it needs solving again. A collision only leaves an older bound, which is still true.
func (l *Ledger) stamp(s *Slice, value Valuer) uint64 {
	const odd = 0x9E3779B97F4A7C15
	var stamp uint64
	add := func(e *Exit, to *Slice) {
		o := value(e, to)
		state := uint64(o.Favours)
		if o.Bound != nil {
			state = 4*uint64(o.Bound.Version()) + 2
		}
		if o.Bound == &to.proved {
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
	return stamp | 1 // 0 is for a bound that is not solved
}

// solve returns a slice's gains as scratch sets. In a proof with a horizon, it also returns the most plies that any of its wins stays in the slice.
func (l *Ledger) solve(t *workers.Thread, s *Slice, value Valuer, isProof bool) (gains [2]kernel.Set, plies int, err error) {
	if pawn, ok := l.Arrival(s); ok {
		replier := pawn.Piece.Color().Other()
		gains[replier] = l.solveArrival(t, s, replier, value)
		return gains, 0, nil
	}
	return l.flood(t, s, value, value, isProof)
}

// Hope returns, as scratch sets, the gains of a slice for some values of the attacker's exits and of the defender's. It keeps nothing.
func (l *Ledger) Hope(t *workers.Thread, s *Slice, attacks, defences Valuer) ([2]kernel.Set, error) {
	gains, _, err := l.flood(t, s, attacks, defences, false)
	return gains, err
}

func (l *Ledger) flood(t *workers.Thread, s *Slice, attacks, defences Valuer, isProof bool) (gains [2]kernel.Set, plies int, err error) {
	start := l.Flooding(t, s, defences)
	wins := l.Gains(t, s, chess.White, attacks)
	start.Open[chess.White].AndNot(wins)
	t.Return(wins)
	start.Spare = t.Spares(&s.Field)
	defer t.Return(start.Spare[:]...)
	// Only layers can be counted. An attacker's hope does without, as it may well be too high.
	horizon := 0
	if l.Horizon() > 0 && (isProof || !l.Wins) {
		horizon = l.Horizon()
		start.Order = kernel.InLayers
	}
	flood := t.StartFlood(start)
	plies, err = l.finish(t, flood, horizon)
	flood.End()
	return start.Open, plies, err
}

// Flooding returns the start of a slice's flood, with scratch sets that are open, but no spare ones. The defender's stalemates and its positions
// with an exit that holds are not open, so they are never lost. The caller gives the flood the attacker's exits.
func (l *Ledger) Flooding(t *workers.Thread, s *Slice, value Valuer) kernel.Flooding {
	open := legalOf(t, s)
	for _, p := range l.stalematesOf(t, s, open) {
		open[chess.Black][p.Word] &^= p.Bits
	}
	escapes := l.Gains(t, s, chess.Black, value)
	open[chess.Black].AndNot(escapes)
	t.Return(escapes)
	return kernel.Flooding{Field: &s.Field, Open: open, Order: kernel.InPlace}
}

// finish runs a flood to its end, or to a horizon that is not 0. It returns the most plies of a position that it has decided, if it goes in layers.
func (l *Ledger) finish(t *workers.Thread, flood kernel.Flood, horizon int) (plies int, err error) {
	for layer := 1; horizon == 0 || pliesOf(layer, chess.Black) <= horizon; layer++ {
		if !flood.Pass() {
			return pliesOf(layer, chess.White), t.Err()
		}
		if err := t.Check(); err != nil {
			return 0, err
		}
	}
	l.wasCut.Store(true)
	return horizon, t.Err()
}

// pliesOf returns the most plies that a position takes to leave its slice or to mate, by its layer in a flood that starts with the attacker's exits.
// It takes at most slack fewer, since the first layer of losses has the mates too.
func pliesOf(layer int, mover chess.Color) int { return max(1, 2*layer-1+int(mover)) }

const slack = 2
