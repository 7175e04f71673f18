package explain

import (
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// This file guesses which moves a book would show. Nothing here decides what is said of them.

// heroOf returns the side that must be exact. In a draw that is the side which the other can test harder.
func (x *explainer) heroOf(at *spot) game.Side {
	mover := at.Turn()
	switch {
	case at.possible.Best == outcome.Loss:
		return mover.Other()
	case at.possible.Result() != outcome.Draw && at.possible.Worst > outcome.Loss, at.CannotWin(mover):
		return mover
	case at.possible.Result() != outcome.Draw, at.CannotWin(mover.Other()):
		return mover.Other()
	}
	// Where both have little to fear, the side with more men is the one that tries to win.
	const perPawn, mostLead = 0.25, 3
	lead := perPawn * float64(min(max(eval.Quiesce(at.Position).Lead(), -mostLead), mostLead))
	lookAhead := min(1, x.lookUps)
	if x.danger(at, lookAhead) > x.pressure(at, 1+lookAhead)+lead {
		return mover
	}
	return mover.Other()
}

// isSlow reports whether a winning move takes long enough to be a detour: two moves more than the best.
func isSlow(e *edge) bool {
	const detourPlies = 4
	plies, hasLength := e.Value.Plies()
	best, _ := e.from.edges[0].Value.Plies()
	return hasLength && e.Value.Result() == outcome.Win && plies >= best+detourPlies
}

// difficulty says how unlikely the hero is to find a good move, as a logarithm. So a forced recapture is easy, though every other move fails.
func (x *explainer) difficulty(at *spot) float64 {
	const mostDifficulty, slowShare, unknownShare = 3, 0.5, 0.3
	return min(x.unlikeliness(at, slowShare, unknownShare), mostDifficulty)
}

// risk is difficulty where any move will do that is proved to keep the result.
func (x *explainer) risk(at *spot) float64 { return x.unlikeliness(at, 1, 0) }

// unlikeliness counts a slow win, and a move whose result is unknown, as those shares of a good move.
func (x *explainer) unlikeliness(at *spot, slowShare, unknownShare float64) float64 {
	if at.ending != game.Playing {
		return 0
	}
	found := 0.0
	for _, e := range x.moves(at) {
		switch {
		case e.fails():
		case !e.keeps():
			found += unknownShare * e.chance
		case isSlow(e):
			found += slowShare * e.chance
		default:
			found += e.chance
		}
	}
	return -math.Log(found)
}

// hasOneWay reports whether the hero has a choice, and all its moves but one fail or are slow.
func (x *explainer) hasOneWay(at *spot) bool {
	moves := x.moves(at)
	return len(moves) > 1 && len(where(moves, func(e *edge) bool { return e.keeps() && !isSlow(e) })) == 1
}

// outlookKey names what danger has found for a position.
type outlookKey struct {
	at    *spot
	moves int
}

// The weights in this file were fitted to the defences that composers chose, in studies that start with six men or more.

// danger adds up the hero's difficulties from a position in which it is to move, for some of the tester's moves more.
func (x *explainer) danger(at *spot, moves int) float64 {
	const forOneWay, forOneDraw, perDifficulty, fading = 0.9, 1.5, 4, 0.7
	danger, ok := x.outlooks[outlookKey{at, moves}]
	if ok || at.ending != game.Playing {
		return danger + pointOf(at)
	}
	danger = x.difficulty(at)
	// Most moves fail after a check or a capture, so being the only one counts by how hard it is to see.
	switch {
	case !x.hasOneWay(at):
	case at.possible.Worst == outcome.Win:
		danger += min(forOneWay, perDifficulty*danger)
	default:
		danger += min(forOneDraw, perDifficulty*danger)
	}
	if moves > 0 {
		if answers := x.answers(at); len(answers) > 0 {
			danger += fading * x.pressure(x.after(answers[0]), moves)
		}
	}
	x.outlooks[outlookKey{at, moves}] = danger
	return danger
}

// pressure is the most danger that some moves of the tester's can make, from a position in which it is to move.
func (x *explainer) pressure(at *spot, moves int) float64 {
	const width, perPlausibility = 3, 0.3
	most := pointOf(at)
	for _, e := range x.shortList(at, width) {
		most = max(most, x.danger(x.after(e), moves-1)+perPlausibility*plausibility(e))
	}
	return most
}

// pointOf is what it is worth to show that a line ends in a position.
func pointOf(at *spot) float64 {
	const forStalemate = 4
	if at.ending == game.Stalemate {
		return forStalemate
	}
	return 0
}

// plausibility is at most 0. It is high for a test that is likely, and that holds out for long.
func plausibility(e *edge) float64 {
	const forShorter, perRatio = -2.0, 0.6
	plies, hasLength := e.Value.Plies()
	longest, hasLongest := e.from.edges[0].Value.Plies()
	if !hasLongest {
		longest = game.ClockLimit
	}
	if !hasLength || plies >= longest {
		return math.Log(e.chance)
	}
	return math.Log(e.chance) + forShorter + perRatio*math.Log(float64(plies)/float64(longest))
}

// shortList returns the most plausible of the tester's moves that are as good as any.
func (x *explainer) shortList(at *spot, most int) []*edge {
	return highest(where(x.moves(at), func(e *edge) bool { return e.keeps() && e.possible().Best >= at.possible.Best }), most, plausibility)
}

// test is a move of the tester's, with the logarithm of the odds that a book would show it.
type test struct {
	*edge
	score float64
}

// tests returns the tester's moves that are worth showing after a step, the most testing first. It looks at many
// for the answer that they need, and at the best of those for what comes after. A line that matters gets more of both.
func (x *explainer) tests(s *step) (tests []test) {
	const finalists, fewest, early = 5, 3, 8
	width, lookAhead := 8, 1
	switch {
	case x.spent > x.lookUps || x.isLate():
		width, lookAhead = fewest, 0
	case s.isMain && s.ply < early && x.spent < x.lookUps/3:
		width, lookAhead = 30, 2
	case s.isMain:
		width = 16
	}
	for _, e := range highest(x.shortList(s.at, width), finalists, func(e *edge) float64 { return x.score(s, e, 0) }) {
		tests = append(tests, test{e, x.score(s, e, lookAhead)})
	}
	return highest(tests, finalists, func(t test) float64 { return t.score })
}

func (x *explainer) score(s *step, e *edge, lookAhead int) float64 {
	const perPlausibility, perDanger, perDangerInRefutation, forPush, forTriangle = 0.6, 1.4, 0.6, 1.0, 3.0
	weight := perDanger
	// A refutation should go the way that the player who made the mistake had in mind.
	if s.refutes() {
		weight = perDangerInRefutation
	}
	score := perPlausibility*plausibility(e) + weight*x.danger(x.after(e), lookAhead) - x.dullness(s, e)
	switch {
	case s.at.possible.Result() == outcome.Draw && manOn(s.at, e.Move.Places().From).Role == game.Pawn:
		// The reader wants to know what happens when the pawn runs.
		return score + forPush
	case lookAhead > 1 && x.forcesLostMove(s, e):
		return score + forTriangle
	default:
		return score
	}
}

// forcesLostMove reports whether the longest play after a test soon comes back to some men with the other side to move.
func (x *explainer) forcesLostMove(s *step, e *edge) bool {
	const plies = 8
	met := []string{s.at.identity}
	if s.parent != nil {
		met = append(met, s.parent.at.identity)
	}
	for i := 0; i < plies && hasLength(e) && len(x.moves(x.after(e))) > 0; i++ {
		if passed := x.passed(e.to); passed != nil && e.to.Turn() != s.hero && slices.Contains(met, passed.identity) {
			return true
		}
		met = append(met, e.to.identity)
		e = e.to.edges[0]
	}
	return false
}

// dullness counts against a test that teaches nothing new: one that ends the game at once, goes back and forth in a draw, gives a man away, or leads into another line.
func (x *explainer) dullness(s *step, e *edge) float64 {
	const forGivingUp, forGoingBack, forGivingAway, forTransposing = 6, 3, 2.5, 2
	if s.parent == nil && x.after(e).ending != game.Playing {
		return forGivingUp
	}
	if s.ply >= 2 && s.at.possible.Result() == outcome.Draw {
		if last, this := s.parent.edge.Move.Places(), e.Move.Places(); last.From == this.To && last.To == this.From {
			return forGoingBack
		}
	}
	if x.isGiveaway(e) {
		return forGivingAway
	}
	if x.shown[x.after(e)] != nil {
		return forTransposing
	}
	return 0
}

// isGiveaway reports whether a move puts a man where the hero simply takes it.
func (x *explainer) isGiveaway(e *edge) bool {
	answers := x.answers(x.after(e))
	return len(answers) > 0 && e.to.Men() == e.from.Men() && answers[0].Move.Places().To == e.Move.Places().To && winsMen(answers[0])
}

// answers returns the hero's moves that keep its result, the one to show first. A win with a length is shown by the quickest way.
func (x *explainer) answers(at *spot) []*edge {
	right := where(x.moves(at), (*edge).keeps)
	if len(right) < 2 {
		return right
	}
	best := right[0].Worth
	return highest(right, len(right), func(e *edge) float64 {
		if e.Worth != best {
			return math.Inf(-1)
		}
		if offersStalemate(e) {
			return math.Inf(1)
		}
		return e.chance
	})
}

// safest returns the way to draw that leaves the least to go wrong, of those that a player might think of.
func (x *explainer) safest(answers []*edge) *edge {
	const width, perLikelihood, perInroad = 24, 0.3, 0.6
	if len(answers) == 1 || x.spent > x.lookUps/2 || x.isLate() {
		return answers[0]
	}
	safety := func(e *edge) float64 {
		return perLikelihood*math.Log(e.chance) - x.pressure(x.after(e), 1) - perInroad*float64(x.inroads(e.to))
	}
	return highest(answers[:min(width, len(answers))], 1, safety)[0]
}

// inroads counts the moves with which the king of the side to move comes nearer to the other.
func (x *explainer) inroads(at *spot) int {
	own, other := kingOf(at, at.Turn()), kingOf(at, at.Turn().Other())
	return len(where(x.moves(at), func(e *edge) bool {
		places := e.Move.Places()
		return own != "" && other != "" && places.From == own && game.Steps(places.To, other) < game.Steps(own, other)
	}))
}

// offersStalemate reports whether a move that draws leaves another man to be taken with stalemate. To throw a man away is no such finesse.
func offersStalemate(e *edge) bool {
	if e.possible().Result() != outcome.Draw {
		return false
	}
	after := e.from.After(e.Move.Code)
	return slices.ContainsFunc(eval.Of(after).Gains(), func(m game.Move) bool {
		return after.After(m).Ending() == game.Stalemate && game.Bind(after, m).Places().To != e.Move.Places().To
	})
}
