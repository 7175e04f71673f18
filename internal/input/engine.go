package input

import (
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// Stockfish and its kin print a framed board, its FEN, and some notes. All that is one position.

var engineNotes = []string{"Key:", "Checkers:", "Tablebases WDL:", "Tablebases DTZ:", "Legal uci moves:", "Sfen:", "Chased:", "Stockfish ", "Fairy-Stockfish "}

func isEngineNote(line string) bool {
	return slices.ContainsFunc(engineNotes, func(note string) bool { return strings.HasPrefix(line, note) })
}

// fenBelow takes the next line, if it is the FEN of the framed board that a block draws.
func (r *reader) fenBelow(b block, board chess.Position) (string, bool) {
	if !strings.HasPrefix(b.lines[0].Text, "+---+") {
		return "", false
	}
	line, _ := r.NextFilled()
	men, _, _ := strings.Cut(board.String(), " ")
	if hasPrefixFold(line.Text, "fen: "+men+" ") {
		return line.Text, true
	}
	r.Unread(line)
	return "", false
}
