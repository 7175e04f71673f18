package morristable

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// advance plays a round in one row. It writes to no other, and reads only the losses of the round before.
func (m *mover) advance(row int, round score) {
	m.findWins(row, round)
	m.lost = m.lost[:0]
	states := m.states.row(row)
	if len(m.wins)*columnsPerTouch >= m.columns {
		m.warm = touch(states)
	}
	if len(m.wins) > 0 {
		m.enter(row)
	}
	const batch = 256
	for wins := range slices.Chunk(m.wins, batch) {
		m.from = bitvec.Steps(m.from, wins, m.links, m.lines)
		m.lost = countDown(m.lost, m.from, states, m.movers)
	}
	m.from = m.byRow[row].doomed.take(m.from[:0], round, m.sets())
	m.lost = countDown(m.lost, m.from, states, m.movers)
	m.losses[round%2][row] = nil
	if len(m.lost) == 0 {
		return
	}
	for _, set := range m.lost {
		states[m.movers.rank(set)] = round
	}
	m.stones = m.others.rows[row].unpackAll(m.stones, m.lost)
	m.losses[round%2][row] = append(m.piles[round%2].take(len(m.stones))[:0], m.stones...)
	m.count += len(m.lost)
}

// enter sets the links and the lines for a row.
func (m *mover) enter(row int) {
	f := m.others.rows[row]
	m.lines = f.packFree(m.lines, millLines)
	if m.flies() {
		m.links = setsOf(2)[:binomials[m.freePoints()][2]]
	} else {
		m.links = f.packFree(m.links, linkEnds)
	}
}

// findWins sets m.wins to a row's wins of a round: by a capture, or by a move to a loss of the round before.
func (m *mover) findWins(row int, round score) {
	won := m.won[row*m.words():][:m.words()]
	m.reached = m.byRow[row].wins.take(m.reached[:0], round, m.sets())
	var packings [symmetries]bitvec.Numbering
	var isPacked [symmetries]bool
	for _, exit := range m.byRow[row].exits {
		losses, sym := m.losses[(round+1)%2][exit.row()], exit.symmetry()
		if len(losses) == 0 {
			continue
		}
		if !isPacked[sym] {
			packings[sym] = m.others.rows[row].packing(undoing[sym])
			isPacked[sym] = true
		}
		m.reached = bitvec.Renumber(m.reached, losses, &packings[sym])
	}
	m.wins = claim(m.wins[:0], m.reached, won, m.movers)
}

// claim adds some sets to a columnSet, and appends those that it lacked.
//
//go:noinline
func claim(fresh, sets []packed, columns columnSet, ranker *ranker) []packed {
	count := len(fresh)
	fresh = slices.Grow(fresh, len(sets))[:count+len(sets)]
	for _, set := range sets {
		column := uint(ranker.rank(set))
		word := columns[column/64]
		columns[column/64] = word | 1<<(column%64)
		fresh[count] = set
		count += int(^word >> (column % 64) & 1)
	}
	return fresh[:count]
}

// countDown takes a move from the states of some sets, and appends those that have none left.
//
//go:noinline
func countDown(lost, sets []packed, states []score, ranker *ranker) []packed {
	count := len(lost)
	lost = slices.Grow(lost, len(sets))[:count+len(sets)]
	for _, set := range sets {
		state := &states[ranker.rank(set)]
		left := *state - 1
		*state = left
		lost[count] = set
		count += int((uint64(left^counting) - 1) >> 63)
	}
	return lost[:count]
}

// columnsPerTouch says when it pays to touch a row first: if it has a win for one in so many columns.
const columnsPerTouch = 1024

// touch reads some bytes into the cache in order. Its result must be kept, or the compiler drops the loads.
func touch(all []byte) (sum byte) {
	const cacheLine = 64
	for i := 0; i < len(all); i += cacheLine {
		sum |= all[i]
	}
	return sum
}
