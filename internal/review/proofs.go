package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// attempt is what has been tried on a position that is still open.
type attempt struct {
	isSearched bool
	allowed    time.Duration // the most that a proof has had
	isHopeless bool          // more time would not help a proof
}

// searchPrice is about what the short search costs for each move that it judges, since it mostly finds nothing.
const searchPrice = 30 * time.Millisecond

func (r *reviewer) mayProve(p game.Position) bool { return r.solver.MayProve(p, r.request) }

// wantsTime reports whether no move is judged, but more time may judge the last: by a proof, or by a search for the mate that it gives.
func (r *reviewer) wantsTime() bool {
	last := r.lastPly()
	if r.Judged > 0 || last == 0 || r.moveFrom(last-1).Code == game.Pass {
		return false
	}
	return r.mayProve(r.last) && !r.attempts[last].isHopeless || r.last.Ending() == game.Lost && !r.attempts[last-1].isSearched
}

// workBack judges moves from the end of the game, for as long as they come at the
// tour's price. Each proof starts from the slices of the one before. It reports whether a higher price may judge more.
func (r *reviewer) workBack(ctx context.Context, t *tour) (wantsMore bool, err error) {
	const mostMisses = 2
	misses := 0
	for plies := r.lastPly(); plies >= 0 && ctx.Err() == nil && t.sweepLeft() > 0; plies-- {
		if r.isSettled(plies) {
			continue
		}
		t.report()
		p := r.positionAt(plies)
		if err := r.readKnown(ctx, p, plies); err != nil {
			return false, err
		}
		// After a miss, a bound that comes for free is enough to go on with.
		if possible := r.Standings[plies].Possible; possible.Result() == outcome.Unknown && (misses == 0 || possible == outcome.Anything()) {
			if err := r.work(ctx, p, plies, t); err != nil {
				return false, err
			}
			if r.Standings[plies].Possible.Result() == outcome.Unknown {
				misses++
				wantsMore = wantsMore || !r.attempts[plies].isHopeless || t.price < searchPrice
			}
		}
		if err := r.judge(ctx, p, plies, t); err != nil {
			return false, err
		}
		// Earlier positions are harder, but for those before a promotion.
		if r.Standings[plies].Possible == outcome.Anything() || misses > mostMisses {
			plies = r.lastPromotion(plies)
			misses = 0
		}
	}
	return wantsMore && t.sweepLeft() > 0, ctx.Err()
}

// lastPromotion returns the number of the last move up to some plies that promoted in a position that a proof may reach, or 0.
func (r *reviewer) lastPromotion(plies int) int {
	for number := plies; number > 0; number-- {
		if r.moveFrom(number-1).Places().Promotion != "" && r.mayProve(r.positionAt(number-1)) {
			return number
		}
	}
	return 0
}

// isLinked reports whether a position has a move, and that links the results.
func (r *reviewer) isLinked(p game.Position, plies int) bool {
	return plies < r.lastPly() && linksResults(p, r.moveFrom(plies).Code, r.Fifty)
}

// readKnown narrows a position's result by what takes no time: the move that was played, the tables and the kept proofs.
func (r *reviewer) readKnown(ctx context.Context, p game.Position, plies int) error {
	if r.isLinked(p, plies) {
		r.narrow(plies, outcome.Range{Worst: r.Standings[plies+1].Possible.Opposite().Worst, Best: outcome.Win})
	}
	_, err := r.ask(ctx, p, plies, r.using(solve.KeptProofs, nil))
	return err
}

// ask narrows a position's result by a request.
func (r *reviewer) ask(ctx context.Context, p game.Position, plies int, request solve.Request) (game.Limit, error) {
	own, limit, err := r.solver.Narrow(ctx, p, r.Standings[plies].Possible, request)
	if err == nil {
		r.narrow(plies, own.Range())
	}
	return limit, err
}

// work buys an open position the search and time for a proof, if the price pays for more than has been tried.
func (r *reviewer) work(ctx context.Context, p game.Position, plies int, t *tour) error {
	a := r.attempts[plies]
	var bought solve.Sources
	if !a.isSearched && t.price >= searchPrice {
		a.isSearched = true
		bought |= solve.Search
	}
	a.isHopeless = a.isHopeless || !r.mayProve(p)
	if !a.isHopeless {
		if allowed := min(t.price*time.Duration(r.stake(p, plies))/time.Duration(oddsAgainst(p)), t.sweepLeft()); allowed > a.allowed {
			a.allowed = allowed
			bought |= solve.NewProofs
		}
	}
	request := r.using(bought, solve.Allow(a.allowed))
	request.OnProof = func(solve.ProofProgress) { t.report() }
	limit, err := r.ask(ctx, p, plies, request)
	if bought.HasAny(solve.NewProofs) {
		a.isHopeless = limit != game.OutOfTime
	}
	if r.attempts == nil {
		r.attempts = map[int]attempt{}
	}
	r.attempts[plies] = a
	return err
}

// stake guesses how many moves a position's proof will judge: those since the last capture share its slices.
func (r *reviewer) stake(p game.Position, plies int) int {
	const least, most, finalResult = 2, 20, 4
	moves := 0
	for moves < min(plies, most) && r.positionAt(plies-moves-1).Men() == p.Men() {
		moves++
	}
	if plies == r.lastPly() {
		moves += finalResult
	}
	return least + moves
}

// oddsAgainst guesses how many times less likely a proof is to end than with few men.
func oddsAgainst(p game.Position) int {
	const fewMen = 9
	return 1 + max(0, p.Men()-fewMen)
}

// judge decides by the bounds before and after it whether the move from a position changed the result.
func (r *reviewer) judge(ctx context.Context, p game.Position, plies int, t *tour) error {
	if !r.isLinked(p, plies) {
		return nil
	}
	before := r.Standings[plies].Possible
	// No move is better than its position.
	r.narrow(plies+1, outcome.Range{Worst: before.Best.Opposite(), Best: outcome.Win})
	played := r.Standings[plies+1].Possible.Opposite()
	// A mistake is what the review is for, so its moves and its line get time at any price.
	const leastTime, movesPerMistake, fewMistakes = time.Second, 20, 6
	allowed := min(max(leastTime, movesPerMistake*t.price, t.left()/time.Duration(fewMistakes*len(t.games))), t.left())
	switch {
	case played.Best < before.Worst:
		if slices.ContainsFunc(r.Plies, func(k Ply) bool { return k.Number == plies+1 && k.Possible == before && k.Played.Possible == played }) {
			return nil
		}
		return r.explainMistake(ctx, plies, allowed)
	case played.Worst < before.Best:
		return nil
	case before.Best == outcome.Loss:
		r.markJudged(plies)
		return nil
	default:
		return r.explainSoundMove(ctx, p, plies, allowed)
	}
}
