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

// Reply returns the move to play after a game so far, given the analysis of its last position, which must have a move.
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

// SampleLine returns some play from a drawn position in which both sides keep the draw, and test one another.
// It ends with the game, when a position comes back, or where no move is proved to draw.
func (pt Partner) SampleLine(ctx context.Context, p game.Position) (line []game.BoundMove, err error) {
	const mostPlies = 20
	g, err := pt.resume(ctx, game.NewHistory(p))
	if err != nil {
		return nil, err
	}
	for len(line) < mostPlies && !p.HasTooFewMen() && g.seen[p.Identity()] == 1 {
		moves, err := g.movesOf(ctx, p)
		if err != nil || len(moves) == 0 || moves[0].Value.Result() != outcome.Draw {
			return line, err
		}
		m, err := g.choose(ctx, moves)
		if err != nil {
			return nil, err
		}
		line = append(line, m)
		p = m.After()
		g.seen[p.Identity()]++
	}
	return line, nil
}

// movesOf values a position's moves, best first.
func (g *practiceGame) movesOf(ctx context.Context, p game.Position) ([]solve.MoveWorth, error) {
	if !g.isStored {
		a, err := g.Solver.Solve(ctx, p, solve.Request{Detail: solve.EveryMove, Fifty: g.Fifty, Sources: solve.Search | solve.KeptProofs})
		return a.Moves, err
	}
	return g.lookUpMoves(ctx, p)
}

// lookUpMoves is movesOf for a position whose tables are stored.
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
