package solve

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Analysis is the answer about a position. The fields that verdict.Analysis has too are described there.
type Analysis struct {
	Position game.Position
	// IsBrief is set if only the value was asked for, and IsUnderFifty if the values are those under the 50-move rule.
	IsBrief, IsUnderFifty bool
	Worth
	Possible      outcome.Range
	Source        game.Origin
	WithoutFifty  outcome.Value
	WithFifty     *Ruling
	CursedZeroing outcome.Value
	Moves         []MoveWorth
	Line          []game.BoundMove
	Missing       *Missing
	ProofLimit    game.Limit
}

// IsOnlyMove reports whether the first move alone keeps a win or a draw, where there is a choice.
func (a Analysis) IsOnlyMove() bool {
	mayKeep := func(m MoveWorth) bool { return m.Possible.Best >= a.Value.Result() }
	return len(a.Moves) > 1 && !slices.ContainsFunc(a.Moves[1:], mayKeep)
}

// Worth is what is proved of a position for the side to move, or of a move for the mover:
// its value with the distance to mate (DTM), and under the 50-move rule with the distance to zeroing (DTZ).
type Worth struct{ Value, Zeroing outcome.Value }

// Compare is positive if a player prefers w to other.
func (w Worth) Compare(other Worth) int {
	return cmp.Or(w.Value.Compare(other.Value), w.Zeroing.Compare(other.Zeroing))
}

func worthOf(a game.Answer) Worth { return Worth{a.Value(), a.Zeroing} }

// MoveWorth is a move with its worth for the mover, and the results that are not ruled out.
type MoveWorth struct {
	Move game.BoundMove
	Worth
	Possible outcome.Range
}
