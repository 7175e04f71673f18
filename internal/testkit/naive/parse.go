package naive

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

// Parse returns the position of a FEN, and fails the test unless that is valid and needs no warning.
func Parse(t *testing.T, fen string) chess.Position {
	t.Helper()
	p, warnings, err := chess.ParseFEN(fen)
	if err != nil || len(warnings) > 0 || p.Validate() != nil {
		t.Fatal(fen, warnings, err, p.Validate())
	}
	return p
}
