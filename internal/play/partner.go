package play

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Partner is the opponent in practice. It builds no table and starts no proof.
type Partner struct {
	Solver *solve.Solver
	Fifty  solve.Fifty // NoFifty or UnderFifty
}

// practiceGame is a game that a partner plays.
type practiceGame struct {
	Partner
	// isStored is set if any position can be looked up, so that the replies to a move can be too.
	isStored bool
	seen     map[string]int // how often each position has stood
}

func (pt Partner) resume(ctx context.Context, h *game.History) (*practiceGame, error) {
	missing, err := pt.Solver.Missing(ctx, h.Last(), pt.Fifty.Applies())
	return &practiceGame{Partner: pt, isStored: missing == nil, seen: h.Occurrences()}, err
}

// CanReply reports whether an analysis's first move keeps what is proved. A win must also have a line, or it might go round in circles.
func CanReply(a solve.Analysis) bool {
	return len(a.Moves) > 0 && a.Moves[0].Possible.Worst >= a.Possible.Worst && (a.Value.Result() != outcome.Win || len(a.Line) > 0)
}

// Reply returns the move to play after a game so far, given the analysis of its last position, for which CanReply must hold.
func (pt Partner) Reply(ctx context.Context, h *game.History, a solve.Analysis) (game.BoundMove, error) {
	if a.Value.Result() == outcome.Win {
		return a.Moves[0].Move, nil
	}
	g, err := pt.resume(ctx, h)
	if err != nil {
		return game.BoundMove{}, err
	}
	return g.choose(ctx, a.Moves)
}

// Answer analyses the last position of a game, and returns a partner's reply. That is the zero move if the result is unknown, or unless CanReply holds.
func Answer(ctx context.Context, solver *solve.Solver, h *game.History, r solve.Request) (reply game.BoundMove, a solve.Analysis, err error) {
	r.Detail = solve.FullLine
	a, err = solver.Solve(ctx, h.Last(), r)
	if err == nil && game.IsKnown(a.Value) && CanReply(a) {
		reply, err = Partner{solver, solve.FiftyIf(r.Fifty.Applies())}.Reply(ctx, h, a)
	}
	return reply, a, err
}

// lookUpMoves values the moves of a position whose tables are stored, best first.
func (pt Partner) lookUpMoves(ctx context.Context, p game.Position) (moves []solve.MoveWorth, err error) {
	for _, m := range game.BindAll(p, p.Moves()) {
		a, err := pt.lookUp(ctx, m.After())
		if err != nil {
			return nil, err
		}
		moves = append(moves, solve.MoveWorth{Move: m, Worth: solve.Worth{Value: a.Value.Back()}, Possible: a.Possible.Opposite()})
	}
	slices.SortStableFunc(moves, func(x, y solve.MoveWorth) int { return y.Value.Compare(x.Value) })
	return moves, nil
}

func (pt Partner) lookUp(ctx context.Context, p game.Position) (solve.Analysis, error) {
	return pt.Solver.Solve(ctx, p, solve.Request{Fifty: pt.Fifty})
}
