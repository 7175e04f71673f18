// Package report writes the library's answers for people, and shapes those that
// have no JSON of their own. The command line and the server share it, so they always agree.
package report

import (
	"fmt"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
)

// Estimate says what a missing table would cost.
func Estimate(m *verdict.Missing) string {
	return fmt.Sprintf("about %s and %s of disk", phrase.Roughly(m.Time), phrase.Bytes(m.Disk))
}

func rulesOf(p verdict.Position) *game.Game { return game.Of(p).Game() }

func plies(n int) string {
	if n == 1 {
		return "1 ply"
	}
	return fmt.Sprintf("%d plies", n)
}
