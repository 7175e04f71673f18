package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// A game has its pieces in XBoard's tag, such as [VariantMen "M:WF;H:N0"]. That has no place for the promotions.
const (
	menTag        = "VariantMen"
	promotionsTag = "VariantPromotions"
	// fairyName is XBoard's variant for pieces that a game defines.
	fairyName = "fairy"
)

// setUp returns the variant of a game, and the FEN that it starts from, with the rules of its tags. That is empty for the game's usual start.
func (o Options) setUp(tags *pgn.Game) (v variant, fen string, err error) {
	if err := checkProblemTags(tags); err != nil {
		return v, "", err
	}
	men := menIn(tags.Tag(menTag))
	definitions := men
	if letters := tags.Tag(promotionsTag); letters != "" {
		definitions += " " + promoteText(letters)
	}
	name := tags.Tag("Variant")
	if variantKey(name) == fairyName && definitions == "" && tags.Tag(menTag) == "" && o.Rules == (chess.Rules{}) {
		return v, "", errors.New("its variant is fairy, which needs its pieces in a VariantMen tag, or --piece")
	}
	if variantKey(name) == fairyName {
		name = adapter.Chess.Name
	}
	if men != "" {
		if _, err := chess.ParseRules(men); err != nil {
			return v, "", fmt.Errorf("its %s tag: %w", menTag, err)
		}
	}
	v, err = parseVariant(name)
	// Sanmill calls some games custom that have the usual rules.
	if variantKey(name) == "custom" && o.Game == adapter.Morris {
		v = variant{game: adapter.Morris, warning: `its variant is "Custom", and it was read as Nine Men's Morris`}
		err = nil
	} else if variantKey(name) == "custom" {
		err = fmt.Errorf("%w; if it is Sanmill's and has the usual rules, pass --game morris", err)
	}
	v.definitions = definitions
	fen = tags.Tag("FEN")
	switch {
	case fen != "":
		fen = strings.TrimSpace(fen + " " + directMate().FindString(tags.Tag("Stipulation")))
	case v.start != "":
		fen = v.start
	case definitions != "":
		fen = startWord
	}
	return v, fen, err
}

// ordinaryMan is a definition in a VariantMen tag that only restates the king with its castling, or the pawn.
var ordinaryMan = text.RarePattern(`^([Kk]=(K|WF|FW)([is]*O2)?|[Pp]=([fm]{2}W|[fce]{3}F|[ifmn]{4}D){3})$`)

// menIn returns the definitions in a VariantMen tag, as chess.ParseRules reads them.
func menIn(tag string) string {
	if tag == "" {
		return ""
	}
	definitions := strings.Split(strings.NewReplacer(":", "=", " ", "").Replace(tag), ";")
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(definitions, ordinaryMan().MatchString), " "))
}

// xboardRiders spells a rider as XBoard needs it, which takes NN for a knight.
var xboardRiders = strings.NewReplacer("DD", "D0", "NN", "N0", "AA", "A0", "HH", "H0", "CC", "C0", "ZZ", "Z0", "GG", "G0", "=", ":", " ", ";")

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
		tags = append(tags, pgn.Tag{Name: menTag, Value: xboardRiders.Replace(strings.TrimSpace(men))})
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
