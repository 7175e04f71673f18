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

// bytes returns the memory that the block takes.
func (b *block) bytes() int { return 8*cap(b.present) + 4*cap(b.before) + cap(b.entries) }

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

// blank stands for any block that has no entry.
var blank block

func (b *block) row(row int) sparseRow {
	if b == &blank {
		return sparseRow{}
	}
	first, last := row*b.rowWords, (row+1)*b.rowWords-1
	return sparseRow{b.present[first : last+1], b.entries[b.before[first] : int(b.before[last])+bits.OnesCount64(b.present[last])]}
}

func (b *block) at(row, column int) entry {
	word, bit := row*b.rowWords+column/64, uint64(1)<<(column%64)
	if b.present[word]&bit == 0 {
		return 0
	}
	return b.entries[int(b.before[word])+bits.OnesCount64(b.present[word]&(bit-1))]
}

// decodeBlock reads a block of a file of format 2. It fails if the bytes do not fit the rows.
func decodeBlock(data []byte, rows, columns int) (b *block, ok bool) {
	b = &block{rowWords: ceilDiv(columns, 64)}
	b.present = make([]uint64, rows*b.rowWords)
	b.before = make([]uint32, len(b.present))
	if len(data) < 8*len(b.present) {
		return nil, false
	}
	count := 0
	for i := range b.present {
		b.present[i] = binary.LittleEndian.Uint64(data[8*i:])
		b.before[i] = uint32(count)
		count += bits.OnesCount64(b.present[i])
	}
	var strays uint64
	for row := range rows {
		strays |= b.present[(row+1)*b.rowWords-1] >> (columns - 64*(b.rowWords-1))
	}
	b.entries = slices.Clone(data[8*len(b.present):])
	return b, strays == 0 && count == len(b.entries)
}

// decodeFormat1 is decodeBlock for a byte a position, of which it keeps those that a filter does.
func decodeFormat1(data []byte, rows, columns int, filter *[256]entry) (b *block, ok bool) {
	b = &block{entries: make([]entry, 0, len(data))}
	b.reset(columns)
	for row := range slices.Chunk(data, columns) {
		b.addRow(row, filter)
	}
	// The copy has no room to spare.
	return &block{b.rowWords, slices.Clone(b.present), slices.Clone(b.before), slices.Clone(b.entries)}, len(data) == rows*columns
}
