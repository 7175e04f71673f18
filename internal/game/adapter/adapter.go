// Package adapter fits each game to package game, and is the one list of the games.
//
// An adapter is the files that bear its game's name: one for its rules, one for
// its sources and tables, and one for its display.
package adapter

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// adapted is all that the positions of a game must implement.
type adapted interface {
	game.Position
	game.Display
	game.Editor
	eval.Position
}

var _ = []adapted{(*chessPosition)(nil), morrisPosition{}, (*racePosition)(nil)}

// All returns the games.
func All() []*game.Game { return []*game.Game{Chess, Morris, Race} }

// Names returns the names of the games.
func Names() (names []string) {
	for _, g := range All() {
		names = append(names, g.Name)
	}
	return names
}

// Named returns the game of a name, or nil.
func Named(name string) *game.Game {
	for _, g := range All() {
		if g.Name == name {
			return g
		}
	}
	return nil
}

// Parse reads the String of a position of any game.
func Parse(text string) (p game.Position, warnings []string, err error) {
	text = strings.TrimSpace(text)
	return OfText(text).Parse(text)
}

// OfText returns the game whose String a text is meant to be.
func OfText(text string) *game.Game {
	first, _, _ := strings.Cut(text, " ")
	switch {
	case isMorrisBoard(first):
		return Morris
	case strings.EqualFold(first, Race.Name):
		return Race
	default:
		return Chess
	}
}

// OfEnding returns the game that an ending or a table belongs to. The name starts
// with that of its game and a colon, unless it is one of chess.
func OfEnding(name string) *game.Game {
	prefix, _, _ := strings.Cut(strings.ToLower(name), ":")
	return cmp.Or(Named(prefix), Chess)
}

// Tables returns the tables that a request stands for. The rules say what the letters of a chess table's name mean.
func Tables(r table.Request, rules chess.Rules) ([]store.Named, error) {
	g := OfEnding(r.Name)
	if g.Tables == nil {
		return nil, fmt.Errorf("%.30q is not a table's name: %s needs no tables", r.Name, g.Name)
	}
	return g.Tables(r, rules)
}

// NameOf returns the name under which a table is asked for.
func NameOf(id table.ID) string {
	if id.Game == Chess.Name {
		return id.Name
	}
	return id.Game + ":" + id.Name
}

// NamedOf returns the table that a file's name stands for, if this release knows it.
func NamedOf(id table.ID) (store.Named, bool) {
	for _, fifty := range []bool{false, true} {
		named, err := Tables(table.Request{Name: NameOf(id), Board: id.Board, Fifty: fifty}, chess.Rules{})
		if err != nil || len(named) != 1 {
			continue
		}
		spec := named[0].Parts[0].Spec
		id.Rules = spec.ID().Rules // a file's name has none
		if spec.ID() == id && spec.CheckReach() == nil {
			return named[0], true
		}
	}
	return store.Named{}, false
}

// each returns what a function gives for every item. It is never nil.
func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// placeName names a square or a point, and is empty for none.
func placeName(place fmt.Stringer) string { return strings.TrimPrefix(place.String(), "-") }

// stepper is the game.Board of a game whose positions are cheap to make.
type stepper struct{ at game.Position }

func (s *stepper) ParseMove(text string) (game.Move, error) { return s.at.ParseMove(text) }
func (s *stepper) Play(m game.Move)                         { s.at = s.at.After(m) }
func (s *stepper) Clock() int                               { return s.at.Clock() }
func (s *stepper) Position() game.Position                  { return s.at }
func (s *stepper) Shows(p game.Position) bool               { return s.at == p || s.at.String() == p.String() }
