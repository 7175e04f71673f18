package report

import (
	"slices"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Failure stands in a batch for an entry that was bad.
type Failure struct {
	Error string `json:"error"`
}

// position is the fields that every answer about a position starts with.
type position struct {
	Game     verdict.Game `json:"game"`
	Position string       `json:"position"`
	Turn     verdict.Side `json:"turn"`
}

func newPosition(p verdict.Position) position { return position{p.Game(), p.String(), p.Turn()} }

// optional is a field that is left out, null, or a number.
type optional = **int

// Worth is a result with its distances.
type Worth struct {
	Result outcome.Result `json:"result"`
	Plies  *int           `json:"plies"`
	DTZ    optional       `json:"dtz,omitempty"` // under the 50-move rule only
}

func distance(v outcome.Value) *int {
	if plies, ok := v.Plies(); ok {
		return &plies
	}
	return nil
}

// NewWorth shapes a worth.
func NewWorth(w verdict.Worth, fifty bool) Worth {
	shaped := Worth{Result: w.Value.Result(), Plies: distance(w.Value)}
	if fifty {
		shaped.DTZ = new(distance(w.Zeroing))
	}
	return shaped
}

// Solution is the JSON of `solve`.
type Solution struct {
	position
	Worth
	Source       verdict.Source     `json:"source,omitempty"`
	Possible     []outcome.Result   `json:"possible,omitempty"`
	WithoutFifty *Worth             `json:"without_fifty,omitempty"`
	Moves        []MoveValue        `json:"moves,omitzero"`
	Line         []string           `json:"line,omitzero"`
	Missing      *Missing           `json:"missing,omitempty"`
	ProofLimit   verdict.ProofLimit `json:"proof_limit,omitempty"`
	Warnings     []string           `json:"warnings"`
}

// MoveValue is one of a Solution's moves.
type MoveValue struct {
	Move string `json:"move"`
	SAN  string `json:"san,omitempty"`
	Worth
	Possible []outcome.Result `json:"possible,omitempty"`
}

// Missing says why a result is unknown.
type Missing struct {
	Table     string  `json:"table"`
	Reason    string  `json:"reason"`
	Buildable bool    `json:"buildable"`
	Seconds   float64 `json:"seconds,omitempty"`
	Bytes     int64   `json:"bytes,omitempty"`
}

// NewMissing shapes a missing table, which may be nil.
func NewMissing(m *verdict.Missing) *Missing {
	if m == nil {
		return nil
	}
	return &Missing{m.Table, m.Reason, m.Buildable, float64(m.Time.Milliseconds()) / 1000, m.Disk}
}

// NewSolution shapes the answer to a query.
func NewSolution(a verdict.Analysis, q verdict.Query, warnings []string) Solution {
	s := Solution{position: newPosition(a.Position), Worth: NewWorth(a.Worth, q.Fifty), Missing: NewMissing(a.Missing), Warnings: filled(warnings)}
	s.Source = a.Source
	s.Possible = possible(a.Possible)
	s.ProofLimit = a.ProofLimit
	if q.Fifty {
		s.WithoutFifty = new(NewWorth(verdict.Worth{Value: a.WithoutFifty}, false))
	}
	if q.Brief {
		return s
	}
	s.Moves = moveValues(rulesOf(a.Position), a.Moves, q.Fifty)
	s.Line = names(a.Line)
	return s
}

// possible lists the results that are not ruled out, or none if the result is known.
func possible(r outcome.Range) []outcome.Result {
	if r.Result() != outcome.Unknown {
		return nil
	}
	return r.Results()
}

func moveValues(rules *game.Game, moves []verdict.MoveWorth, fifty bool) []MoveValue {
	return each(moves, func(m verdict.MoveWorth) MoveValue {
		value := MoveValue{Move: m.Move.String(), Worth: NewWorth(m.Worth, fifty), Possible: possible(m.Possible)}
		if rules.HasNotation {
			value.SAN = m.Move.Notation()
		}
		return value
	})
}

// filled returns a list that JSON writes as [] and never as null.
func filled[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// each returns what a function gives for every item. It is never nil.
func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func names(moves []verdict.Move) []string { return each(moves, verdict.Move.String) }

func notations(moves []verdict.Move) []string { return each(moves, verdict.Move.Notation) }

func sorted(list []string) []string {
	slices.Sort(list)
	return list
}
