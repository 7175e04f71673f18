package report

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Goal tells someone who practises what to play for, given the results that are open to them.
func Goal(possible outcome.Range) string {
	switch possible {
	case outcome.Range{Worst: outcome.Win, Best: outcome.Win}:
		return "You can win: find the way."
	case outcome.Range{Worst: outcome.Draw, Best: outcome.Draw}:
		return "You can hold the draw."
	case outcome.Range{Worst: outcome.Loss, Best: outcome.Loss}:
		return "You are lost: resist as long as you can."
	case outcome.Range{Worst: outcome.Draw, Best: outcome.Win}:
		return "You can hold at least a draw. No more is proved, so the replies may not be the best."
	case outcome.Range{Worst: outcome.Loss, Best: outcome.Draw}:
		return "You cannot win. Whether you can hold is not proved, so your moves cannot be judged."
	default:
		return "Practice needs this position's result, which is not known."
	}
}

// Slip says what a move has thrown away, and gives the start of its refutation.
func Slip(m game.BoundMove, before, played outcome.Range, refutation Steps) string {
	const mostPlies = 7
	sentence := m.Notation() + " " + changeOf(before, played)
	switch shown := refutation.Names[:min(len(refutation.Names), mostPlies)]; {
	case len(shown) == 0:
		return sentence
	case len(shown) < len(refutation.Names):
		return sentence + " The answer is " + strings.Join(shown, " ") + " …"
	default:
		return sentence + " The answer is " + strings.Join(shown, " ") + "."
	}
}
