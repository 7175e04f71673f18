package report

import (
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/outcome"
)

// Failure stands in a batch for an entry that was bad.
type Failure struct {
	Error string `json:"error"`
	File  string `json:"file,omitempty"`
}

// PositionJSON is the fields that every answer about a position starts with.
type PositionJSON struct {
	Game     string    `json:"game"`
	Position string    `json:"position"`
	Turn     game.Side `json:"turn"`
}

// NewPositionJSON shapes a position.
func NewPositionJSON(p game.Position) PositionJSON {
	return PositionJSON{p.Game().Name, p.String(), p.Turn()}
}

// WorthJSON is a result with its distances.
type WorthJSON struct {
	Result outcome.Result `json:"result"`
	Plies  *int           `json:"plies"`
	// DTZ is a number or null under the 50-move rule. Without, it is left out unless Syzygy gives it.
	DTZ     **int `json:"dtz,omitempty"`
	Rounded bool  `json:"dtz_rounded,omitempty"`
}

// NewWorthJSON shapes a worth. It has a DTZ if that is known, or if it is under the 50-move rule.
func NewWorthJSON(w solve.Worth, fifty bool) WorthJSON {
	shaped := WorthJSON{Result: w.Value.Result(), Plies: distance(w.Value)}
	if fifty || game.IsKnown(w.Zeroing) {
		shaped.DTZ = new(distance(w.Zeroing))
		shaped.Rounded = w.Rounded && *shaped.DTZ != nil
	}
	return shaped
}

func distance(v outcome.Value) *int {
	if plies, ok := v.Plies(); ok {
		return &plies
	}
	return nil
}

// openRange returns a range whose result is unknown, and for any other the zero Range, which JSON leaves out.
func openRange(r outcome.Range) outcome.Range {
	if r.Result() != outcome.Unknown {
		return outcome.Range{}
	}
	return r
}

// MoveJSON is a move with its worth for the mover.
type MoveJSON struct {
	Move string `json:"move"`
	SAN  string `json:"san,omitempty"`
	WorthJSON
	Possible outcome.Range `json:"possible,omitzero"`
}

// NewMoveJSON shapes a move.
func NewMoveJSON(m solve.MoveWorth, fifty bool) MoveJSON {
	return MoveJSON{m.Move.String(), sanOf(m.Move), NewWorthJSON(m.Worth, fifty), openRange(m.Possible)}
}

// sanOf is empty in a game in which players write a move as programs do.
func sanOf(m game.BoundMove) string {
	if m.IsZero() || !m.From().Game().HasNotation {
		return ""
	}
	return m.Notation()
}

// MissingJSON says why a result is unknown.
type MissingJSON struct {
	Table     string  `json:"table"`
	Reason    string  `json:"reason"`
	Buildable bool    `json:"buildable"`
	Seconds   float64 `json:"seconds,omitempty"`
	Bytes     int64   `json:"bytes,omitempty"`
}

// NewMissingJSON shapes a missing table, which may be nil.
func NewMissingJSON(m *solve.Missing) *MissingJSON {
	if m == nil {
		return nil
	}
	return &MissingJSON{m.Table, m.Reason, m.Buildable, float64(m.Time.Milliseconds()) / 1000, m.Disk}
}

type rulingJSON struct {
	Result   outcome.Result `json:"result"`
	Possible outcome.Range  `json:"possible,omitzero"`
	Missing  *MissingJSON   `json:"missing,omitempty"`
}

// AnalysisJSON is the JSON of `solve`.
type AnalysisJSON struct {
	PositionJSON
	WorthJSON
	Source       game.Origin   `json:"source,omitempty"`
	Possible     outcome.Range `json:"possible,omitzero"`
	WithoutFifty *WorthJSON    `json:"without_fifty,omitempty"`
	WithFifty    *rulingJSON   `json:"with_fifty,omitempty"`
	Moves        []MoveJSON    `json:"moves,omitzero"`
	Line         []string      `json:"line,omitzero"`
	DrawingLine  []string      `json:"drawing_line,omitempty"`
	Missing      *MissingJSON  `json:"missing,omitempty"`
	ProofLimit   game.Limit    `json:"proof_limit,omitempty"`
	ProofSeconds float64       `json:"proof_seconds,omitempty"`
	Warnings     []string      `json:"warnings"`
}

// NewAnalysisJSON shapes an analysis. The position's oddities follow the warnings.
func NewAnalysisJSON(a solve.Analysis, warnings []string) AnalysisJSON {
	shaped := AnalysisJSON{
		PositionJSON: NewPositionJSON(a.Position), WorthJSON: NewWorthJSON(a.Worth, a.IsUnderFifty),
		Source: a.Source, Possible: openRange(a.Possible), Missing: NewMissingJSON(a.Missing), ProofLimit: a.ProofLimit, ProofSeconds: math.Ceil(a.ProofEstimate.Seconds()),
		Warnings: filled(slices.Concat(warnings, a.Position.Oddities())),
	}
	if r := a.WithFifty; r != nil {
		shaped.WithFifty = &rulingJSON{r.Possible.Result(), openRange(r.Possible), NewMissingJSON(r.Missing)}
	}
	if a.IsUnderFifty {
		shaped.WithoutFifty = new(NewWorthJSON(solve.Worth{Value: a.WithoutFifty, Zeroing: a.CursedZeroing, Rounded: a.Rounded}, false))
	}
	if !a.IsBrief {
		shaped.Moves = each(a.Moves, func(m solve.MoveWorth) MoveJSON { return NewMoveJSON(m, a.IsUnderFifty) })
		shaped.Line = names(a.Line)
		shaped.DrawingLine = names(a.DrawingLine)
	}
	return shaped
}

// FoundJSON is the JSON of `tables find`.
type FoundJSON struct {
	Table string `json:"table"`
	PositionJSON
	WorthJSON
	OtherResult outcome.Result `json:"other_result,omitempty"`
}

// NewFoundJSON shapes a position of a table.
func NewFoundJSON(f catalog.Found) FoundJSON {
	return FoundJSON{f.Table, NewPositionJSON(f.Position), NewWorthJSON(f.Worth, false), f.OtherResult}
}

// MateJSON is a shortest mate. Its length is null if there is none.
type MateJSON struct {
	MateIn *int     `json:"mate_in"`
	Keys   []string `json:"keys"`
}

// NewMateJSON shapes a mate.
func NewMateJSON(m solve.Mate) MateJSON {
	shaped := MateJSON{Keys: names(m.Keys)}
	if m.In > 0 {
		shaped.MateIn = &m.In
	}
	return shaped
}
