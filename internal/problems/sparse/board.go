// Package sparse finds checks, and the moves that end them, on square boards up
// to 10^18 wide. Its time depends on the number of men alone.
//
// The men move as in chess, without castling, en passant, the double step or
// promotion. White's pawns move toward greater Y.
package sparse

import (
	"cmp"

	"github.com/verdict-solver/verdict/chess"
)

// MaxSide keeps every sum and difference of two coordinates inside an int64.
const MaxSide = 1_000_000_000_000_000_000

// Point is a square, counted from (1,1), or a step between squares.
type Point struct{ X, Y int64 }

func (p Point) plus(q Point) Point  { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(n int64) Point { return Point{p.X * n, p.Y * n} }

// ray splits a step into a king's step and a distance, if it runs along a rank, file or diagonal.
func (p Point) ray() (way Point, distance int64, ok bool) {
	way = Point{int64(cmp.Compare(p.X, 0)), int64(cmp.Compare(p.Y, 0))}
	distance = max(p.X*way.X, p.Y*way.Y)
	return way, distance, distance > 0 && way.times(distance) == p
}

// index numbers the king's steps from 0 to 8, leaving out 4.
func (p Point) index() int { return int(3*(p.Y+1) + p.X + 1) }

// Man is a king, queen, rook, bishop, knight or pawn on a square.
type Man struct {
	At    Point
	Piece chess.Piece
}

func (m *Man) forward() int64 { return 1 - 2*int64(m.Piece.Color()) }

// slides reports whether the man moves any distance along a king's step.
func (m *Man) slides(way Point) bool {
	role, diagonal := m.Piece.Role(), way.X != 0 && way.Y != 0
	return role == chess.Queen || role == chess.Bishop && diagonal || role == chess.Rook && !diagonal
}

// Board has one king of each colour, and no two men on a square.
type Board struct {
	Side int64
	Men  []Man
}

func (b *Board) contains(p Point) bool { return min(p.X, p.Y) >= 1 && max(p.X, p.Y) <= b.Side }

// King returns a side's king.
func (b *Board) King(c chess.Color) *Man {
	for i := range b.Men {
		if b.Men[i].Piece == chess.King.Of(c) {
			return &b.Men[i]
		}
	}
	return nil
}

// view is the men that a square sees.
type view struct {
	from     Point
	on       *Man
	nearest  [9]*Man // by the index of a king's step
	distance [9]int64
	leapers  []*Man // a knight's leap away
}

// look finds in one pass over the men what a square sees. It sees through the ignored man, which may be nil.
func (b *Board) look(from Point, ignored *Man) view {
	v := view{from: from}
	for i := range b.Men {
		m := &b.Men[i]
		if m == ignored {
			continue
		}
		step := m.At.minus(from)
		way, distance, onRay := step.ray()
		i := way.index()
		switch {
		case distance == 0:
			v.on = m
		case onRay && (v.nearest[i] == nil || distance < v.distance[i]):
			v.nearest[i] = m
			v.distance[i] = distance
		case !onRay && distance == 2 && step.X*step.Y != 0:
			v.leapers = append(v.leapers, m)
		}
	}
	return v
}

// attackers returns those of a side's men in the view that attack its square.
func (v *view) attackers(by chess.Color) (men []*Man) {
	for _, m := range v.nearest {
		if m == nil || m.Piece.Color() != by {
			continue
		}
		way, distance, _ := v.from.minus(m.At).ray()
		role := m.Piece.Role()
		if m.slides(way) || distance == 1 && (role == chess.King || role == chess.Pawn && way.X != 0 && way.Y == m.forward()) {
			men = append(men, m)
		}
	}
	for _, m := range v.leapers {
		if m.Piece == chess.Knight.Of(by) {
			men = append(men, m)
		}
	}
	return men
}

// Checkers returns the men that attack a side's king.
func (b *Board) Checkers(c chess.Color) []*Man {
	v := b.look(b.King(c).At, nil)
	return v.attackers(c.Other())
}
