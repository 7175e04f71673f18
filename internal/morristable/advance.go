package morristable

import (
	"slices"
	"unsafe"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// advance plays a round in one row. It writes to no other, and reads only the losses of the round before.
func (m *mover) advance(row int, round score) {
	wins := m.findWins(row, round)
	m.losses[round%2][row] = nil
	doomed := &m.byRow[row].doomed
	if len(wins) == 0 && !doomed.isDue(round) {
		return
	}
	states := m.states.row(row)
	if len(wins)*columnsPerTouch >= m.columns {
		m.warm += touch(states)
	}
	m.enter(row)
	m.lost = bitvec.CountDown(doomed.take(m.lost[:0], round), states)
	const batch = 256
	for some := range slices.Chunk(wins, batch) {
		m.from = bitvec.Steps(m.from, some, m.links, m.lines)
		m.places = bitvec.RankEach(m.places[:0], m.movers, m.from, 0)
		m.lost = append(m.lost, bitvec.CountDown(m.places, states)...)
	}
	for _, column := range m.lost {
		states[column] = round
	}
	m.unpacking = m.others.rows[row].unpacking()
	m.stones = bitvec.Renumber(m.stones[:0], m.setsAt(m.lost), &m.unpacking)
	m.losses[round%2][row] = append(m.piles[round%2].take(len(m.stones))[:0], m.stones...)
	m.count += len(m.lost)
}

// setsAt returns the sets of some columns. They hold until the next call.
func (m *mover) setsAt(columns []uint32) []packed {
	sets, found := m.sets(), slices.Grow(m.found[:0], len(columns))[:len(columns)]
	for i, column := range columns {
		found[i] = sets[column]
	}
	m.found = found
	return found
}

// enter sets the links and the lines for a row.
func (m *mover) enter(row int) {
	m.packings[0] = m.others.rows[row].packing(0)
	m.lines = bitvec.Renumber(m.lines[:0], millLines, &m.packings[0])
	if m.flies() {
		m.links = setsOf(2)[:bitvec.Binomials[m.freePoints()][2]]
	} else {
		m.links = bitvec.Renumber(m.links[:0], linkEnds, &m.packings[0])
	}
}

// findWins returns the loser's sets in a row's wins of a round: by a capture, or by a move to a loss of the round before.
func (m *mover) findWins(row int, round score) []packed {
	exits, before := m.byRow[row].exits, m.losses[(round+1)%2]
	for _, exit := range exits {
		m.warm += touch(before[exit.row()])
	}
	var isPacked [symmetries]bool
	m.from = m.from[:0]
	for _, exit := range exits {
		losses, sym := before[exit.row()], exit.symmetry()
		if len(losses) == 0 {
			continue
		}
		if !isPacked[sym] {
			m.packings[sym] = m.others.rows[row].packing(undoing[sym])
			isPacked[sym] = true
		}
		m.from = bitvec.Renumber(m.from, losses, &m.packings[sym])
	}
	m.places = bitvec.RankEach(m.byRow[row].wins.take(m.places[:0], round), m.movers, m.from, 0)
	return m.setsAt(bitvec.Claim(m.places, m.won[row*m.words():][:m.words()]))
}

// columnsPerTouch says when it pays to touch a row first: if it has a win for one in so many columns.
const columnsPerTouch = 1024

// touch reads a list into the cache in order. Its result must be kept, or the compiler drops the loads.
func touch[T ~uint8 | ~uint32](list []T) (sum uint32) {
	const cacheLine = 64
	for i := 0; i < len(list); i += cacheLine / int(unsafe.Sizeof(list[0])) {
		sum += uint32(list[i])
	}
	return sum
}
