package review

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// guess is who seems to be ahead at one position of a game.
type guess struct {
	lead               eval.Centipawns // of the side to move
	isByEngine, isDeep bool
}

// Engine is another program's help in guessing.
type Engine struct {
	start     Starter
	warn      func(string)
	hasFailed atomic.Bool
}

// Starter starts one more copy of an engine, which guesses at positions of ordinary chess. Several goroutines may call it.
type Starter func(ctx context.Context) (eval.Guesser, error)

// NewEngine returns nil if start is. Otherwise it tries the engine at once. Its first failure, then or later, is a warning, after which it is not used.
func NewEngine(ctx context.Context, start Starter, warn func(string)) *Engine {
	if start == nil {
		return nil
	}
	e := &Engine{start: start, warn: warn}
	if tried, err := start(ctx); err != nil {
		e.fail(ctx, err)
	} else {
		tried.Close()
	}
	return e
}

func (e *Engine) fail(ctx context.Context, err error) {
	if ctx.Err() == nil && !e.hasFailed.Swap(true) {
		e.warn(fmt.Sprintf("%v. The review goes on without it", err))
	}
}

func (e *Engine) isWorking() bool { return e != nil && !e.hasFailed.Load() }

// guesser guesses with the engine where it can, and otherwise by itself. It serves one goroutine.
type guesser struct {
	engine  *Engine // may be nil
	running eval.Guesser
	own     eval.OwnGuesser
}

func (g *guesser) guess(ctx context.Context, p game.Position, allowed time.Duration) guess {
	if g.engine.isWorking() && p.IsOrdinaryChess() {
		lead, err := g.askEngine(ctx, p, allowed)
		if err == nil {
			return guess{lead: lead, isByEngine: true}
		}
		g.engine.fail(ctx, err)
	}
	lead, _ := g.own.Guess(ctx, p, allowed)
	return guess{lead: lead}
}

func (g *guesser) askEngine(ctx context.Context, p game.Position, allowed time.Duration) (eval.Centipawns, error) {
	if g.running == nil {
		started, err := g.engine.start(ctx)
		if err != nil {
			return 0, err
		}
		g.running = started
	}
	return g.running.Guess(ctx, p, allowed)
}

// errand is some positions of one game to guess at, the latest first, so that each search can build on the one before.
type errand struct {
	*reviewer
	plies []int
}

// run gives each position some time, until a deadline. A glance is shorter still before a position that seems decided.
func (e errand) run(ctx context.Context, g *guesser, each time.Duration, deadline time.Time, isDeep bool) {
	const decided = 600
	for _, plies := range e.plies {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return
		}
		allowed := each
		if later := e.guesses[plies+1].lead; !isDeep && max(later, -later) > decided {
			allowed /= 4
		}
		found := g.guess(ctx, e.positionAt(plies), allowed)
		found.isDeep = isDeep
		e.guesses[plies] = found
	}
}

// guessAll glances at every position that is worth it, and then looks longer at those between which the result seems to change.
func (t *tour) guessAll(ctx context.Context, engine *Engine, threads int) {
	const mostGuessers = 8
	guessers := make([]guesser, min(threads, mostGuessers))
	for i := range guessers {
		guessers[i].engine = engine
	}
	defer func() {
		for _, g := range guessers {
			if g.running != nil {
				g.running.Close()
			}
		}
	}()
	// An engine's guesses are worth more of the time.
	allowed := t.left() / 20
	if engine.isWorking() {
		allowed = t.left() / 12
	}
	dearest := t.left() / 4
	t.runErrands(ctx, guessers, allowed, false, func(r *reviewer) []int { return r.worthGuessing(engine.isWorking(), dearest) })
	// A longer look at one position may move the change to the next.
	for range 2 {
		t.runErrands(ctx, guessers, allowed/2, true, (*reviewer).worthDeepening)
	}
}

// runErrands shares some time among the positions that a function picks of each game, and among the guessers.
func (t *tour) runErrands(ctx context.Context, guessers []guesser, allowed time.Duration, isDeep bool, pick func(*reviewer) []int) {
	const least, glance, look = 2 * time.Millisecond, 30 * time.Millisecond, 400 * time.Millisecond
	var errands []errand
	positions := 0
	for _, r := range t.open() {
		if plies := pick(r); len(plies) > 0 {
			errands = append(errands, errand{r, plies})
			positions += len(plies)
		}
	}
	each := min(max(allowed*time.Duration(len(guessers))/time.Duration(max(positions, 1)), least), look)
	if !isDeep {
		each = min(3*each/2, glance)
	}
	deadline := time.Now().Add(min(3*allowed/2, t.left()))
	var next atomic.Int64
	var group sync.WaitGroup
	for i := range guessers {
		group.Go(func() {
			for n := next.Add(1); int(n) <= len(errands); n = next.Add(1) {
				errands[n-1].run(ctx, &guessers[i], each, deadline, isDeep)
				if i == 0 {
					t.report()
				}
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
	if len(all) > 0 {
		r.guesses = map[int]guess{}
	}
	return all
}

// worthDeepening returns the positions before and after each move that seems as if it might have changed the result, unless they have had a longer look.
func (r *reviewer) worthDeepening() (all []int) {
	const leastChance = 0.15
	for _, d := range r.doubts() {
		for _, plies := range []int{d.plies + 1, d.plies} {
			if g, ok := r.guesses[plies]; ok && !g.isDeep && d.drop >= leastChance && !slices.Contains(all, plies) {
				all = append(all, plies)
			}
		}
	}
	return all
}
