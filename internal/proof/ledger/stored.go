package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/outcome"
)

// Tables is the stored tables of distance to mate, which may stand in for the slices and positions that they hold.
type Tables interface {
	// Holds reports whether a field's table is stored.
	Holds(f *kernel.Field) bool
	// Read sets won to the positions of such a field in which the attacker mates within some plies, or with 0 at all, and
	// to any illegal ones. It stops if check fails.
	Read(f *kernel.Field, mover chess.Color, plies int, won kernel.Set, check func() error) error
	// Value returns the value of a position of such a field, which has no right to castle.
	Value(p *chess.Position) (outcome.Value, error)
}

// Probe returns the results that some files leave possible for a position, with or without the 50-move rule. It is quick enough for a search to ask about every position.
type Probe func(p *chess.Position, fifty bool) outcome.Range

// Probed reports whether the probe settles the claim at a position, and if so whether it holds there.
func (l *Ledger) Probed(p *chess.Position) (holds, isSettled bool) {
	if l.Probe == nil {
		return false, false
	}
	results, least := l.Probe(p, l.Fifty), outcome.Draw
	if p.Turn() != l.Side {
		results = results.Opposite()
	}
	if l.Wins {
		least = outcome.Win
	}
	return results.Worst >= least, results.Worst >= least || results.Best < least
}

// IsStored reports whether a slice can be read from a table. A mate that comes within the horizon is a win under
// the 50-move rule too. But the tables cannot tell which of the longer ones the rule makes draws.
func (l *Ledger) IsStored(s *Slice) bool {
	if l.Tables == nil || s.rights != 0 || l.Fifty && !l.Wins {
		return false
	}
	// A table counts the stalemates of a defender that has parked a piece, but stalematesOf lists none for it, and afterDoubleStep needs the two to agree.
	if _, parks := s.Parked(); parks && l.Claimant == chess.Black {
		return false
	}
	_, isArrival := l.Arrival(s)
	return !isArrival && l.Tables.Holds(&s.Field)
}

// IsRead reports whether what is proved of a slice comes from a table, and so is final.
func (s *Slice) IsRead() bool { return s.isRead.Load() }

// Read is Prove for a stored slice, which it reads from its table.
func (l *Ledger) Read(t *workers.Thread, s *Slice) error {
	t.Lock(&s.solving)
	defer s.solving.Unlock()
	if s.IsRead() {
		return nil
	}
	err := l.renew(t, s, &s.proved, func() ([2]kernel.Set, int, error) {
		gains, err := l.read(t, s)
		return gains, l.Horizon(), err
	})
	s.isRead.Store(err == nil)
	if l.Horizon() > 0 {
		l.wasCut.Store(true)
	}
	return err
}

// read returns the gains of a stored slice as scratch sets.
func (l *Ledger) read(t *workers.Thread, s *Slice) (gains [2]kernel.Set, err error) {
	won := t.Scratch(&s.Field)
	defer t.Return(won)
	gains = legalOf(t, s)
	l.stalematesOf(t, s, gains)
	for mover := chess.White; mover <= chess.Black; mover++ {
		if err := l.Tables.Read(&s.Field, mover, l.Horizon(), won, t.Err); err != nil {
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

// HasTable reports whether a position can be looked up.
func (l *Ledger) HasTable(p *chess.Position) bool {
	if l.Tables == nil || p.Count() > kernel.MaxMen || p.Castling() != chess.NoCastling {
		return false
	}
	var men kernel.Field
	for _, m := range l.Turned(p) {
		if m.Piece.Role() != chess.King {
			men.Fixed = append(men.Fixed, m)
		}
	}
	return l.Tables.Holds(&men)
}

// LookUp makes a step of a position that is probed or has a table, if that proves the claim, and reports whether it does.
func (l *Ledger) LookUp(p *chess.Position) (isProved bool, err error) {
	isProved, isSettled := l.Probed(p)
	if !isSettled && l.HasTable(p) {
		isProved, err = l.isProvedByMate(p)
	}
	if isProved {
		key := appendKey(nil, p)
		l.steps[string(key)] = step{clock: l.clockOf(p)}
		l.charge(len(key) + stepBytes)
	}
	return isProved, err
}

func (l *Ledger) isProvedByMate(p *chess.Position) (bool, error) {
	value, err := l.Tables.Value(p)
	if err != nil {
		return false, err
	}
	result := value.Result()
	if p.Turn() != l.Side {
		result = result.Opposite()
	}
	plies, _ := value.Plies()
	isInTime := !l.Fifty || p.Clock()+plies <= chess.ClockLimit
	return result == outcome.Win && (isInTime || !l.Wins) || result == outcome.Draw && !l.Wins, nil
}
