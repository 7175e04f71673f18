package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// choice is a move with its worth for the mover.
type choice struct {
	Worth
	move   game.Move
	after  game.Position
	answer game.Answer // about after
}

// possible returns the move's results that are not ruled out.
func (c *choice) possible() outcome.Range {
	if game.IsKnown(c.Value) {
		return game.Exactly(c.Value).Range()
	}
	return c.answer.Range().Opposite()
}

// worthsOf binds the choices as a move of their position is bound. Those of a history then keep no position, so a review stays small.
func worthsOf(sibling game.BoundMove, choices []*choice) []MoveWorth {
	worths := slices.Grow([]MoveWorth(nil), len(choices))
	for _, c := range choices {
		worths = append(worths, MoveWorth{sibling.Sibling(c.move), c.Worth, c.possible()})
	}
	return worths
}

// withLack adds a lack, which may be nil, to those of other tables.
func withLack(lacks []*store.LackError, lack *store.LackError) []*store.LackError {
	if lack == nil || slices.ContainsFunc(lacks, func(other *store.LackError) bool { return other.Tables[0] == lack.Tables[0] }) {
		return lacks
	}
	return append(lacks, lack)
}

func withLacksOf(lacks []*store.LackError, choices []*choice) []*store.LackError {
	for _, c := range choices {
		lacks = withLack(lacks, c.answer.Lack)
	}
	return lacks
}

// narrow applies what is known of the move's result from elsewhere.
func (c *choice) narrow(to outcome.Range) {
	if !game.IsKnown(c.Value) {
		c.answer.Bounds = c.answer.Within(to.Opposite())
		c.Value = c.answer.Value().Back()
	}
}

// noBetterThan returns the results that a move of a position may have.
func noBetterThan(own game.Answer) outcome.Range {
	return outcome.Range{Worst: outcome.Loss, Best: own.Range().Best}
}

// try values a move from the look-ups, and failing those from the sequel of a search, which may be nil.
func (q *question) try(ctx context.Context, p game.Position, m game.Move, sequel game.Sequel) (choice, error) {
	c := choice{move: m, after: p.After(m)}
	var err error
	c.answer, err = q.lookUp(ctx, c.after)
	if err == nil && sequel != nil && (!c.answer.IsExact() || c.answer.LacksLength()) {
		var searched game.Answer
		searched, err = sequel.Know(ctx, m, c.after, q.Fifty.Applies())
		if c.answer.IsExact() {
			c.answer.Lengthen(searched)
		} else {
			c.answer.Add(searched)
		}
	}
	c.Value = c.answer.Value().Back()
	if q.Fifty.Applies() {
		c.setZeroing(c.answer.Origin == game.Syzygy)
	}
	return c, err
}

// setZeroing gives the move its count to zeroing. With byResult, one that resets the clock or mates needs only the result after it.
func (c *choice) setZeroing(byResult bool) {
	zeroing := c.answer.Zeroing
	c.Rounded = c.answer.Rounded && zeroing.Result() != outcome.Draw
	if c.after.Clock() == 0 || c.Value == outcome.WinIn(1) {
		if byResult {
			zeroing = cmp.Or(zeroing, outcome.Of(c.answer.Value().Result()))
		}
		zeroing = restarted(zeroing)
		c.Rounded = false
	}
	c.Zeroing = zeroing.Back()
}

// restarted returns a count to zeroing that has just ended. If the next one runs past the clock's limit, it stands at that limit.
func restarted(zeroing outcome.Value) outcome.Value {
	count := 0
	if plies, _ := zeroing.Plies(); plies > game.ClockLimit {
		count = game.ClockLimit
	}
	switch zeroing.Result() {
	case outcome.Win:
		return outcome.WinIn(count)
	case outcome.Loss:
		return outcome.LossIn(count)
	default:
		return zeroing
	}
}

// tryAll is try for some moves.
func (q *question) tryAll(ctx context.Context, p game.Position, moves []game.Move, sequel game.Sequel) ([]*choice, error) {
	choices := make([]*choice, len(moves))
	for i, m := range moves {
		c, err := q.try(ctx, p, m, sequel)
		if err != nil {
			return nil, err
		}
		choices[i] = &c
	}
	return choices, ctx.Err()
}

