package ledger

import (
	"slices"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// Kind is a way to leave a slice.
type Kind uint8

// The kinds of exit. An arrival has only promotions, and captures of its pawn.
const (
	Push Kind = iota
	DoubleStep
	PawnTakes
	Capture // of one man, by the king or any piece that moves about
	Promotion
	Castling
)

// Exit is all the moves of one side that lead from a slice to another in the same way.
type Exit struct {
	To    *Slice
	Mover chess.Color
	Kind  Kind
	// From and At are where a pawn's move starts and ends. At is also where a fixed man is taken.
	From, At kernel.Spot
	// lost is a piece that moves about only in the first slice, and gained one that does so only in the second. In castling
	// they are the rook before and after. The spot of lost means nothing in a Capture, which may happen on any square.
	lost, gained axisSpot
	enPassant    *[]*Slice
}

// EnPassant returns the slices that the replies to a double step lead to.
func (e *Exit) EnPassant() []*Slice {
	if e.enPassant == nil {
		return nil
	}
	return *e.enPassant
}

// Exits returns every way out of a slice, but for the moves of parked pieces and the claimant's castling.
func (l *Ledger) Exits(s *Slice) []Exit {
	if s.hasExits.Load() {
		return s.exits
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !s.hasExits.Load() {
		l.listed = l.listed[:0]
		l.listExits(s)
		s.exits = l.room.exits.clone(l.listed)
		s.hasExits.Store(true)
		l.charge(len(l.listed) * int(unsafe.Sizeof(Exit{})))
	}
	return s.exits
}

func (l *Ledger) listExits(s *Slice) {
	if pawn, ok := l.Arrival(s); ok {
		l.listPromotions(s, pawn)
		l.listCapture(s, pawn, noAxis)
		return
	}
	for axis, piece := range s.Pieces {
		l.listCapture(s, kernel.Man{Piece: piece}, axis)
	}
	for _, man := range s.Fixed {
		l.listCapture(s, man, noAxis)
		if man.Piece.Role() == chess.Pawn {
			l.listPushes(s, man)
			l.listPawnCaptures(s, man)
		}
	}
	l.listCastlings(s)
}

// list adds an exit that leads to the slice with the draft's men.
func (l *Ledger) list(e Exit) {
	e.To = l.find(true)
	l.listed = append(l.listed, e)
}

// draftWithout sets the draft to a slice's men less one. If that was the last piece that
// the claimant could move, its strongest parked piece starts to move about, and is returned.
func (l *Ledger) draftWithout(s *Slice, victim kernel.Man, axis int) (freed axisSpot) {
	m := &l.draft
	m.set(&s.men)
	if axis == noAxis {
		m.removeFixed(victim.At)
		return noAxisSpot
	}
	m.removePiece(axis)
	parked, ok := m.Parked()
	if !ok || m.Movers(l.Claimant) > 0 {
		return noAxisSpot
	}
	m.removeFixed(parked.At)
	return l.addPiece(parked)
}

func (l *Ledger) listCapture(s *Slice, victim kernel.Man, axis int) {
	freed := l.draftWithout(s, victim, axis)
	l.list(Exit{Mover: victim.Piece.Color().Other(), Kind: Capture, At: victim.At, lost: axisSpot{axis: int8(axis)}, gained: freed})
}

// listPawnMove moves a pawn in the draft, and adds the exit.
func (l *Ledger) listPawnMove(pawn kernel.Man, e Exit) {
	l.draft.removeFixed(pawn.At)
	l.draft.addFixed(pawn.Piece, e.At)
	e.Mover = pawn.Piece.Color()
	e.From = pawn.At
	l.list(e)
}

func (l *Ledger) listPushes(s *Slice, pawn kernel.Man) {
	ahead := l.Ahead(pawn)
	if s.FixedOn(ahead) >= 0 {
		return
	}
	l.draft.set(&s.men)
	l.listPawnMove(pawn, Exit{Kind: Push, At: ahead, lost: noAxisSpot, gained: noAxisSpot})
	if l.OwnRank(pawn) != 1 || !l.Claim.Size.HasDoubleStep() {
		return
	}
	passed := kernel.Man{Piece: pawn.Piece, At: ahead}
	beyond := l.Ahead(passed)
	if s.FixedOn(beyond) >= 0 {
		return
	}
	e := Exit{Kind: DoubleStep, At: beyond, lost: noAxisSpot, gained: noAxisSpot}
	taker := chess.Pawn.Of(pawn.Piece.Color().Other())
	// The pawns that attack the passed square stand where a pawn of the mover's on it would attack.
	for _, at := range l.PawnTargets(passed) {
		if i := s.FixedOn(at); i >= 0 && s.Fixed[i].Piece == taker {
			l.draftWithout(s, pawn, noAxis)
			l.draft.removeFixed(at)
			l.draft.addFixed(taker, ahead)
			e.enPassant = new(append(e.EnPassant(), l.find(true)))
		}
	}
	l.draft.set(&s.men)
	l.listPawnMove(pawn, e)
}

func (l *Ledger) listPawnCaptures(s *Slice, pawn kernel.Man) {
	takes := func(victim kernel.Man, axis int) {
		if victim.Piece.Color() != pawn.Piece.Color() {
			freed := l.draftWithout(s, victim, axis)
			l.listPawnMove(pawn, Exit{Kind: PawnTakes, At: victim.At, lost: axisSpot{int8(axis), victim.At}, gained: freed})
		}
	}
	for _, at := range l.PawnTargets(pawn) {
		if i := s.FixedOn(at); i >= 0 {
			takes(s.Fixed[i], noAxis)
			continue
		}
		for axis, piece := range s.Pieces {
			if l.MayStand(&s.Field, axis, at) {
				takes(kernel.Man{Piece: piece, At: at}, axis)
			}
		}
	}
}

// listPromotions lists the promotions of an arrival's pawn. A claimant with one piece that moves may also
// park its new queen, or park that piece on any square and go on with the queen.
func (l *Ledger) listPromotions(s *Slice, pawn kernel.Man) {
	side := pawn.Piece.Color()
	promote := func(role chess.Role, parked axisSpot) {
		l.draftWithout(s, pawn, noAxis)
		if parked != noAxisSpot {
			l.draft.removePiece(int(parked.axis))
			l.draft.addFixed(s.Pieces[parked.axis], parked.at)
		}
		gained := l.addPiece(kernel.Man{Piece: role.Of(side), At: pawn.At})
		l.list(Exit{Mover: side, Kind: Promotion, From: pawn.At, At: pawn.At, lost: parked, gained: gained})
	}
	// Either all of the claimant's pieces move, or just one does. So once it has parked a piece, its promotions must park too.
	if _, parks := s.Parked(); !parks || side != l.Claimant {
		for _, role := range l.Promotions {
			promote(role, noAxisSpot)
		}
	}
	if side != l.Claimant || s.Movers(side) != 1 {
		return
	}
	l.draftWithout(s, pawn, noAxis)
	l.draft.addFixed(l.Queen.Of(side), pawn.At)
	l.list(Exit{Mover: side, Kind: Promotion, From: pawn.At, At: pawn.At, lost: noAxisSpot, gained: noAxisSpot})
	axis := slices.IndexFunc(s.Pieces, func(piece chess.Piece) bool { return piece.Color() == side })
	for at := range kernel.Spot(l.Spots) {
		if s.FixedOn(at) < 0 && l.MayStand(&s.Field, axis, at) {
			promote(l.Queen, axisSpot{int8(axis), at})
		}
	}
}

// Parks reports whether an exit is a promotion that parks one of the claimant's pieces.
func (e *Exit) Parks() bool { return e.Kind == Promotion && e.lost != noAxisSpot || e.ParksQueen() }

// ParksQueen reports whether an exit is a promotion that parks the new piece.
func (e *Exit) ParksQueen() bool { return e.Kind == Promotion && e.gained == noAxisSpot }

// ParksOn returns where a promotion parks a piece.
func (e *Exit) ParksOn() kernel.Spot {
	if e.ParksQueen() {
		return e.At
	}
	return e.lost.at
}

// Promotes returns what the pawn of a promotion becomes.
func (e *Exit) Promotes() chess.Role {
	if e.ParksQueen() {
		return e.To.Fixed[e.To.FixedOn(e.At)].Piece.Role()
	}
	return e.To.Pieces[e.gained.axis].Role()
}

func (l *Ledger) listCastlings(s *Slice) {
	side := l.Claimant.Other()
	// Proofs take only the rights of ordinary chess, so the king is on the e-file.
	const e1, e8 = 4, 60
	home := [...]kernel.Spot{chess.White: e1, chess.Black: e8}[side]
	for axis, piece := range s.Pieces {
		if piece != chess.Rook.Of(side) {
			continue
		}
		castle := func(wing rights, corner, passed, target kernel.Spot) {
			if s.rights&wing != 0 {
				l.draft.set(&s.men)
				l.draft.rights = 0
				l.list(Exit{Mover: side, Kind: Castling, From: home, At: target, lost: axisSpot{int8(axis), corner}, gained: axisSpot{int8(axis), passed}})
			}
		}
		castle(kingside, home+3, home+1, home+2)
		castle(queenside, home-4, home-1, home-2)
	}
}
