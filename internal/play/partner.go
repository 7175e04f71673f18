package play

import (
	"context"
	"slices"
	"time"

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

// CanReply reports whether an analysis's first move keeps what is proved. A win must also have a line, or it might go round in circles.
func CanReply(a solve.Analysis) bool {
	return len(a.Moves) > 0 && a.Moves[0].Possible.Worst >= a.Possible.Worst && (a.Value.Result() != outcome.Win || len(a.Line) > 0)
}

// Reply returns the move to play after a game so far, given the analysis of its last position, for which CanReply must hold.
// The move's worth is that in the game, where a position that stands for the third time is a draw.
func (pt Partner) Reply(ctx context.Context, h *game.History, a solve.Analysis) (solve.MoveWorth, error) {
	const forRepetitions = 2 * time.Second
	task := Task{Game: h, Lines: 1, Limits: solve.Limits{Fifty: pt.Fifty, ProofTime: forRepetitions}}
	for _, m := range a.Moves {
		task.Moves = append(task.Moves, m.Move)
	}
	e := &engine{Task: task, solver: pt.Solver, position: h.Last(), started: time.Now()}
	e.rank(ctx, a)
	var moves []solve.MoveWorth
	for _, c := range e.opinion.Candidates {
		moves = append(moves, c.MoveWorth)
	}
	best := moves[0]
	if a.Value.Result() == outcome.Win && best.Possible.Best == outcome.Win {
		return best, nil
	}
	var err error
	best.Move, err = pt.mostTrying(ctx, h, moves)
	return best, err
}

// mostTrying chooses among the moves that are as good as the first.
func (pt Partner) mostTrying(ctx context.Context, h *game.History, moves []solve.MoveWorth) (game.BoundMove, error) {
	missing, err := pt.Solver.Missing(ctx, h.Last(), pt.Fifty.Applies())
	if err != nil {
		return game.BoundMove{}, err
	}
	g := practiceGame{Partner: pt, isStored: missing == nil, seen: h.Occurrences()}
	return g.choose(ctx, moves)
}

// Answer analyses the last position of a game, and returns a partner's reply. That has the zero move if the result is unknown, or unless CanReply holds.
func Answer(ctx context.Context, solver *solve.Solver, h *game.History, r solve.Request) (reply solve.MoveWorth, a solve.Analysis, err error) {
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
