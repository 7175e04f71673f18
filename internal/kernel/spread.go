package kernel

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Spreading is play that goes forward through some safe positions, by every move of both sides that stays in the field.
type Spreading struct {
	*Field
	// Met is where it starts, by the side to move. Spread replaces that with all the safe positions that play reaches.
	Met [2]Set
	// Safe is overwritten.
	Safe [2]Set
	// Stops is positions with the defender to move, from which play does not go on.
	Stops Set
	// Spare is three more sets of the field, with anything in them.
	Spare [3]Set
	// GoesOn is asked now and then. Once it returns false, Spread stops short.
	GoesOn func() bool
}

// Spread finds what play can reach.
func (s *Sweeper) Spread(sp Spreading) {
	if s.hasSlabs(sp.Field) {
		s.spreadBySlabs(sp)
	} else {
		s.spreadByCells(sp)
	}
}

func (s *Sweeper) spreadByCells(sp Spreading) {
	fresh := sp.Spare
	for mover, set := range sp.Met {
		copy(fresh[mover], set)
		clear(set)
	}
	for idle, mover := 0, chess.White; idle < 2 && sp.GoesOn(); mover = mover.Other() {
		fresh[mover].And(sp.Safe[mover])
		if fresh[mover].IsEmpty() {
			idle++
			continue
		}
		idle = 0
		sp.Met[mover].Or(fresh[mover])
		sp.Safe[mover].AndNot(fresh[mover])
		if mover == chess.Black {
			fresh[mover].AndNot(sp.Stops)
		}
		s.Step(sp.Field, mover, fresh[mover.Other()], fresh[mover])
	}
}

// spreadBySlabs is a flood with the turns exchanged: moves go either way, so it works on the same rows.
func (s *Sweeper) spreadBySlabs(sp Spreading) {
	m := s.slabMovesOf(sp.Field)
	var order rowOrder
	unmet := [2]slabSet{slabSet(sp.Spare[0]), slabSet(sp.Spare[1])}
	// waiting is the defender's positions from which play will go on once they are met.
	waiting := slabSet(sp.Spare[2])
	m.arrange(unmet[chess.White], sp.Safe[chess.White])
	m.arrange(unmet[chess.Black], sp.Safe[chess.Black])
	meet := func(at slabRow, src *bitvec.Bands, mask bitvec.Mask, bands bitvec.Squares) {
		if unmet[chess.Black].row(at).Remove(src, mask, bands) {
			order.changed.set(at)
		}
	}
	attack := func(at slabRow) {
		if bands := m.found.Decide(unmet[chess.White].row(at), m.defender); bands != 0 {
			m.stepAttacker(at, m.found, bands, meet)
		}
	}
	m.eachRow(func(at slabRow) {
		m.gather(waiting.row(at), sp.Safe[chess.Black], at)
		m.gather(m.found, sp.Stops, at)
		waiting.row(at).Remove(m.found, everything, m.defender)
		m.gather(m.found, sp.Met[chess.Black], at)
		meet(at, m.found, everything, m.defender)
		m.gather(m.found, sp.Met[chess.White], at)
		attack(at)
	})
	defend := func(at slabRow) {
		*m.beside = *waiting.row(at)
		m.beside.Remove(unmet[chess.Black].row(at), everything, m.defender)
		m.stepDefender(m.found, m.beside, at)
		attack(at)
	}
	for more := true; more && sp.GoesOn(); {
		more = order.sweep(defend)
	}
	for mover, met := range sp.Met {
		copy(met, sp.Safe[mover])
		m.subtract(met, unmet[mover])
	}
}
