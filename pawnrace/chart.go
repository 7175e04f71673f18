package pawnrace

import (
	"context"
	"math"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// Until Black promotes, a race has few arrangements of its pawns. Each is solved
// once, for every square of the king together, so a map of a whole board costs
// little more than one position on each file. The same goes for a black knight.
// The other pieces stop the pawn so soon that a search is quicker.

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

// frame is a race with the king left out.
type frame struct {
	side         int8
	white, black point // the pawn, and the black man
	isKnight     bool
	turn         chess.Color
	enPassant    bool
}

// frameOf returns the frame of a race that has the white pawn and no promoted piece but a knight.
func frameOf(board *chess.Position) (f frame, ok bool) {
	f = frame{side: int8(board.Size().Files), white: nowhere, black: nowhere, turn: board.Turn(), enPassant: board.EnPassant() != chess.NoSquare}
	for sq, piece := range board.Men() {
		switch piece {
		case chess.Pawn.Of(chess.White):
			f.white = pointOf(sq)
		case chess.Pawn.Of(chess.Black):
			f.black = pointOf(sq)
		case chess.Knight.Of(chess.Black):
			f.black = pointOf(sq)
			f.isKnight = true
		case chess.King.Of(chess.Black):
		default:
			return f, false
		}
	}
	return f, f.white != nowhere
}

// after returns the frame that a move leads to, given where it leaves those two.
func (f frame) after(white, black point) frame {
	isDoubleStep := white.rank-f.white.rank == 2 || f.black.rank-black.rank == 2
	return frame{f.side, white, black, f.isKnight && black != nowhere, f.turn.Other(), !f.isKnight && isDoubleStep && white.isBeside(black)}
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

// chart is a frame's scores by the king's square. It has a margin of one square, so that no step leaves it.
type chart [chartSide * chartSide]score

const chartSide = MaxSide + 2

func (p point) index() int { return (int(p.rank)+1)*chartSide + int(p.file) + 1 }

// lostChart is the chart of a side that has no move.
var lostChart = func() (c chart) {
	for i := range c {
		c[i] = lostNow
	}
	return c
}()

// offer lets the mover choose a pawn's move that leads to another chart, unless the king stands in its way.
func (c *chart) offer(after *chart, way ...point) {
	before := *c
	for i, s := range after {
		c[i] = max(c[i], s.back())
	}
	for _, p := range way {
		c[p.index()] = before[p.index()]
	}
}

// maxCharts bounds the memory kept between questions. A pair of files on the largest board has
// 1,200, and a file with a knight 32,000.
const maxCharts = 34_000

// charted is Value from the charts.
func (s *Search) charted(ctx context.Context, f frame, king point) (outcome.Value, error) {
	if s.charts == nil || len(s.charts) > maxCharts && s.charts[f] == nil {
		s.charts = map[frame]*chart{}
	}
	s.err = ctx.Err()
	c := s.chartOf(ctx, f)
	if s.err != nil {
		return outcome.Value{}, s.err
	}
	return c[king.index()].value(), nil
}

func (s *Search) chartOf(ctx context.Context, f frame) *chart {
	if f.white.rank == f.side-1 || s.err != nil {
		return &lostChart
	}
	if known := s.charts[f]; known != nil {
		return known
	}
	if len(s.charts)%1024 == 0 {
		s.err = ctx.Err()
	}
	c := new(lostChart)
	if f.turn == chess.White {
		s.chartWhite(ctx, c, f)
	} else {
		s.chartBlack(ctx, c, f)
	}
	if s.err == nil {
		s.charts[f] = c
	}
	return c
}

func (s *Search) chartWhite(ctx context.Context, c *chart, f frame) {
	ahead, beyond := f.white.up(1), f.white.up(2)
	if ahead != f.black {
		c.offer(s.chartOf(ctx, f.after(ahead, f.black)), ahead)
		if f.white.rank == 1 && beyond != f.black {
			c.offer(s.chartOf(ctx, f.after(beyond, f.black)), ahead, beyond)
		}
	}
	if f.enPassant || f.black.isBeside(ahead) {
		c.offer(s.chartOf(ctx, f.after(point{f.black.file, ahead.rank}, nowhere)))
	}
}

// chartBlack need not heed checks: a king that the pawn attacks can take it.
func (s *Search) chartBlack(ctx context.Context, c *chart, f frame) {
	if f.enPassant || !f.isKnight && f.white.isBeside(f.black.up(-1)) {
		c.offer(&lostChart)
		return
	}
	c.offerKingSteps(s.chartOf(ctx, f.after(f.white, f.black)), f)
	ahead, beyond := f.black.up(-1), f.black.up(-2)
	switch {
	case f.isKnight:
		for _, leap := range knightLeaps {
			if to := f.black.plus(leap); to == f.white {
				c.offer(&lostChart)
			} else if to.isOn(f.side) {
				c.offer(s.chartOf(ctx, f.after(f.white, to)), to)
			}
		}
	case f.black == nowhere || ahead == f.white:
	case ahead.rank == 0:
		c.offer(s.chartPromotion(ctx, f), ahead)
	default:
		c.offer(s.chartOf(ctx, f.after(f.white, ahead)), ahead)
		if f.black.rank == f.side-2 && beyond != f.white {
			c.offer(s.chartOf(ctx, f.after(f.white, beyond)), ahead, beyond)
		}
	}
}

// offerKingSteps fills an empty chart with the king's best step, given the chart with White to move.
func (c *chart) offerKingSteps(after *chart, f frame) {
	arrivals := lostChart
	for rank := range f.side {
		first := point{0, rank}.index()
		for i := first; i < first+int(f.side); i++ {
			arrivals[i] = after[i].back()
		}
	}
	attacked := f.white.up(1).index()
	arrivals[attacked-1] = lostNow
	arrivals[attacked+1] = lostNow
	arrivals[f.white.index()] = winsNow
	if f.black != nowhere {
		arrivals[f.black.index()] = lostNow
	}
	for i := chartSide + 1; i < len(c)-chartSide-1; i++ {
		below := arrivals[i-chartSide-1:][:3]
		above := arrivals[i+chartSide-1:][:3]
		c[i] = max(below[0], below[1], below[2], arrivals[i-1], arrivals[i+1], above[0], above[1], above[2])
	}
}
