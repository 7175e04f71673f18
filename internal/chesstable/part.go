package chesstable

import (
	"runtime"

	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
)

// part is the derived depths of one half of some positions. A small one is a single tile, and a large one stays in its journal.
type part struct {
	axes    slice.Axes
	whole   format.Block
	journal *slice.Journal
}

// takePart returns what a solver has derived. A solver that spills gives up its journal.
func (s *solver) takePart(h slice.Half) (*part, error) {
	p := &part{axes: s.kernel.Axes, journal: s.journal}
	if p.journal != nil {
		s.journal = nil
		runtime.AddCleanup(p, (*slice.Journal).Close, p.journal)
		return p, nil
	}
	var tile slice.Tile
	err := s.planes.Load(&tile, h, 0)
	copyTile(&p.whole, &tile, s.kernel.Words)
	return p, err
}

func copyTile(into *format.Block, tile *slice.Tile, cellWords int) {
	into.Resize((tile.End-tile.First)*cellWords, len(tile.Planes))
	for j, plane := range tile.Planes {
		copy(into.Plane(j), plane)
	}
}

// partReader reads a part, for one thread. It is quick for cells that come in rising order.
type partReader struct {
	*part
	tile  slice.Tile
	block format.Block // the same
}

// find returns a block that has the cell of some pieces, until the next call, and the cell's first word in it.
func (r *partReader) find(pieces *slice.Placement, h slice.Half, cellWords int) (b *format.Block, first int, err error) {
	cell := r.axes.CellOf(pieces)
	if r.journal == nil {
		return &r.whole, cell * cellWords, nil
	}
	if !r.tile.Has(cell) {
		err = r.journal.Load(&r.tile, h, cell)
		copyTile(&r.block, &r.tile, cellWords)
	}
	return &r.block, (cell - r.tile.First) * cellWords, err
}
