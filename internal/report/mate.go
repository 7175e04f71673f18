package report

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report/render"
)

// Mate is the JSON of `mate`.
type Mate struct {
	Position string   `json:"position"`
	MateIn   *int     `json:"mate_in"`
	Keys     []string `json:"keys"`
	Warnings []string `json:"warnings"`
}

// NewMate shapes a proof.
func NewMate(p verdict.Position, mate verdict.Mate, warnings []string) Mate {
	m := Mate{Position: p.String(), Keys: names(mate.Keys), Warnings: filled(warnings)}
	if mate.In > 0 {
		m.MateIn = &mate.In
	}
	return m
}

// WriteMate gives the board, each key, and every defence with the moves that answer it fastest.
// It proves those as it goes, and fails only if ctx ends.
func WriteMate(ctx context.Context, w io.Writer, p verdict.Position, within int, mate verdict.Mate, style render.Style) error {
	side := render.Capital(p.Turn())
	headline := fmt.Sprintf("%s has no forced mate within %s.", side, render.Count(within, "move"))
	keys := notations(mate.Keys)
	switch {
	case GameOver(p) != "":
		headline = GameOver(p)
	case len(keys) == 1:
		headline = fmt.Sprintf("%s mates in %d. The only key is %s.", side, mate.In, keys[0])
	case len(keys) > 1:
		headline = fmt.Sprintf("%s mates in %d. There are %d keys: %s.", side, mate.In, len(keys), render.List(keys))
	}
	newScene(p, style).write(w, p, headline, style)
	for _, key := range mate.Keys {
		if mate.In == 1 {
			break
		}
		fmt.Fprintf(w, "\n%s\n", style.Paint(render.Good, numbered(p, []verdict.Move{key})[0]))
		if err := writeDefences(ctx, w, key.After(), mate.In-1); err != nil {
			return err
		}
	}
	return nil
}

// writeDefences groups the defences that have the same answers, the longest first.
func writeDefences(ctx context.Context, w io.Writer, p verdict.Position, within int) error {
	type variation struct {
		defences []string
		answers  string
		length   int
	}
	var variations []variation
	for _, defence := range p.Moves() {
		mate, err := verdict.ProveMate(ctx, defence.After(), within)
		if err != nil {
			return err
		}
		answers := strings.Join(notations(mate.Keys), " or ")
		i := slices.IndexFunc(variations, func(v variation) bool { return v.answers == answers && v.length == mate.In })
		if i < 0 {
			i = len(variations)
			variations = append(variations, variation{nil, answers, mate.In})
		}
		variations[i].defences = append(variations[i].defences, defence.Notation())
	}
	slices.SortStableFunc(variations, func(a, b variation) int { return b.length - a.length })
	for _, v := range variations {
		sentence := fmt.Sprintf("%s: %s", strings.Join(v.defences, ", "), v.answers)
		if v.length > 1 {
			sentence += fmt.Sprintf(", mate in %d", v.length)
		}
		fmt.Fprint(w, render.Wrap("  after ", len("  after "), strings.Fields(sentence), " "))
	}
	return nil
}
