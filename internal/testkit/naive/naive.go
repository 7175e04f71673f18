// Package naive holds slow, plain solvers that visit one position at a time
// with the ordinary move generators. Only tests import it, as their oracle.
package naive

import "github.com/verdict-solver/verdict/outcome"

// node is a position of a set that is solved together.
type node struct {
	inside []int32         // the moves that stay in the set
	exits  []outcome.Value // the values, for the mover, of the moves that leave it
	value  outcome.Value   // unknown until decided
}

// settle decides the nodes one distance at a time, and calls the rest draws.
// Nodes with no move must have their values already.
func settle(nodes []node) {
	deepest := 0
	for _, n := range nodes {
		for _, exit := range n.exits {
			plies, _ := exit.Plies()
			deepest = max(deepest, plies)
		}
	}
	for plies := 1; plies <= deepest+1; plies++ {
		for i := range nodes {
			if nodes[i].value.Result() != outcome.Unknown {
				continue
			}
			// A move to a node decided in this same round is one ply too long to count.
			if best := nodes[i].best(nodes); best == outcome.WinIn(plies) || best == outcome.LossIn(plies) {
				nodes[i].value = best
				deepest = max(deepest, plies)
			}
		}
	}
	for i := range nodes {
		if nodes[i].value.Result() == outcome.Unknown {
			nodes[i].value = outcome.Of(outcome.Draw)
		}
	}
}

func (n node) best(nodes []node) outcome.Value {
	best := outcome.LossIn(0)
	for _, exit := range n.exits {
		if exit.Compare(best) > 0 {
			best = exit
		}
	}
	for _, next := range n.inside {
		if value := nodes[next].value.Back(); value.Compare(best) > 0 {
			best = value
		}
	}
	return best
}
