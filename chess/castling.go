package chess

import (
	"math/bits"
	"slices"
)

// Castling is a set of rights to castle, by side and wing. [Position.MayCastle] asks about one of them.
type Castling uint8

// NoCastling is the empty set.
const NoCastling Castling = 0

// wingLetters has the rights in the order of their bits.
const wingLetters = "KQkq"

// String returns the rights as a FEN has them, such as "KQk" or "-".
func (rights Castling) String() string {
	if rights == NoCastling {
		return "-"
	}
	var letters []rune
	for i, letter := range wingLetters {
		if rights&(1<<i) != 0 {
			letters = append(letters, letter)
		}
	}
	return string(letters)
}

// homes is a set of squares on the two end ranks of the standard board: a byte of files for each side.
type homes uint16

// homeOf gives the set of one square, which is empty off those ranks.
var homeOf = func() (sets [gridCells]homes) {
	for i := range 16 {
		sets[homeSquare(i)] = 1 << i
	}
	return sets
}()

func homeSquare(i int) Square { return SquareAt(i%8, i/8*7) }

func homesOf(c Color) homes { return 0xFF << (8 * (c & 1)) }

// first returns the first square of a set that is not empty.
func (h homes) first() Square { return homeSquare(bits.TrailingZeros16(uint16(h))) }

// rightHolders is the kings and the rooks that keep a right to castle. A side has both or neither.
type rightHolders struct{ kings, rooks homes }

// without returns the rights that are left once a man has left or landed on some squares.
func (c rightHolders) without(touched homes) rightHolders {
	c.rooks &^= touched
	for color := White; color <= Black; color++ {
		if side := homesOf(color); c.kings&touched&side != 0 || c.rooks&side == 0 {
			c = rightHolders{c.kings &^ side, c.rooks &^ side}
		}
	}
	return c
}

// castling is one way to castle.
type castling struct {
	king, kingTarget Square
	rook, rookTarget Square
}

func newCastling(king, rook Square) castling {
	const c, d, f, g = 2, 3, 5, 6
	if rook < king {
		return castling{king, SquareAt(c, king.Rank()), rook, SquareAt(d, king.Rank())}
	}
	return castling{king, SquareAt(g, king.Rank()), rook, SquareAt(f, king.Rank())}
}

// wing returns the castling's place in wingLetters.
func (c castling) wing() int {
	wing := 2 * min(c.king.Rank(), 1)
	if c.rook < c.king {
		wing++
	}
	return wing
}

// usualCastling returns the castling of ordinary chess for a place in wingLetters.
func usualCastling(wing int) castling {
	const e, h = 4, 7
	rank := 7 * (wing / 2)
	return newCastling(SquareAt(e, rank), SquareAt(h*(1-wing%2), rank))
}

func (c castling) isUsual() bool { return c == usualCastling(c.wing()) }

// move returns the castling as a Move. In Chess960 the king may go one square or none, so there it goes to its rook.
func (c castling) move() Move {
	if c.isUsual() {
		return Move{From: c.king, To: c.kingTarget}
	}
	return Move{From: c.king, To: c.rook}
}

// castlings yields the castlings to which the sides keep a right, in the order of wingLetters.
func (p *Position) castlings(yield func(castling) bool) {
	for color := White; color <= Black; color++ {
		for rooks := p.rightHolders.rooks & homesOf(color); rooks != 0; {
			last := homes(1) << (bits.Len16(uint16(rooks)) - 1)
			rooks &^= last
			if !yield(newCastling((p.rightHolders.kings & homesOf(color)).first(), last.first())) {
				return
			}
		}
	}
}

// Castling returns the rights to castle that the sides keep.
func (p *Position) Castling() (rights Castling) {
	if p.rightHolders.rooks == 0 {
		return NoCastling
	}
	for c := range p.castlings {
		rights |= 1 << c.wing()
	}
	return rights
}

// MayCastle reports whether a square holds a rook that keeps its right to castle.
func (p *Position) MayCastle(rook Square) bool {
	return p.rightHolders.rooks&homeOf[rook%gridCells] != 0
}

// IsChess960 reports whether a side keeps a right to castle that ordinary chess does not have.
func (p *Position) IsChess960() bool {
	return slices.ContainsFunc(slices.Collect(p.castlings), func(c castling) bool { return !c.isUsual() })
}

// isCastling reports whether a move, which must be legal, is a castling.
func (p *Position) isCastling(m Move) bool {
	if p.rightHolders.kings&homeOf[m.From%gridCells] == 0 {
		return false
	}
	return m.From.plus(2*east) == m.To || m.From.plus(-2*east) == m.To || p.cells[m.To%gridCells].is(p.turn)
}

// castlingOf returns the castling that a move is, given the rights before it.
func (c rightHolders) castlingOf(m Move) castling {
	rooks := c.rooks & homesOf(Color(min(m.From.Rank(), 1)))
	if m.To > m.From {
		rooks &^= homeOf[m.From%gridCells] - 1
	}
	return newCastling(m.From, rooks.first())
}

// appendCastlings adds the castlings of a side that is not in check.
func (p *Position) appendCastlings(moves []Move) []Move {
	for c := range p.castlings {
		if p.cells[c.king].is(p.turn) && p.isClear(c) && p.isSafe(c) {
			moves = append(moves, c.move())
		}
	}
	return moves
}

// isClear reports whether no other man stands where a castling's king or rook passes or lands.
func (p *Position) isClear(c castling) bool {
	for sq := min(c.king, c.rook, c.kingTarget, c.rookTarget); sq <= max(c.king, c.rook, c.kingTarget, c.rookTarget); sq++ {
		if p.cells[sq%gridCells] != NoPiece && sq != c.king && sq != c.rook {
			return false
		}
	}
	return true
}

// isSafe reports whether no square that the king passes or lands on is attacked, once the rook no longer shields it.
func (p *Position) isSafe(c castling) bool {
	for sq := min(c.king, c.kingTarget); sq <= max(c.king, c.kingTarget); sq++ {
		if (sq != c.king || sq == c.kingTarget) && p.attacked(sq, p.turn.Other(), c.rook) {
			return false
		}
	}
	return true
}

// swap moves a king and a rook at once, since either may land where the other stood.
func (p *Position) swap(c castling) {
	king := p.lift(c.king)
	rook := p.lift(c.rook)
	p.drop(c.kingTarget, king)
	p.drop(c.rookTarget, rook)
}
