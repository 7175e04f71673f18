package verdict

import (
	"context"
	"encoding/json"

	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

// MaxMateMoves is the longest mate that [ProveMate] looks for.
const MaxMateMoves = solve.MaxMateMoves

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
	mate, err := solve.ProveMate(ctx, p.inner(), within)
	return Mate{mate.In, each(mate.Keys, moveOf)}, err
}

// MarshalJSON writes "mate_in", which is null if there is no mate, and "keys".
func (m Mate) MarshalJSON() ([]byte, error) {
	return json.Marshal(report.NewMateJSON(solve.Mate{In: m.In, Keys: each(m.Keys, Move.inner)}))
}
