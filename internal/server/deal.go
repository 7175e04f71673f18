package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/outcome"
)

// difficulties gives the part of the candidates, easiest first, that each is dealt from.
var difficulties = map[string][2]float64{"easy": {0.05, 0.25}, "medium": {0.4, 0.7}, "hard": {0.95, 1}}

// deal returns a position to practise. If the ending's table is missing it is any position, for which to build that.
func (s *Server) deal(w http.ResponseWriter, r *http.Request) error {
	values := r.URL.Query()
	band, ok := difficulties[values.Get("difficulty")]
	if !ok {
		return badRequest(errors.New("difficulty must be easy, medium or hard"))
	}
	sample, err := sampleOf(strings.TrimSpace(values.Get("ending")), values.Get("board"))
	if err != nil {
		return badRequest(err)
	}
	var answer struct {
		Position string `json:"position"`
		Ready    bool   `json:"ready"`
	}
	missing, err := s.solver.Missing(r.Context(), sample[0], verdict.Query{})
	answer.Ready = missing == nil
	if answer.Ready && err == nil {
		sample, err = s.candidates(r.Context(), sample)
	}
	if err != nil {
		return err
	}
	answer.Position = sample[int((band[0]+rand.Float64()*(band[1]-band[0]))*float64(len(sample)))].String()
	reply(w, answer)
	return nil
}

// sampleOf returns random positions of an ending in which White has a move.
func sampleOf(ending, board string) (sample []verdict.Position, err error) {
	rules := adapter.OfEnding(ending)
	next, err := rules.Dealer(ending, board)
	if err != nil {
		return nil, err
	}
	tries := 600
	if rules.Tables == nil {
		tries = 60 // each is solved, not looked up
	}
	for range tries {
		dealt, isRegular := next()
		if !isRegular || dealt.Ending() != game.Playing {
			continue
		}
		p, err := input.Public(dealt)
		if err != nil {
			return nil, err
		}
		sample = append(sample, p)
	}
	if len(sample) == 0 {
		return nil, fmt.Errorf("%.30q has no position with White to move on that board", ending)
	}
	return sample, nil
}

// candidates returns the wins of a sample, shortest first. Where White seldom
// wins it returns draws instead, by the share of moves that hold.
func (s *Server) candidates(ctx context.Context, sample []verdict.Position) ([]verdict.Position, error) {
	const shortestWin = 3
	enough := len(sample)/15 + 1
	hardness := map[verdict.Position]float64{}
	var wins, draws []verdict.Position
	for _, p := range sample {
		a, err := s.solver.Solve(ctx, p, verdict.Query{Brief: true, StoredOnly: true})
		if err != nil {
			return nil, err
		}
		if plies, _ := a.Value.Plies(); a.Value.Result() == outcome.Win && plies >= shortestWin {
			wins = append(wins, p)
			hardness[p] = float64(plies)
		} else if a.Value.Result() == outcome.Draw && len(draws) < enough {
			draws = append(draws, p)
		}
	}
	chosen := wins
	if len(wins) < len(draws)/2 {
		chosen = draws
	}
	for i := 0; i < len(draws) && len(wins) < len(draws)/2; i++ {
		a, err := s.solver.Solve(ctx, draws[i], verdict.Query{StoredOnly: true})
		if err != nil {
			return nil, err
		}
		losing := slices.DeleteFunc(slices.Clone(a.Moves), func(m verdict.MoveWorth) bool { return m.Value == a.Value })
		hardness[draws[i]] = float64(len(losing)) / float64(len(a.Moves))
	}
	if len(chosen) == 0 {
		return nil, badRequest(errors.New("that ending is nearly always lost for White: name the stronger side first"))
	}
	slices.SortFunc(chosen, func(a, b verdict.Position) int { return cmp.Compare(hardness[a], hardness[b]) })
	return chosen, nil
}
