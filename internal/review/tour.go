package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/machine"
	"golang.org/x/time/rate"
)

// tour is the time for the proofs of some games.
type tour struct {
	games  []*reviewer
	engine *Engine // may be nil
	// wantsDuals is set if they were asked for, and are not just a study's.
	wantsDuals bool
	guessers   []guesser // one for each thread, until the doubts have had their time
	// price is the time that the sweep pays for one more judged move. It rises from round to round, so the cheap moves of all games come before the dear ones of any.
	price             time.Duration
	started, deadline time.Time
	pause             time.Time      // when the sweep under way ends
	tell              func(Progress) // may be nil
	sometimes         rate.Sometimes
}

// run looks for the mistakes where a guess points, and judges the quiet moves after that. A short sweep comes first, for what is nearly free.
func (t *tour) run(ctx context.Context, pool *machine.Pool) {
	// A round may be cut short, so the likelier games go first.
	t.games = slices.DeleteFunc(slices.Clone(t.games), func(r *reviewer) bool { return r.Err != nil })
	slices.SortStableFunc(t.games, func(a, b *reviewer) int { return a.last.Men() - b.last.Men() })
	const mostGuessers = 8
	guessers := min(pool.Threads, mostGuessers)
	t.guessers = slices.Repeat([]guesser{{engine: t.engine, own: eval.OwnGuesser{MostBytes: pool.Leeway() / int64(guessers)}}}, guessers)
	t.checkFirst(ctx)
	whole := t.left()
	t.sweep(ctx, whole-whole/100)
	t.guessAll(ctx)
	for _, r := range t.games {
		r.hasNews = r.hasNews || len(r.suspects()) > 0
		r.tellNews()
	}
	t.settleDoubts(ctx, whole/15)
	for i := range t.guessers {
		t.guessers[i].close()
	}
	t.sweep(ctx, 0)
}

// checkFirst gives the variations their share of the time. Of a study, only the duals are left to find after that, which are not worth a long wait.
func (t *tour) checkFirst(ctx context.Context) {
	const forDuals, mostForEach = 12, time.Second
	isGame := func(r *reviewer) bool { return r.checker == nil || !r.checker.isSetUp }
	if t.wantsDuals || slices.ContainsFunc(t.games, isGame) {
		t.checkVariations(ctx, t.left()/2)
		return
	}
	t.checkVariations(ctx, t.left()/forDuals)
	t.deadline = time.Now().Add(min(t.left(), mostForEach*time.Duration(len(t.games))))
}

// open returns the games that have had no error.
func (t *tour) open() []*reviewer {
	return slices.DeleteFunc(slices.Clone(t.games), func(r *reviewer) bool { return r.Err != nil })
}

// sweep judges the moves of all games from their ends, in rounds, until some time is left.
func (t *tour) sweep(ctx context.Context, leave time.Duration) {
	const firstPrice, rise = 4 * time.Millisecond, 3
	whole := t.deadline.Sub(t.started)
	t.pause = t.deadline.Add(-leave)
	open := t.open()
	for t.price = firstPrice; len(open) > 0 && t.price < rise*whole+firstPrice && t.sweepLeft() > 0; t.price *= rise {
		open = slices.DeleteFunc(open, func(r *reviewer) bool {
			wantsMore, err := r.workBack(ctx, t)
			r.Err = err
			r.tellNews()
			return !wantsMore || err != nil
		})
	}
	t.price = 0
}

// sweepLeft returns the time that the sweep has left.
func (t *tour) sweepLeft() time.Duration { return max(0, time.Until(t.pause)) }

// left returns the time until the deadline, which is 0 once that has passed.
func (t *tour) left() time.Duration { return max(0, time.Until(t.deadline)) }

// report tells how the tour is going, unless it has just done so.
func (t *tour) report() {
	if t.tell != nil {
		t.sometimes.Do(func() { t.tell(t.progress()) })
	}
}

func (t *tour) progress() Progress {
	p := Progress{Spent: time.Since(t.started), Left: t.left()}
	for _, r := range t.games {
		judged := r.Judged
		if r.checker != nil {
			judged = max(judged, r.checker.countChecked())
		}
		p.Games += min(judged, 1)
		p.Moves += judged
		p.Mistakes += r.Mistakes()
	}
	return p
}
