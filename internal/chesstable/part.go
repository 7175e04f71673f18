package chesstable

import (
	"runtime"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// part is the derived depths of one half of some positions. A small one is a single tile, and a large one stays in its journal.
type part struct {
	axes    kernel.Axes
	whole   format.Block
	journal *kernel.Journal
	tiles   []tilePlace // of the journal
}

type tilePlace struct {
	wasRead atomic.Bool
	kept    store.Slot[format.Block]
}

// takePart returns what a solver has derived. A solver that spills gives up its journal.
func (s *solver) takePart(h kernel.Half) (*part, error) {
	p := &part{axes: s.kernel.Axes, journal: s.journal}
	if p.journal != nil {
		s.journal = nil
		p.tiles = make([]tilePlace, p.journal.Tiles())
		runtime.AddCleanup(p, (*kernel.Journal).Close, p.journal)
		return p, nil
	}
	var tile kernel.Tile
	err := s.planes.Load(&tile, h, 0)
	copyTile(&p.whole, &tile, s.kernel.Words)
	return p, err
}

func copyTile(into *format.Block, tile *kernel.Tile, cellWords int) {
	into.Resize((tile.End-tile.First)*cellWords, len(tile.Planes))
	for j, plane := range tile.Planes {
		copy(into.Plane(j), plane)
	}
}

// partReader reads a part, for one thread.
type partReader struct {
	*part
	cache *store.Cache

	number int           // of the last tile
	last   *format.Block // nil before the first
	space  kernel.Tile
	own    format.Block
}

// find returns a block that has the cell of some pieces, until the next call, and the cell's first word in it.
func (r *partReader) find(pieces *kernel.Placement, h kernel.Half, cellWords int) (b *format.Block, first int, err error) {
	cell := r.axes.CellOf(pieces)
	if r.journal == nil {
		return &r.whole, cell * cellWords, nil
	}
	number := r.journal.TileOf(cell)
	if r.last == nil || number != r.number {
		r.number = number
		r.last, err = r.tile(number, h, cellWords)
	}
	return r.last, (cell - r.journal.FirstOf(number)) * cellWords, err
}

// tile returns the depths of a tile. A build reads each tile once, and must not crowd its blocks
// out of the cache. But a count or a check comes back to a tile, which is then kept.
func (r *partReader) tile(number int, h kernel.Half, cellWords int) (*format.Block, error) {
	place := &r.tiles[number]
	b := place.kept.Get(r.cache)
	if b != nil {
		return b, nil
	}
	if err := r.journal.Load(&r.space, h, r.journal.FirstOf(number)); err != nil {
		return nil, err
	}
	if !place.wasRead.Swap(true) {
		copyTile(&r.own, &r.space, cellWords)
		return &r.own, nil
	}
	b = new(format.Block)
	copyTile(b, &r.space, cellWords)
	place.kept.Put(r.cache, b, b.Bytes())
	return b, nil
}
