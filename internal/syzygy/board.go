package syzygy

import (
	"math/bits"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// board is a position of a few men on 8×8. Every look-up tries the captures, and a chess.Position, which suits any board, would take longer over that than the files do.
type board struct {
	*geometry
	// sets has the squares of each kind of man. That of a side's man without a role has all of the side's.
	sets     [16]uint64
	material format.Material
	mover    format.Man // without a role
	// passed has the square on which a pawn may be taken en passant, if there is one.
	passed uint64
}

// geometry says how the men move.
type geometry struct {
	// attacks has, for each man on each square, those that it attacks on an empty board.
	attacks [16][64]uint64
	between [64][64]uint64
}

var ordinary = sync.OnceValue(func() *geometry {
	g := new(geometry)
	for from := range 64 {
		for to := range 64 {
			if from != to {
				g.connect(from, to)
			}
		}
	}
	return g
})

func (g *geometry) connect(from, to int) {
	files, ranks := to%8-from%8, to/8-from/8
	wide, high := max(files, -files), max(ranks, -ranks)
	isStraight, isDiagonal := wide*high == 0, wide == high
	for color, forward := range [...]int{1, -1} {
		for role, attacks := range [...]bool{
			chess.Pawn: wide == 1 && ranks == forward, chess.Knight: wide*high == 2, chess.Bishop: isDiagonal,
			chess.Rook: isStraight, chess.Queen: isStraight || isDiagonal, chess.King: max(wide, high) == 1,
		} {
			if attacks {
				g.attacks[format.ManOf(chess.Role(role), chess.Color(color))][from] |= 1 << to
			}
		}
	}
	if step := (to - from) / max(wide, high); isStraight || isDiagonal {
		for sq := from + step; sq != to; sq += step {
			g.between[from][to] |= 1 << sq
		}
	}
}

const (
	pawn   = format.Man(chess.Pawn)
	knight = format.Man(chess.Knight)
	queen  = format.Man(chess.Queen)
	king   = format.Man(chess.King)
)

// set takes over a valid position. It reports whether files may hold it: one of ordinary chess, with at most some men and no right to castle.
func (b *board) set(p *chess.Position, mostMen int) bool {
	if p.Size() != chess.Standard() || p.Rules() != (chess.Rules{}) || p.Castling() != chess.NoCastling {
		return false
	}
	bit := func(sq chess.Square) uint64 { return 1 << ((8*sq.Rank() + sq.File()) & 63) }
	men := 0
	for sq, piece := range p.Men() {
		men++
		if men > mostMen || piece.Role() > chess.King {
			return false
		}
		man := format.ManOf(piece.Role(), piece.Color())
		b.toggle(man, bit(sq))
		b.material += man.Material()
	}
	b.geometry = ordinary()
	b.mover = format.ManOf(chess.NoRole, p.Turn())
	if p.EnPassant() != chess.NoSquare {
		b.passed = bit(p.EnPassant())
	}
	return true
}

func (b *board) toggle(man format.Man, squares uint64) {
	b.sets[man&15] ^= squares
	b.sets[man&format.Black] ^= squares
}

func (b *board) occupied() uint64 { return b.sets[0] | b.sets[format.Black] }

func lowest(set uint64) format.Square { return format.Square(bits.TrailingZeros64(set)) & 63 }

// manOn returns the man of a side that stands on a square, which is given as a bit.
func (b *board) manOn(side format.Man, square uint64) format.Man {
	man := side | pawn
	for b.sets[man&15]&square == 0 {
		man++
	}
	return man
}

// isInCheck reports whether a side's king is attacked.
func (b *board) isInCheck(side format.Man) bool {
	target, enemy := lowest(b.sets[(side|king)&15]), side^format.Black
	// A man attacks the king if the same man of the king's side would attack it from there.
	var aiming uint64
	for role := pawn; role <= king; role++ {
		aiming |= b.attacks[(side|role)&15][target] & b.sets[(enemy|role)&15]
	}
	for ; aiming != 0; aiming &= aiming - 1 {
		if b.between[target][lowest(aiming)]&b.occupied() == 0 {
			return true
		}
	}
	return false
}

// move is a move that may leave the king attacked.
type move struct {
	from, to            format.Square
	man, becomes, taken format.Man // the last is 0 for none
	takenOn             format.Square
}

func (m move) isZeroing() bool { return m.taken != 0 || m.man.Role() == chess.Pawn }

// appendCaptures appends the captures, en passant too.
func (b *board) appendCaptures(moves []move) []move {
	enemy := b.mover ^ format.Black
	victims := b.sets[enemy&15] &^ b.sets[(enemy|king)&15]
	if victims == 0 {
		return moves
	}
	moves = b.appendAttacks(moves, victims)
	if b.passed != 0 {
		to := lowest(b.passed)
		for takers := b.attacks[enemy|pawn][to] & b.sets[b.mover|pawn]; takers != 0; takers &= takers - 1 {
			moves = append(moves, move{lowest(takers), to, b.mover | pawn, b.mover | pawn, enemy | pawn, to ^ 8})
		}
	}
	return moves
}

// appendAttacks appends the moves to some squares that are attacked. A pawn goes only to one that is occupied.
func (b *board) appendAttacks(moves []move, targets uint64) []move {
	occupied := b.occupied()
	for men := b.sets[b.mover&15]; men != 0; men &= men - 1 {
		from, man := lowest(men), b.manOn(b.mover, men&-men)
		for reached := b.attacks[man&15][from] & targets; reached != 0; reached &= reached - 1 {
			m := move{from: from, to: lowest(reached), man: man, becomes: man, takenOn: lowest(reached)}
			if occupied&reached&-reached != 0 {
				m.taken = b.manOn(b.mover^format.Black, reached&-reached)
			}
			switch {
			case b.between[from][m.to]&occupied != 0:
			case man.Role() != chess.Pawn:
				moves = append(moves, m)
			case m.taken != 0:
				moves = appendPawnMove(moves, m)
			}
		}
	}
	return moves
}

// appendPushes appends the pawns' moves that take nothing.
func (b *board) appendPushes(moves []move) []move {
	forward, home := format.Square(8), format.Square(1)
	if b.mover == format.Black {
		forward = -forward
		home = 6
	}
	man := b.mover | pawn
	for pawns := b.sets[man&15]; pawns != 0; pawns &= pawns - 1 {
		m := move{from: lowest(pawns), to: lowest(pawns) + forward, man: man, becomes: man}
		if b.occupied()&(1<<m.to) != 0 {
			continue
		}
		moves = appendPawnMove(moves, m)
		m.to += forward
		if m.from/8 == home && b.occupied()&(1<<m.to) == 0 {
			moves = append(moves, m)
		}
	}
	return moves
}

// appendPawnMove appends a pawn's move, in each form that it can take.
func appendPawnMove(moves []move, m move) []move {
	if rank := m.to / 8; rank != 0 && rank != 7 {
		return append(moves, m)
	}
	for role := queen; role >= knight; role-- {
		m.becomes = m.man&format.Black | role
		moves = append(moves, m)
	}
	return moves
}

// appendQuiet appends the moves that do not reset the clock.
func (b *board) appendQuiet(moves []move) []move { return b.appendAttacks(moves, ^b.occupied()) }

// after makes next the position after a move, and reports whether that is legal.
func (b *board) after(m move, next *board) bool {
	*next = *b
	next.toggle(m.man, 1<<(m.from&63))
	next.toggle(m.becomes, 1<<(m.to&63))
	next.material += m.becomes.Material() - m.man.Material()
	if m.taken != 0 {
		next.toggle(m.taken, 1<<(m.takenOn&63))
		next.material -= m.taken.Material()
	}
	next.mover ^= format.Black
	next.passed = 0
	if m.man.Role() == chess.Pawn && m.from^m.to == 16 {
		next.passed = 1 << (m.to ^ 8)
	}
	return !next.isInCheck(b.mover)
}

// usualMoves is room for the moves of most positions.
const usualMoves = 64

// canMove reports whether there is a legal move that is no capture en passant.
func (b *board) canMove() bool {
	var next board
	for _, m := range b.appendPushes(b.appendAttacks(make([]move, 0, usualMoves), ^b.sets[b.mover])) {
		if b.after(m, &next) {
			return true
		}
	}
	return false
}
