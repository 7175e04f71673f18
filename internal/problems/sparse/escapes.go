package sparse

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

var (
	kingSteps   = [...]Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	knightLeaps = [...]Point{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	// lines has one step along a rank, a file and each diagonal.
	lines = [...]Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}
)

// Move takes a man to a square.
type Move struct {
	Man *Man
	To  Point
}

// Escapes returns the moves that end the check to a side's king. The other king must not be attacked.
func (b *Board) Escapes(c chess.Color) []Move {
	king := b.King(c)
	var moves []Move
	for _, step := range kingSteps {
		to := king.At.plus(step)
		if v := b.look(to, king); b.contains(to) && (v.on == nil || v.on.Piece.Color() != c) && len(v.attackers(c.Other())) == 0 {
			moves = append(moves, Move{king, to})
		}
	}
	around := b.look(king.At, nil)
	checkers := around.attackers(c.Other())
	if len(checkers) != 1 {
		return moves
	}
	kingMoves, target := len(moves), b.look(checkers[0].At, nil)
	for _, m := range target.attackers(c) {
		moves = append(moves, Move{m, target.from})
	}
	if way, distance, ok := target.from.minus(king.At).ray(); ok && distance > 1 {
		moves = b.appendBlocks(moves, c, gap{king.At, way, distance})
	}
	// A pinned man keeps to its own line, which meets the check's only at the king.
	unable := append(b.pinned(&around, c), king)
	others := slices.DeleteFunc(moves[kingMoves:], func(m Move) bool { return slices.Contains(unable, m.Man) })
	return moves[:kingMoves+len(others)]
}

// pinned returns the men that shield a side's king, given the view from it.
func (b *Board) pinned(around *view, c chess.Color) (men []*Man) {
	for i, shield := range around.nearest {
		if shield == nil || shield.Piece.Color() != c {
			continue
		}
		way, _, _ := shield.At.minus(around.from).ray()
		if behind := b.look(around.from, shield).nearest[i]; behind != nil && behind.Piece.Color() != c && behind.slides(way) {
			men = append(men, shield)
		}
	}
	return men
}

// gap is the empty squares of a check: king + n×way, for n from 1 to below length.
type gap struct {
	king, way Point
	length    int64
}

func (g gap) contains(p Point) bool {
	way, distance, ok := p.minus(g.king).ray()
	return ok && way == g.way && distance < g.length
}

// crossing returns where the line through p along a step meets the gap, as the n of that square.
func (g gap) crossing(p, step Point) (n int64, ok bool) {
	// The cross product with the step is the same all along that line.
	cross := func(v Point) int64 { return v.X*step.Y - v.Y*step.X }
	offset, perSquare := cross(p.minus(g.king)), cross(g.way)
	if perSquare == 0 || offset%perSquare != 0 {
		return 0, false
	}
	n = offset / perSquare
	return n, n >= 1 && n < g.length
}

// approach is a man on a ray from a square of the gap. There are many, so it is small and holds no pointer.
type approach struct {
	ray      uint64 // the square's n × ways + the way's index
	distance int64
	man      int
}

const ways = 9

// appendBlocks adds a side's moves into a gap. A slider can go there if it is
// the nearest man on its ray from that square, which sorting the rays shows.
func (b *Board) appendBlocks(moves []Move, c chess.Color, g gap) []Move {
	// One of a man's four lines is parallel to the gap, and never crosses it.
	approaches := make([]approach, 0, (len(lines)-1)*len(b.Men))
	for i := range b.Men {
		m := &b.Men[i]
		for _, line := range lines {
			if n, ok := g.crossing(m.At, line); ok {
				way, distance, _ := m.At.minus(g.king.plus(g.way.times(n))).ray()
				approaches = append(approaches, approach{uint64(n)*ways + uint64(way.index()), distance, i})
			}
		}
		if to := m.At.plus(Point{0, m.forward()}); m.Piece == chess.Pawn.Of(c) && g.contains(to) {
			moves = append(moves, Move{m, to})
		}
		for j := 0; j < len(knightLeaps) && m.Piece == chess.Knight.Of(c); j++ {
			if to := m.At.plus(knightLeaps[j]); g.contains(to) {
				moves = append(moves, Move{m, to})
			}
		}
	}
	slices.SortFunc(approaches, func(a, b approach) int {
		if a.ray != b.ray {
			return cmp.Compare(a.ray, b.ray)
		}
		return cmp.Compare(a.distance, b.distance)
	})
	approaches = slices.CompactFunc(approaches, func(a, b approach) bool { return a.ray == b.ray })
	moves = slices.Grow(moves, len(approaches))
	for _, a := range approaches {
		m, to := &b.Men[a.man], g.king.plus(g.way.times(int64(a.ray/ways)))
		if way, _, _ := m.At.minus(to).ray(); m.Piece.Color() == c && m.slides(way) {
			moves = append(moves, Move{m, to})
		}
	}
	return moves
}
