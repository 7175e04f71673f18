package morristable

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// block is some rows of entries, of which it keeps those that are not 0.
type block struct {
	rowWords int
	present  []uint64 // a bit for each column, with each row in whole words
	before   []uint32 // by word of present: the entries that come before it
	entries  []entry
}

// reset empties the block, for rows of so many columns.
func (b *block) reset(columns int) {
	*b = block{ceilDiv(columns, 64), b.present[:0], b.before[:0], b.entries[:0]}
}

// addRow appends a row, with each byte of it turned into an entry.
func (b *block) addRow(row []byte, entryOf *[256]entry) {
	count := len(b.entries)
	entries := slices.Grow(b.entries, len(row))[:count+len(row)]
	for first := 0; first < len(row); first += 64 {
		part := row[first:min(len(row), first+64)]
		var word uint64
		for i := len(part) - 1; i >= 0; i-- {
			word += word + -uint64(entryOf[part[i]])>>63
		}
		b.before = append(b.before, uint32(count))
		b.present = append(b.present, word)
		for ; word != 0; word &= word - 1 {
			entries[count] = entryOf[part[bits.TrailingZeros64(word)]]
			count++
		}
	}
	b.entries = entries[:count]
}

// sparseRow is the columns of a row that have an entry, and those entries.
type sparseRow struct {
	present columnSet
	entries []entry
}

// all yields each column that has an entry.
func (r sparseRow) all(yield func(column int, e entry) bool) {
	count := 0
	for column := range r.present.all {
		if !yield(column, r.entries[count]) {
			return
		}
		count++
	}
}

func (b *block) row(row int) sparseRow {
	if len(b.entries) == 0 {
		return sparseRow{}
	}
	first, last := row*b.rowWords, (row+1)*b.rowWords-1
	return sparseRow{b.present[first : last+1], b.entries[b.before[first] : int(b.before[last])+bits.OnesCount64(b.present[last])]}
}

// setColumns empties the block, and reads the first part of one in format 2: which columns have an entry. It returns how many do.
func (b *block) setColumns(data []byte, rows, columns int) (count int, ok bool) {
	b.reset(columns)
	if len(data) != 8*rows*b.rowWords {
		return 0, false
	}
	present := slices.Grow(b.present, len(data)/8)[:len(data)/8]
	before := slices.Grow(b.before, len(present))[:len(present)]
	for i := range present {
		present[i] = binary.LittleEndian.Uint64(data[8*i:])
		before[i] = uint32(count)
		count += bits.OnesCount64(present[i])
	}
	var strays uint64
	for row := range rows {
		strays |= present[(row+1)*b.rowWords-1] >> (columns - 64*(b.rowWords-1))
	}
	b.present = present
	b.before = before
	return count, strays == 0
}

// setFormat1 reads a block that has a byte a position, of which it keeps those that a filter does.
func (b *block) setFormat1(data []byte, rows, columns int, filter *[256]entry) (ok bool) {
	b.reset(columns)
	for row := range slices.Chunk(data, columns) {
		b.addRow(row, filter)
	}
	return len(data) == rows*columns
}
