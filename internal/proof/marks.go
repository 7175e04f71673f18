package proof

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// mark is what a steering has noted of a slice. The bits above markBits name the steering.
type mark uint32

const (
	// admitted is for a slice that may be solved, and that counts for the prover until it is.
	admitted mark = 1 << iota
	// eager is for one that is estimated before any slice that leads to it, whether or not a game reaches it.
	eager
	promoted // it has a piece that was not there at the start
	arrival
	opened    // the eager slices that follow it are estimated
	estimated // it has a hope
	exact     // it rests on no guess, so what is sure of it is all that can be hoped
	markBits  = iota
)

// census counts a slice's men, by side.
type census struct {
	pawns  [2]int
	pieces [2]['Z' - 'A' + 1]int16 // by letter
	worth  [2]int                  // of the pieces
}

func censusOf(rules chess.Rules, f *kernel.Field) (c census) {
	count := func(piece chess.Piece) {
		if piece.Role() == chess.Pawn {
			c.pawns[piece.Color()]++
			return
		}
		c.pieces[piece.Color()][piece.Role().Letter()-'A']++
		c.worth[piece.Color()] += eval.PieceValue(rules, piece.Role())
	}
	for _, piece := range f.Pieces {
		count(piece)
	}
	for _, m := range f.Fixed {
		count(m.Piece)
	}
	return c
}

// lead returns a side's lead in pieces.
func (c *census) lead(side chess.Color) int { return c.worth[side] - c.worth[side.Other()] }

func (c *census) pawnLead(side chess.Color) int { return c.pawns[side] - c.pawns[side.Other()] }

// exceeds reports whether either side has a piece that it lacks in another census.
func (c *census) exceeds(other *census) bool {
	for side := range c.pieces {
		for letter, count := range c.pieces[side] {
			if count > other.pieces[side][letter] {
				return true
			}
		}
	}
	return false
}

func (st *steering) marks(s *ledger.Slice) mark {
	marks := s.Guess.Marks.Load()
	if marks>>markBits != st.name {
		s.Guess.Marks.CompareAndSwap(marks, st.name<<markBits|uint32(st.judge(s)))
		marks = s.Guess.Marks.Load()
	}
	return mark(marks)
}

// is reports whether a slice has any of some marks.
func (st *steering) is(s *ledger.Slice, m mark) bool { return st.marks(s)&m != 0 }

func (st *steering) note(s *ledger.Slice, m mark) {
	if !st.is(s, m) {
		s.Guess.Marks.Or(uint32(m))
		st.notes.Add(1)
	}
}

// learning grows whenever a bound changes or a slice gets a new mark.
func (st *steering) learning() uint64 { return st.Changes() + st.notes.Load() }

// judge returns the marks that the plan alone gives a slice.
func (st *steering) judge(s *ledger.Slice) (m mark) {
	men := censusOf(st.Claim.Rules, &s.Field)
	if men.exceeds(&st.start) {
		m = promoted
	}
	_, isArrival := st.Arrival(s)
	switch {
	case len(s.Pieces) > st.pieces:
		return m
	case isArrival:
		return m | admitted | eager | arrival
	case st.IsStored(s):
		return m | admitted
	case m == promoted && men.lead(st.Prover)+st.threat(s) < st.margin:
		return m
	case m != promoted && len(s.Pieces) == st.startPieces && st.start.pawnLead(st.Prover)-men.pawnLead(st.Prover) > st.deficit:
		return m
	}
	// The largest slices cost too much to trace. Those with fewer pieces than at the start cost too little to guess at.
	const fewPawns = 5
	isSmall := len(s.Pieces) < st.startPieces && len(s.Fixed) <= fewPawns
	if st.isPassive || st.isFew && m != promoted || len(s.Pieces) == kernel.MaxPieces || isSmall {
		m |= eager
	}
	return m | admitted
}

// threat returns what the prover gains by a promotion that is one move off, if the plan has room for a race.
func (st *steering) threat(s *ledger.Slice) int {
	if st.margin <= 0 && len(s.Pieces) < st.pieces && slices.ContainsFunc(s.Fixed, st.isAboutToPromote) {
		return eval.PieceValue(st.Claim.Rules, st.Queen)
	}
	return 0
}

func (st *steering) isAboutToPromote(m kernel.Man) bool {
	return m.Piece == chess.Pawn.Of(st.Prover) && st.OwnRank(m) == st.Claim.Size.Ranks-2
}

// forgoes reports whether the plan keeps the prover from one of a slice's exits.
func (st *steering) forgoes(s *ledger.Slice, e *ledger.Exit) bool {
	if e.Mover != st.Prover {
		return false
	}
	isLate := !st.pushesLate && st.is(s, promoted)
	switch e.Kind {
	case ledger.Push, ledger.DoubleStep:
		return st.isPassive || isLate
	case ledger.PawnTakes:
		return isLate && st.is(e.To, arrival)
	case ledger.Promotion:
		_, hasParked := s.Parked()
		keepsAll := s.Movers(st.Prover) == 0 || st.keepsAll && !hasParked && len(s.Pieces) < st.pieces
		return e.Parks() == keepsAll || e.Promotes() != st.Queen && !st.underpromotes
	default:
		return false
	}
}
