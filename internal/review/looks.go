package review

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/outcome"
)

// errand is some positions of one game to guess at, the latest first, so that each search can build on the one before.
type errand struct {
	*reviewer
	plies []int
}

// run gives each position some time, until a deadline. A first look is shorter still before a position that seems decided.
func (e errand) run(ctx context.Context, g *guesser, each time.Duration, deadline time.Time) {
	const decided = 600
	for _, plies := range e.plies {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return
		}
		allowed := each
		if later := e.guesses[plies+1].lead; e.guesses[plies].allowed == 0 && max(later, -later) > decided {
			allowed /= 4
		}
		e.guesses[plies] = g.guess(ctx, e.positionAt(plies), allowed)
	}
}

// The most time for a first look at a position, and for a second.
const glance, look = 30 * time.Millisecond, 400 * time.Millisecond

// guessAll glances at every position that is worth it. Since an engine's doubts are listed, it then looks longer at all of those.
func (t *tour) guessAll(ctx context.Context) {
	// The more games share the time, the less likely a dear proof is to get its turn.
	dearest := time.Duration(float64(t.left()) / (1 + math.Sqrt(float64(len(t.games)))))
	allowed := t.left() / 20
	if t.engine.isWorking() {
		allowed = t.left() / 10
	}
	t.runErrands(ctx, allowed, glance, func(r *reviewer) []int { return r.worthGuessing(t.engine.isWorking(), dearest) })
	// A longer look at one position may move the change to the next.
	for pass := 0; pass < 2 && t.engine.isWorking(); pass++ {
		t.runErrands(ctx, allowed/4, look, (*reviewer).worthDeepening)
	}
}

// runErrands shares some time among the positions that a function picks of each game, and among the guessers.
func (t *tour) runErrands(ctx context.Context, allowed, mostEach time.Duration, pick func(*reviewer) []int) {
	const least = 2 * time.Millisecond
	var errands []errand
	positions := 0
	for _, r := range t.open() {
		if plies := pick(r); len(plies) > 0 {
			errands = append(errands, errand{r, plies})
			positions += len(plies)
		}
	}
	each := min(max(allowed*time.Duration(len(t.guessers))/time.Duration(max(positions, 1)), least), mostEach)
	deadline := time.Now().Add(min(3*allowed/2, t.left()))
	t.shareAmongGuessers(len(errands), func(g *guesser, n int) {
		errands[n].run(ctx, g, each, deadline)
		if g == &t.guessers[0] {
			t.report()
		}
	})
}

// shareAmongGuessers runs numbered tasks in rising order, each with a guesser to itself.
func (t *tour) shareAmongGuessers(count int, task func(g *guesser, n int)) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for i := range min(count, len(t.guessers)) {
		group.Go(func() {
			for n := int(taken.Add(1)); n <= count; n = int(taken.Add(1)) {
				task(&t.guessers[i], n-1)
			}
		})
	}
	group.Wait()
}

// worthGuessing returns the open positions that a proof may settle within some time. An engine also gets all simple endings, since its doubts are listed.
func (r *reviewer) worthGuessing(hasEngine bool, dearest time.Duration) (all []int) {
	for plies := r.lastPly(); plies >= 0; plies-- {
		p := r.positionAt(plies)
		if r.Standings[plies].Possible.Result() != outcome.Unknown || !eval.MayGuess(p) {
			continue
		}
		if hasEngine && p.IsOrdinaryChess() && eval.IsSimpleEnding(p) || r.mayProve(p) && r.solver.ProofCost(p, outcome.Anything()) <= dearest {
			all = append(all, plies)
		}
	}
	return all
}

// worthDeepening returns the positions before and after each move that seems as if it might have changed the result, unless they have had more than a glance.
func (r *reviewer) worthDeepening() (all []int) {
	const leastDrop = 0.15
	for _, d := range r.doubts() {
		for _, plies := range []int{d.plies + 1, d.plies} {
			if g, ok := r.guesses[plies]; ok && g.allowed <= glance && d.drop >= leastDrop {
				all = append(all, plies)
			}
		}
	}
	slices.SortFunc(all, func(a, b int) int { return b - a })
	return slices.Compact(all)
}

// lookCloser guesses again at the positions of a doubt, if they have had far less than a share of the time that its proof is to get.
// That is cheaper than to try a false claim. It reports whether it has done so.
func (t *tour) lookCloser(ctx context.Context, d doubt, proofTime time.Duration) bool {
	const share, growth, longest = 7, 3, time.Second
	allowed := min(proofTime/share, longest)
	stale := slices.DeleteFunc([]int{d.plies + 1, d.plies}, func(plies int) bool {
		g, isGuessed := d.guesses[plies]
		return !isGuessed || growth*g.allowed >= allowed
	})
	found := make([]guess, len(stale))
	t.shareAmongGuessers(len(stale), func(g *guesser, n int) { found[n] = g.guess(ctx, d.positionAt(stale[n]), allowed) })
	for n, plies := range stale {
		d.guesses[plies] = found[n]
	}
	return len(stale) > 0
}
