package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/search"
	"github.com/verdict-solver/verdict/outcome"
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

// mateSearches holds searches of 24 MB each, whose proofs stay true for the next question.
var mateSearches = sync.Pool{New: func() any { return search.NewChess(20) }}

// ProveMate finds the shortest mate by the side to move that takes at most the
// given number of moves, in a chess position with any number of men. It needs
// no tables and ignores the 50-move rule. Its memory is bounded, but its time
// grows steeply with the length: end ctx to stop it.
func ProveMate(ctx context.Context, p Position, within int) (Mate, error) {
	if p.Game() != Chess {
		return Mate{}, fmt.Errorf("mates are proved in chess, and this is %s", p.Game())
	}
	if within < 1 || within > MaxMateMoves {
		return Mate{}, fmt.Errorf("the limit is %d moves, want 1 to %d", within, MaxMateMoves)
	}
	if err := cmp.Or(p.Validate(), ctx.Err()); err != nil {
		return Mate{}, err
	}
	finder := mateSearches.Get().(*search.Chess)
	defer mateSearches.Put(finder)
	pr := newChessProver(finder)
	value, err := pr.deepen(ctx, p, 1, 2, 2*within-1, math.MaxInt)
	if err != nil || value.Result() != outcome.Win {
		return Mate{}, err
	}
	plies, _ := value.Plies()
	moves, err := pr.rank(ctx, p, plies)
	if err != nil {
		return Mate{}, err
	}
	found := Mate{In: (plies + 1) / 2}
	for _, m := range slices.DeleteFunc(moves, func(m MoveWorth) bool { return m.Value != value }) {
		found.Keys = append(found.Keys, m.Move)
	}
	return found, nil
}
