package adapter

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/morris"
)

func colorOf(side game.Side) chess.Color {
	if side == game.White {
		return chess.White
	}
	return chess.Black
}

// blocksApart counts the files and the ranks between two squares.
func blocksApart(a, b chess.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files) + max(ranks, -ranks)
}

func (c *chessboard) Strength(side game.Side) (strength int) {
	for _, piece := range c.board.Men() {
		if piece.Color() == colorOf(side) {
			strength += eval.PieceValue(c.board.Rules(), piece.Role())
		}
	}
	return strength
}

func (c *chessboard) gainsAmong(moves []chess.Move) []game.Move {
	queen := eval.BestPromotion(c.board.Rules())
	isQuiet := func(m chess.Move) bool { return !c.board.IsCapture(m) && m.Promotion != queen }
	return each(slices.DeleteFunc(moves, isQuiet), packChess)
}

func (p *chessPosition) Gains() []game.Move {
	return p.gainsAmong(p.board.AppendMoves(make([]chess.Move, 0, 96)))
}

// Pressure likes pawns that are far on, and a king that is near the other men, above all the pawns. With no pawn, it likes the other king near a corner.
func (c *chessboard) Pressure(side game.Side) float64 {
	const perPawnStep = 1.5
	us, size := colorOf(side), c.board.Size()
	king, other := c.board.King(us), c.board.King(us.Other())
	var advance, pawns, pawnDistance float64
	for sq, piece := range c.board.Men() {
		if piece.Role() != chess.Pawn {
			continue
		}
		pawns++
		pawnDistance += float64(blocksApart(king, sq))
		if piece.Color() == us {
			advance += perPawnStep * float64([...]int{sq.Rank(), size.Ranks - 1 - sq.Rank()}[us])
		}
	}
	if king == chess.NoSquare || other == chess.NoSquare {
		return advance
	}
	kingDistance := float64(blocksApart(king, other))
	if pawns > 0 {
		return advance - pawnDistance/pawns - kingDistance/2
	}
	toCorner := min(other.File(), size.Files-1-other.File()) + min(other.Rank(), size.Ranks-1-other.Rank())
	return -kingDistance - float64(toCorner)
}

func (p morrisPosition) side(side game.Side) morris.Side {
	return p.board.Side(morris.Color(colorOf(side)))
}

func (p morrisPosition) Strength(side game.Side) int { return p.side(side).Total() }

func (p morrisPosition) Gains() []game.Move {
	return slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return unpackMorris(m).Take == morris.NoPoint })
}

// Pressure counts the empty points that would close a mill.
func (p morrisPosition) Pressure(side game.Side) float64 {
	own := p.side(side).Board
	return float64((own.Closers() &^ own &^ p.side(side.Other()).Board).Count())
}
