package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// Columns are in the order of their packed sets, and adding or removing one point keeps that order. So the columns
// before a move and those after it pair off from first to last, and a move takes a row's bytes along in one sweep.

// columnSet has a bit for each column of a row.
type columnSet []uint64

func (c columnSet) all(yield func(column int) bool) {
	for i, word := range c {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// losing returns the columns of a row whose scores are below a draw, in the space of some others.
func (l *layout) losing(columns columnSet, row []score) columnSet {
	columns = slices.Grow(columns[:0], l.words())[:l.words()]
	bitvec.Below(columns, row, drawScore)
	columns[l.words()-1] &= ^uint64(0) >> (l.stride() - l.columns)
	return columns
}

// columnSets are those that serve every row of a layout.
type columnSets struct {
	every            columnSet
	holding, lacking []columnSet // by free point
}

func newColumnSets(l *layout) columnSets {
	c := columnSets{every: make(columnSet, l.words())}
	for range l.freePoints() {
		c.holding = append(c.holding, make(columnSet, l.words()))
	}
	for column, set := range l.sets() {
		c.every[column/64] |= 1 << (column % 64)
		for ; set != 0; set &= set - 1 {
			c.holding[set.lowest()][column/64] |= 1 << (column % 64)
		}
	}
	for _, holding := range c.holding {
		lacking := slices.Clone(c.every)
		bitvec.AndNot(lacking, holding)
		c.lacking = append(c.lacking, lacking)
	}
	return c
}

// millLines has the points of each mill, and linkEnds those of each link between neighbours.
var millLines, linkEnds = func() (lines, links []morris.Stones) {
	for _, mill := range morris.AllPoints.Mills() {
		lines = append(lines, mill.Stones())
	}
	for from := range morris.AllPoints.All() {
		for to := range (from.Stones().Neighbors() & (from.Stones() - 1)).All() {
			links = append(links, from.Stones()|to.Stones())
		}
	}
	return lines, links
}()

// millSplitter tells the moves that close a mill from the quiet ones. Each thread needs a copy of its own.
type millSplitter struct {
	columnSets
	lines                   []packed // the mills that the current row leaves free
	packing                 bitvec.Numbering
	closers, quiet, closing columnSet
}

// enter makes a row the current one.
func (m *millSplitter) enter(f frame) {
	m.packing = f.packing(0)
	m.lines = bitvec.Renumber(m.lines[:0], millLines, &m.packing)
	if m.closers == nil {
		m.closers = make(columnSet, len(m.every))
		m.quiet = make(columnSet, len(m.every))
		m.closing = make(columnSet, len(m.every))
	}
}

// split divides some columns by whether a stone on a point is in a mill with two of theirs, of which none is vacated.
// If no column can have such a mill, closing is nil. The results hold until the next call.
func (m *millSplitter) split(columns columnSet, point int, vacated packed) (quiet, closing columnSet) {
	hasLine := false
	for _, line := range m.lines {
		if line&(1<<point|vacated) != 1<<point {
			continue
		}
		if !hasLine {
			clear(m.closers)
		}
		hasLine = true
		others := line &^ (1 << point)
		bitvec.OrAnd(m.closers, m.holding[others.lowest()], m.holding[(others&(others-1)).lowest()])
	}
	if !hasLine {
		return columns, nil
	}
	bitvec.Meet(m.closing, columns, m.closers, 0)
	copy(m.quiet, columns)
	bitvec.AndNot(m.quiet, m.closers)
	return m.quiet, m.closing
}

// newRow returns a row of a layout, with the capacity for one of any of some others.
func newRow(l *layout, others ...*layout) []score {
	room := l.stride()
	for _, other := range others {
		room = max(room, other.stride())
	}
	return make([]score, l.stride(), room+64) // a turner reads a little further
}

// fill sets some bytes, of which there is one at least, to a value.
func fill(all []byte, value byte) {
	const cached = 16 << 10
	all[0] = value
	for filled := 1; filled < len(all); {
		filled += copy(all[filled:], all[:min(filled, cached)])
	}
}
