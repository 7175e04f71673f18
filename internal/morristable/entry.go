package morristable

import (
	"encoding/binary"
	"math/bits"

	"github.com/verdict-solver/verdict/internal/table/store"
)

// A block of format 2 has two parts: which positions are lost, and their entries. Most positions are not, and so need only the first.
// A block of format 1 is one part, with every entry.

// blockSlots has the parts of a block that are in the cache.
type blockSlots struct {
	first  store.Slot[[]byte]
	losses store.Slot[losses]
}

// losses is the entries of a block.
type losses struct {
	before  []uint32 // by word of the first part: the entries that come before it
	entries []entry
}

// entryAt returns what the file has for a position.
func (s *sector) entryAt(row, column int) (entry, error) {
	index := row / s.rowsPerBlock
	if s.table.file.IsEmpty(s.firstBlock + index) {
		return 0, nil
	}
	firstRow, end := s.rowsIn(index)
	size, place := 8*(end-firstRow)*s.words(), (row-firstRow)*s.stride()+column
	if s.table.hasWins() {
		size = (end - firstRow) * s.columns
		place = (row-firstRow)*s.columns + column
	}
	slots := &s.slots[index]
	first := slots.first.Get()
	if first == nil {
		data, err := s.readPart(index, 0, size)
		if err != nil {
			return 0, err
		}
		first = &data
		slots.first.Put(s.table.cache, first, cap(*first))
	}
	if s.table.hasWins() {
		return (*first)[place], nil
	}
	word, bit := binary.LittleEndian.Uint64((*first)[place/64*8:]), uint64(1)<<(place%64)
	if word&bit == 0 {
		return 0, nil
	}
	l, err := s.lossesOf(index, *first)
	if err != nil {
		return 0, err
	}
	return l.entries[int(l.before[place/64])+bits.OnesCount64(word&(bit-1))], nil
}

func (s *sector) lossesOf(index int, lost []byte) (_ *losses, err error) {
	slot := &s.slots[index].losses
	if l := slot.Get(); l != nil {
		return l, nil
	}
	l, count := &losses{before: make([]uint32, len(lost)/8)}, 0
	for i := range l.before {
		l.before[i] = uint32(count)
		count += bits.OnesCount64(binary.LittleEndian.Uint64(lost[8*i:]))
	}
	l.entries, err = s.readPart(index, 1, count)
	if err != nil {
		return nil, err
	}
	slot.Put(s.table.cache, l, 4*cap(l.before)+cap(l.entries))
	return l, nil
}

// readPart returns a part of a block, which must have so many bytes.
func (s *sector) readPart(index, part, size int) ([]byte, error) {
	data, err := s.table.file.ReadPart(s.firstBlock+index, part, make([]byte, 0, size+store.ReadSlack))
	if err == nil && len(data) != size {
		err = s.wrongSize(index)
	}
	return data, err
}
