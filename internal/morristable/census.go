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
	turn := morris.White
	if swap {
		turn = morris.Black
	}
	for i, s := range t.sectors {
		found, err := s.tally(ctx, work.Threads)
		if err != nil {
			return sides, err
		}
		sides[turn^morris.Color(i)] = found.describe(s.layout, turn^morris.Color(i))
		if s.afterQuiet() == s.Sector {
			sides[turn.Other()] = found.describe(s.layout, turn.Other())
		}
	}
	return sides, nil
}

// tally counts a sector's positions by entry, in all and with a double mill.
type tally struct {
	all, doubleMills [256]counted
	sets             []morris.Stones
	reader           rowReader
}

// counted is a number of positions, and the first of them.
type counted struct {
	positions uint64
	row       int
	mover     morris.Stones
}

// add keeps the lowest row's example, so the result does not depend on the threads.
func (c *counted) add(more counted) {
	if more.positions > 0 && (c.positions == 0 || more.row < c.row) {
		c.row = more.row
		c.mover = more.mover
	}
	c.positions += more.positions
}

func (s *sector) tally(ctx context.Context, threads int) (*tally, error) {
	tallies := repeat(tally{reader: rowReader{sector: s}}, threads)
	err := machine.Each(ctx, threads, s.blocks(), func(thread, block int) (err error) {
		for row, end := s.rowsIn(block); row < end && err == nil; row++ {
			err = tallies[thread].addRow(row)
		}
		return err
	})
	for _, t := range tallies[1:] {
		for e := range t.all {
			tallies[0].all[e].add(t.all[e])
			tallies[0].doubleMills[e].add(t.doubleMills[e])
		}
	}
	return tallies[0], err
}

func (t *tally) addRow(row int) error {
	l := t.reader.layout
	entries, err := t.reader.row(row)
	if err != nil {
		return err
	}
	frame, weight := l.others.rows[row], l.others.size(row)
	t.sets = frame.unpackAll(t.sets, l.rings, l.sets())
	for column, set := range t.sets {
		t.all[entries[column]].add(counted{weight, row, set})
		if hasDoubleMill(set, frame.free&^set) {
			t.doubleMills[entries[column]].add(counted{weight, row, set})
		}
	}
	return nil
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
	example := func(c counted) string { return l.position(c.mover, l.others.stones(c.row), turn).String() }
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
