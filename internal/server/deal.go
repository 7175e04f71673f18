package server

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/play"
	"github.com/verdict-solver/verdict/outcome"
)

var (
	levels = map[string]play.Level{"easy": {From: 0.05, To: 0.25}, "medium": {From: 0.4, To: 0.7}, "hard": {From: 0.9, To: 1}}
	goals  = map[string]outcome.Result{"win": outcome.Win, "defend": outcome.Draw}
)

// dealt is a position to practise. If the ending's table is missing it is any position, for which to build that.
type dealt struct {
	Position string       `json:"position"`
	Turn     game.Side    `json:"turn"`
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
	random := rand.New(rand.NewPCG(s.nextSeed.Add(1), 0))
	dealer, p, err := dealerOf(ending, strings.TrimSpace(values.Get("board")), s.rules, random)
	if err != nil {
		return badRequest(err)
	}
	missing, err := s.solver.Missing(r.Context(), p, false)
	if missing == nil && err == nil {
		p, err = play.Partner{Solver: s.solver}.Deal(r.Context(), random, dealer, goal, level)
	}
	if errors.Is(err, play.ErrNoExercise) {
		return badRequest(fmt.Errorf("%.30s has hardly any %s in which there is something to find: choose the other goal, or another ending", ending, goal))
	}
	if err == nil {
		reply(w, dealt{p.String(), p.Turn(), s.viewMissingOf(missing)})
	}
	return err
}

// dealerOf returns a dealer of the positions of an ending in which the game is not over, and one of them.
func dealerOf(ending, board string, rules chess.Rules, random *rand.Rand) (game.Dealer, game.Position, error) {
	const mostTries = 2000
	place, err := adapter.OfEnding(ending).Dealer(ending, board, rules)
	if err != nil {
		return nil, nil, err
	}
	dealer := func(random *rand.Rand) (game.Position, bool) {
		p, isRegular := place(random)
		return p, isRegular && p.Ending() == game.Playing
	}
	for range mostTries {
		if p, ok := dealer(random); ok {
			return dealer, p, nil
		}
	}
	return nil, nil, fmt.Errorf("%.30q has no position with White to move on that board", ending)
}
