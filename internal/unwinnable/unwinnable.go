// Package unwinnable proves that a side cannot mate by any series of legal moves, however the other helps.
//
// FIDE's Laws need this: a position in which neither side can is dead, and a side that cannot does not win on time or by resignation.
// It recognises insufficient material, locked pawns, and forced moves that lead to those or to stalemate.
// It is sound but not complete: where it finds no proof, the side may or may not be able to mate.
package unwinnable

import "github.com/verdict-solver/verdict/chess"

// For reports whether it is proved that a side can never mate from a valid position.
func For(side chess.Color, p *chess.Position) bool {
	if !p.InCheck() && hasRoom(p) {
		return lacksMen(side, p) || isLockedOut(side, p)
	}
	s := search{side: side}
	return s.findsNoMate(p, true)
}

// hasRoom reports whether each side has several men with an empty square ahead, as at the end of most games. No moves are forced there,
// and to generate them would slow the reading of a large file by a fifth.
func hasRoom(p *chess.Position) bool {
	const several = 3
	var free [2]int
	for sq, piece := range p.Men() {
		if ahead := chess.SquareAt(sq.File(), sq.Rank()+forwardOf(piece)); piece.Role() != chess.King && p.Size().Contains(ahead) && p.At(ahead) == chess.NoPiece {
			free[piece.Color()]++
		}
	}
	return min(free[chess.White], free[chess.Black]) >= several
}

// search follows every series of moves, for as long as one side or the other has hardly a choice.
type search struct {
	side chess.Color
	seen map[string]bool
}

func (s *search) findsNoMate(p *chess.Position, wasForced bool) bool {
	const fewMoves, mostPositions = 4, 200
	if lacksMen(s.side, p) {
		return true
	}
	moves := p.AppendMoves(make([]chess.Move, 0, 64))
	if len(moves) == 0 {
		return !p.InCheck() || p.Turn() == s.side
	}
	isForced := len(moves) <= fewMoves
	if !isForced && !wasForced {
		return false
	}
	if isLockedOut(s.side, p) {
		return true
	}
	// The search never follows two free choices in a row, so every cycle has a forced position. Only those need be remembered.
	if isForced {
		bare := *p
		bare.ResetCounters()
		identity := bare.String()
		if s.seen[identity] || len(s.seen) == mostPositions {
			return s.seen[identity]
		}
		if s.seen == nil {
			s.seen = map[string]bool{}
		}
		s.seen[identity] = true
	}
	for _, m := range moves {
		after := *p
		after.Play(m)
		if !s.findsNoMate(&after, isForced) {
			return false
		}
	}
	return true
}

// lacksMen reports whether a side's men are too few, even with the other side's as blocks. A lone knight can always be
// taken by a queen that hems its king in, and a queen or a rook that does so can always step into a bishop's check.
func lacksMen(side chess.Color, p *chess.Position) bool {
	var own, knights, enemyRooks int
	var bishops [2]int // of both sides, by the colour of their squares
	hasOtherEnemy := false
	for sq, piece := range p.Men() {
		switch role, isOwn := piece.Role(), piece.Color() == side; {
		case role == chess.King, role == chess.Queen && !isOwn:
			continue
		case role == chess.Bishop:
			bishops[(sq.File()+sq.Rank())%2]++
		case role == chess.Knight && isOwn:
			knights++
		case isOwn:
			return p.InsufficientMaterial()
		case role == chess.Rook:
			enemyRooks++
		default:
			hasOtherEnemy = true
		}
		if piece.Color() == side {
			own++
		}
	}
	hasLoneKnight := knights == 1 && bishops == [2]int{} && enemyRooks == 0
	hasLikeBishops := knights == 0 && min(bishops[0], bishops[1]) == 0
	return own == 0 || !hasOtherEnemy && (hasLoneKnight || hasLikeBishops)
}
