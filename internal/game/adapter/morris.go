package adapter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/morris"
)

// Morris is Nine Men's Morris.
var Morris = &game.Game{Name: "morris", Parse: parseMorris, Sketch: sketchMorris, Adopt: adoptMorris, Open: openMorris, Tables: morrisTables, Finder: morrisFinder, Dealer: morrisDealer}

// FromMorris adapts a Morris position.
func FromMorris(p morris.Position) game.Position { return morrisPosition{p} }

// AsMorris returns the board of a Morris position.
func AsMorris(p game.Position) (morris.Position, bool) {
	stones, ok := p.(morrisPosition)
	return stones.board, ok
}

// isMorrisBoard tells the first field of a Morris position, also of a faulty one, from a FEN's.
func isMorrisBoard(field string) bool {
	return strings.Contains(field, ".") && !strings.ContainsAny(field, "0123456789") ||
		strings.ContainsAny(field, "Ww") && strings.Trim(field, "WBwb/") == ""
}

func parseMorris(text string) (game.Position, []string, error) {
	board, err := morris.ParsePosition(text)
	if err != nil {
		return nil, nil, err
	}
	return FromMorris(board), nil, nil
}

func sketchMorris(text string) (game.Position, []string, error) {
	board, _, _ := strings.Cut(text, " ")
	return parseMorris(board)
}

func adoptMorris(game.Position) (game.Position, error) { return nil, game.ErrOtherBoard }

func packMorris(m morris.Move) game.Move {
	return game.Move(m.From) | game.Move(m.To)<<8 | game.Move(m.Take)<<16
}

func unpackMorris(m game.Move) morris.Move {
	return morris.Move{From: morris.Point(m), To: morris.Point(m >> 8), Take: morris.Point(m >> 16)}
}

type morrisPosition struct{ board morris.Position }

func (morrisPosition) Game() *game.Game         { return Morris }
func (morrisPosition) Clock() int               { return 0 }
func (morrisPosition) MoveNumber() int          { return 1 }
func (morrisPosition) CannotWin(game.Side) bool { return false }
func (morrisPosition) IsOrdinaryChess() bool    { return false }
func (morrisPosition) InCheck() bool            { return false }
func (morrisPosition) HasTooFewMen() bool       { return false }
func (p morrisPosition) String() string         { return p.board.String() }
func (p morrisPosition) Identity() string       { return p.board.String() }
func (p morrisPosition) Turn() game.Side        { return game.Side(p.board.Turn().String()) }
func (p morrisPosition) Oddities() []string     { return p.board.Oddities() }
func (p morrisPosition) Validate() error        { return p.board.Validate() }
func (p morrisPosition) Perft(depth int) uint64 { return p.board.Perft(depth) }
func (p morrisPosition) Board() game.Board      { return &stepper{p} }
func (p morrisPosition) After(m game.Move) game.Position {
	return FromMorris(p.board.After(unpackMorris(m)))
}

func (p morrisPosition) Men() int {
	return p.board.Side(morris.White).Total() + p.board.Side(morris.Black).Total()
}

func (p morrisPosition) Kind() string {
	white, black := p.board.Side(morris.White), p.board.Side(morris.Black)
	if white.Hand+black.Hand > 0 {
		return "placing phase"
	}
	return fmt.Sprintf("%d stones against %d", max(white.Total(), black.Total()), min(white.Total(), black.Total()))
}

// usualMorrisMoves is a buffer size that nearly every position's moves fit.
const usualMorrisMoves = 64

func (p morrisPosition) Moves() []game.Move {
	return each(p.board.AppendMoves(make([]morris.Move, 0, usualMorrisMoves)), packMorris)
}

func (p morrisPosition) Ending() game.Ending {
	if len(p.board.AppendMoves(make([]morris.Move, 0, usualMorrisMoves))) == 0 {
		return game.Lost
	}
	return game.Playing
}

func (p morrisPosition) ParseMove(text string) (game.Move, error) {
	m, err := p.board.ParseMove(text)
	return packMorris(m), err
}

// Fault offers the move to a side that has lost already. Which of too many stones should go, nothing can tell.
func (p morrisPosition) Fault() game.Fault {
	fault := game.Fault{Cause: p.Oddities()[0]}
	other, err := morris.NewPosition(p.board.Side(morris.White), p.board.Side(morris.Black), p.board.Turn().Other())
	if err == nil && other.Validate() == nil {
		fault.Fixes = []game.Fix{otherTurn(FromMorris(other))}
	}
	return fault
}

func (morrisPosition) AllPlaces() []string {
	return each(slices.Collect(morris.AllPoints.All()), morris.Point.String)
}

func (p morrisPosition) Lineup() (men []game.Man) {
	for color := morris.White; color <= morris.Black; color++ {
		for point := range p.board.Side(color).Board.All() {
			men = append(men, game.Man{Side: game.Side(color.String()), Role: "stone", Place: point.String()})
		}
	}
	return men
}

func (p morrisPosition) Rearranged(turn game.Side, shifts ...game.Shift) (game.Position, bool) {
	both := [2]morris.Side{p.board.Side(morris.White), p.board.Side(morris.Black)}
	found := 0
	for color, side := range both {
		var lifted, put morris.Stones
		for _, s := range shifts {
			from, _ := morris.ParsePoint(s.From) // no point holds no stone
			to, _ := morris.ParsePoint(s.To)
			if side.Board.Has(from) {
				lifted |= from.Stones()
				put |= to.Stones()
			}
		}
		both[color].Board = side.Board&^lifted | put
		if both[color].Total() == side.Total() {
			found += lifted.Count()
		}
	}
	mover := p.board.Turn()
	if turn != p.Turn() {
		mover = mover.Other()
	}
	moved, err := morris.NewPosition(both[morris.White], both[morris.Black], mover)
	return FromMorris(moved), found == len(shifts) && err == nil && moved.Validate() == nil
}

func (p morrisPosition) Appeal(m game.Move) float64 {
	return eval.MorrisAppeal(p.board, unpackMorris(m))
}

func (p morrisPosition) Material() eval.Material { return eval.MorrisMaterial(p.board) }
func (p morrisPosition) Pressure() float64       { return eval.MorrisPressure(p.board) }

func (p morrisPosition) Gains() []game.Move {
	return slices.DeleteFunc(p.Moves(), func(m game.Move) bool { return unpackMorris(m).Take == morris.NoPoint })
}
