package verdict

import (
	"cmp"
	"context"
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/search"
)

// MaxMateMoves is the longest mate that [ProveMate] looks for.
const MaxMateMoves = (search.MaxPlies + 1) / 2

// Mate is the shortest forced mate of a position.
type Mate struct {
	// In is its length in moves, or 0 if it is proved that there is none within the limit.
	In int
	// Keys is every first move that mates so soon. A sound problem has one.
	Keys []Move
}

// ProveMate finds the shortest mate by the side to move that takes at most the
// given number of moves, in a chess position with any number of men. It needs
// no tables and ignores the 50-move rule. Its memory is bounded, but its time
// grows steeply with the length: end ctx to stop it.
func ProveMate(ctx context.Context, p Position, within int) (Mate, error) {
	board := game.Of(p)
	if !board.Game().Mates {
		return Mate{}, fmt.Errorf("mates are proved in chess, and this is %s", p.Game())
	}
	if within < 1 || within > MaxMateMoves {
		return Mate{}, fmt.Errorf("the limit is %d moves, want 1 to %d", within, MaxMateMoves)
	}
	if err := cmp.Or(p.Validate(), ctx.Err()); err != nil {
		return Mate{}, err
	}
	moves, keys, err := board.Game().ProveMate(ctx, board, within)
	if err != nil {
		return Mate{}, err
	}
	return Mate{In: moves, Keys: movesFrom(p, byName(board, keys))}, nil
}
