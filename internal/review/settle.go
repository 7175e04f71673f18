package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
)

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
	for ctx.Err() == nil && t.left() > leave {
		d, ok := r.cheapestDoubt(price, t.left()-leave)
		if !ok {
			break
		}
		b, _ := d.next()
		allowed := min(d.timeFor(b), t.left()-leave)
		if t.lookCloser(ctx, d, allowed) {
			r.hasNews = r.hasNews || r.guesses[d.plies].isByEngine
			continue
		}
		started := time.Now()
		if err := r.prove(ctx, t, b, allowed); err != nil {
			return err
		}
		r.fruitless[d.men] += time.Since(started)
		if r.isProved(b) {
			r.fruitless[d.men] = 0
		}
	}
	return ctx.Err()
}

// cheapestDoubt returns the game's doubt that takes the least time for each mistake that it is likely to prove, if that is under a price and it fits the time that is left.
func (r *reviewer) cheapestDoubt(price, left time.Duration) (cheapest doubt, ok bool) {
	const leastChance = 0.02
	all := slices.DeleteFunc(r.doubts(), func(d doubt) bool {
		return d.chance < leastChance || !r.mayProve(r.positionAt(d.plies)) || !r.mayProve(r.positionAt(d.plies+1)) && !r.isSettled(d.plies+1)
	})
	// Doubts with as many men share many slices, so the work on one may well settle the others. And where one is hard, so are they.
	const shared = 0.5
	chanceByMen := map[int]float64{}
	for _, d := range all {
		chanceByMen[d.men] += d.chance
	}
	least := float64(price)
	for _, d := range all {
		_, cost := d.next()
		mistakes := d.chance * (1 + shared*(chanceByMen[d.men]-d.chance))
		if each := float64(cost+r.fruitless[d.men]) / mistakes; each < least && cost < left {
			cheapest, ok = d, true
			least = each
		}
	}
	return cheapest, ok
}

// prove gives a bound some time. Then it judges all the moves that the new slices have settled, before another game's take their place.
func (r *reviewer) prove(ctx context.Context, t *tour, b bound, allowed time.Duration) error {
	request := r.using(solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))
	request.Only = b.results
	request.OnProof = func(solve.ProofProgress) { t.report() }
	limit, err := r.ask(ctx, r.positionAt(b.plies), b.plies, request)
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
