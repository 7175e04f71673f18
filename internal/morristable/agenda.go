package morristable

import (
	"encoding/binary"
	"slices"
)

// agenda lists some columns of a row by rising score, in about a byte each. Those that share a score are a run, which
// starts with a word of its length and its score. A column is then its distance from the one before, or if that does not
// fit a byte, a word of the column and a zero.
type agenda []byte

const wordSize = 4

// A word has a byte first, and then a number.
func appendWord(a []byte, first byte, number int) []byte {
	return binary.LittleEndian.AppendUint32(a, uint32(number)<<8|uint32(first))
}

func numberIn(word []byte) uint32 { return binary.LittleEndian.Uint32(word) >> 8 }

// isDue reports whether the first columns have a score.
func (a agenda) isDue(s score) bool { return len(a) > 0 && a[0] == s }

// take removes the columns that have a score, and appends them to a list.
func (a *agenda) take(list []uint32, s score) []uint32 {
	if !a.isDue(s) {
		return list
	}
	run := (*a)[wordSize:][:numberIn(*a)]
	*a = (*a)[wordSize+len(run):]
	count := len(list)
	list = slices.Grow(list, len(run))[:count+len(run)]
	var column uint32
	for i := 0; i < len(run); i++ {
		column += uint32(run[i])
		if run[i] == 0 {
			column = numberIn(run[i:])
			i += wordSize - 1
		}
		list[count] = column
		count++
	}
	return list[:count]
}

// agendaMaker is one thread's space for making agendas, and holds them.
type agendaMaker struct {
	pile[byte]
	latest score // of any agenda
	runs   [drawScore]struct {
		bytes []byte
		last  int // column
	}
}

// sort returns the agenda of some columns of a row. Their scores must be below a draw.
func (m *agendaMaker) sort(columns columnSet, row []score) agenda {
	for column := range columns.all {
		run := &m.runs[row[column]]
		if distance := column - run.last; uint(distance-1) < 255 {
			run.bytes = append(run.bytes, byte(distance))
		} else {
			run.bytes = appendWord(run.bytes, 0, column)
		}
		run.last = column
	}
	length := 0
	for s := range m.runs {
		if size := len(m.runs[s].bytes); size > 0 {
			length += wordSize + size
			m.latest = max(m.latest, score(s))
		}
	}
	a := m.take(length)[:0]
	for s := 0; len(a) < length; s++ {
		if run := &m.runs[s]; len(run.bytes) > 0 {
			a = append(appendWord(a, score(s), len(run.bytes)), run.bytes...)
			run.bytes = run.bytes[:0]
			run.last = 0
		}
	}
	return a
}
