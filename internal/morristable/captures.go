package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
)

// capturer values a sector's captures, a row at a time. Each thread needs a copy of its own.
type capturer struct {
	*layout
	after   *moveScores // nil if a capture ends the game
	reached []packed    // the sets to which a move can bring the mover, by rank
	mills   millFinder

	shuffle shuffle
	ranks   []uint32 // of the current row's sets that have a mill
	found   []packed // those sets
	best    []score  // their best captures
	warm    score    // see touch
}

// newCapturer takes the layout of a sector, and one whose columns are the mover's sets after a move.
func (wk worker) newCapturer(ctx context.Context, l, moved *layout, wanted detail, arena *machine.Arena) (c capturer, err error) {
	c = capturer{layout: l, reached: moved.sets(), mills: newMillFinder(moved)}
	if l.canCapture() && l.afterCapture().IsValid() {
		wanted.isOnlyAfterMills = true
		c.after, err = wk.findMoveScores(ctx, l.afterCapture(), wanted, arena)
	}
	return c, err
}

// findCaptures sets c.ranks, c.found and c.best for a row. After each victim it calls tried, which may shorten those lists.
func (c *capturer) findCaptures(row int, tried func()) {
	c.findMills(c.others.rows[row])
	c.best = slices.Grow(c.best[:0], len(c.found))[:len(c.found)]
	if c.after == nil && len(c.found) > 0 {
		fill(c.best, winNow)
		return
	}
	clear(c.best)
	stones := c.others.stones(row)
	for victim := range stones.Takeable().All() {
		if len(c.found) == 0 {
			return
		}
		class := c.after.others.of(stones ^ victim.Stones())
		c.shuffle.aim(c.others.rows[row], class.symmetry(), c.after.others.rows[class.row()])
		if len(c.found)*entriesPerTouch >= c.after.columns {
			c.warm = touch(c.after.row(class.row()))
		}
		raise(c.best, c.found, &c.shuffle, c.after.movers, c.after.row(class.row()))
		tried()
	}
}

func (c *capturer) findMills(f frame) {
	sets, columns, found := c.reached, c.ranks[:0], c.found[:0]
	for i, word := range c.mills.enter(f) {
		for ; word != 0; word &= word - 1 {
			column := 64*i + bits.TrailingZeros64(word)
			columns = append(columns, uint32(column))
			found = append(found, sets[column])
		}
	}
	c.ranks = columns
	c.found = found
}

// raise offers to each set its score in another row. It is not inlined, so that its loop keeps to registers.
//
//go:noinline
func raise(scores []score, sets []packed, shuffle *shuffle, ranker *ranker, offers []score) {
	scores = scores[:len(sets)]
	for i, set := range sets {
		scores[i] = greater(scores[i], offers[ranker.rank(shuffle.of(set))])
	}
}
