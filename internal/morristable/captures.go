package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// capturer values a sector's captures, a row at a time. Each thread needs a copy of its own.
type capturer struct {
	*layout
	after   *worths    // nil if a capture ends the game
	reached []packed   // the sets to which a move can bring the mover, by rank
	holding [][]uint64 // by free point: a bit for each of those that has it

	shuffle  shuffle
	lines    []morris.Stones // the mills that the current row leaves free
	withMill []uint64
	ranks    []uint32
	found    []packed
	best     []score
	warm     score
}

// newCapturer takes the layout of a sector, and one whose columns are the mover's sets after a move.
func (wk worker) newCapturer(ctx context.Context, l, moved *layout, wanted detail, arena *machine.Arena) (c capturer, err error) {
	c = capturer{layout: l, reached: moved.sets(), holding: holders(moved.sets(), l.freePoints())}
	if l.canCapture() && l.afterCapture().IsValid() {
		wanted.isOnlyAfterMills = true
		c.after, err = wk.findWorths(ctx, l.afterCapture(), wanted, arena)
	}
	return c, err
}

// holders returns, for each of so many points, a bit for each of the sets that has it.
func holders(sets []packed, points int) [][]uint64 {
	holding := make([][]uint64, points)
	for point := range holding {
		holding[point] = make([]uint64, ceilDiv(len(sets), 64))
		for i, set := range sets {
			holding[point][i/64] |= uint64(set>>point&1) << (i % 64)
		}
	}
	return holding
}

// closings lists the sets of a row that have a mill, until the next call: their ranks, and the scores of their best captures.
func (c *capturer) closings(row int) (columns []uint32, scores []score) {
	c.findMills(c.others.rows[row])
	c.best = slices.Grow(c.best[:0], len(c.found))[:len(c.found)]
	switch {
	case len(c.found) == 0:
	case c.after == nil:
		fill(c.best, winNow)
	default:
		clear(c.best)
		stones := c.others.stones(row)
		for victim := range stones.Takeable().All() {
			class := c.after.others.of(stones ^ victim.Stones())
			c.shuffle.aim(c.others.rows[row], class.symmetry(), c.after.others.rows[class.row()])
			c.warm = touch(c.after.row(class.row()))
			raise(c.best, c.found, &c.shuffle, c.after.movers, c.after.row(class.row()))
		}
	}
	return c.ranks, c.best
}

var allMills = morris.AllPoints.Mills()

func (c *capturer) findMills(f frame) {
	c.lines = c.lines[:0]
	for _, mill := range allMills {
		if stones := mill.Stones(); stones&f.free == stones {
			c.lines = append(c.lines, stones)
		}
	}
	c.withMill = c.completing(c.withMill, f, morris.AllPoints)
	sets, columns, found := c.reached, c.ranks[:0], c.found[:0]
	for i, word := range c.withMill {
		for ; word != 0; word &= word - 1 {
			column := 64*i + bits.TrailingZeros64(word)
			columns = append(columns, uint32(column))
			found = append(found, sets[column])
		}
	}
	c.ranks = columns
	c.found = found
}

// completing returns a bit for each set of the current row that has a mill through one of some points. It uses the space of sets.
func (c *capturer) completing(sets []uint64, f frame, points morris.Stones) []uint64 {
	sets = slices.Grow(sets[:0], len(c.holding[0]))[:len(c.holding[0])]
	clear(sets)
	for _, line := range c.lines {
		if line&points == 0 {
			continue
		}
		var holders [3][]uint64
		for i := range holders {
			holders[i] = c.holding[f.indexOf(line&-line)]
			line &= line - 1
		}
		first, second, third := holders[0][:len(sets)], holders[1][:len(sets)], holders[2][:len(sets)]
		for i := range sets {
			sets[i] |= first[i] & second[i] & third[i]
		}
	}
	return sets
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
