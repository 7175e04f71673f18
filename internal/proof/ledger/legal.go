package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// legalOf returns a slice's legal positions as scratch sets, by the side to move.
func legalOf(t *workers.Thread, s *Slice) (legal [2]kernel.Set) {
	for mover := range legal {
		legal[mover] = t.Scratch(&s.Field)
		t.Legal(&s.Field, chess.Color(mover), legal[mover])
	}
	return legal
}

// stalematesOf lists, and keeps, the positions in which the defender is stalemated. It is given the legal ones, by the
// side to move. A stalemate has no move, and would be legal with the attacker to move too, which shows that it is no check.
func (l *Ledger) stalematesOf(t *workers.Thread, s *Slice, legal [2]kernel.Set) (list []kernel.Point) {
	if known := s.stalemates.Load(); known != nil {
		return *known
	}
	// A parked piece may have a move, so its side cannot count on stalemate.
	if _, parks := s.Parked(); parks && l.Claimant == chess.Black {
		return nil
	}
	moved := legal[chess.White]
	movable := l.gather(t, s, chess.Black, func(e *Exit, use func(*kernel.Reader)) { use(t.ReadLegal(&e.To.Field, chess.White)) })
	t.Step(&s.Field, chess.Black, movable, moved)
	defer t.Return(movable)
	list = t.Stalemates(legal, movable)
	if t.Err() == nil {
		s.stalemates.Store(&list)
		l.charge(16 * cap(list))
	}
	return list
}

// knownStalemates returns the list that stalematesOf has kept, as it has for a slice that is solved.
func (s *Slice) knownStalemates() []kernel.Point {
	if known := s.stalemates.Load(); known != nil {
		return *known
	}
	return nil
}
