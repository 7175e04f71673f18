package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
)

// A game has its pieces in XBoard's tag, such as [VariantMen "M:WF;H:NN"]. That has no place for the promotions.
const (
	menTag        = "VariantMen"
	promotionsTag = "VariantPromotions"
	// fairyName is XBoard's variant for pieces that a game defines.
	fairyName = "fairy"
)

// setUp returns the variant of a game, and the FEN that it starts from, with the rules of its tags. That is empty for the game's usual start.
func (o Options) setUp(tags *pgn.Game) (v variant, fen string, err error) {
	men := strings.NewReplacer(":", "=", ";", " ", " ", "").Replace(tags.Tag(menTag))
	definitions := men
	if letters := tags.Tag(promotionsTag); letters != "" {
		definitions += " " + promoteText(letters)
	}
	name := tags.Tag("Variant")
	if variantKey(name) == fairyName && definitions == "" && o.Rules == (chess.Rules{}) {
		return v, "", errors.New("its variant is fairy, which needs its pieces in a VariantMen tag, or --piece")
	}
	if variantKey(name) == fairyName {
		name = adapter.Chess.Name
	}
	if _, err := chess.ParseRules(men); err != nil {
		return v, "", fmt.Errorf("its %s tag: %w", menTag, err)
	}
	v, err = parseVariant(name)
	v.definitions = definitions
	fen = tags.Tag("FEN")
	switch {
	case fen != "":
	case v.start != "":
		fen = v.start
	case definitions != "":
		fen = startWord
	}
	return v, fen, err
}

// StartTags returns the tags of a game that starts from a position.
func StartTags(start game.Position) []pgn.Tag {
	return append(ruleTags(start), pgn.Tag{Name: "SetUp", Value: "1"}, pgn.Tag{Name: "FEN", Value: plainText(start)})
}

// ruleTags returns the tags that give a game its rules, if those are not of ordinary chess.
func ruleTags(start game.Position) (tags []pgn.Tag) {
	if name := variantOf(start); name != "" {
		tags = append(tags, pgn.Tag{Name: "Variant", Value: name})
	}
	men, letters, _ := strings.Cut(rulesOf(start).String(), "promote=")
	if men != "" {
		tags = append(tags, pgn.Tag{Name: menTag, Value: strings.NewReplacer("=", ":", " ", ";").Replace(strings.TrimSpace(men))})
	}
	if letters != "" {
		tags = append(tags, pgn.Tag{Name: promotionsTag, Value: letters})
	}
	return tags
}

func isRuleTag(name string) bool {
	return strings.EqualFold(name, "Variant") || strings.EqualFold(name, menTag) || strings.EqualFold(name, promotionsTag)
}

// plainText returns a position's String without its rules, as other programs read it.
func plainText(p game.Position) string {
	return strings.TrimSpace(strings.TrimSuffix(p.String(), rulesOf(p).String()))
}
