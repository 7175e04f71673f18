package review

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Suspect is a move that an engine doubts, and that no proof has settled. It is a guess.
type Suspect struct {
	Number int
	Move   game.BoundMove
	// Before and After are the engine's scores for the mover.
	Before, After eval.Centipawns
}

// suspects returns the game's, in order.
func (r *reviewer) suspects() (all []Suspect) {
	const leastDrop = 0.4
	for _, d := range slices.Backward(r.doubts()) {
		before, hasBefore := r.engineScore(d.plies)
		after, hasAfter := r.engineScore(d.plies + 1)
		isListed := len(all) > 0 && all[len(all)-1].Number == d.plies+1
		if d.drop >= leastDrop && hasBefore && hasAfter && !isListed {
			all = append(all, Suspect{d.plies + 1, r.moveFrom(d.plies), before, -after})
		}
	}
	return all
}

// engineScore returns the engine's score for the side to move, if it gave one. Where it was not asked, a known result stands for that.
func (r *reviewer) engineScore(plies int) (lead eval.Centipawns, ok bool) {
	if g, isGuessed := r.guesses[plies]; isGuessed {
		return g.lead, g.isByEngine
	}
	result := r.Standings[plies].Possible.Result()
	return [...]eval.Centipawns{outcome.Win: eval.Mated, outcome.Draw: 0, outcome.Loss: -eval.Mated}[result], result != outcome.Unknown
}
