package chess

import "slices"

// ray is a direction, with the gait that slides along it.
type ray struct {
	way  offset
	gait gait
}

var (
	rays = func() (all [8]ray) {
		for i := range 4 {
			all[i] = ray{straightSteps[i].offset(), slidesStraight}
			all[4+i] = ray{diagonalSteps[i].offset(), slidesDiagonally}
		}
		return all
	}()
	knightLeaps = func() (all [8]offset) {
		for i, step := range knightSteps {
			all[i] = step.offset()
		}
		return all
	}()
)

// firstMan returns the first cell past from that is neither empty nor the ignored square.
// It may be off the board.
func (p *Position) firstMan(from Square, way offset, ignored Square) Square {
	sq := from.plus(way)
	for p.cells[sq%gridCells] == NoPiece || sq == ignored {
		sq = sq.plus(way)
	}
	return sq % gridCells
}

// attacksAlong reports whether the piece on from, the first man along a ray from target, attacks target.
func attacksAlong(piece Piece, from, target Square, r ray) bool {
	if piece.gait()&r.gait != 0 {
		return true
	}
	if from != target.plus(r.way) {
		return false
	}
	if piece.Role() == Pawn {
		back := -piece.Color().forward()
		return r.way == back+east || r.way == back-east
	}
	return piece.gait()&stepsAsKing != 0
}

func (p Piece) is(c Color) bool { return p&offBoard == c.bit() }

// eachAttacker yields the squares of the side's men that attack target, seeing through the ignored square.
func (p *Position) eachAttacker(target Square, by Color, ignored Square, yield func(Square) bool) bool {
	for _, r := range &rays {
		from := p.firstMan(target, r.way, ignored)
		if piece := p.cells[from]; piece.is(by) && attacksAlong(piece, from, target, r) && !yield(from) {
			return false
		}
	}
	for _, leap := range &knightLeaps {
		from := target.plus(leap)
		if piece := p.cells[from]; piece.is(by) && piece.gait()&leapsAsKnight != 0 && !yield(from) {
			return false
		}
	}
	return true
}

func (p *Position) attacked(target Square, by Color, ignored Square) bool {
	return !p.eachAttacker(target, by, ignored, func(Square) bool { return false })
}

// Attackers returns the squares of the side's men that attack a square, in order from a1.
// A pinned man attacks like any other.
func (p *Position) Attackers(target Square, by Color) []Square {
	if !p.size.Contains(target) {
		return nil
	}
	var attackers []Square
	p.eachAttacker(target, by, NoSquare, func(from Square) bool {
		attackers = append(attackers, from)
		return true
	})
	slices.Sort(attackers)
	return attackers
}

// InCheck reports whether a king of the side to move is attacked.
func (p *Position) InCheck() bool { return p.kingAttacked(p.turn) }

func (p *Position) kingAttacked(c Color) bool {
	if kings := p.kings[c]; kings.count <= 1 {
		return kings.count == 1 && p.attacked(kings.square, c.Other(), NoSquare)
	}
	for sq := range p.men[c].all {
		if p.cells[sq].Role() == King && p.attacked(sq, c.Other(), NoSquare) {
			return true
		}
	}
	return false
}
