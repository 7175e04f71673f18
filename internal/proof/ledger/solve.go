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

// Estimate solves a slice's hope from any values, unless it has done so with the same.
func (l *Ledger) Estimate(t *workers.Thread, s *Slice, value Valuer) error {
	return l.solveInto(t, s, &s.Guess.Hope, value)
}

// SolveSets is the most sets of a slice's size that solving it takes, with those that are kept.
const SolveSets = 9

func (l *Ledger) solveInto(t *workers.Thread, s *Slice, b *Bound, value Valuer) error {
	t.Lock(&s.solving)
	defer s.solving.Unlock()
	stamp := l.stamp(s, value)
	if b.stamp == stamp || b.stamp == fromTable {
		return nil
	}
	done, err := t.Reserve(&s.Field, SolveSets)
	if err != nil {
		return err
	}
	defer done()
	gains, err := l.solve(t, s, value)
	defer t.Return(gains[:]...)
	// Work that is cancelled stops short, and leaves sets that mean nothing.
	if err := cmp.Or(err, t.Err()); err != nil {
		return err
	}
	l.store(t, s, b, gains)
	b.stamp = stamp
	return nil
}

// fromTable is the stamp of a bound that is read from a table, and so is final. All others are odd.
const fromTable = 2

// stamp hashes the outlooks of a slice's exits, to tell whether it needs solving again. A collision only leaves an older bound, which is still true.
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
	return stamp<<1 | 1
}

// solve returns a slice's gains as scratch sets.
func (l *Ledger) solve(t *workers.Thread, s *Slice, value Valuer) (gains [2]kernel.Set, err error) {
	if pawn, ok := l.Arrival(s); ok {
		replier := pawn.Piece.Color().Other()
		gains[replier] = l.solveArrival(t, s, replier, value)
		return gains, nil
	}
	if l.IsStored(s) {
		return l.read(t, s)
	}
	start := l.Flooding(t, s, value)
	lost := t.Copy(&s.Field, start.Open[chess.Black])
	_, err = l.Finish(t, s, start, value)
	lost.AndNot(start.Open[chess.Black])
	t.Return(start.Open[chess.Black], start.Spare[0], start.Spare[1])
	return [2]kernel.Set{start.Open[chess.White], lost}, err
}

// Flooding returns the start of a slice's flood, with scratch sets. The defender's stalemates and its positions
// with an exit that holds are not open, so they are never lost. The caller gives the flood the attacker's exits.
func (l *Ledger) Flooding(t *workers.Thread, s *Slice, value Valuer) kernel.Flooding {
	open := legalOf(t, s)
	for _, p := range l.stalematesOf(t, s, open) {
		open[chess.Black][p.Word] &^= p.Bits
	}
	escapes := l.Gains(t, s, chess.Black, value)
	open[chess.Black].AndNot(escapes)
	start := kernel.Flooding{Field: &s.Field, Open: open, Spare: [2]kernel.Set{escapes, t.Scratch(&s.Field)}, Order: kernel.InPlace}
	if l.Horizon() > 0 {
		start.Order = kernel.InLayers
	}
	return start
}

// EndFlooding gives back the sets that Flooding took.
func EndFlooding(t *workers.Thread, start kernel.Flooding) {
	t.Return(start.Open[0], start.Open[1], start.Spare[0], start.Spare[1])
}

// Finish starts a flood, gives it the attacker's exits, and runs it to the end or to the horizon.
func (l *Ledger) Finish(t *workers.Thread, s *Slice, start kernel.Flooding, value Valuer) (kernel.Trail, error) {
	wins := l.Gains(t, s, chess.White, value)
	flood := t.StartFlood(start)
	flood.Win(wins)
	t.Return(wins)
	for layer := 1; l.Horizon() == 0 || pliesOf(layer, chess.Black) <= l.Horizon(); layer++ {
		if !flood.Pass() {
			break
		}
		if err := t.Check(); err != nil {
			return nil, err
		}
	}
	return flood.End(), t.Err()
}

// pliesOf returns the most plies that a position of Finish's trail takes to leave its slice or to mate.
func pliesOf(layer int, mover chess.Color) int { return max(1, 2*layer-1+int(mover)) }
