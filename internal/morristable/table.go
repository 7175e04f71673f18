package morristable

import (
	"errors"

	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
)

// entry is a stored value: 0 for a draw, else the plies plus one. The winner moves last, so odd plies are a win.
type entry = byte

func valueOf(e entry) outcome.Value {
	plies := int(e) - 1
	switch {
	case e == 0:
		return outcome.Of(outcome.Draw)
	case plies%2 == 1:
		return outcome.WinIn(plies)
	default:
		return outcome.LossIn(plies)
	}
}

// blockBytes is about how many entries a block of a file holds.
const blockBytes = 64 << 10

// layout says where a sector's positions lie. A block is a run of whole rows.
type layout struct {
	Sector
	others       *classes
	movers       *ranker
	rings        *ringTables
	columns      int
	rowsPerBlock int
}

func newLayout(s Sector) *layout {
	columns := binomial(morris.PointCount-s.Other.Board, s.Mover.Board)
	return &layout{s, classesOf(s.Other.Board), rankerOf(s.Mover.Board), rings(), columns, ceilDiv(blockBytes, columns)}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (l *layout) rows() int   { return len(l.others.rows) }
func (l *layout) blocks() int { return ceilDiv(l.rows(), l.rowsPerBlock) }

// rowsIn returns the first row of a block, and the row after its last.
func (l *layout) rowsIn(block int) (first, end int) {
	return block * l.rowsPerBlock, min(l.rows(), (block+1)*l.rowsPerBlock)
}

// sets returns the mover's stones of each column.
func (l *layout) sets() []packed { return setsOf(l.Mover.Board)[:l.columns] }

// locate returns the row and column of a position, given the mover's stones under every symmetry.
func (l *layout) locate(mover *images, other morris.Stones) (row, column int) {
	class := l.others.of(other)
	return class.row(), l.movers.rank(l.others.rows[class.row()].pack(l.rings, mover[class.symmetry()]))
}

// position sets up a position of the sector.
func (l *layout) position(mover, other morris.Stones, turn morris.Color) morris.Position {
	var sides [2]morris.Side
	sides[turn] = morris.Side{Board: mover, Hand: l.Mover.Hand}
	sides[turn.Other()] = morris.Side{Board: other, Hand: l.Other.Hand}
	p, _ := morris.NewPosition(sides[morris.White], sides[morris.Black], turn) // a sector's hands are valid
	return p
}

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
	slots      []store.Slot[[]entry]
}

// newTable lays out a table. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, s := range spec.Sectors() {
		l := newLayout(s)
		t.sectors = append(t.sectors, &sector{l, t, t.Blocks(), make([]store.Slot[[]entry], l.blocks())})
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

// Supports implements store.Contents.
func (t *Table) Supports() []store.Spec { return nil }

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

// read returns a block, in the space of buffer if that has room.
func (s *sector) read(block int, buffer []entry) ([]entry, error) {
	entries, err := s.table.file.Read(s.firstBlock+block, buffer)
	if first, end := s.rowsIn(block); err == nil && len(entries) != (end-first)*s.columns {
		return nil, s.table.file.Damaged("block %d has the wrong size", s.firstBlock+block)
	}
	return entries, err
}

// LookUp returns the value of a valid position for the side to move, which must
// have three stones or more. If its table is missing, the error is a *store.LackError.
func LookUp(shelf *store.Shelf, p morris.Position) (outcome.Value, error) {
	return finder(func(spec store.Spec) (store.Contents, error) {
		contents, err := shelf.Get(spec)
		if errors.Is(err, store.ErrMissing) {
			return nil, &store.LackError{Tables: []store.Spec{spec}}
		}
		return contents, err
	}).probe(p)
}

func (tables finder) probe(p morris.Position) (outcome.Value, error) {
	if p.Side(p.Turn()).Total() < morris.MinStones {
		return outcome.LossIn(0), nil
	}
	s, err := tables.find(SectorOf(p))
	if err != nil {
		return outcome.Value{}, err
	}
	mover := imagesOf(p.Side(p.Turn()).Board)
	row, column := s.locate(&mover, p.Side(p.Turn().Other()).Board)
	slot := &s.slots[row/s.rowsPerBlock]
	block := slot.Get(s.table.cache)
	if block == nil {
		entries, err := s.read(row/s.rowsPerBlock, make([]entry, 0, s.rowsPerBlock*s.columns+store.ReadSlack))
		if err != nil {
			return outcome.Value{}, err
		}
		block = &entries
		slot.Put(s.table.cache, block, cap(entries))
	}
	return valueOf((*block)[row%s.rowsPerBlock*s.columns+column]), nil
}

// rowReader reads a sector's rows in rising order, without the cache.
type rowReader struct {
	*sector
	block   int
	entries []entry
}

func (r *rowReader) row(row int) (entries []entry, err error) {
	if block := row / r.rowsPerBlock; r.entries == nil || block != r.block {
		r.entries, err = r.read(block, r.entries)
		if err != nil {
			return nil, err
		}
		r.block = block
	}
	return r.entries[row%r.rowsPerBlock*r.columns:][:r.columns], nil
}
