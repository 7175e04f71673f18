package server

import (
	"errors"
	"net/http"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/outcome"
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
	query := q.forPage(e.Position)
	query.Brief = true
	relocations := game.Of(e.Position).Relocations(r.URL.Query().Get("square"))
	if len(relocations) == 0 {
		return badRequest(errors.New("no man stands there, or no square makes a valid position"))
	}
	cells := map[string]mapCell{}
	for _, moved := range relocations {
		p, err := input.Public(moved.Position)
		if err != nil {
			return badRequest(err)
		}
		if missing, err := s.solver.Missing(r.Context(), p, query); missing != nil || err != nil {
			return badRequest(errors.Join(errors.New("a map needs the position's table"), err))
		}
		a, err := s.solver.Solve(r.Context(), p, query)
		if err != nil {
			return err
		}
		cells[moved.Place] = mapCell{a.Value.Result(), report.Distance(p, a.Worth), p.String()}
	}
	reply(w, cells)
	return nil
}
