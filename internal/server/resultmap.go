package server

import (
	"errors"
	"net/http"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// mapCell is the result, for the side to move, with the chosen man on one place.
type mapCell struct {
	Result   outcome.Result `json:"result"`
	Distance string         `json:"distance"`
	Position string         `json:"position"`
}

// resultMap moves the man on the parameter square to each place where that makes a valid position.
func (s *Server) resultMap(w http.ResponseWriter, r *http.Request) error {
	q, e, err := one(r)
	if err != nil {
		return err
	}
	query := verdict.Query{Brief: true, StoredOnly: true, Fifty: q.Fifty && e.Position.Game() == verdict.Chess}
	moved := withChessManMoved
	if e.Position.Game() == verdict.Morris {
		moved = withStoneMoved
	}
	positions := moved(e.Position, r.URL.Query().Get("square"))
	if len(positions) == 0 {
		return badRequest(errors.New("no man stands there, or no square makes a valid position"))
	}
	cells := map[string]mapCell{}
	for place, p := range positions {
		if missing, err := s.solver.Missing(r.Context(), p, query); missing != nil || err != nil {
			return badRequest(errors.Join(errors.New("a map needs the position's table"), err))
		}
		a, err := s.solver.Solve(r.Context(), p, query)
		if err != nil {
			return err
		}
		cells[place] = mapCell{a.Value.Result(), report.Distance(p.Game(), a.Worth), p.String()}
	}
	reply(w, cells)
	return nil
}

func withChessManMoved(p verdict.Position, name string) map[string]verdict.Position {
	board, _ := p.Chess()
	from, _ := chess.ParseSquare(name) // no square holds no piece
	piece := board.At(from)
	size := board.Size()
	positions := map[string]verdict.Position{}
	for i := 0; i < size.Files*size.Ranks && piece != chess.NoPiece; i++ {
		to, other := chess.SquareAt(i%size.Files, i/size.Files), board
		if to != from && board.At(to) != chess.NoPiece {
			continue
		} else if to != from {
			other.Put(from, chess.NoPiece)
			other.Put(to, piece)
		}
		if moved, ok := onBoard(p.Game(), other); ok {
			positions[to.String()] = moved
		}
	}
	return positions
}

// onBoard returns a chessboard as a position of chess or of the pawn race, if it is a regular one.
func onBoard(game verdict.Game, board chess.Position) (verdict.Position, bool) {
	if game == verdict.Chess {
		return verdict.FromChess(board), board.Validate() == nil
	}
	race, err := pawnrace.FromBoard(board)
	return verdict.FromTwoPawns(race), err == nil && len(race.Oddities()) == 0
}

func withStoneMoved(p verdict.Position, name string) map[string]verdict.Position {
	board, _ := p.Morris()
	from, _ := morris.ParsePoint(name) // no point holds no stone
	positions := map[string]verdict.Position{}
	for to := range morris.AllPoints.All() {
		sides := [2]morris.Side{board.Side(morris.White), board.Side(morris.Black)}
		for color, side := range sides {
			if !side.Board.Has(from) || to != from && side.Board.Has(to) {
				continue
			}
			sides[color].Board = side.Board&^from.Stones() | to.Stones()
			if moved, err := morris.NewPosition(sides[morris.White], sides[morris.Black], board.Turn()); err == nil && moved.Validate() == nil {
				positions[to.String()] = verdict.FromMorris(moved)
			}
		}
	}
	return positions
}
