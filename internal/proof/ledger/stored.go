package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// Tables is the stored tables, which stand in for the slices that they hold.
type Tables interface {
	// Holds reports whether a field's table is stored.
	Holds(f *kernel.Field) bool
	// Read sets won to the positions of such a field that the attacker wins, and any illegal ones. It stops if check fails.
	Read(f *kernel.Field, mover chess.Color, won kernel.Set, check func() error) error
}

// IsStored reports whether a slice is read from a table.
func (l *Ledger) IsStored(s *Slice) bool {
	if l.Tables == nil || l.MayCastle || s.rights != 0 {
		return false
	}
	// A table counts the stalemates of a defender that has parked a piece, but stalematesOf lists none for it, and afterDoubleStep needs the two to agree.
	if _, parks := s.Parked(); parks && l.Claimant == chess.Black {
		return false
	}
	_, isArrival := l.Arrival(s)
	return !isArrival && l.Tables.Holds(&s.Field)
}

// read returns the gains of a stored slice as scratch sets.
func (l *Ledger) read(t *workers.Thread, s *Slice) (gains [2]kernel.Set, err error) {
	won := t.Scratch(&s.Field)
	defer t.Return(won)
	gains = legalOf(t, s)
	l.stalematesOf(t, s, gains)
	for mover := chess.White; mover <= chess.Black; mover++ {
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
