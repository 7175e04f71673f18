package review

import (
	"context"
	"math"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// doubt is a way in which a move may have changed the result: one side wins on one side of it, and does not on the other.
// If that is the mover, the move has thrown a win away, and otherwise it has lost the game. Two bounds prove either.
type doubt struct {
	*reviewer
	plies int // before the move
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

// chanceOf returns how likely a bound is by the guess at its position, or else by what is proved. Without either it is unknown.
func (r *reviewer) chanceOf(win bound) (chance float64, isKnown bool) {
	const decisive, spread = 160, 55
	if g, ok := r.guesses[win.plies]; ok {
		if win.results != moverWins {
			g.lead = -g.lead
		}
		return 1 / (1 + math.Exp(float64(decisive-g.lead)/spread)), true
	}
	if r.isProved(win) {
		return 1, true
	}
	return 0, r.isRefuted(win)
}

func (r *reviewer) isProved(b bound) bool {
	possible := r.Standings[b.plies].Possible
	return possible.Intersect(b.results) == possible
}

func (r *reviewer) isRefuted(b bound) bool {
	left := r.Standings[b.plies].Possible.Intersect(b.results)
	return left.Worst > left.Best
}

// denied returns the bound that holds where this one does not.
func (b bound) denied() bound {
	if b.results.Best == outcome.Win {
		return bound{b.plies, outcome.Range{Worst: outcome.Loss, Best: b.results.Worst - 1}}
	}
	return bound{b.plies, outcome.Range{Worst: b.results.Best + 1, Best: outcome.Win}}
}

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
	const whereUnclear, whereNotHeld = 0.12, 0.4
	d := doubt{reviewer: r, plies: plies, won: won, held: notWon.denied()}
	high, isKnown := r.chanceOf(won)
	low, isOtherKnown := r.chanceOf(notWon)
	d.drop = max(0, high-low)
	d.chance = min(1, d.drop+whereUnclear*math.Sqrt(high*(1-low)*(1-high)*low)*2)
	if r.isProved(d.held) && r.tried[won.denied()] > 0 {
		d.chance = max(d.chance, whereNotHeld)
	}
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

// costOf guesses the time that a bound takes. What has failed in some time needs more.
func (r *reviewer) costOf(b bound) time.Duration {
	const least = 100 * time.Millisecond
	return max(least, r.solver.ProofCost(r.positionAt(b.plies), b.results), 2*r.tried[b])
}

// settleDoubts works on the doubts of all games, the cheapest for its chance first, until some time is left.
func (t *tour) settleDoubts(ctx context.Context, leave time.Duration) {
	const firstPrice, rise = 250 * time.Millisecond, 1.5
	whole := t.deadline.Sub(t.started)
	for price := firstPrice; price < 20*whole && t.left() > leave; price = time.Duration(rise * float64(price)) {
		for _, r := range t.open() {
			r.Err = r.settleDoubts(ctx, t, price, leave)
			r.tellNews()
		}
	}
}

// settleDoubts works on a game's doubts for as long as they come at a price, which is the time that a mistake is worth. They share their slices, so they are taken together.
func (r *reviewer) settleDoubts(ctx context.Context, t *tour, price, leave time.Duration) error {
	const leastChance, margin = 0.02, 2
	for ctx.Err() == nil && t.left() > leave {
		var best bound
		var allowed time.Duration
		cheapest := float64(price)
		for _, d := range r.doubts() {
			if d.chance < leastChance || !r.mayProve(r.positionAt(d.plies)) || !r.mayProve(r.positionAt(d.plies+1)) && !r.isSettled(d.plies+1) {
				continue
			}
			if b, cost := d.next(); float64(cost)/d.chance < cheapest && cost < t.left()-leave {
				best = b
				allowed = margin * r.costOf(b)
				cheapest = float64(cost) / d.chance
			}
		}
		if allowed == 0 {
			break
		}
		if err := r.prove(ctx, t, best, min(allowed, t.left()-leave)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// prove gives a bound some time. Then it judges all the moves that the new slices have settled, before another game's take their place.
func (r *reviewer) prove(ctx context.Context, t *tour, b bound, allowed time.Duration) error {
	request := r.using(solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))
	request.Only = b.results
	request.OnProof = func(solve.ProofProgress) { t.report() }
	limit, err := r.ask(ctx, r.positionAt(b.plies), b.plies, request)
	if r.tried == nil {
		r.tried = map[bound]time.Duration{}
	}
	r.tried[b] = allowed
	if limit != game.OutOfTime {
		r.tried[b] = never
	}
	for plies := r.lastPly(); plies >= 0 && err == nil; plies-- {
		if _, isGuessed := r.guesses[plies]; !isGuessed || r.isSettled(plies) {
			continue
		}
		p := r.positionAt(plies)
		err = r.readKnown(ctx, p, plies)
		if err == nil {
			err = r.judge(ctx, p, plies, t)
		}
	}
	return err
}

// never is more time than any review has.
const never = 100_000 * time.Hour
