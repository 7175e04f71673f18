package review

import (
	"math"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/outcome"
)

// doubt is a way in which a move may have changed the result: one side wins on one side of it, and does not on the other.
// If that is the mover, the move has thrown a win away, and otherwise it has lost the game. Two bounds prove either.
type doubt struct {
	*reviewer
	plies, men int // before the move
	// won is the position that the side would win, and held the one that it would not.
	won, held bound
	// drop is how much likelier the guesses make that win at the first, and chance is how likely the doubt is to be right.
	drop, chance float64
}

// bound is the claim that a position of a game has one of some results.
type bound struct {
	plies   int
	results outcome.Range
}

var moverWins = outcome.Range{Worst: outcome.Win, Best: outcome.Win}

// oddsOf returns the odds of a win, by the guess at its position, or else by what is proved. Without either they are unknown.
func (r *reviewer) oddsOf(win bound) (odds eval.LogOdds, isKnown bool) {
	if g, ok := r.guesses[win.plies]; ok {
		if win.results != moverWins {
			g.lead = -g.lead
		}
		return g.lead.WinOdds(), true
	}
	if r.isProved(win) {
		return eval.OddsOf(1), true
	}
	return eval.OddsOf(0), r.isRefuted(win)
}

// setback returns by how much a bound's odds fall because it has not been proved in the time that it has had.
func (r *reviewer) setback(b bound) eval.LogOdds {
	const weight, most = 0.75, 3
	if r.tried[b] == 0 || r.isProved(b) {
		return 0
	}
	return eval.LogOdds(min(weight*math.Log1p(float64(r.tried[b])/float64(r.firstCostOf(b))), most))
}

func (r *reviewer) isProved(b bound) bool  { return proves(r.Standings[b.plies].Possible, b.results) }
func (r *reviewer) isRefuted(b bound) bool { return refutes(r.Standings[b.plies].Possible, b.results) }

// denied returns the bound that holds where this one does not.
func (b bound) denied() bound { return bound{b.plies, denialOf(b.results)} }

// doubts returns those that the proofs have left open of the moves that have been guessed at, the latest first.
func (r *reviewer) doubts() (all []doubt) {
	for plies := r.lastPly() - 1; plies >= 0 && len(r.guesses) > 0; plies-- {
		_, isGuessed := r.guesses[plies]
		if !isGuessed || r.Standings[plies].Judged || !r.isLinked(r.positionAt(plies), plies) {
			continue
		}
		for _, wins := range [...][2]bound{
			{{plies, moverWins}, {plies + 1, moverWins.Opposite()}},
			{{plies + 1, moverWins}, {plies, moverWins.Opposite()}},
		} {
			if d, ok := r.doubtOf(plies, wins[0], wins[1]); ok {
				all = append(all, d)
			}
		}
	}
	return all
}

// doubtOf returns the doubt that one of a side's wins is true and another is not.
func (r *reviewer) doubtOf(plies int, won, notWon bound) (doubt, bool) {
	// Where a guess cannot tell who wins, players err too. And where a draw is proved on one side of a move and cannot be on the other, it mostly is none there.
	const whereUnclear, whereNotHeld, surest = 0.12, 0.4, 0.95
	d := doubt{reviewer: r, plies: plies, men: r.positionAt(plies).Men(), won: won, held: notWon.denied()}
	wonOdds, isKnown := r.oddsOf(won)
	notWonOdds, isOtherKnown := r.oddsOf(notWon)
	high, low := wonOdds.Chance(), notWonOdds.Chance()
	d.drop = max(0, high-low)
	d.chance = d.drop + whereUnclear*math.Sqrt(high*(1-low)*(1-high)*low)*2
	if r.isProved(d.held) && r.tried[won.denied()] > 0 {
		d.chance = max(d.chance, whereNotHeld)
	}
	odds := eval.OddsOf(min(d.chance, surest)) - r.setback(d.won) - r.setback(d.held)
	d.chance = odds.Chance()
	return d, isKnown && isOtherKnown && !r.isRefuted(d.won) && !r.isRefuted(d.held)
}

// next returns the bound to work on, and the time that all the work is guessed to take. The draw comes first, since that is far cheaper than
// a win. A bound gives way to its denial, which would clear the move, once that is the cheaper for its chance.
func (d doubt) next() (b bound, cost time.Duration) {
	b = d.held
	if d.isProved(d.held) {
		b = d.won
	} else if !d.isProved(d.won) {
		cost = time.Duration(d.chance * float64(d.costOf(d.won)))
	}
	cost += d.costOf(b)
	const leastOdds = 0.15
	if float64(d.costOf(b.denied())) < max(leastOdds, 1-d.chance)*float64(d.costOf(b))/2 {
		return b.denied(), cost
	}
	return b, cost
}

// firstCostOf guesses the time that a bound takes, before it is tried.
func (r *reviewer) firstCostOf(b bound) time.Duration {
	const least = 150 * time.Millisecond
	return max(least, r.solver.ProofCost(r.positionAt(b.plies), b.results))
}

// costOf guesses the time that a bound takes. What has failed in some time needs more.
func (r *reviewer) costOf(b bound) time.Duration { return max(r.firstCostOf(b), 2*r.tried[b]) }

// timeFor returns the most time that one try at a bound gets. A later try mostly has to start afresh, so the first at a likely win that would prove the mistake gets longer.
func (d doubt) timeFor(b bound) time.Duration {
	const margin, forLikelyWin = 2.0, 3.5
	times := margin
	if b == d.won && d.tried[b] == 0 {
		times += forLikelyWin * d.chance
	}
	return time.Duration(times * float64(d.costOf(b)))
}
