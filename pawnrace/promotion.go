package pawnrace

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/outcome"
)

// A queen stops the pawn within two moves, unless the pawn is about to promote. So the
// value of Black's promotion is nearly always settled by looking two moves ahead.
const shortChase = 2

// chase is a race after Black has promoted.
type chase struct {
	side              int8
	pawn, piece, king point
	movement          *movement
}

// movement is how a piece moves: by single leaps, and by sliding any distance in some directions.
type movement struct {
	role          chess.Role
	leaps, slides []point
}

var (
	kingSteps   = movementOf(chess.King).leaps
	knightLeaps = movementOf(chess.Knight).leaps
	promotions  = [...]movement{movementOf(chess.Queen), movementOf(chess.Rook), movementOf(chess.Bishop), movementOf(chess.Knight)}
)

func movementOf(role chess.Role) movement {
	m := movement{role: role}
	for _, ride := range (chess.Rules{}).Rides(role) {
		if step := (point{int8(ride.Files), int8(ride.Ranks)}); ride.Reach == 1 {
			m.leaps = append(m.leaps, step)
		} else {
			m.slides = append(m.slides, step)
		}
	}
	return m
}

// mapAfterPromotion returns the map after the black pawn's best promotion, with White to move.
func (s *Search) mapAfterPromotion(ctx context.Context, a arrangement) *kingMap {
	var m kingMap
	for rank := range a.side {
		for file := range a.side {
			start := chase{side: a.side, pawn: a.white, piece: a.black.up(-1), king: point{file, rank}}
			// Elsewhere the king takes the pawn instead, or cannot stand.
			if start.king.minus(a.white).length() > 1 && start.king != a.black && start.king != start.piece {
				m[start.king.index()] = s.afterPromotion(ctx, start)
			}
		}
	}
	return &m
}

func (s *Search) afterPromotion(ctx context.Context, c chase) score {
	toGo := int(c.side - 1 - c.pawn.rank)
	for moves := range min(shortChase+1, toGo) {
		for i := range promotions {
			c.movement = &promotions[i]
			if c.whiteLoses(moves) {
				return scoreOf(outcome.LossIn(2 * moves))
			}
		}
	}
	if toGo <= shortChase+1 {
		return scoreOf(outcome.WinIn(2*toGo - 1))
	}
	worst := winsNow
	for _, piece := range promotions {
		if s.err == nil {
			value, _ := s.searched(ctx, c.position(piece.role)) // the error stays in s.err
			worst = min(worst, scoreOf(value))
		}
	}
	return worst
}

func (c chase) position(role chess.Role) Position {
	board, _ := chess.Empty(chess.Size{Files: int(c.side), Ranks: int(c.side)}) // it is a race's size
	board.Put(c.pawn.square(), chess.Pawn.Of(chess.White))
	board.Put(c.piece.square(), role.Of(chess.Black))
	board.Put(c.king.square(), chess.King.Of(chess.Black))
	return Position{board}
}

// whiteLoses reports whether White, to move, has lost once Black has made so many moves.
func (c chase) whiteLoses(moves int) bool {
	isFree := func(p point) bool { return p != c.piece && p != c.king }
	fails := func(to point) bool {
		next := c
		next.pawn = to
		if to == c.piece {
			next.piece = nowhere
		}
		return moves > 0 && to.rank < c.side-1 && next.blackWins(moves)
	}
	ahead, beyond := c.pawn.up(1), c.pawn.up(2)
	switch {
	case c.piece.isBeside(ahead) && !fails(c.piece):
		return false
	case !isFree(ahead):
		return true
	default:
		return fails(ahead) && (c.pawn.rank != 1 || !isFree(beyond) || fails(beyond))
	}
}

// blackWins reports whether Black, to move, takes or blocks the pawn within so many moves.
func (c chase) blackWins(moves int) bool {
	ahead := c.pawn.up(1)
	takes := c.king.touches(c.pawn) || c.reaches(c.pawn)
	blocks := c.piece == ahead || c.reaches(ahead) || c.king.touches(ahead) && !c.piece.isBeside(ahead)
	if takes || blocks || moves == 1 {
		return takes || blocks
	}
	// From here on, no move lands on the pawn.
	if c.piece != nowhere && c.pieceWins(moves) {
		return true
	}
	for _, step := range kingSteps {
		next := c
		next.king = c.king.plus(step)
		if next.king.isOn(c.side) && next.king != c.piece && !next.king.isBeside(ahead) && next.whiteLoses(moves-1) {
			return true
		}
	}
	return false
}

// pieceWins is blackWins for the moves of a piece that does not attack the pawn.
func (c chase) pieceWins(moves int) bool {
	canLand := func(p point) bool { return p.isOn(c.side) && p != c.king }
	wins := func(to point) bool {
		next := c
		next.piece = to
		return next.whiteLoses(moves - 1)
	}
	for _, leap := range c.movement.leaps {
		if to := c.piece.plus(leap); canLand(to) && wins(to) {
			return true
		}
	}
	for _, way := range c.movement.slides {
		for to := c.piece.plus(way); canLand(to); to = to.plus(way) {
			if wins(to) {
				return true
			}
		}
	}
	return false
}

// reaches reports whether the piece can move to the pawn's square or the one ahead of it, where nothing but its king can block it.
func (c chase) reaches(target point) bool {
	step := target.minus(c.piece)
	way, onLine := step.way()
	switch {
	case c.piece == nowhere:
		return false
	case !onLine:
		return slices.Contains(c.movement.leaps, step)
	}
	toKing := c.king.minus(c.piece)
	kingsWay, kingOnLine := toKing.way()
	isBlocked := kingOnLine && kingsWay == way && toKing.length() <= step.length()
	return slices.Contains(c.movement.slides, way) && !isBlocked
}

// way returns a step's direction, and whether it runs along a rank, a file or a diagonal.
func (p point) way() (point, bool) {
	way := point{int8(cmp.Compare(p.file, 0)), int8(cmp.Compare(p.rank, 0))}
	return way, p == point{way.file * p.length(), way.rank * p.length()}
}
