package input

import (
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// ParseRules reads the values of the flags or parameters "piece", such as M=WF, and "promote", which may be empty.
func ParseRules(pieces []string, promote string) (chess.Rules, error) {
	definitions := make([]string, len(pieces))
	for i, piece := range pieces {
		definitions[i] = spacedEquals().ReplaceAllString(piece, "=")
	}
	if promote != "" {
		definitions = append(definitions, "promote="+strings.NewReplacer(" ", "", ",", "").Replace(promote))
	}
	return chess.ParseRules(strings.Join(definitions, " "))
}

// spacedEquals also takes the colon of XBoard and Fairy-Stockfish.
var spacedEquals = text.RarePattern(`\s*[=:]\s*`)

// definedFEN is a FEN's fields, and the definitions that follow them at once. A label such as D=3 is none.
var definedFEN = text.RarePattern(`^([^\s=]+(?: +(?i:white|black|[wb]))?(?: +[-\dKQkqA-Ha-h]+| +[a-z]\d+){0,4})((?: +(?:[A-Z]|promote)=[A-Za-z][^\s;,]*)+)(.*)$`)

// cutDefinitions takes a position's own rules out of its line.
func cutDefinitions(line string) (rest string, definitions []string) {
	if !strings.Contains(line, "=") {
		return line, nil
	}
	parts := definedFEN().FindStringSubmatch(line)
	if parts == nil {
		return line, nil
	}
	return parts[1] + parts[3], strings.Fields(parts[2])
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
	definitions := strings.NewReplacer(":", "=", ";", " ", " ", "").Replace(tags.Tag(menTag))
	if letters := tags.Tag(promotionsTag); letters != "" {
		definitions += " promote=" + letters
	}
	name := tags.Tag("Variant")
	if variantKey(name) == fairyName && (definitions != "" || o.Rules != chess.Rules{}) {
		name = adapter.Chess.Name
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
