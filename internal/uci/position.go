package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
)

// setUp is what "position" has given. It does not change.
type setUp struct {
	history *game.History
	// warnings is said with each search.
	warnings []string
}

// readSetUp reads the words that follow "position".
func readSetUp(words []string, rules chess.Rules, isChess960 bool) (*setUp, error) {
	var moves []string
	if at := slices.Index(words, "moves"); at >= 0 {
		moves = words[at+1:]
		words = words[:at]
	}
	start, warnings, err := readStart(words, rules, isChess960)
	if err == nil {
		err = start.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("position: %w", err)
	}
	history, err := game.Replay(adapter.FromChess(start), moves)
	if err != nil {
		return nil, fmt.Errorf("position: %w", err)
	}
	return &setUp{history, warnings}, nil
}

func readStart(words []string, rules chess.Rules, isChess960 bool) (p chess.Position, warnings []string, err error) {
	switch {
	case slices.Equal(words, []string{"startpos"}):
		return rules.ParseFEN(chess.Start().String())
	case len(words) < 2 || words[0] != "fen":
		return p, nil, errors.New("want startpos, or fen and a FEN; any moves follow the word moves")
	case isChess960:
		return rules.ParseChess960(strings.Join(words[1:], " "))
	default:
		return rules.ParseFEN(strings.Join(words[1:], " "))
	}
}

// names writes a line. In Chess960 every castling is the king's move to its rook, also from the usual squares.
func names(line []game.BoundMove, isChess960 bool) []string {
	written := make([]string, len(line))
	for i, m := range line {
		written[i] = m.String()
		if isChess960 && strings.HasPrefix(m.Notation(), "O-O") {
			written[i] = ontoRook(m)
		}
	}
	return written
}

func ontoRook(castling game.BoundMove) string {
	board, _ := adapter.AsChess(castling.From())
	m, _ := board.ParseMove(castling.String()) // it is the position's own move
	if board.At(m.To) != chess.NoPiece {
		return m.String()
	}
	corner := 0
	if m.To.File() > m.From.File() {
		corner = board.Size().Files - 1
	}
	return m.From.String() + chess.SquareAt(corner, m.To.Rank()).String()
}
