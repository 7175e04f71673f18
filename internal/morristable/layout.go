package morristable

import (
	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// entry is a stored value: 0 for a draw, else the plies plus one. The winner moves last, so odd plies are a win.
type entry = byte

func valueOf(e entry) outcome.Value {
	plies := int(e) - 1
	switch {
	case e == 0:
		return outcome.Of(outcome.Draw)
	case plies%2 == 1:
		return outcome.WinIn(plies)
	default:
		return outcome.LossIn(plies)
	}
}

// These filters leave only the losses among entries, and only the wins.
var onlyLoss, onlyWin = func() (losses, wins [256]entry) {
	for e := range losses {
		losses[e] = entry(e * (e % 2))
		wins[e] = entry(e) - losses[e]
	}
	return losses, wins
}()

// blockBytes is about how many entries a block of a file holds.
const blockBytes = 64 << 10

// layout says where a sector's positions lie. A block is a run of whole rows.
type layout struct {
	Sector
	others       *classes
	movers       *bitvec.Ranker
	rings        *ringTables
	columns      int
	rowsPerBlock int
}

func newLayout(s Sector) *layout {
	columns := bitvec.Binomials[morris.PointCount-s.Other.Board][s.Mover.Board]
	return &layout{s, classesOf(s.Other.Board), rankerOf(s.Mover.Board), rings(), columns, ceilDiv(blockBytes, columns)}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (l *layout) rows() int   { return len(l.others.rows) }
func (l *layout) blocks() int { return ceilDiv(l.rows(), l.rowsPerBlock) }

func (l *layout) freePoints() int { return morris.PointCount - l.Other.Board }

// words returns the length of a columnSet, and stride that of a row in memory.
func (l *layout) words() int  { return ceilDiv(l.columns, 64) }
func (l *layout) stride() int { return 64 * l.words() }

// rowsIn returns the first row of a block, and the row after its last.
func (l *layout) rowsIn(block int) (first, end int) {
	return block * l.rowsPerBlock, min(l.rows(), (block+1)*l.rowsPerBlock)
}

// sets returns the mover's stones of each column.
func (l *layout) sets() []packed { return setsOf(l.Mover.Board)[:l.columns] }

// locate returns the row and column of a position, given the mover's stones under every symmetry.
func (l *layout) locate(mover *images, other morris.Stones) (row, column int) {
	class := l.others.of(other)
	return class.row(), l.columnOf(class.row(), mover[class.symmetry()])
}

// columnOf returns the column of some stones that stand on a row's free points.
func (l *layout) columnOf(row int, stones morris.Stones) int {
	return bitvec.Rank(l.movers, l.others.rows[row].pack(l.rings, stones))
}

// position sets up a position of the sector.
func (l *layout) position(mover, other morris.Stones, turn morris.Color) morris.Position {
	var sides [2]morris.Side
	sides[turn] = morris.Side{Board: mover, Hand: l.Mover.Hand}
	sides[turn.Other()] = morris.Side{Board: other, Hand: l.Other.Hand}
	p, _ := morris.NewPosition(sides[morris.White], sides[morris.Black], turn) // a sector's hands are valid
	return p
}
