package unwinnable

import "github.com/verdict-solver/verdict/chess"

// squares is a set of squares, with a bit for each file in a word for each rank.
type squares [chess.MaxSide]uint32

func (s *squares) add(sq chess.Square) { s[sq.Rank()] |= 1 << sq.File() }

func (s *squares) has(sq chess.Square) bool { return s[sq.Rank()]>>sq.File()&1 != 0 }

func (s *squares) meets(other *squares) bool {
	for rank := range s {
		if s[rank]&other[rank] != 0 {
			return true
		}
	}
	return false
}

// pawns is what one side's pawns can do for as long as no pawn takes or is taken.
type pawns struct {
	// stands is every square on which one can come to stand, and attacks every square that it then attacks.
	stands, attacks squares
	// fixed is the squares of those that can never move, and guarded the squares that they attack.
	fixed, guarded squares
}

// isLockedOut reports whether no pawn can ever take, be taken or promote, and the pawns keep a side from ever giving check.
// Each piece is given every square that it could reach past the fixed pawns if no other man were in its way.
func isLockedOut(side chess.Color, p *chess.Position) bool {
	all, ok := pawnsOf(p)
	if !ok || all[chess.White].attacks.meets(&all[chess.Black].stands) || all[chess.Black].attacks.meets(&all[chess.White].stands) {
		return false
	}
	var checks squares // where the side may ever attack the other king
	for rank := range checks {
		// The king never steps onto a guarded square, and if it stands on one now, it has a move.
		checks[rank] = all[side].attacks[rank] &^ all[side].guarded[rank]
	}
	var enemyKing squares
	for sq, piece := range p.Men() {
		if piece.Role() == chess.Pawn {
			continue
		}
		region, isHarmless := regionOf(p, sq, &all)
		switch {
		case !isHarmless:
			return false
		case piece == chess.King.Of(side.Other()):
			enemyKing = region
		case piece.Role() != chess.King && piece.Color() == side:
			for rank := range checks {
				checks[rank] |= region[rank]
			}
		}
	}
	return !checks.meets(&enemyKing)
}

// pawnsOf fails unless there are pawns, each with one of the other side's in its way.
func pawnsOf(p *chess.Position) (all [2]pawns, ok bool) {
	for sq, piece := range p.Men() {
		if piece.Role() == chess.Pawn && stepsLeft(p, sq) < 0 {
			return all, false
		}
		ok = ok || piece.Role() == chess.Pawn
	}
	if !ok || p.EnPassant() != chess.NoSquare {
		return all, false
	}
	for sq, piece := range p.Men() {
		if piece.Role() == chess.Pawn {
			all[piece.Color()].add(sq, forwardOf(piece), stepsLeft(p, sq))
		}
	}
	return all, true
}

func (own *pawns) add(pawn chess.Square, forward, steps int) {
	for step := range steps + 1 {
		rank := pawn.Rank() + step*forward
		own.stands[rank] |= 1 << pawn.File()
		own.attacks[rank+forward] |= 0b101 << pawn.File() >> 1
	}
	if steps == 0 {
		own.fixed.add(pawn)
		own.guarded[pawn.Rank()+forward] |= 0b101 << pawn.File() >> 1
	}
}

func forwardOf(man chess.Piece) int { return [...]int{chess.White: 1, chess.Black: -1}[man.Color()] }

// stepsLeft returns how far a pawn can go before the other side's pawn on its file stops it, or -1 if there is none.
func stepsLeft(p *chess.Position, sq chess.Square) (steps int) {
	pawn := p.At(sq)
	for rank := sq.Rank() + forwardOf(pawn); rank >= 0 && rank < p.Size().Ranks; rank += forwardOf(pawn) {
		switch p.At(chess.SquareAt(sq.File(), rank)) {
		case chess.Pawn.Of(pawn.Color().Other()):
			return steps
		case pawn:
		default:
			steps++
		}
	}
	return -1
}

// regionOf returns the squares that the piece on a square may ever reach. It fails if the piece could take a pawn, or be taken by one.
func regionOf(p *chess.Position, start chess.Square, all *[2]pawns) (region squares, isHarmless bool) {
	piece := p.At(start)
	own, enemy, isKing := &all[piece.Color()], &all[piece.Color().Other()], piece.Role() == chess.King
	rides := p.Rules().Rides(piece.Role())
	region.add(start)
	for stack := append(make([]chess.Square, 0, 64), start); len(stack) > 0; {
		from := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if enemy.stands.has(from) || !isKing && enemy.attacks.has(from) {
			return region, false
		}
		for _, ride := range rides {
			for steps := 1; steps <= ride.Reach; steps++ {
				to := chess.SquareAt(from.File()+steps*ride.Files, from.Rank()+steps*ride.Ranks)
				if !p.Size().Contains(to) || own.fixed.has(to) || isKing && enemy.guarded.has(to) {
					break
				}
				if !region.has(to) {
					region.add(to)
					stack = append(stack, to)
				}
			}
		}
	}
	return region, true
}
