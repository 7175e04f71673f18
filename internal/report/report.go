// Package report writes answers for people, and shapes them as JSON. It computes nothing about a position or a game.
// The library, the command line and the server share it, so they always agree.
package report

import (
	"cmp"
	"fmt"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
)

// Estimate says what a missing table would cost.
func Estimate(m *solve.Missing) string {
	return fmt.Sprintf("about %s and %s of disk", phrase.Roughly(m.Time), phrase.Bytes(m.Disk))
}

// SVG draws a position above a caption, with an arrow for each of some moves, and any places set off.
func SVG(p game.Position, caption string, arrows []game.BoundMove, labels ...draw.Label) string {
	picture := game.DisplayOf(p).Picture()
	for _, m := range arrows {
		if places := m.Places(); places.To != "" {
			picture.Marks = append(picture.Marks, draw.Link{Kind: draw.BestMoveMark, From: cmp.Or(places.From, places.To), To: places.To})
		}
	}
	return picture.SVG(caption, labels...)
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

func names(moves []game.BoundMove) []string { return each(moves, game.BoundMove.String) }

func notations(moves []game.BoundMove) []string { return each(moves, game.BoundMove.Notation) }
