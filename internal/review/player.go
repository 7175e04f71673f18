package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Player picks out the names that have all of its words, in any order and case, with or without accents. The zero Player is everyone.
type Player struct {
	typed string
	words []string
}

// UnmarshalText takes a name, or some words of one.
func (p *Player) UnmarshalText(name []byte) error {
	*p = Player{string(name), nameWords(string(name))}
	if len(p.words) == 0 {
		return fmt.Errorf("%q is not a name, want one such as Carlsen", name)
	}
	return nil
}

func (p Player) String() string { return p.typed }

func nameWords(name string) []string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.()", r) }
	letters := slices.DeleteFunc([]rune(norm.NFD.String(name)), unicode.IsMark)
	return strings.FieldsFunc(cases.Fold().String(string(letters)), isGap)
}

// IsIn reports whether the player has a side in a game.
func (p Player) IsIn(r input.Record) bool {
	return p.plays(r, game.White) || p.plays(r, game.Black)
}

func (p Player) plays(r input.Record, side game.Side) bool {
	if len(p.words) == 0 {
		return true
	}
	// A part of a double name will do.
	name := nameWords(PlayerName(r, side) + " " + strings.ReplaceAll(PlayerName(r, side), "-", " "))
	return !slices.ContainsFunc(p.words, func(word string) bool { return !slices.Contains(name, word) })
}

// PlayerName returns the name in a side's tag, or "" if it has none.
func PlayerName(r input.Record, side game.Side) string {
	name := strings.TrimSpace(r.Tag(phrase.Capital(side)))
	if strings.Trim(name, "?") == "" {
		return ""
	}
	return name
}
