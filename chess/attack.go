package chess

import "slices"

// ray is a direction, with the movement that slides along it.
type ray struct {
	way      offset
	movement movement
	threat   threats // the bit of a man that attacks by sliding along it
}

// The order of the rays and the leaps is the order in which moves are listed.
var (
	rays = func() (all [8]ray) {
		for i, step := range [...]Step{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}} {
			all[i] = ray{step.offset(), [...]movement{slidesStraight, slidesDiagonally}[i/4], 1 << i}
		}
		return all
	}()
	knightLeaps = func() (all [8]offset) {
		for i, step := range [...]Step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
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

// threats is the ways in which a man attacks: a bit for each ray that it slides
// down, a bit for each that it steps down, and one for a knight's leaps.
type threats uint32

const (
	stepShift         = len(rays)
	leaps     threats = 1 << (2 * stepShift)
)

// threatsOf holds the threats of a side's men, by the contents of a cell. A look-up is faster than branching on the role.
var threatsOf = func() (all [2][256]threats) {
	for color := White; color <= Black; color++ {
		for role := Pawn; role <= Amazon; role++ {
			piece := role.Of(color)
			for _, r := range &rays {
				takesAsPawn := role == Pawn && (r.way == east-color.forward() || r.way == -east-color.forward())
				if piece.movement()&r.movement != 0 {
					all[color][piece] |= r.threat
				} else if takesAsPawn || piece.movement()&stepsAsKing != 0 {
					all[color][piece] |= r.threat << stepShift
				}
			}
			if piece.movement()&leapsAsKnight != 0 {
				all[color][piece] |= leaps
			}
		}
	}
	return all
}()

// attacksAlong reports whether from, the first man along a ray from target, is the side's and attacks target.
func (p *Position) attacksAlong(from, target Square, by Color, r ray) bool {
	ways := r.threat
	if from == target.plus(r.way) {
		ways |= ways << stepShift
	}
	return threatsOf[by&1][p.cells[from%gridCells]]&ways != 0
}

// attacksByLeap reports whether a cell holds a man of the side that leaps as a knight.
func (p *Position) attacksByLeap(from Square, by Color) bool {
	return threatsOf[by&1][p.cells[from%gridCells]]&leaps != 0
}

func (p Piece) is(c Color) bool { return p&offBoard == c.bit() }

// attacked reports whether the side attacks target, seeing through the ignored square.
func (p *Position) attacked(target Square, by Color, ignored Square) bool {
	for _, r := range &rays {
		if p.attacksAlong(p.firstMan(target, r.way, ignored), target, by, r) {
			return true
		}
	}
	var leapers threats
	for _, leap := range &knightLeaps {
		leapers |= threatsOf[by&1][p.cells[target.plus(leap)%gridCells]]
	}
	return leapers&leaps != 0 || p.rules.hasPieces() && p.attackedByDefined(target, by, ignored)
}

// Attackers returns the squares of the side's men that attack a square, in order from a1.
// A pinned man attacks like any other.
func (p *Position) Attackers(target Square, by Color) []Square {
	if !p.size.Contains(target) {
		return nil
	}
	attackers := p.definedAttackers(target, by)
	for i, r := range &rays {
		if from := p.firstMan(target, r.way, NoSquare); p.attacksAlong(from, target, by, r) {
			attackers = append(attackers, from)
		}
		if from := target.plus(knightLeaps[i]); p.attacksByLeap(from, by) {
			attackers = append(attackers, from)
		}
	}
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
