package morristable

import (
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// Table is a solved table. It is safe for concurrent use.
type Table struct {
	spec    Spec
	sectors []*sector
	file    *store.File
	cache   *store.Cache
}

// sector is one sector of a table.
type sector struct {
	*layout
	table      *Table
	firstBlock int
	slots      []store.Slot[block]
}

// newTable lays out a table. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, s := range spec.Sectors() {
		l := newLayout(s)
		t.sectors = append(t.sectors, &sector{l, t, t.Blocks(), make([]store.Slot[block], l.blocks())})
	}
	return t
}

// Blocks returns the number of blocks in the table's file.
func (t *Table) Blocks() (blocks int) {
	for _, s := range t.sectors {
		blocks += s.blocks()
	}
	return blocks
}

// ReadFrom names the file that holds the table's blocks.
func (t *Table) ReadFrom(file *store.File) { t.file = file }

// hasWins holds for format 1. Later files have only the losses, since a win is a move to one.
func (t *Table) hasWins() bool { return t.file.Version() == 1 }

// Supports implements store.Contents.
func (t *Table) Supports() []store.Spec {
	if t.hasWins() {
		return nil
	}
	return t.spec.Needs()
}

// finder returns a table's contents.
type finder func(store.Spec) (store.Contents, error)

// among returns a finder of this table and any others.
func (t *Table) among(work store.Work) finder {
	return func(spec store.Spec) (store.Contents, error) {
		if spec == t.spec {
			return t, nil
		}
		return work.Find(spec)
	}
}

func (tables finder) find(want Sector) (*sector, error) {
	contents, err := tables(SpecOf(want))
	if err != nil {
		return nil, err
	}
	sectors := contents.(*Table).sectors
	if sectors[0].Sector == want {
		return sectors[0], nil
	}
	return sectors[1], nil
}

// turns returns the colours as which a sector's mover stands in the table, or with swap set, in that with the colours exchanged.
func (s *sector) turns(swap bool) []morris.Color {
	switch isFirst := s == s.table.sectors[0]; {
	case s.afterQuiet() == s.Sector:
		return []morris.Color{morris.White, morris.Black}
	case isFirst == swap:
		return []morris.Color{morris.Black}
	default:
		return []morris.Color{morris.White}
	}
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// read returns a block. A file that has wins gives those entries that the filter keeps.
func (s *sector) read(index int, filter *[256]entry) (b *block, err error) {
	file := s.table.file
	if file.IsEmpty(s.firstBlock + index) {
		return &blank, nil
	}
	data := buffers.Get().(*[]byte)
	defer buffers.Put(data)
	*data, err = file.Read(s.firstBlock+index, slices.Grow((*data)[:0], s.rowsPerBlock*s.columns+store.ReadSlack))
	if err != nil {
		return nil, err
	}
	first, end := s.rowsIn(index)
	var ok bool
	if s.table.hasWins() {
		b, ok = decodeFormat1(*data, end-first, s.columns, filter)
	} else {
		b, ok = decodeBlock(*data, end-first, s.columns)
	}
	if !ok {
		return nil, file.Damaged("block %d has the wrong size", s.firstBlock+index)
	}
	return b, nil
}

// entryAt returns what the file has for a position.
func (s *sector) entryAt(row, column int) (entry, error) {
	slot := &s.slots[row/s.rowsPerBlock]
	b := slot.Get(s.table.cache)
	if b == nil {
		var err error
		b, err = s.read(row/s.rowsPerBlock, &anyEntry)
		if b == &blank || err != nil {
			return 0, err
		}
		slot.Put(s.table.cache, b, b.bytes())
	}
	return b.at(row%s.rowsPerBlock, column), nil
}

// rowReader reads a sector's rows in rising order, without the cache.
type rowReader struct {
	*sector
	block *block
	end   int // the row after the block's last
}

func (r *rowReader) losses(row int) (_ sparseRow, err error) {
	if row >= r.end {
		_, r.end = r.rowsIn(row / r.rowsPerBlock)
		r.block, err = r.read(row/r.rowsPerBlock, &onlyLoss)
	}
	if err != nil {
		return sparseRow{}, err
	}
	return r.block.row(row % r.rowsPerBlock), nil
}
