package explain

import (
	"math"
	"slices"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// grow gives a step its line, of at most some plies, with the marks and the facts. The moves that it has passed over are then on offer.
func (x *explainer) grow(first *step, plies int) {
	x.extend(first, plies)
	x.finish(first)
}

// extend plays on from a step, and stops at the line's point.
func (x *explainer) extend(first *step, plies int) {
	x.playOn(first, plies)
	line := first.line()
	lacksLength := func(s *step) bool { return s != first && !hasLength(s.edge) }
	if line[len(line)-1].at.ending == game.Lost && x.maySearch && !x.searchesAll && !x.isLate() && slices.ContainsFunc(line, lacksLength) {
		x.searchesAll = true
		x.remove(line[1])
		first.offers = nil
		x.playOn(first, plies)
	}
}

func (x *explainer) playOn(first *step, plies int) {
	for s := first; !x.isPoint(s); s = s.next[0] {
		// A line ends with a move of the hero's.
		needed := 1
		if s.at.Turn() != s.hero {
			needed = 2
		}
		if s.ply-first.ply+needed > plies || x.grown+needed > x.mostMoves {
			return
		}
		e := x.choose(s)
		if e == nil {
			return
		}
		x.shown[s.at] = s
		if next := x.add(s, e); next.isHeros() && s != first {
			next.weight *= math.Sqrt(x.narrowness(s.at))
		}
	}
}

func (x *explainer) finish(first *step) {
	x.annotate(first.line())
	x.trim(first.line())
	line := first.line()
	x.addClosing(line[len(line)-1])
	for _, s := range line[:len(line)-1] {
		x.offers = append(x.offers, s.offers...)
	}
}

// trim cuts a line back to where it has made its point. A refutation has done so at its first zugzwang.
// Any other line that has come to no end has done so at its last fact or hard move, unless it is the main line of a win.
func (x *explainer) trim(line []*step) {
	first, last := line[0], len(line)-1
	end := -1
	if first.refutes() {
		end = slices.IndexFunc(line, func(s *step) bool { return s.has(game.FactZugzwang) })
	}
	if end < 0 && !x.isPoint(line[last]) && (first.parent != nil || first.at.possible.Result() == outcome.Draw) {
		const least = 3
		for end = last; end > least && (!line[end].isHeros() || len(line[end].Facts) == 0 && !x.hasOneWay(line[end-1].at)); {
			end--
		}
		if end < last && !line[end].isHeros() {
			end++
		}
	}
	if end >= 0 && end < last {
		x.remove(line[end+1])
	}
}

// isPoint reports whether a line can stop: the game is over, the position has been shown, or what is left is plain.
func (x *explainer) isPoint(s *step) bool {
	shown := x.shown[s.at]
	return s.at.ending != game.Playing || s.repeats() || shown != nil && shown != s || x.isPlain(s)
}

// isPlain guesses whether a club player would stop here: men have come or gone, in a win to the hero's gain, none hangs or is about to queen, and the rest is easy.
func (x *explainer) isPlain(s *step) bool {
	const easy, decisiveLead, soon = 0.45, 5, 3
	start := s.origin
	if s.refutes() {
		start = start.parent
	}
	before, now := materialOf(s.hero, start.at), materialOf(s.hero, s.at)
	if !s.isHeros() || now == before || eval.Quiesce(s.at.Position) != now.Swapped() {
		return false
	}
	plies, hasLength := s.edge.Value.Plies()
	switch {
	case s.at.possible.Best != outcome.Loss:
		// A lost stone does not make a draw plain, and nor is it so against a great lead, or for a bare king.
		if !s.at.Game().Mates || now.Lead() <= -decisiveLead || now.Mover == 0 {
			return false
		}
	case now.Lead() <= max(0, before.Lead()), hasLength && plies <= soon, hasFarPawn(s.at):
		return false
	case now.Lead() >= decisiveLead && (now.Waiter == 0 || !hasLength):
		return true
	}
	return !slices.ContainsFunc(x.shortList(s.at, 3), func(e *edge) bool { return x.risk(x.after(e)) > easy })
}

// materialOf returns the material as it would be if a side were to move.
func materialOf(side game.Side, at *spot) eval.Material {
	if at.Turn() != side {
		return eval.Of(at.Position).Material().Swapped()
	}
	return eval.Of(at.Position).Material()
}

// choose returns the move with which a line goes on, or nil if none is proved to keep the result.
func (x *explainer) choose(s *step) *edge {
	x.study(s.at)
	if s.at.Turn() == s.hero {
		x.offerTries(s)
		return x.answer(s)
	}
	tests := x.tests(s)
	if len(tests) == 0 {
		return nil
	}
	x.offerTests(s, tests)
	return tests[0].edge
}

// study spends the search and new proofs on a position of the tree: on its likeliest moves, for as long as those are proved.
func (x *explainer) study(at *spot) {
	const mostMoves = 8
	isStuck := func() bool { return !slices.ContainsFunc(x.moves(at), (*edge).keeps) }
	if x.searchesAll && !x.isLate() || isStuck() {
		x.search(at)
	}
	if isStuck() {
		x.reprove(at)
	}
	for _, e := range likeliest(x.moves(at), mostMoves) {
		if !e.isKnown() && x.settle(x.after(e)).Result() == outcome.Unknown {
			break
		}
	}
}

// reprove proves a position's result again, since the slices that showed it may have been dropped for others.
func (x *explainer) reprove(at *spot) {
	// Taking the better results as ruled out keeps the prover to the one claim.
	// The result is known, so only the slices that the proof leaves are wanted.
	x.settle(&spot{Position: at.Position, possible: outcome.Range{Worst: outcome.Loss, Best: at.possible.Worst}})
	for _, e := range at.edges {
		x.lookUp(x.after(e))
	}
}

// answer returns the hero's move.
func (x *explainer) answer(s *step) *edge {
	answers := x.answers(s.at)
	switch {
	case len(answers) == 0:
		return nil
	case s.at.possible.Result() == outcome.Draw && s.ply <= 1 && !s.refutes() && !offersStalemate(answers[0]):
		return x.safest(answers)
	case s.at.possible.Worst == outcome.Win && !hasLength(answers[0]) && !game.IsKnown(answers[0].Zeroing):
		return x.gettingOn(s, answers)
	default:
		return answers[0]
	}
}

// gettingOn chooses among wins that have no length, the likeliest first. A capture or a pawn move gets on.
// Any other might not, so then it follows the proof, unless that would seem absurd.
func (x *explainer) gettingOn(s *step, wins []*edge) *edge {
	const mostOdds = 10
	isNew := func(e *edge) bool { return s.earlierAt(x.after(e)) == nil }
	if fresh := where(wins, isNew); len(fresh) > 0 {
		wins = fresh
	}
	if len(wins) == 1 || x.after(wins[0]).Clock() == 0 || x.err != nil {
		return wins[0]
	}
	var own game.Answer
	own, x.err = x.narrow(s.at.Position, outcome.Anything(), 0, 0)
	if own.Origin == game.Syzygy || x.err != nil {
		// There is no proof to follow, and the line ends here unless some other move gets on.
		return append(where(wins, func(e *edge) bool { return x.after(e).Clock() == 0 }), nil)[0]
	}
	var m game.BoundMove
	m, x.err = x.progress(s.at.Position)
	isProofs := func(e *edge) bool { return !m.IsZero() && e.Move.Code == m.Code && mostOdds*e.chance >= wins[0].chance }
	return wins[max(0, slices.IndexFunc(wins, isProofs))]
}
