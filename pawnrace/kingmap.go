package pawnrace

import (
	"context"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Until Black promotes, a race has few arrangements of its pawns. Each is solved once,
// for every square of the king together, and kept as a kingMap. So the values for a whole
// board of king's squares cost little more than one. The same is done after a promotion
// to a knight. The other pieces stop the pawn so soon that a search is quicker.

// point is a square, or a step between two.
type point struct{ file, rank int8 }

func pointOf(sq chess.Square) point { return point{int8(sq.File()), int8(sq.Rank())} }

func (p point) square() chess.Square  { return chess.SquareAt(int(p.file), int(p.rank)) }
func (p point) plus(step point) point { return point{p.file + step.file, p.rank + step.rank} }
func (p point) minus(q point) point   { return point{p.file - q.file, p.rank - q.rank} }
func (p point) up(ranks int8) point   { return point{p.file, p.rank + ranks} }

func (p point) isOn(side int8) bool { return min(p.file, p.rank) >= 0 && max(p.file, p.rank) < side }

// length counts a step in the king's moves.
func (p point) length() int8 { return max(p.file, -p.file, p.rank, -p.rank) }

func (p point) touches(q point) bool { return p.minus(q).length() == 1 }

// isBeside reports whether two points are neighbours on one rank.
func (p point) isBeside(q point) bool { return p.rank == q.rank && p.touches(q) }

// nowhere is the place of a black man that has been taken.
var nowhere = point{-9, -9}

// arrangement is a race with the king left out.
type arrangement struct {
	side         int8
	white, black point // the pawn, and the black man
	isKnight     bool
	turn         chess.Color
	enPassant    bool
}

// arrangementOf returns the arrangement of a race that has the white pawn and no promoted piece but a knight.
func arrangementOf(board *chess.Position) (a arrangement, ok bool) {
	a = arrangement{side: int8(board.Size().Files), white: nowhere, black: nowhere, turn: board.Turn(), enPassant: board.EnPassant() != chess.NoSquare}
	for sq, piece := range board.Men() {
		switch piece {
		case chess.Pawn.Of(chess.White):
			a.white = pointOf(sq)
		case chess.Pawn.Of(chess.Black):
			a.black = pointOf(sq)
		case chess.Knight.Of(chess.Black):
			a.black = pointOf(sq)
			a.isKnight = true
		case chess.King.Of(chess.Black):
		default:
			return a, false
		}
	}
	return a, a.white != nowhere
}

// after returns the arrangement that a move leads to, given where the white pawn and the black man then stand.
func (a arrangement) after(white, black point) arrangement {
	isDoubleStep := white.rank-a.white.rank == 2 || a.black.rank-black.rank == 2
	return arrangement{a.side, white, black, a.isKnight && black != nowhere, a.turn.Other(), !a.isKnight && isDoubleStep && white.isBeside(black)}
}

// score is a value for the side to move, in a form in which the better one is the greater.
type score int8

const (
	lostNow score = -math.MaxInt8
	winsNow score = math.MaxInt8 - 1 // with this move
)

func scoreOf(v outcome.Value) score {
	plies, _ := v.Plies()
	if v.Result() == outcome.Win {
		return winsNow + 1 - score(plies)
	}
	return lostNow + score(plies)
}

func (s score) value() outcome.Value {
	if s > 0 {
		return outcome.WinIn(int(winsNow + 1 - s))
	}
	return outcome.LossIn(int(s - lostNow))
}

// back returns the score of a move that leads to a position of this score. That is 1 − s
// for a win and −1 − s for a loss, in a form without a branch.
func (s score) back() score { return (s>>7 | 1) - s }

// kingMap holds an arrangement's score for each square of the king. It has a margin of one square, so that no step leaves it.
type kingMap [mapSide * mapSide]score

const mapSide = MaxSide + 2

func (p point) index() int { return (int(p.rank)+1)*mapSide + int(p.file) + 1 }

// allLost is the map of a side that has no move.
var allLost = kingMap(slices.Repeat([]score{lostNow}, len(kingMap{})))

// offer adds a move of a pawn or a knight, given the map after it: each square keeps the better of its score and the move's.
// The move is not possible with the king on a square of its way.
func (m *kingMap) offer(after *kingMap, way ...point) {
	before := *m
	for i, s := range after {
		m[i] = max(m[i], s.back())
	}
	for _, p := range way {
		m[p.index()] = before[p.index()]
	}
}

// maxKingMaps bounds the memory kept between questions. A pair of files on the largest board has
// 1,200, and a file with a knight 32,000.
const maxKingMaps = 34_000

// fromKingMap does the work of Value for a position that has an arrangement.
func (s *Search) fromKingMap(ctx context.Context, a arrangement, king point) (outcome.Value, error) {
	if s.kingMaps == nil || len(s.kingMaps) > maxKingMaps && s.kingMaps[a] == nil {
		s.kingMaps = map[arrangement]*kingMap{}
	}
	s.err = ctx.Err()
	m := s.kingMapOf(ctx, a)
	if s.err != nil {
		return outcome.Value{}, s.err
	}
	return m[king.index()].value(), nil
}

func (s *Search) kingMapOf(ctx context.Context, a arrangement) *kingMap {
	if a.white.rank == a.side-1 || s.err != nil {
		return &allLost
	}
	if known := s.kingMaps[a]; known != nil {
		return known
	}
	if len(s.kingMaps)%1024 == 0 {
		s.err = ctx.Err()
	}
	m := new(allLost)
	if a.turn == chess.White {
		s.mapWhiteToMove(ctx, m, a)
	} else {
		s.mapBlackToMove(ctx, m, a)
	}
	if s.err == nil {
		s.kingMaps[a] = m
	}
	return m
}

func (s *Search) mapWhiteToMove(ctx context.Context, m *kingMap, a arrangement) {
	ahead, beyond := a.white.up(1), a.white.up(2)
	if ahead != a.black {
		m.offer(s.kingMapOf(ctx, a.after(ahead, a.black)), ahead)
		if a.white.rank == 1 && beyond != a.black {
			m.offer(s.kingMapOf(ctx, a.after(beyond, a.black)), ahead, beyond)
		}
	}
	if a.enPassant || a.black.isBeside(ahead) {
		m.offer(s.kingMapOf(ctx, a.after(point{a.black.file, ahead.rank}, nowhere)))
	}
}

// mapBlackToMove fills the map of an arrangement with Black to move. It can ignore checks: a king that the pawn attacks takes it, and wins.
func (s *Search) mapBlackToMove(ctx context.Context, m *kingMap, a arrangement) {
	if a.enPassant || !a.isKnight && a.white.isBeside(a.black.up(-1)) {
		m.offer(&allLost)
		return
	}
	m.offerKingSteps(s.kingMapOf(ctx, a.after(a.white, a.black)), a)
	ahead, beyond := a.black.up(-1), a.black.up(-2)
	switch {
	case a.isKnight:
		for _, leap := range knightLeaps {
			if to := a.black.plus(leap); to == a.white {
				m.offer(&allLost)
			} else if to.isOn(a.side) {
				m.offer(s.kingMapOf(ctx, a.after(a.white, to)), to)
			}
		}
	case a.black == nowhere || ahead == a.white:
	case ahead.rank == 0:
		m.offer(s.mapAfterPromotion(ctx, a), ahead)
	default:
		m.offer(s.kingMapOf(ctx, a.after(a.white, ahead)), ahead)
		if a.black.rank == a.side-2 && beyond != a.white {
			m.offer(s.kingMapOf(ctx, a.after(a.white, beyond)), ahead, beyond)
		}
	}
}

// offerKingSteps fills an empty map with the king's best step, given the map with White to move.
func (m *kingMap) offerKingSteps(after *kingMap, a arrangement) {
	arrivals := allLost
	for rank := range a.side {
		first := point{0, rank}.index()
		for i := first; i < first+int(a.side); i++ {
			arrivals[i] = after[i].back()
		}
	}
	attacked := a.white.up(1).index()
	arrivals[attacked-1] = lostNow
	arrivals[attacked+1] = lostNow
	arrivals[a.white.index()] = winsNow
	if a.black != nowhere {
		arrivals[a.black.index()] = lostNow
	}
	for i := mapSide + 1; i < len(m)-mapSide-1; i++ {
		below := arrivals[i-mapSide-1:][:3]
		above := arrivals[i+mapSide-1:][:3]
		m[i] = max(below[0], below[1], below[2], arrivals[i-1], arrivals[i+1], above[0], above[1], above[2])
	}
}
