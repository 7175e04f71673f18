package ledger

import (
	"cmp"
	"slices"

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
	flood := l.StartFlood(t, s, value)
	lost := t.Copy(&s.Field, flood.Open[chess.Black])
	err = l.finish(t, s, flood, value)
	lost.AndNot(flood.Open[chess.Black])
	gains = [2]kernel.Set{t.Copy(&s.Field, flood.Open[chess.White]), lost}
	EndFlood(t, flood)
	return gains, err
}

// StartFlood returns the thread's flood for a slice. The defender's stalemates and its positions with an exit that holds are
// not open, so they are never lost. The caller gives it the attacker's exits. EndFlood must follow.
func (l *Ledger) StartFlood(t *workers.Thread, s *Slice, value Valuer) *kernel.Flood {
	f := &s.Field
	open := t.Scratch(f)
	t.Legal(f, chess.Black, open)
	for _, p := range l.stalematesOf(t, s, open) {
		open[p.Word] &^= p.Bits
	}
	escapes := l.Gains(t, s, chess.Black, value)
	open.AndNot(escapes)
	clear(escapes)
	t.Flood.Start(t.Sweeper, f, [2]kernel.Set{t.Copy(f, l.legalOf(t, s)), open}, [2]kernel.Set{escapes, t.Empty(f)})
	return &t.Flood
}

// EndFlood gives back a flood's sets.
func EndFlood(t *workers.Thread, flood *kernel.Flood) {
	spare := flood.Spare()
	t.Return(flood.Open[0], flood.Open[1], spare[0], spare[1])
}

// finish gives a flood the attacker's exits, and runs it to the end or to the horizon.
func (l *Ledger) finish(t *workers.Thread, s *Slice, flood *kernel.Flood, value Valuer) error {
	wins := l.Gains(t, s, chess.White, value)
	flood.Win(t.Sweeper, wins)
	t.Return(wins)
	for layer := 1; l.Horizon() == 0 || pliesOf(layer, chess.Black) <= l.Horizon(); layer++ {
		if !flood.Pass(t.Sweeper) {
			break
		}
		if err := t.Check(); err != nil {
			return err
		}
	}
	return t.Err()
}

// pliesOf returns the most plies that a position of finish's trail takes to leave its slice or to mate.
func pliesOf(layer int, mover chess.Color) int { return max(1, 2*layer-1+int(mover)) }
