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
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// dealer returns a random placement of an ending's men with White to move, and whether it is a regular position.
type dealer func() (verdict.Position, bool)

func newDealer(ending, board string) (dealer, error) {
	size, err := chess.ParseSize(cmp.Or(board, "8x8"))
	if err != nil {
		return nil, err
	}
	if ending == string(verdict.TwoPawns) {
		return chessDealer(verdict.TwoPawns, size, "P", "KP"), nil
	}
	named, err := plan.Parse(strings.TrimSpace(ending), size, chesstable.ToMate)
	if err != nil {
		return nil, err
	}
	table, isMorris := named[0].Parts[0].Table.(plan.Morris)
	if !isMorris {
		white, black, _ := strings.Cut(named[0].Name, "v")
		return chessDealer(verdict.Chess, size, white, black), named[0].Parts[0].CheckReach()
	}
	sector := table.Sectors()[0]
	if named[0].Parts[0].Swapped {
		sector.Mover, sector.Other = sector.Other, sector.Mover
	}
	return func() (verdict.Position, bool) {
		sides := [2]morris.Side{{Hand: sector.Mover.Hand}, {Hand: sector.Other.Hand}}
		for i, point := range rand.Perm(morris.PointCount)[:sector.Mover.Board+sector.Other.Board] {
			sides[min(1, max(0, i+1-sector.Mover.Board))].Board |= morris.Points()[point].Stones()
		}
		p, err := morris.NewPosition(sides[morris.White], sides[morris.Black], morris.White)
		return verdict.FromMorris(p), err == nil
	}, nil
}

func chessDealer(game verdict.Game, size chess.Size, white, black string) dealer {
	return func() (verdict.Position, bool) {
		board, _ := chess.Empty(size) // it was parsed
		squares := rand.Perm(size.Files * size.Ranks)
		for i, letter := range white + strings.ToLower(black) {
			piece, _ := chess.ParsePiece(letter)
			board.Put(chess.SquareAt(squares[i]%size.Files, squares[i]/size.Files), piece)
		}
		return onBoard(game, board)
	}
}

// difficulties gives the part of the candidates, easiest first, that each is dealt from.
var difficulties = map[string][2]float64{"easy": {0.05, 0.25}, "medium": {0.4, 0.7}, "hard": {0.95, 1}}

// deal returns a position to practise. If the ending's table is missing it is any position, for which to build that.
func (s *Server) deal(w http.ResponseWriter, r *http.Request) error {
	values := r.URL.Query()
	band, ok := difficulties[values.Get("difficulty")]
	if !ok {
		return badRequest(errors.New("difficulty must be easy, medium or hard"))
	}
	next, err := newDealer(values.Get("ending"), values.Get("board"))
	if err != nil {
		return badRequest(err)
	}
	tries := 600
	if values.Get("ending") == string(verdict.TwoPawns) {
		tries = 60 // each is a search, not a look-up
	}
	var sample []verdict.Position
	for range tries {
		if p, ok := next(); ok && len(p.Moves()) > 0 {
			sample = append(sample, p)
		}
	}
	if len(sample) == 0 {
		return badRequest(fmt.Errorf("%.30q has no position with White to move on that board", values.Get("ending")))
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
