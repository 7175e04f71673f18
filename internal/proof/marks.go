package proof

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// mark is what a selector has noted of a slice. The bits above markBits number the selector's plan, so that another plan's marks are not believed.
type mark uint32

const (
	// admitted is for a slice that the plan allows. Until it is estimated, the claimant is assumed to succeed in all of it.
	admitted mark = 1 << iota
	// eager is for one that is estimated before any slice that leads to it, without first asking whether play reaches it.
	eager
	promoted // it has a piece that was not there at the start
	arrival
	stored    // it is read from a table
	opened    // the eager slices that follow it are estimated
	estimated // it has a hope
	exact     // it rests on no guess, so what is proved of it is all that can be hoped
	markBits  = iota
)

// material counts a slice's men, by side.
type material struct {
	pawns      [2]int
	pieces     [2]['Z' - 'A' + 1]int16 // by letter
	pieceValue [2]int                  // of the pieces
}

func materialOf(rules chess.Rules, f *kernel.Field) (c material) {
	count := func(piece chess.Piece) {
		if piece.Role() == chess.Pawn {
			c.pawns[piece.Color()]++
			return
		}
		c.pieces[piece.Color()][piece.Role().Letter()-'A']++
		c.pieceValue[piece.Color()] += eval.PieceValue(rules, piece.Role())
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
func (c *material) lead(side chess.Color) int { return c.pieceValue[side] - c.pieceValue[side.Other()] }

func (c *material) pawnLead(side chess.Color) int { return c.pawns[side] - c.pawns[side.Other()] }

// exceeds reports whether either side has more pieces of some kind than in other, which takes a promotion.
func (c *material) exceeds(other *material) bool {
	for side := range c.pieces {
		for letter, count := range c.pieces[side] {
			if count > other.pieces[side][letter] {
				return true
			}
		}
	}
	return false
}

// notebook says which of each slice's guesses a selector keeps its marks and hope in. A claim's plans and
// the leaves of its forcing play take turns on one ledger. With one notebook, each would wipe out what the other had learnt.
type notebook int

const (
	forPlans notebook = iota
	forLeaves
)

func (n notebook) guess(s *ledger.Slice) *ledger.Guess { return &s.Guesses[n] }

// hasLookedAt reports whether some plan has noted what it can hope of a slice.
func (n notebook) hasLookedAt(s *ledger.Slice) bool {
	return mark(n.guess(s).Marks.Load())&(exact|estimated) != 0
}

// isHopeless reports whether the last plan to look at a place's slice has found that the claimant fails there.
func (n notebook) isHopeless(t *workers.Thread, l *ledger.Ledger, p ledger.Place) bool {
	g := n.guess(p.Slice)
	marks := mark(g.Marks.Load())
	if marks&exact != 0 {
		return !l.IsProved(t, p)
	}
	return marks&estimated != 0 && !l.Favours(t, g.Hope(), p)
}

// marks returns a slice's marks. If they are another plan's, it first resets them.
func (sel *selector) marks(s *ledger.Slice) mark {
	word := &sel.guess(s).Marks
	marks := word.Load()
	if marks>>markBits != sel.name {
		word.CompareAndSwap(marks, sel.name<<markBits|uint32(sel.initialMarks(s)))
		marks = word.Load()
	}
	return mark(marks)
}

// is reports whether a slice has any of some marks.
func (sel *selector) is(s *ledger.Slice, m mark) bool { return sel.marks(s)&m != 0 }

func (sel *selector) note(s *ledger.Slice, m mark) {
	if !sel.is(s, m) {
		sel.guess(s).Marks.Or(uint32(m))
		sel.notes.Add(1)
	}
}

// learning returns a count that grows whenever the selector changes a bound or gives a slice a new mark. A round that leaves it alone was of no use.
func (sel *selector) learning() uint64 { return sel.Changes() - sel.changesByOthers + sel.notes.Load() }

// initialMarks returns the marks that the plan alone gives a slice.
func (sel *selector) initialMarks(s *ledger.Slice) (m mark) {
	men := materialOf(sel.Claim.Rules, &s.Field)
	if men.exceeds(&sel.startMen) {
		m = promoted
	}
	_, isArrival := sel.Arrival(s)
	switch {
	case len(s.Pieces) > sel.pieces:
		return m
	case isArrival:
		return m | admitted | eager | arrival
	case s.IsRead() || sel.isWorthReading(s):
		return m | admitted | stored
	case m == promoted && !sel.isScripted && men.lead(sel.Claimant)+sel.threat(s) < sel.margin:
		return m
	case m != promoted && len(s.Pieces) == sel.startPieces && sel.startMen.pawnLead(sel.Claimant)-men.pawnLead(sel.Claimant) > sel.deficit:
		return m
	}
	// Tracing finds out whether a slice is needed. For the largest that costs too much, and one with fewer pieces than at the start is cheaper to solve than to guess wrong.
	const fewPawns = 5
	isSmall := len(s.Pieces) < sel.startPieces && len(s.Fixed) <= fewPawns
	// Where the claimant pushes no more pawns, it has little to choose.
	const fewLate = 100
	isSettled := m == promoted && !sel.pushesLate && isLarge(s) && arrangementsAhead(sel.Geometry, s, sel.Claimant) <= fewLate
	if sel.isScripted || sel.isFew && m != promoted || len(s.Pieces) == kernel.MaxPieces || isSmall || isSettled {
		m |= eager
	}
	return m | admitted
}

// isWorthReading reports whether a table has a slice, and reading it takes less time than solving it and what follows it. To read takes
// ten times as long as to solve a slice with two pieces, so that pays only with a third, or with a pawn once the plan allows all that it may bring.
func (sel *selector) isWorthReading(s *ledger.Slice) bool {
	return (len(s.Pieces) == kernel.MaxPieces || sel.underpromotes && isLarge(s) && len(s.Fixed) > 0) && sel.IsStored(s)
}

// threat returns the value of a queen if the claimant is one move from promoting and the plan allows a race, so that it counts towards the lead.
func (sel *selector) threat(s *ledger.Slice) int {
	if sel.margin <= 0 && len(s.Pieces) < sel.pieces && slices.ContainsFunc(s.Fixed, sel.isAboutToPromote) {
		return eval.PieceValue(sel.Claim.Rules, sel.Queen)
	}
	return 0
}

func (sel *selector) isAboutToPromote(m kernel.Man) bool {
	return m.Piece == chess.Pawn.Of(sel.Claimant) && sel.OwnRank(m) == sel.Claim.Size.Ranks-2
}

// isLarge reports whether a slice takes milliseconds to solve, not microseconds.
func isLarge(s *ledger.Slice) bool { return len(s.Pieces) >= 2 }

// arrangementsAhead estimates the arrangements of a slice's pawns that can come about if one side pushes none of its own.
func arrangementsAhead(g *kernel.Geometry, s *ledger.Slice, passive chess.Color) int {
	count := 1
	for _, m := range s.Fixed {
		switch m.Piece {
		case chess.Pawn.Of(passive):
			count = min(2*count, unlimited)
		case chess.Pawn.Of(passive.Other()):
			count = min((g.Size.Ranks-g.OwnRank(m))*count, unlimited)
		}
	}
	return count
}

// forgoes reports whether the plan leaves one of a slice's exits to count as it is proved. That mostly means that the claimant keeps from it, or must prevent it.
func (sel *selector) forgoes(s *ledger.Slice, e *ledger.Exit) bool {
	if e.Mover != sel.Claimant {
		return e.Kind == ledger.Promotion && !sel.facesPromotion(s)
	}
	if sel.isScripted {
		return sel.scriptForgoes(s, e)
	}
	// A claimant that has yet to promote may finish a race.
	isLate := !sel.pushesLate && sel.is(s, promoted) && s.Movers(sel.Claimant) > 0
	switch e.Kind {
	case ledger.Push, ledger.DoubleStep:
		return isLate
	case ledger.PawnTakes:
		return isLate && sel.is(e.To, arrival)
	case ledger.Promotion:
		_, hasParked := s.Parked()
		keepsAll := s.Movers(sel.Claimant) == 0 || sel.keepsAll && !hasParked && len(s.Pieces) < sel.pieces
		return e.Parks() == keepsAll || e.Promotes() != sel.Queen && !sel.underpromotes
	default:
		return false
	}
}

// facesPromotion reports whether the plan plays on after the opponent's promotion in an arrival. If it does not against a queen, the lesser pieces do not matter.
func (sel *selector) facesPromotion(s *ledger.Slice) bool {
	exits := sel.Exits(s)
	queen := slices.IndexFunc(exits, func(e ledger.Exit) bool { return e.Kind == ledger.Promotion && e.Promotes() == sel.Queen })
	isWide := sel.pushesLate || sel.pieces > sel.startPieces && !sel.isScripted
	return isWide && sel.is(exits[queen].To, admitted)
}
