package input

import (
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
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

var (
	// spacedEquals also takes the colon of XBoard and Fairy-Stockfish.
	spacedEquals    = text.RarePattern(`\s*[=:]\s*`)
	definitionStart = text.RarePattern(`^([A-Za-z]|(?i:promote))=`)
	// definition has groups for a piece's letter and its moves, or for the promotions. It matches quotes, comments and moves whole, to pass over them.
	definition = text.RarePattern(`"[^"]*"|\s(?:#|(?i:moves)\s).*|` +
		`[\s,;]+(?:([A-Za-z]) *= *((?:[a-z]{0,5}[WFDNAHCZGRBQK]\d*)+)|(?i:promote) *= *([A-Za-z]+(?:, ?[A-Za-z]\b)*))\b`)
	// nearDefinition is what was perhaps meant as one. A label such as D=3 is none.
	nearDefinition = text.RarePattern(`^[^"#]*?[\s,;]((?:[A-Z]{1,2}[=:]|[a-z]=|(?i:promote)[=: ])[A-Za-z(]\S*)`)
)

// IsDefinition reports whether a word looks like a part of a position's own rules.
func IsDefinition(word string) bool { return definitionStart().MatchString(word) }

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

// rulesOf returns those of a chess position, and ordinary ones for any other.
func rulesOf(p game.Position) chess.Rules {
	if p.Game() != adapter.Chess {
		return chess.Rules{}
	}
	board, _ := adapter.AsChess(p)
	return board.Rules()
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
