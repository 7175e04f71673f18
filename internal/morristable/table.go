package morristable

import (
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
	slots      []blockSlots
}

// newTable lays out a table. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, s := range spec.Sectors() {
		l := newLayout(s)
		t.sectors = append(t.sectors, &sector{l, t, t.Blocks(), make([]blockSlots, l.blocks())})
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
