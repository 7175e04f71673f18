package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// capturer values a sector's captures, a row at a time. One that wins counts as a draw. Each thread needs a copy of its own.
type capturer struct {
	moved     *layout     // whose columns are the mover's sets after a move
	after     *moveScores // nil if a capture ends the game
	afterSets columnSets

	turner                    turner
	victims                   [symmetries][]morris.Stones // by the symmetry that leads to a row without them
	best, group, turned, lone []score
}

func (wk worker) newCapturer(ctx context.Context, s Sector, moved *layout, arena *machine.Arena) (c capturer, err error) {
	c.moved = moved
	c.turner.layout = moved
	if !s.canCapture() || !s.afterCapture().IsValid() {
		return c, nil
	}
	c.after, err = wk.findWins(ctx, s.afterCapture(), arena)
	if err == nil {
		c.afterSets = newColumnSets(c.after.layout)
	}
	return c, err
}

// bestCaptures returns, for each of the mover's sets after a move, the best score of taking one of a row's stones.
func (c *capturer) bestCaptures(row int) []score {
	if c.best == nil {
		c.makeRows()
	}
	if c.after == nil {
		return c.best
	}
	stones := c.moved.others.stones(row)
	for victim := range stones.Takeable().All() {
		sym := c.after.others.of(stones ^ victim.Stones()).symmetry()
		c.victims[sym] = append(c.victims[sym], victim.Stones())
	}
	c.takeEach(c.best, stones, 0)
	all := imagesOf(stones)
	for sym := 1; sym < symmetries; sym++ {
		if len(c.victims[sym]) > 0 {
			c.takeEach(c.group, stones, sym)
			c.turner.turn(c.turned, c.group, frameOf(all[sym]), frameOf(stones), undoing[sym])
			bitvec.Max(c.best, c.turned)
		}
	}
	return c.best
}

func (c *capturer) makeRows() {
	if c.after == nil {
		c.best = newRow(c.moved)
		fill(c.best, drawScore)
		return
	}
	for _, row := range []*[]score{&c.best, &c.group, &c.turned, &c.lone} {
		*row = newRow(c.moved, c.after.layout)
	}
}

// takeEach sets a row, as turned by a symmetry, to the best scores of taking that symmetry's victims from some stones.
func (c *capturer) takeEach(best []score, stones morris.Stones, sym int) {
	clear(best)
	for _, victim := range c.victims[sym] {
		row := c.after.others.of(stones ^ victim).row()
		bitvec.Compress(c.lone, c.after.row(row), c.afterSets.lacking[c.after.others.rows[row].indexOf(turned(victim, sym))])
		bitvec.Max(best, c.lone)
	}
	c.victims[sym] = c.victims[sym][:0]
}
