package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/outcome"
)

// MaxMateMoves is the longest mate that ProveMate looks for.
const MaxMateMoves = (search.MaxPlies + 1) / 2

// Mate is the shortest forced mate of a position: its length in moves, which is 0 if there is none, and its first moves.
type Mate struct {
	In   int
	Keys []game.BoundMove
}

// ProveMate searches for the shortest mate within some moves. It needs no tables, and ignores the 50-move rule.
func ProveMate(ctx context.Context, p game.Position, within int) (Mate, error) {
	if !p.Game().Mates {
		return Mate{}, fmt.Errorf("mates are proved in chess, and this is %s", p.Game().Name)
	}
	if within < 1 || within > MaxMateMoves {
		return Mate{}, fmt.Errorf("the limit is %d moves, want 1 to %d", within, MaxMateMoves)
	}
	if err := cmp.Or(p.Validate(), ctx.Err()); err != nil {
		return Mate{}, err
	}
	moves, keys, err := p.Game().ProveMate(ctx, p, within)
	if err != nil {
		return Mate{}, err
	}
	return Mate{moves, game.BindAll(p, game.SortByName(p, keys))}, nil
}

// withMate adds a mate that a search has found to an analysis.
func (a Analysis) withMate(mate Mate) Analysis {
	a.Worth = Worth{Value: outcome.WinIn(2*mate.In - 1)}
	a.Possible = outcome.Range{Worst: outcome.Win, Best: outcome.Win}
	a.Source = game.Searched
	a.Line = nil
	a.Moves = slices.Clone(a.Moves)
	for i, m := range a.Moves {
		if slices.ContainsFunc(mate.Keys, func(key game.BoundMove) bool { return key.Code == m.Move.Code }) {
			a.Moves[i] = MoveWorth{m.Move, a.Worth, a.Possible}
		}
	}
	return a
}
