package solve

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// analyzeOpen analyses a position that the look-ups leave open: from its moves, then by the searches, and then by a proof.
func (q *question) analyzeOpen(ctx context.Context, p game.Position, own game.Answer) (Analysis, error) {
	own, err := q.complete(ctx, p, own)
	if err != nil {
		return Analysis{}, err
	}
	started := time.Now()
	proved, err := q.proving.provePosition(ctx, p, &own, q.Detail == FullLine)
	if err == nil && q.Fifty == AlsoFifty {
		err = q.proving.proveUnderFifty(ctx, p, own, time.Since(started))
	}
	if err != nil || q.Detail == ValueOnly {
		return q.analysisOf(p, own), err
	}
	choices, err := q.rank(ctx, p, own)
	if err != nil {
		return Analysis{}, err
	}
	for _, c := range choices {
		if !c.answer.IsExact() {
			c.answer.Origin = own.Origin
		}
		// The move with which a proof's line starts is as good as the position.
		if len(proved) > 0 && proved[0] == c.move {
			c.narrow(own.Range())
		}
		c.narrow(noBetterThan(own))
	}
	if err := q.proving.proveMoves(ctx, own, choices); err != nil {
		return Analysis{}, err
	}
	own = withBestOf(own, choices)
	sortChoices(choices)
	a := q.analysisOf(p, own)
	if q.Detail == FullLine || q.Detail == QuickLine && a.Source != game.Proved {
		a.Line, err = q.lineOf(ctx, p, own, choices, proved)
	}
	if len(a.Line) > 0 {
		first := slices.IndexFunc(choices, func(c *choice) bool { return c.move == a.Line[0].Code })
		choices = slices.Concat(choices[first:first+1], choices[:first], choices[first+1:])
	}
	a.Moves = worthsOf(game.Bind(p, game.Pass), choices)
	return a, err
}

// complete turns to a position's moves, and then to the searches.
func (q *question) complete(ctx context.Context, p game.Position, own game.Answer) (game.Answer, error) {
	choices, err := q.tryAll(ctx, p, p.Moves(), nil)
	if err != nil {
		return own, err
	}
	own.Add(q.byMoves(p, choices))
	err = cmp.Or(q.searchForLength(ctx, p, &own), own.Ask(ctx, p, q.Fifty.Applies(), q.sources.Searches...))
	// A mate in one is also the quickest zeroing.
	if q.Fifty.Applies() && own.Value() == outcome.WinIn(1) {
		own.Zeroing = own.Value()
	}
	return withBestOf(own, choices), err
}

// byMoves values a position if all its moves are known.
func (q *question) byMoves(p game.Position, choices []*choice) game.Answer {
	if slices.ContainsFunc(choices, func(c *choice) bool { return !c.answer.IsExact() }) {
		return game.Answer{}
	}
	// The quickest mate and the quickest zeroing may be different moves.
	quickest := slices.MaxFunc(choices, func(a, b *choice) int { return a.Value.Compare(b.Value) })
	soonest := slices.MaxFunc(choices, func(a, b *choice) int { return a.Zeroing.Compare(b.Zeroing) }).Worth
	value := quickest.Value
	// Under the rule, a move whose mate is not proved to fit might still be the quickest.
	if plies, _ := value.Plies(); q.Fifty.Applies() && p.Clock()+plies > game.ClockLimit {
		value = outcome.Of(value.Result())
	}
	for _, c := range choices {
		if c.Value.Result() != value.Result() || c.answer.Origin != game.Syzygy {
			continue
		}
		// So might one of Syzygy's, by whichever count it lacks.
		if c.answer.LacksLength() && value != outcome.WinIn(1) {
			value = outcome.Of(value.Result())
			quickest = c
		}
		if !game.IsKnown(c.Zeroing) {
			soonest = Worth{}
		}
		soonest.Rounded = soonest.Rounded || c.Rounded && c.Zeroing == soonest.Zeroing
	}
	return game.Answer{Bounds: game.Bounds{Worst: value, Best: value, Zeroing: soonest.Zeroing, Rounded: soonest.Rounded}, Origin: quickest.answer.Origin}
}

// withBestOf narrows what is known of a position's result to what is known of its best move's.
func withBestOf(own game.Answer, choices []*choice) game.Answer {
	if own.IsExact() {
		return own
	}
	best := outcome.Range{Worst: outcome.Loss, Best: outcome.Loss}
	for _, c := range choices {
		r := c.possible()
		if r.Worst > best.Worst {
			own.Origin = c.answer.Origin
		}
		best = outcome.Range{Worst: max(best.Worst, r.Worst), Best: max(best.Best, r.Best)}
	}
	// Short of a win, the result rests on every move.
	if best.Worst != outcome.Win && slices.ContainsFunc(choices, func(c *choice) bool { return c.answer.Origin == game.Proved }) {
		own.Origin = game.Proved
	}
	own.Bounds = own.Within(best)
	return own
}
