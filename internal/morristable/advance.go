package morristable

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// change is what a state becomes when one of its position's moves is decided.
type change [256]entry

// changeFor returns the change for the moves that give an entry: a win takes
// the position at once, and a loss only when it is the last move left.
func (f *front) changeFor(e entry) (c change) {
	for i := range c {
		state := entry(i)
		switch {
		case e%2 == 0:
			c[i] = min(state, e)
		case state == f.counting+1:
			c[i] = e
		case state > f.counting:
			c[i] = state - 1
		default:
			c[i] = state
		}
	}
	return c
}

// place is a position within a chunk: its row in the top byte, then its column.
type place uint32

const columnMask = 1<<morris.PointCount - 1

func placeOf(row, column int) place { return place(row<<morris.PointCount | column) }
func (p place) row() uint8          { return uint8(p >> morris.PointCount) }
func (p place) column() int         { return int(p & columnMask) }

// advance decides a chunk's positions that have an entry, and sends them across to the mirror.
//
// Each stage is a short loop over a batch, so that the processor can wait for many cache misses at once.
func (m *mover) advance(f *front, chunk int, e entry, c *change) {
	m.firstRow = chunk * f.rowsPerChunk
	m.entered = [256]bool{}
	m.decided = m.decided[:0]
	states := f.states[m.firstRow*f.columns : min(f.rows(), m.firstRow+f.rowsPerChunk)*f.columns]
	for row := range len(states) / f.columns {
		if f.due[m.firstRow+row].has(e) {
			m.findSeeded(row, f.row(m.firstRow+row), e)
		}
	}
	m.warmIfBusy(f, chunk, states, e)
	m.apply(f.delayed[chunk][e], states, f.columns, e, c)
	const batch = 512
	for _, inboxes := range f.arrivals[e%2] {
		for arrivals := range slices.Chunk(inboxes[chunk], batch) {
			m.origins = m.origins[:0]
			for _, a := range arrivals {
				row := uint8(a >> morris.PointCount)
				set := morris.Stones(a) & morris.AllPoints
				m.origins = m.stepper(f, row).appendOrigins(m.origins, placeOf(int(row), 0), set, set&^set.InMills())
			}
			m.apply(m.origins, states, f.columns, e, c)
		}
		inboxes[chunk] = inboxes[chunk][:0]
	}
	for decided := range slices.Chunk(m.decided, batch) {
		m.send(f, decided, e)
	}
	m.count += len(m.decided)
}

// warmIfBusy reads a chunk into the cache in order, if its arrivals would touch much of it at random.
func (m *mover) warmIfBusy(f *front, chunk int, states []entry, e entry) {
	const cacheLine, statesPerArrival = 64, 1024
	arrivals := 0
	for _, inboxes := range f.arrivals[e%2] {
		arrivals += len(inboxes[chunk])
	}
	m.isWarm = arrivals*statesPerArrival >= len(states)
	if !m.isWarm {
		return
	}
	var warm entry
	for i := 0; i < len(states); i += cacheLine {
		warm |= states[i]
	}
	m.warm = warm
}

// stepper returns the stepper of a row of the current chunk.
func (m *mover) stepper(f *front, row uint8) *stepper {
	if !m.entered[row] {
		m.enter(f, row)
	}
	return &m.steppers[row]
}

func (m *mover) enter(f *front, row uint8) {
	m.entered[row] = true
	m.steppers[row].enter(f.layout, m.firstRow+int(row))
}

// findSeeded lists the positions of a row to which seeding gave an entry.
func (m *mover) findSeeded(row int, states []entry, e entry) {
	for column := 0; ; column++ {
		skip := bytes.IndexByte(states[column:], e)
		if skip < 0 {
			return
		}
		column += skip
		m.decided = append(m.decided, placeOf(row, column))
	}
}

// apply changes the states of some positions, and lists those that it brings to the entry.
func (m *mover) apply(places []place, states []entry, columns int, e entry, c *change) {
	count := len(m.decided)
	decided := slices.Grow(m.decided, len(places))[:count+len(places)]
	if !m.isWarm {
		// Reading the states first, in a loop with no branch, lets the processor fetch many at once.
		var warm entry
		for _, p := range places {
			warm |= states[int(p.row())*columns+p.column()]
		}
		m.warm = warm
	}
	for _, p := range places {
		state := &states[int(p.row())*columns+p.column()]
		before, after := *state, c[*state]
		*state = after
		decided[count] = p
		// This adds 1 if the state has just become e, without a branch.
		count += int((uint32(after^e) - 1) &^ (uint32(before^e) - 1) >> 31)
	}
	m.decided = decided[:count]
}

// send crosses positions that have just got an entry to the mirror, where they arrive in the next ply.
func (m *mover) send(f *front, decided []place, e entry) {
	to, sets := f.mirror, f.sets()
	m.sets = m.sets[:0]
	m.scratch = m.scratch[:0]
	for _, p := range decided {
		m.sets = append(m.sets, m.stepper(f, p.row()).unpack(f.rings, sets[p.column()]))
	}
	for _, set := range m.sets {
		m.scratch = append(m.scratch, uint32(to.others.of(set)))
	}
	outboxes := to.arrivals[(e+1)%2][m.thread]
	shift := bits.TrailingZeros(uint(to.rowsPerChunk)) & 31
	for i, p := range decided {
		from, class := &m.steppers[p.row()], class(m.scratch[i])
		outbox := &outboxes[class.row()>>shift]
		inChunk := arrival(class.row()&(to.rowsPerChunk-1)) << morris.PointCount
		switch {
		case from.isSymmetric && hasLesserTwin(m.sets[i], &from.other):
		case class.isSymmetric():
			*outbox = appendTwins(*outbox, inChunk, m.sets[i], &from.other)
		default:
			*outbox = append(*outbox, inChunk|arrival(from.other[class.symmetry()]))
		}
	}
}

// A row whose own stones are symmetric holds each position in several columns.
// Moves are counted, so each column must be told of each move exactly once:
// only the least of such twins is sent, and it arrives as all of them.

func hasLesserTwin(set morris.Stones, other *images) bool {
	for sym, image := range imagesOf(set) {
		if other[sym] == other[0] && image < set {
			return true
		}
	}
	return false
}

func appendTwins(outbox []arrival, inChunk arrival, set morris.Stones, other *images) []arrival {
	all, sent := imagesOf(set), len(outbox)
	least := slices.Min(all[:])
	for sym, image := range all {
		if twin := inChunk | arrival(other[sym]); image == least && !slices.Contains(outbox[sent:], twin) {
			outbox = append(outbox, twin)
		}
	}
	return outbox
}
