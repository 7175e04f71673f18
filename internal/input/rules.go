package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// ParseRules reads the values of the flags or parameters "piece", such as M=WF, and "promote", which may be empty.
func ParseRules(pieces []string, promote string) (chess.Rules, error) {
	var definitions []string
	for _, piece := range pieces {
		definitions = append(definitions, spacedEquals().ReplaceAllString(piece, "="))
	}
	if promote != "" {
		definitions = append(definitions, promoteText(promote))
	}
	return chess.ParseRules(strings.Join(definitions, " "))
}

// spacedEquals also takes the colon of XBoard and Fairy-Stockfish.
var spacedEquals = text.RarePattern(`\s*[=:]\s*`)

var (
	// definition has groups for a piece's letter and its moves, or for the promotions. It matches quotes, comments and moves whole, to pass over them.
	definition = text.RarePattern(`"[^"]*"|\s(?:#|(?i:moves)\s).*|` +
		`[\s,;]+(?:([A-Za-z]) *= *((?:[a-z]{0,5}[WFDNAHCZGRBQK]\d*)+)|(?i:promote) *= *([A-Za-z]+(?:, ?[A-Za-z]\b)*))\b`)
	// nearDefinition is what was perhaps meant as one. A label such as D=3 is none.
	nearDefinition = text.RarePattern(`^[^"#]*?[\s,;]((?:[A-Z]{1,2}[=:]|[a-z]=|(?i:promote)[=: ])[A-Za-z(]\S*)`)
)

// IsDefinition reports whether a word looks like a part of a position's own rules.
func IsDefinition(word string) bool { return definitionStart().MatchString(word) }

var definitionStart = text.RarePattern(`^([A-Za-z]|(?i:promote))=`)

// cutDefinitions takes a position's own rules out of its line, wherever they stand after the board. It warns of what looks like more of them.
func cutDefinitions(line string) (rest string, definitions, warnings []string) {
	if !strings.ContainsAny(line, "=:") {
		return line, nil, nil
	}
	rest = definition().ReplaceAllStringFunc(line, func(match string) string {
		parts := definition().FindStringSubmatch(match)
		switch {
		case parts[1] != "":
			definitions = append(definitions, parts[1]+"="+parts[2])
		case parts[3] != "":
			definitions = append(definitions, promoteText(parts[3]))
		default:
			return match
		}
		return ""
	})
	if near := nearDefinition().FindStringSubmatch(rest); near != nil {
		warnings = append(warnings, quoted(near[1])+" is dropped: a definition is written as M=WF, in Betza's notation, or as promote=QRM")
	}
	return rest, definitions, warnings
}

func promoteText(letters string) string {
	return "promote=" + strings.NewReplacer(" ", "", ",", "").Replace(letters)
}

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

// rulesOf returns those of a chess position, and ordinary ones for any other.
func rulesOf(p game.Position) chess.Rules {
	if p.Game() != adapter.Chess {
		return chess.Rules{}
	}
	board, _ := adapter.AsChess(p)
	return board.Rules()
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

// underRules gives rules to a board that has only men, each of which keeps its letter.
func underRules(board chess.Position, rules chess.Rules) chess.Position {
	ruled, _ := rules.Empty(board.Size()) // it fails only for the zero Position
	for sq, piece := range board.Men() {
		own, _ := rules.ParsePiece(piece.Letter())
		ruled.Put(sq, own)
	}
	return ruled
}
