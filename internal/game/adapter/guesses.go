package adapter

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/morris"
)

func (c *chessboard) Material() eval.Material    { return eval.ChessMaterial(&c.board) }
func (c *chessboard) Pressure() float64          { return eval.ChessPressure(&c.board) }
func (p morrisPosition) Material() eval.Material { return eval.MorrisMaterial(p.board) }
func (p morrisPosition) Pressure() float64       { return eval.MorrisPressure(p.board) }

func (c *chessboard) gainsAmong(moves []chess.Move) []game.Move {
	queen := eval.BestPromotion(c.board.Rules())
	isQuiet := func(m chess.Move) bool { return !c.board.IsCapture(m) && m.Promotion != queen }
	return each(slices.DeleteFunc(moves, isQuiet), packChess)
}

func (p *chessPosition) Gains() []game.Move {
	return p.gainsAmong(p.board.AppendMoves(make([]chess.Move, 0, 96)))
}

func (p *racePosition) Gains() []game.Move { return p.gainsAmong(p.race.Moves()) }

func (p morrisPosition) Gains() []game.Move {
	return slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return unpackMorris(m).Take == morris.NoPoint })
}
