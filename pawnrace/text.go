package pawnrace

import (
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// textPrefix is what stands before the FEN in a race's text.
const textPrefix = "twopawns "

// String returns "twopawns" and the FEN.
func (p Position) String() string { return textPrefix + p.board.String() }

// MarshalText writes what String returns. That of the zero Position is empty.
func (p Position) MarshalText() ([]byte, error) {
	if p == (Position{}) {
		return nil, nil
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads what MarshalText writes.
func (p *Position) UnmarshalText(text []byte) error {
	*p = Position{}
	if len(text) == 0 {
		return nil
	}
	board, _, err := chess.ParseFEN(strings.TrimPrefix(string(text), textPrefix))
	if err != nil {
		return err
	}
	*p, err = FromBoard(board)
	return err
}
