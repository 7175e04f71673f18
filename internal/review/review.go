// Package review judges the moves of games, and works out all that is said about them: the mistakes, the duals,
// a result that the board contradicts, and what a season adds up to. Package report puts that into words.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Review is what perfect play makes of a game. Its fields, and those of the types below, are described in package verdict.
type Review struct {
	Final        game.Position
	Fifty, Duals bool
	Ending       game.Ending
	EndPlies     int
	Plies        []Ply
	// HasEngine, Suspects and Study have no counterparts in verdict.Review. Study is nil unless the variations were checked.
	HasEngine       bool
	Suspects        []Suspect
	Study           *Study
	Standings       []Standing
	Judged, Unknown int
	WantsTime       func() bool // is worked out when it is asked, which it seldom is
	Missing         []Lack
	Err             error
}

// Mistakes counts the moves that changed the result.
func (r Review) Mistakes() (count int) {
	for i := range r.Plies {
		if r.Plies[i].IsMistake() {
			count++
		}
	}
	return count
}

// Unjudged returns the review of a game of which nothing is known yet.
func Unjudged(h *game.History) Review {
	return Review{Final: h.Last(), Standings: unknownStandings(h.Plies()), WantsTime: func() bool { return false }}
}

// Standing is what is proved at one position of a game, and whether the move from it is judged.
type Standing struct {
	Possible outcome.Range
	Judged   bool
}

func unknownStandings(plies int) []Standing {
	return slices.Repeat([]Standing{{Possible: outcome.Anything()}}, plies+1)
}

// Lack is a missing table, with the number of positions that it holds.
type Lack struct {
	solve.Missing
	Positions int
}

// Ply is a move that was played, beside the others.
type Ply struct {
	Number               int
	Played               solve.MoveWorth
	Possible             outcome.Range
	Best                 []solve.MoveWorth
	Choices, Unproved    int
	IsCursed             bool
	Reason               string
	Refutation, Solution game.Tree
	Duals                []Dual
	// NeedsFifty has no counterpart in verdict.Ply. It is set for a mistake that the tables show to be none without the 50-move rule.
	NeedsFifty bool
}

// Before returns the position's result for the mover.
func (p Ply) Before() outcome.Result { return p.Possible.Result() }

// IsMistake reports whether the move changed the result.
func (p Ply) IsMistake() bool { return p.Played.Possible.Best < p.Possible.Worst }

// IsOnlyMove reports whether the move alone kept a win or a draw, where there was a choice.
func (p Ply) IsOnlyMove() bool {
	return !p.IsMistake() && len(p.Best) == 1 && p.Unproved == 0 && p.Choices > 1
}

// Line values some moves from tables, and keeps every one that they judge. Each must be a move of the position that the one before it leads to.
func Line(ctx context.Context, solver *solve.Solver, start game.Position, moves []game.BoundMove, request solve.Request) (Review, error) {
	if err := cmp.Or(request.Fifty.Validate(start), ctx.Err()); err != nil {
		return Review{}, err
	}
	played := game.NewHistory(start)
	for i, m := range moves {
		if m.IsZero() || !played.Shows(m.From()) {
			return Review{}, fmt.Errorf("ply %d is not a move of the position that it is played in", i+1)
		}
		played.Add(m.Code)
	}
	request.Fifty = solve.FiftyIf(request.Fifty.Applies())
	r := newReviewer(solver, request, played)
	r.moveFrom = func(plies int) game.BoundMove { return moves[plies] } // so that a caller can compare them
	r.keepsAll = true
	if err := r.consultTables(ctx, request.Budget); err != nil {
		return Review{}, err
	}
	return r.finish(), nil
}
