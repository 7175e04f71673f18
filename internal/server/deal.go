package server

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/practice"
	"github.com/verdict-solver/verdict/outcome"
)

var (
	levels = map[string]practice.Level{"easy": {From: 0.05, To: 0.25}, "medium": {From: 0.4, To: 0.7}, "hard": {From: 0.9, To: 1}}
	goals  = map[string]outcome.Result{"win": outcome.Win, "defend": outcome.Draw}
)

// dealt is a position to practise. If the ending's table is missing it is any position, for which to build that.
type dealt struct {
	Position string       `json:"position"`
	Turn     verdict.Side `json:"turn"`
	Missing  *viewMissing `json:"missing"`
}

func (s *Server) deal(w http.ResponseWriter, r *http.Request) error {
	values := r.URL.Query()
	ending := strings.TrimSpace(values.Get("ending"))
	level, isLevel := levels[values.Get("difficulty")]
	goal, isGoal := goals[values.Get("goal")]
	if !isLevel || !isGoal {
		return badRequest(errors.New("difficulty must be easy, medium or hard, and goal win or defend"))
	}
	if goal == outcome.Draw && adapter.OfEnding(ending).IsDrawless {
		return badRequest(errors.New("that game has no draws to defend: choose to win, which you may have to do with either side"))
	}
	deck, p, err := deckOf(ending, strings.TrimSpace(values.Get("board")), s.rules)
	if err != nil {
		return badRequest(err)
	}
	missing, err := s.solver.Missing(r.Context(), p, verdict.Query{})
	if missing == nil && err == nil {
		p, err = practice.Partner{Solver: s.solver}.Deal(r.Context(), deck, goal, level)
	}
	if errors.Is(err, practice.ErrNoExercise) {
		return badRequest(fmt.Errorf("%.30s has hardly any %s in which there is something to find: choose the other goal, or another ending", ending, goal))
	}
	if err == nil {
		reply(w, dealt{p.String(), p.Turn(), s.viewMissingOf(missing)})
	}
	return err
}

// deckOf returns the random positions of an ending, and one of them.
func deckOf(ending, board string, rules chess.Rules) (practice.Deck, verdict.Position, error) {
	const mostTries = 2000
	next, err := adapter.OfEnding(ending).Dealer(ending, board, rules)
	if err != nil {
		return nil, nil, err
	}
	deck := func() (verdict.Position, bool) {
		placed, isRegular := next()
		if !isRegular || placed.Ending() != game.Playing {
			return nil, false
		}
		p, err := public(placed)
		return p, err == nil
	}
	for range mostTries {
		if p, ok := deck(); ok {
			return deck, p, nil
		}
	}
	return nil, nil, fmt.Errorf("%.30q has no position with White to move on that board", ending)
}
