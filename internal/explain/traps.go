package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// addTraps shows the drawing moves after which the largest share of the replies lose, each with the likeliest of those.
// It is not for chess, in which that would be any check or capture. There the tester's variations do the job.
func (x *explainer) addTraps(root *step) {
	const mostTraps = 3
	if root.at.Game().Mates || root.at.possible.Result() != outcome.Draw {
		return
	}
	losing := func(e *edge) []*edge { return where(x.moves(x.after(e)), (*edge).fails) }
	traps := where(x.moves(root.at), func(e *edge) bool { return e.keeps() && len(losing(e)) > 0 })
	isOpen := func(e *edge) bool { return !e.isKnown() || e.keeps() && x.unprovedAt(x.after(e)) > 0 }
	if len(traps) == 0 && !slices.ContainsFunc(root.at.edges, isOpen) {
		root.state(game.Fact{Kind: game.FactNoTrap}, "no drawing move sets a trap, since every reply to it draws too")
	}
	for _, e := range highest(traps, mostTraps, func(e *edge) float64 { return losingShare(e.to) }) {
		if !slices.ContainsFunc(root.next, func(s *step) bool { return s.edge == e }) {
			x.judge(x.add(root, e))
		}
		s := root.next[slices.IndexFunc(root.next, func(s *step) bool { return s.edge == e })]
		count := len(losing(e))
		clause := fmt.Sprintf("%d of %s's %d replies %s", count, s.mover(), len(e.to.edges), english.PluralWord(count, "loses", "lose"))
		s.state(game.Fact{Kind: game.FactTrap, Gist: clause}, clause)
		x.offers = slices.DeleteFunc(x.offers, func(o offer) bool { return o.parent == s && o.edge.fails() })
		x.grow(x.add(s, likeliest(losing(e), 1)[0]), x.sidePlies)
	}
}

// losingShare is for a position whose moves are ranked.
func losingShare(at *spot) float64 {
	return float64(len(where(at.edges, (*edge).fails))) / float64(len(at.edges))
}
