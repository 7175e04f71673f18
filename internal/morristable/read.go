package morristable

import (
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
