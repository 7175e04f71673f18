package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// Census counts every position of the table by value, for White and for Black
// to move. White is the mover of the first sector, or with swap set, Black is.
// A placing table leaves the other side empty.
func (t *Table) Census(ctx context.Context, work store.Work, swap bool) (sides [2]table.Side, err error) {
	for _, s := range t.sectors {
		found, err := t.workerFor(work).tally(ctx, s.Sector)
		if err != nil {
			return sides, err
		}
		for _, turn := range s.turns(swap) {
			sides[turn] = found.describe(s.layout, turn)
		}
	}
	return sides, nil
}

// tally counts a sector's positions by entry, in all and with a double mill.
type tally struct {
	all, doubleMills [256]counted
	sets             []morris.Stones
}

// counted is a number of positions, and the first of them.
type counted struct {
	positions    uint64
	mover, other morris.Stones
}

// add keeps the first example of the least mover, so the result does not depend on the threads.
func (c *counted) add(more counted) {
	if more.positions > 0 && (c.positions == 0 || more.mover < c.mover) {
		c.mover = more.mover
		c.other = more.other
	}
	c.positions += more.positions
}

func (wk worker) tally(ctx context.Context, s Sector) (*tally, error) {
	var arena machine.Arena
	defer arena.Release()
	w, err := wk.findMoveScores(ctx, s, &arena)
	if err != nil {
		return nil, err
	}
	tallies := repeat(tally{}, wk.threads)
	err = machine.Each(ctx, wk.threads, w.blocks(), func(thread, index int) error {
		for row, end := w.rowsIn(index); row < end; row++ {
			tallies[thread].addRow(w, row)
		}
		return nil
	})
	for _, t := range tallies[1:] {
		for e := range t.all {
			tallies[0].all[e].add(t.all[e])
			tallies[0].doubleMills[e].add(t.doubleMills[e])
		}
	}
	return tallies[0], err
}

func (t *tally) addRow(w *moveScores, row int) {
	frame, mover, weight := w.others.rows[row], w.others.stones(row), w.others.size(row)
	t.sets = frame.unpackAll(t.sets, w.sets())
	mayHaveOne := hasDoubleMill(mover, frame.free)
	for column, score := range w.row(row)[:w.columns] {
		e, position := entryBefore[score], counted{weight, mover, t.sets[column]}
		t.all[e].add(position)
		if mayHaveOne && hasDoubleMill(mover, frame.free&^position.other) {
			t.doubleMills[e].add(position)
		}
	}
}

// hasDoubleMill is the fast twin of morris.Position.DoubleMills.
func hasDoubleMill(stones, empty morris.Stones) bool {
	closers := stones.Closers()
	for from := stones & closers & (closers & empty).Neighbors(); from != 0; from &= from - 1 {
		if stone := from & -from; stone.Neighbors()&empty&(stones^stone).Closers() != 0 {
			return true
		}
	}
	return false
}

func (t *tally) describe(l *layout, turn morris.Color) table.Side {
	side := table.Side{DoubleMills: new(table.Counts)}
	example := func(c counted) string { return l.position(c.mover, c.other, turn).String() }
	for e := range t.all {
		value := valueOf(entry(e))
		side.AddValue(value, t.all[e].positions)
		side.DoubleMills.Add(value.Result(), t.doubleMills[e].positions)
		if value.Result() == outcome.Win && t.all[e].positions > 0 {
			side.LongestPosition = example(t.all[e])
		}
		if value.Result() == outcome.Loss && t.doubleMills[e].positions > 0 && side.DoubleMillLoss == "" {
			side.DoubleMillLoss = example(t.doubleMills[e])
		}
	}
	return side
}
