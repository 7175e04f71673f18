package verdict

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Analysis is the answer about a position.
type Analysis struct {
	Position Position
	// Query is what was asked.
	Query Query
	// Worth is for the side to move.
	Worth
	// Possible is the results that are not ruled out. It says something of many a position whose Value is unknown.
	Possible outcome.Range
	// Source is where a known result comes from.
	Source Source
	// WithoutFifty is set under the 50-move rule: the value that the position would have without it, if that is known.
	WithoutFifty outcome.Value
	// WithFifty is set without the 50-move rule, for a win or a loss that the rule and the position's clock may make a draw.
	WithFifty *Ruling
	// CursedZeroing is set where a table shows a win or a loss that the 50-move rule makes a draw: the count to zeroing, which
	// runs past the clock's limit. As in Syzygy's tables, a zeroing move that leads to another such position counts as 101 plies.
	// A table of format 1 has no count above 100.
	CursedZeroing outcome.Value
	// Moves holds every legal move, best first. Among equals from tables, the first leaves
	// the opponent the smallest share of replies that hold.
	Moves []MoveWorth
	// Line is best play to the end of a decided game. Where the Value has no length, the winner
	// keeps its win and ends the game, but may not take the shortest way.
	Line []Move
	// DrawingLine is some play from a drawn position, in which one side tries to win and the other holds.
	DrawingLine []Move
	// Missing says why the result is unknown. Beside a known result it names a
	// table that was removed, without which some moves are unknown or the line is cut.
	Missing *Missing
	// ProofLimit is set if a proof leaves the result unknown, or if more time may settle some moves.
	ProofLimit ProofLimit
	// ProofEstimate is about the budget that would prove an unknown result. It is set only where time has run out, and more is likely to help.
	ProofEstimate time.Duration
	// Warnings is for the caller to fill, as with those of [ParsePosition]. JSON has them, and then the position's oddities.
	Warnings []string
}

// Source is where a result comes from. It is empty for an unknown one.
type Source string

// The sources.
const (
	// SourceTable is a table, of the position or of its moves.
	SourceTable Source = "table"
	// SourceSyzygy is a Syzygy file, which gives no length.
	SourceSyzygy Source = "syzygy"
	// SourceProof is a proof from slices, which gives no length.
	SourceProof Source = "proof"
	// SourceSearch is a search to the end of the game.
	SourceSearch Source = "search"
)

// MoveWorth is a move with its worth for the mover, counting that move.
type MoveWorth struct {
	Move Move
	Worth
	// Possible is the results that are not ruled out.
	Possible outcome.Range
}

// Worth is what is proved of a position for the side to move, or of a move for the mover.
type Worth struct {
	// Value counts the plies to the end of the game: the distance to mate (DTM). Under the 50-move rule
	// it has them only where the mate is proved to come within the rule.
	Value outcome.Value
	// Zeroing is known only under the 50-move rule, or from Syzygy's files. It has the same result, and
	// counts the plies to the next capture, pawn move or mate, when the winner
	// hurries that and the loser delays it: the distance to zeroing (DTZ). Without the rule it may run past the clock's limit, as [Analysis.CursedZeroing] does.
	Zeroing outcome.Value
	// Rounded is set if Syzygy's files may have made Zeroing, or an analysis's CursedZeroing, one ply too short.
	Rounded bool
}

// Ruling is what the 50-move rule makes of a position that is won or lost without it.
type Ruling struct {
	// Possible is the results under the rule that are not ruled out. It is one, unless a table or a proof is lacking.
	Possible outcome.Range
	// Missing, if not nil, is the table that would settle it.
	Missing *Missing
}

// Missing says why a result is unknown: the table that holds it is not there.
type Missing struct {
	// Table is the table's name, such as "KRPvKR" or "morris:7v7".
	Table string
	// Reason is a sentence for people, with the estimate and the command that builds the table.
	Reason string
	// Buildable is set if only the budget is in the way, so that [Solver.Prepare] would succeed.
	// It is not for a build of so many tables that they were not counted, and so has no estimate.
	Buildable bool
	// Command is the command line that builds a buildable table.
	Command string
	// Builds names every table that the command would build, as Table does.
	Builds []string
	// Time and Disk estimate that build.
	Time time.Duration
	Disk int64
}

// ProofLimit is what has kept a proof from a result.
type ProofLimit string

