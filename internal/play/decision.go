package play

import (
	"math"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/solve"
)

// decision is how hard a position is for a person, who looks only at the likely moves: those that do best in men.
// So a forced recapture is no decision, though every other move loses.
type decision struct {
	// risk is the share of the likely moves that change the result, and slack the share that are not the quickest.
	risk, slack float64
}

// decisionAmong takes a position's moves, best first.
func decisionAmong(moves []solve.MoveWorth) decision {
	var likely, wrong, slow float64
	bestLead := math.MinInt
	for _, m := range moves {
		lead := -eval.Quiesce(m.Move.After()).Lead()
		if lead < bestLead {
			continue
		}
		if lead > bestLead {
			bestLead = lead
			likely, wrong, slow = 0, 0, 0
		}
		likely++
		if m.Value.Result() != moves[0].Value.Result() {
			wrong++
		}
		if m.Value != moves[0].Value {
			slow++
		}
	}
	return decision{wrong / max(likely, 1), slow / max(likely, 1)}
}

// bits is what it takes to get the decision right. Finding the quickest way counts for little, but ranks wins in which no likely move goes wrong.
func (d decision) bits() float64 {
	const mostShare, slackWeight = 0.95, 0.05
	bitsOf := func(share float64) float64 { return -math.Log2(1 - min(share, mostShare)) }
	return bitsOf(d.risk) + slackWeight*bitsOf(d.slack)
}
