package morristable

import (
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// millFinder finds the sets of a row that have a mill, 64 at a time. Each thread needs a copy of its own.
type millFinder struct {
	holding [][]uint64 // by free point: a bit for each set that has it

	frame    frame
	lines    []morris.Stones // the mills that the current row leaves free
	withMill []uint64        // a bit for each of its sets that has one
}

// newMillFinder serves the rows whose columns are those of a layout.
func newMillFinder(l *layout) millFinder {
	holding := make([][]uint64, l.freePoints())
	for point := range holding {
		holding[point] = make([]uint64, ceilDiv(l.columns, 64))
		for i, set := range l.sets() {
			holding[point][i/64] |= uint64(set>>point&1) << (i % 64)
		}
	}
	return millFinder{holding: holding}
}

var allMills = morris.AllPoints.Mills()

// enter makes a row the current one, and returns withMill.
func (m *millFinder) enter(f frame) []uint64 {
	m.frame = f
	m.lines = m.lines[:0]
	for _, mill := range allMills {
		if stones := mill.Stones(); stones&f.free == stones {
			m.lines = append(m.lines, stones)
		}
	}
	m.withMill = m.through(m.withMill, morris.AllPoints)
	return m.withMill
}

// holders returns a bit for each set that has a free point.
func (m *millFinder) holders(point morris.Stones) []uint64 { return m.holding[m.frame.indexOf(point)] }

// through returns a bit for each set that has a mill through one of some points. It uses the space of sets.
func (m *millFinder) through(sets []uint64, points morris.Stones) []uint64 {
	sets = slices.Grow(sets[:0], len(m.holding[0]))[:len(m.holding[0])]
	clear(sets)
	for _, line := range m.lines {
		if line&points == 0 {
			continue
		}
		var holders [3][]uint64
		for i := range holders {
			holders[i] = m.holders(line & -line)
			line &= line - 1
		}
		first, second, third := holders[0][:len(sets)], holders[1][:len(sets)], holders[2][:len(sets)]
		for i := range sets {
			sets[i] |= first[i] & second[i] & third[i]
		}
	}
	return sets
}
