package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
)

// marks lists some positions of each group of a kernel, a word at a time.
type marks struct {
	groupWords uint32
	room       int      // the most that a group's list holds
	counts     []uint32 // by group; past room if the list has overflowed
	words      []uint32 // counted from the start of the group
	positions  []uint64
}

func (k *Kernel) newMarks(room int) *marks {
	groups := k.Cells / k.groupCells
	return &marks{
		groupWords: uint32(k.groupWords), room: room, counts: machine.Make[uint32](&k.arena, groups),
		words: machine.Make[uint32](&k.arena, groups*room), positions: machine.Make[uint64](&k.arena, groups*room),
	}
}

// markList is one group's marks.
type markList struct {
	words     []uint32
	positions []uint64
}

// of returns the list of a group that has not overflowed.
func (m *marks) of(group int) markList {
	first := group * m.room
	end := first + int(m.counts[group])
	return markList{m.words[first:end], m.positions[first:end]}
}

// addPoints adds some points of a whole set.
func (m *marks) addPoints(points []Point) {
	for _, p := range points {
		group := int(uint32(p.Word) / m.groupWords)
		count := int(m.counts[group])
		if count < m.room {
			m.words[group*m.room+count] = uint32(p.Word) % m.groupWords
			m.positions[group*m.room+count] = p.Bits
		}
		m.counts[group] = uint32(min(count, m.room) + 1)
	}
}

// addCells adds some cells, none of them empty, of a set that starts at a group.
func (m *marks) addCells(firstGroup int, cells bitvec.Cells, set []uint64) {
	groupCells := m.groupWords / uint32(cells.Words)
	for rest := cells.List; len(rest) > 0; {
		offset := rest[0] / groupCells
		count, _ := slices.BinarySearch(rest[:min(len(rest), int(groupCells))], (offset+1)*groupCells)
		m.addToGroup(firstGroup+int(offset), bitvec.Cells{Words: cells.Words, List: rest[:count]}, set, offset*m.groupWords)
		rest = rest[count:]
	}
}

// addToGroup adds some cells of a set in which the group starts at a word.
func (m *marks) addToGroup(group int, cells bitvec.Cells, set []uint64, start uint32) {
	count := int(m.counts[group])
	if count+len(cells.List) > m.room {
		m.overflow(group)
		return
	}
	words := m.words[group*m.room:][:m.room]
	positions := m.positions[group*m.room:][:m.room]
	for _, cell := range cells.List {
		if count+cells.Words > m.room {
			m.overflow(group)
			return
		}
		first := cell * uint32(cells.Words)
		count += cells.Points(words[count:], positions[count:], set[first:], first-start)
	}
	m.counts[group] = uint32(count)
}

func (m *marks) overflow(group int) { m.counts[group] = uint32(m.room + 1) }

func (m *marks) hasOverflowed(group int) bool { return int(m.counts[group]) > m.room }

func (m *marks) isEmpty() bool {
	return !slices.ContainsFunc(m.counts, func(count uint32) bool { return count != 0 })
}
