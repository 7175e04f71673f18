package explain

import (
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
)

// offer is a move with which a variation might start: another test, or a try, which is a likely move of the hero's that fails.
type offer struct {
	parent *step
	edge   *edge
	weight float64
}

// fadingPerPly makes a variation worth less the later it starts.
const fadingPerPly = 0.87

func (o offer) worth() float64 { return o.weight * math.Pow(fadingPerPly, float64(o.parent.ply)) }

// offerTests offers all but the first of some tests. A refutation has no variations of its own.
func (x *explainer) offerTests(s *step, tests []test) {
	// The odds are flattened, since a second defence is worth a look even where the first is plainly better.
	const flattening, leastForLikely = 0.6, 0.25
	if s.refutes() {
		return
	}
	for _, t := range tests[1:] {
		odds := math.Exp(flattening * (t.score - tests[0].score))
		if t.chance >= likely {
			odds = max(odds, leastForLikely)
		}
		s.offers = append(s.offers, offer{s, t.edge, s.weight * odds * x.narrowness(t.to)})
	}
}

// likely is the chance of a move that most readers would ask about.
const likely = 0.35

// narrowness is 1 where the hero has one best move, and less where it has a choice. The play after a choice needs fewer variations.
func (x *explainer) narrowness(at *spot) float64 {
	const forChoice = 0.35
	if answers := x.answers(at); len(answers) > 1 && answers[0].Worth == answers[1].Worth {
		return forChoice
	}
	return 1
}

// offerTries offers the tries of the main line. The first matters most, since it is what the reader may play.
func (x *explainer) offerTries(s *step) {
	const mostTries, leastChance, later, forStalemate = 2, 0.04, 0.4, 2
	if !s.isMain {
		return
	}
	tries := where(s.at.edges, func(e *edge) bool { return e.fails() && e.isKnown() && e.chance >= leastChance })
	for i, e := range likeliest(tries, mostTries) {
		weight := e.chance
		switch {
		case s.ply <= 1 && i == 0:
			weight = math.Sqrt(math.Sqrt(weight))
		case i > 0:
			weight *= later * later
		default:
			weight *= later
		}
		switch answers := x.answers(s.at); {
		case len(answers) > 0 && e.Move.Places().Promotion != "" && answers[0].Move.Places().To == e.Move.Places().To:
			// Why the queen fails is the point of an under-promotion, however late that comes.
			weight = 1 / math.Pow(fadingPerPly, float64(s.ply))
		case x.after(e).ending == game.Stalemate:
			weight *= forStalemate
		}
		s.offers = append(s.offers, offer{s, e, weight})
	}
}

// addVariations takes the best offers for as long as there is room, and keeps those that turn out to teach something.
func (x *explainer) addVariations() {
	const leastRoom, attemptsEach, leastIfLate, mostIfLate = 3, 3, 0.2, 4
	var tries []game.Move
	kept := 0
	for range attemptsEach * x.variations {
		best := highest(x.offers, 1, offer.worth)
		if len(best) == 0 || best[0].worth() < x.leastWeight || kept == x.variations || x.grown+leastRoom > x.mostMoves {
			return
		}
		o := best[0]
		if x.isLate() && (o.worth() < leastIfLate || kept >= mostIfLate) {
			return
		}
		x.offers = slices.DeleteFunc(x.offers, func(other offer) bool { return other == o })
		isTry := o.edge.fails()
		if slices.ContainsFunc(o.parent.next, func(s *step) bool { return s.edge == o.edge }) || isTry && (len(tries) >= x.variations/3 || slices.Contains(tries, o.edge.Move.Code)) {
			continue
		}
		s := x.add(o.parent, o.edge)
		s.weight = o.weight
		x.extend(s, x.sidePlies-1)
		if !x.teaches(s) {
			x.remove(s)
			continue
		}
		x.finish(s)
		kept++
		if isTry {
			tries = append(tries, o.edge.Move.Code)
		}
	}
}

// teaches reports whether a variation is worth its room. A try needs a refutation. A test must
// make the hero find something that the tests beside it have not, unless it is one that most readers would ask about.
func (x *explainer) teaches(first *step) bool {
	const leastDifficulty, leastIfLikely, firstPlies, early = 0.6, 0.05, 4, 6
	line := first.line()
	switch {
	case first.refutes():
		return first.at.ending != game.Playing || len(line) > 1
	case len(line) == 1:
		return first.at.ending == game.Stalemate && firstOf(first.root(), func(s *step) bool { return s.has(game.FactStalemate) }) == nil
	}
	isAnswered := func(sibling *step) bool {
		return sibling != first && !sibling.refutes() && len(sibling.next) > 0 && sibling.next[0].Move.Code == line[1].Move.Code
	}
	// Later on, a move that is merely the quickest is not worth a variation.
	hardness := x.difficulty
	if first.ply > early {
		hardness = x.risk
	}
	switch {
	case first.edge.chance >= likely && hardness(first.at) >= leastIfLikely:
		return true
	case slices.ContainsFunc(first.parent.next, isAnswered):
		line = line[2:]
	}
	return slices.ContainsFunc(line[:min(len(line), firstPlies)], func(s *step) bool {
		return s.isHeros() && (!s.captures() || x.risk(s.parent.at) >= leastDifficulty) && hardness(s.parent.at) >= leastDifficulty && (s.parent == first || x.hasOneWay(s.parent.at))
	})
}
