package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/catalog"
	"github.com/verdict-solver/verdict/outcome"
)

// Worth reads a worth back. Under the 50-move rule, a draw is one by both counts.
func (shaped WorthJSON) Worth(fifty bool) (w solve.Worth, err error) {
	w.Rounded = shaped.Rounded
	w.Value, err = valueOf(shaped.Result, shaped.Plies)
	switch {
	case fifty && shaped.Result == outcome.Draw:
		w.Zeroing = w.Value
	case err == nil && shaped.DTZ != nil && *shaped.DTZ != nil:
		w.Zeroing, err = valueOf(shaped.Result, *shaped.DTZ)
	}
	return w, err
}

func valueOf(result outcome.Result, plies *int) (value outcome.Value, err error) {
	if plies == nil {
		return outcome.Of(result), nil
	}
	err = value.UnmarshalText(fmt.Appendf(nil, "%s in %d plies", result, *plies))
	return value, err
}

func (m *MissingJSON) missing() *solve.Missing {
	if m == nil {
		return nil
	}
	estimate := time.Duration(m.Seconds * float64(time.Second)).Round(time.Millisecond)
	return &solve.Missing{Table: m.Table, Reason: m.Reason, Buildable: m.Buildable, Time: estimate, Disk: m.Bytes}
}

// rangeOf returns the range that JSON gives beside an unknown result, or else that of the result alone.
func rangeOf(result outcome.Result, open outcome.Range) outcome.Range {
	return cmp.Or(open, outcome.Range{Worst: cmp.Or(result, outcome.Loss), Best: cmp.Or(result, outcome.Win)})
}

// Analysis reads an analysis back, and the warnings that were given with it.
func (shaped AnalysisJSON) Analysis() (a solve.Analysis, warnings []string, err error) {
	a = solve.Analysis{
		IsBrief: shaped.Moves == nil, IsUnderFifty: shaped.WithoutFifty != nil, Possible: rangeOf(shaped.Result, shaped.Possible),
		Source: shaped.Source, Missing: shaped.Missing.missing(), ProofLimit: shaped.ProofLimit,
		ProofEstimate: time.Duration(shaped.ProofSeconds * float64(time.Second)),
	}
	p, _, errPosition := input.One(shaped.Position)
	own, errOwn := shaped.Worth(a.IsUnderFifty)
	unruled, errUnruled := cmp.Or(shaped.WithoutFifty, &WorthJSON{}).Worth(false)
	if err := cmp.Or(errPosition, errOwn, errUnruled); err != nil {
		return a, nil, err
	}
	own.Rounded = own.Rounded || unruled.Rounded
	a.Position, a.Worth, a.WithoutFifty, a.CursedZeroing = p, own, unruled.Value, unruled.Zeroing
	if r := shaped.WithFifty; r != nil {
		a.WithFifty = &solve.Ruling{Possible: rangeOf(r.Result, r.Possible), Missing: r.Missing.missing()}
	}
	for _, valued := range shaped.Moves {
		m, errMove := p.ParseMove(valued.Move)
		worth, errWorth := valued.Worth(a.IsUnderFifty)
		if err := cmp.Or(errMove, errWorth); err != nil {
			return a, nil, err
		}
		a.Moves = append(a.Moves, solve.MoveWorth{Move: game.Bind(p, m), Worth: worth, Possible: rangeOf(valued.Result, valued.Possible)})
	}
	var errLine, errDrawing error
	a.Line, errLine = readLine(p, shaped.Line)
	a.DrawingLine, errDrawing = readLine(p, shaped.DrawingLine)
	if err := cmp.Or(errLine, errDrawing); err != nil {
		return a, nil, err
	}
	oddities := a.Position.Oddities()
	return a, slices.DeleteFunc(shaped.Warnings, func(warning string) bool { return slices.Contains(oddities, warning) }), nil
}

func readLine(p game.Position, names []string) (line []game.BoundMove, err error) {
	for _, name := range names {
		m, err := p.ParseMove(name)
		if err != nil {
			return nil, err
		}
		line = append(line, game.Bind(p, m))
		p = p.After(m)
	}
	return line, nil
}

// Found reads a position of a table back.
func (shaped FoundJSON) Found() (catalog.Found, error) {
	p, _, err := input.One(shaped.Position)
	worth, errWorth := shaped.Worth(false)
	return catalog.Found{Table: shaped.Table, Position: p, Worth: worth, OtherResult: shaped.OtherResult}, cmp.Or(err, errWorth)
}