// The limits. The zero ProofLimit is none.
const (
	// OutOfReach says that neither time nor memory would help: there are too many men, or there come to be too many pieces.
	OutOfReach ProofLimit = "reach"
	// OutOfMemory says that more memory may help.
	OutOfMemory ProofLimit = "memory"
	// OutOfTime says that the time has run out, or that there was none. [Analysis.ProofEstimate] says whether more is likely to help.
	OutOfTime ProofLimit = "time"
)

func analysisOf(a solve.Analysis, q Query) Analysis {
	public := Analysis{
		Position: position{a.Position}, Query: q, Worth: Worth(a.Worth), Possible: a.Possible, Source: Source(a.Source),
		WithoutFifty: a.WithoutFifty, CursedZeroing: a.CursedZeroing, Moves: each(a.Moves, moveWorthOf), Line: each(a.Line, moveOf),
		DrawingLine: each(a.DrawingLine, moveOf), Missing: (*Missing)(a.Missing), ProofLimit: ProofLimit(a.ProofLimit), ProofEstimate: a.ProofEstimate,
	}
	if r := a.WithFifty; r != nil {
		public.WithFifty = &Ruling{r.Possible, (*Missing)(r.Missing)}
	}
	return public
}

func (a Analysis) inner() solve.Analysis {
	inner := solve.Analysis{
		Position: a.Position.inner(), IsBrief: a.Query.Brief, IsUnderFifty: a.Query.Fifty, Worth: solve.Worth(a.Worth), Possible: a.Possible, Source: game.Origin(a.Source),
		WithoutFifty: a.WithoutFifty, CursedZeroing: a.CursedZeroing, Moves: each(a.Moves, MoveWorth.inner), Line: each(a.Line, Move.inner),
		DrawingLine: each(a.DrawingLine, Move.inner), Missing: (*solve.Missing)(a.Missing), ProofLimit: game.Limit(a.ProofLimit), ProofEstimate: a.ProofEstimate,
	}
	if r := a.WithFifty; r != nil {
		inner.WithFifty = &solve.Ruling{Possible: r.Possible, Missing: (*solve.Missing)(r.Missing)}
	}
	return inner
}

func moveWorthOf(m solve.MoveWorth) MoveWorth {
	return MoveWorth{Move{m.Move}, Worth(m.Worth), m.Possible}
}

func (m MoveWorth) inner() solve.MoveWorth {
	return solve.MoveWorth{Move: m.Move.bound, Worth: solve.Worth(m.Worth), Possible: m.Possible}
}

// MarshalJSON writes what `verdict solve --json` does. The zero Analysis is null.
func (a Analysis) MarshalJSON() ([]byte, error) {
	if a.Position == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(report.NewAnalysisJSON(a.inner(), a.Warnings))
}

// UnmarshalJSON reads what MarshalJSON, the command or the server writes. Their {"error": …} is an error.
// Of the Query, JSON holds Brief and Fifty. Of Missing it lacks Command and Builds.
func (a *Analysis) UnmarshalJSON(data []byte) error {
	var shaped *struct {
		report.AnalysisJSON
		report.Failure
	}
	if err := json.Unmarshal(data, &shaped); err != nil || shaped == nil {
		return err
	}
	if shaped.Error != "" {
		return errors.New(shaped.Error)
	}
	read, warnings, err := shaped.Analysis()
	if err != nil {
		return fmt.Errorf("reading an analysis: %w", err)
	}
	*a = analysisOf(read, Query{Brief: read.IsBrief, Fifty: read.IsUnderFifty})
	a.Warnings = warnings
	return nil
}

// MarshalJSON writes an item of the "moves" of `verdict solve --json`.
func (m MoveWorth) MarshalJSON() ([]byte, error) {
	return json.Marshal(report.NewMoveJSON(m.inner(), false))
}

// MarshalJSON writes "result" and "plies", and "dtz" if Zeroing is known.
func (w Worth) MarshalJSON() ([]byte, error) {
	return json.Marshal(report.NewWorthJSON(solve.Worth(w), false))
}

// UnmarshalJSON reads what MarshalJSON writes. Of a [MoveWorth] it reads only the worth, since a move needs its position.
func (w *Worth) UnmarshalJSON(data []byte) error {
	var shaped *report.WorthJSON
	if err := cmp.Or(json.Unmarshal(data, &w.Value), json.Unmarshal(data, &shaped)); err != nil || shaped == nil {
		return err
	}
	read, err := shaped.Worth(false)
	*w = Worth(read)
	return err
}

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
