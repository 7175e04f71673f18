package morristable

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/table/store"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (s *sector) wrongSize(index int) error {
	return s.table.file.Damaged("block %d has the wrong size", s.firstBlock+index)
}

// read fills a block from the file. A file that has wins gives those entries that the filter keeps.
func (s *sector) read(b *block, index int, filter *[256]entry) (err error) {
	file := s.table.file
	if file.IsEmpty(s.firstBlock + index) {
		b.reset(s.columns)
		return nil
	}
	data := buffers.Get().(*[]byte)
	defer buffers.Put(data)
	*data, err = file.Read(s.firstBlock+index, slices.Grow((*data)[:0], s.rowsPerBlock*s.columns+store.ReadSlack))
	if err != nil {
		return err
	}
	first, end := s.rowsIn(index)
	if s.table.hasWins() {
		if !b.setFormat1(*data, end-first, s.columns, filter) {
			return s.wrongSize(index)
		}
		return nil
	}
	split := min(len(*data), 8*(end-first)*s.words())
	count, ok := b.setColumns((*data)[:split], end-first, s.columns)
	if !ok || count != len(*data)-split {
		return s.wrongSize(index)
	}
	b.entries = append(b.entries, (*data)[split:]...)
	return nil
}

// rowReader reads a sector's rows in rising order, without the cache.
type rowReader struct {
	*sector
	block block
	end   int // the row after the block's last
}

func (r *rowReader) losses(row int) (sparseRow, error) {
	if row >= r.end {
		_, r.end = r.rowsIn(row / r.rowsPerBlock)
		if err := r.read(&r.block, row/r.rowsPerBlock, &onlyLoss); err != nil {
			return sparseRow{}, err
		}
	}
	return r.block.row(row % r.rowsPerBlock), nil
}

// blockSlots has the parts of a block that are in the cache. Most positions are no loss, and so need only the first.
type blockSlots struct {
	first  store.Slot[[]byte]
	losses store.Slot[losses]
}

// losses is the entries of a block.
type losses struct {
	before  []uint32 // by word of the first part: the entries that come before it
	entries []entry
}

// readPart returns a part of a block, which must have so many bytes.
func (s *sector) readPart(index, part, size int) ([]byte, error) {
	data, err := s.table.file.ReadPart(s.firstBlock+index, part, make([]byte, 0, size+store.ReadSlack))
	if err == nil && len(data) != size {
		err = s.wrongSize(index)
	}
	return data, err
}

func (s *sector) firstPart(index, size int) ([]byte, error) {
	slot := &s.slots[index].first
	if data := slot.Get(s.table.cache); data != nil {
		return *data, nil
	}
	data, err := s.readPart(index, 0, size)
	if err == nil {
		slot.Put(s.table.cache, &data, cap(data))
	}
	return data, err
}

func (s *sector) lossesOf(index int, lost []byte) (_ *losses, err error) {
	slot := &s.slots[index].losses
	if l := slot.Get(s.table.cache); l != nil {
		return l, nil
	}
	l, count := &losses{before: make([]uint32, len(lost)/8)}, 0
	for i := range l.before {
		l.before[i] = uint32(count)
		count += bits.OnesCount64(binary.LittleEndian.Uint64(lost[8*i:]))
	}
	l.entries, err = s.readPart(index, 1, count)
	if err == nil {
		slot.Put(s.table.cache, l, 4*cap(l.before)+cap(l.entries))
	}
	return l, err
}

// entryAt returns what the file has for a position.
func (s *sector) entryAt(row, column int) (entry, error) {
	index := row / s.rowsPerBlock
	if s.table.file.IsEmpty(s.firstBlock + index) {
		return 0, nil
	}
	first, end := s.rowsIn(index)
	if s.table.hasWins() {
		entries, err := s.firstPart(index, (end-first)*s.columns)
		if err != nil {
			return 0, err
		}
		return entries[(row-first)*s.columns+column], nil
	}
	lost, err := s.firstPart(index, 8*(end-first)*s.words())
	bit := (row-first)*s.stride() + column
	if err != nil || lost[bit/8]>>(bit%8)&1 == 0 {
		return 0, err
	}
	l, err := s.lossesOf(index, lost)
	if err != nil {
		return 0, err
	}
	earlier := binary.LittleEndian.Uint64(lost[bit/64*8:]) & (1<<(bit%64) - 1)
	return l.entries[int(l.before[bit/64])+bits.OnesCount64(earlier)], nil
}
