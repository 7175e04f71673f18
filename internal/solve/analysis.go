package solve

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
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
	// DrawingLine is left to package explain.
	DrawingLine   []game.BoundMove
	Missing       *Missing
	ProofLimit    game.Limit
	ProofEstimate time.Duration
}

// IsAimless reports whether Syzygy has given a win or a loss with no distance of any kind, so that nothing says how to get on with it.
func (a Analysis) IsAimless() bool {
	own := game.Answer{Bounds: game.Bounds{Worst: a.Value, Best: a.Value, Zeroing: a.Zeroing}, Origin: a.Source}
	return own.LacksLength() && !hasDistance(own)
}

// IsOnlyMove reports whether the first move alone keeps a win or a draw, where there is a choice.
func (a Analysis) IsOnlyMove() bool {
	mayKeep := func(m MoveWorth) bool { return m.Possible.Best >= a.Value.Result() }
	return len(a.Moves) > 1 && !slices.ContainsFunc(a.Moves[1:], mayKeep)
}

// Worth is what is proved of a position for the side to move, or of a move for the mover:
// its value with the distance to mate (DTM), and under the 50-move rule or from Syzygy with the distance to zeroing (DTZ).
type Worth struct {
	Value, Zeroing outcome.Value
	Rounded        bool
}

// Compare is positive if a player prefers w to other.
func (w Worth) Compare(other Worth) int {
	return cmp.Or(w.Value.Compare(other.Value), w.Zeroing.Compare(other.Zeroing))
}

func worthOf(a game.Answer) Worth { return Worth{a.Value(), a.Zeroing, a.Rounded} }

// MoveWorth is a move with its worth for the mover, and the results that are not ruled out.
type MoveWorth struct {
	Move game.BoundMove
	Worth
	Possible outcome.Range
}

// Missing is a table that is not there, with what it would take. See verdict.Missing.
type Missing struct {
	Table     string
	Reason    string
	Buildable bool
	Command   string
	Builds    []string
	Time      time.Duration
	Disk      int64
}

// MissingOf puts a refused lack, which may be nil, into words.
func MissingOf(lack *store.LackError) *Missing {
	if lack == nil {
		return nil
	}
	spec := lack.Tables[0]
	past, ok := errors.AsType[*table.BudgetError](lack.Refusal)
	if !ok || past.MoreThan > 0 {
		return &Missing{Table: spec.String(), Reason: phrase.Refusal(spec, lack.Refusal)}
	}
	return &Missing{
		Table: spec.String(), Reason: phrase.PastBudget(spec, past), Buildable: true,
		Command: phrase.Command("build", spec.Request()), Builds: slices.Clone(past.Tables), Time: past.Time, Disk: past.Disk,
	}
}
