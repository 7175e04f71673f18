package morristable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
)

// capturer values a sector's captures, a row at a time. Each thread needs a copy of its own.
type capturer struct {
	*layout
	after   *worths // nil if a capture ends the game
	shuffle shuffle
}

func (wk worker) newCapturer(ctx context.Context, l *layout, wanted detail, arena *machine.Arena) (c capturer, err error) {
	c.layout = l
	if l.canCapture() && l.afterCapture().IsValid() {
		c.after, err = wk.findWorths(ctx, l.afterCapture(), wanted, arena)
	}
	return c, err
}

// best returns, for each of some sets that the mover may have after closing a mill, the score of its best capture.
// It uses the space of scores.
func (c *capturer) best(scores []score, row int, sets []packed) []score {
	scores = slices.Grow(scores[:0], len(sets))[:len(sets)]
	if len(sets) == 0 {
		return scores
	}
	if c.after == nil {
		fill(scores, winNow)
		return scores
	}
	clear(scores)
	stones := c.others.stones(row)
	for victim := range stones.Takeable().All() {
		class := c.after.others.of(stones ^ victim.Stones())
		c.shuffle.aim(c.others.rows[row], class.symmetry(), c.after.others.rows[class.row()])
		raise(scores, sets, c.shuffle, c.after.movers, c.after.row(class.row()))
	}
	return scores
}

// raise offers to each set its score in another row.
func raise(scores []score, sets []packed, shuffle shuffle, ranker *ranker, offers []score) {
	scores = scores[:len(sets)]
	for i, set := range sets {
		scores[i] = greater(scores[i], offers[ranker.rank(shuffle.of(set))])
	}
}