// rank values the moves of a position, given what is known of it. It sorts them best first, and equal ones by name.
func (q *question) rank(ctx context.Context, p game.Position, own game.Answer) ([]*choice, error) {
	_, lengthIsProved := own.Value().Plies()
	// Where the count to zeroing leads, every move must have one.
	if _, hasCount := own.Zeroing.Plies(); hasCount && !lengthIsProved && q.Fifty == UnderFiftyByMates {
		q = q.under(UnderFifty)
	}
	choices, err := q.tryAll(ctx, p, game.SortByName(p, p.Moves()), own.Sequel)
	q.countMoves(own, choices)
	for _, c := range choices {
		// If the position's mate may outlast the clock, no length is best, and the count to zeroing leads.
		if q.Fifty.Applies() && !lengthIsProved && game.IsKnown(own.Zeroing) && c.Value.Result() == own.Value().Result() && c.Value != outcome.WinIn(1) {
			c.Value = own.Value()
		}
		// Once the clock has drawn the game, no move changes that.
		if q.Fifty.Applies() && p.Clock() >= game.ClockLimit {
			c.Worth = worthOf(own)
		}
	}
	sortChoices(choices)
	return choices, err
}

// rankForLine is rank for a caller that wants only the best move. Where the value alone tells which that is, it looks no further.
func (q *question) rankForLine(ctx context.Context, p game.Position, own game.Answer) ([]*choice, error) {
	if game.IsKnown(own.Zeroing) || own.Sequel != nil {
		return q.rank(ctx, p, own)
	}
	// Of moves that take equally long, the natural one makes the line easier to follow.
	for _, m := range eval.ByAppeal(p) {
		c, err := q.try(ctx, p, m, nil)
		if err != nil || c.Value == own.Value() {
			return []*choice{&c}, cmp.Or(err, ctx.Err())
		}
	}
	return q.rank(ctx, p, own)
}

// sortChoices puts the best first, and among unknown moves those of which the best is proved.
func sortChoices(choices []*choice) {
	slices.SortStableFunc(choices, func(a, b *choice) int {
		if order := b.Compare(a.Worth); order != 0 || game.IsKnown(a.Value) {
			return order
		}
		return cmp.Or(cmp.Compare(b.possible().Worst, a.possible().Worst), cmp.Compare(b.possible().Best, a.possible().Best))
	})
}

// breakTies orders each run of equal moves by the share of replies that hold.
func (q *question) breakTies(ctx context.Context, choices []*choice) error {
	// The work grows with the square of the moves. No position of a table has this many, but the clock can decide any.
	const mostMoves = 256
	for len(choices) > 0 && len(choices) <= mostMoves {
		equal := slices.IndexFunc(choices, func(c *choice) bool { return c.Worth != choices[0].Worth })
		if equal < 0 {
			equal = len(choices)
		}
		run := choices[:equal]
		choices = choices[equal:]
		if len(run) == 1 {
			continue
		}
		shares := map[game.Move]float64{}
		for _, c := range run {
			share, err := q.holdingShare(ctx, c.after)
			if err != nil {
				return err
			}
			shares[c.move] = share
		}
		slices.SortStableFunc(run, func(a, b *choice) int { return cmp.Compare(shares[a.move], shares[b.move]) })
	}
	return nil
}

// holdingShare returns the share of a position's moves that keep its result, or if that
// is a loss, that put it off longest.
func (q *question) holdingShare(ctx context.Context, p game.Position) (float64, error) {
	moves := p.Moves()
	if len(moves) == 0 {
		return 1, nil
	}
	values := make([]outcome.Value, len(moves))
	for i, m := range moves {
		c, err := q.try(ctx, p, m, nil)
		if err != nil {
			return 0, err
		}
		values[i] = c.Value
	}
	best, holding := slices.MaxFunc(values, outcome.Value.Compare), 0
	for _, value := range values {
		if value == best || value.Result() == best.Result() && best.Result() != outcome.Loss {
			holding++
		}
	}
	return float64(holding) / float64(len(moves)), ctx.Err()
}
