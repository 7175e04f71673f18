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
	axes      kernel.Axes
	half      kernel.Half
	cellWords int
	whole     format.Block
	journal   *kernel.Journal
	tiles     []tilePlace // of the journal
}

type tilePlace struct {
	wasRead atomic.Bool
	kept    store.Slot[format.Block]
}

// solvePart returns one half of a slice, which the kernel solves, or derives from the other. A solver that spills gives up its journal.
func (s *solver) solvePart(h kernel.Half, solve func() error) (*part, error) {
	if err := s.Clear(kernel.Only(h)); err != nil {
		return nil, err
	}
	if err := solve(); err != nil {
		return nil, err
	}
	p := &part{axes: s.kernel.Axes, half: h, cellWords: s.kernel.Words, journal: s.journal}
	if p.journal != nil {
		s.journal = nil
		p.tiles = make([]tilePlace, p.journal.Tiles())
		runtime.AddCleanup(p, (*kernel.Journal).Close, p.journal)
		return p, nil
	}
	var tile kernel.Tile
	err := s.Load(&tile, h, 0)
	p.copyTile(&p.whole, &tile)
	return p, err
}

func (p *part) copyTile(into *format.Block, tile *kernel.Tile) {
	into.Resize((tile.End-tile.First)*p.cellWords, len(tile.Planes))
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
func (r *partReader) find(pieces *kernel.Placement) (b *format.Block, first int, err error) {
	cell := r.axes.CellOf(pieces)
	if r.journal == nil {
		return &r.whole, cell * r.cellWords, nil
	}
	number := r.journal.TileOf(cell)
	if r.last == nil || number != r.number {
		r.number = number
		r.last, err = r.tile(number)
	}
	return r.last, (cell - r.journal.FirstOf(number)) * r.cellWords, err
}

// tile returns the depths of a tile. A build reads each tile once, and must not crowd its blocks
// out of the cache. But a count or a check comes back to a tile, which is then kept.
func (r *partReader) tile(number int) (*format.Block, error) {
	place := &r.tiles[number]
	b := place.kept.Get()
	if b != nil {
		return b, nil
	}
	if err := r.journal.Load(&r.space, r.half, r.journal.FirstOf(number)); err != nil {
		return nil, err
	}
	if !place.wasRead.Swap(true) {
		r.copyTile(&r.own, &r.space)
		return &r.own, nil
	}
	b = new(format.Block)
	r.copyTile(b, &r.space)
	place.kept.Put(r.cache, b, b.Bytes())
	return b, nil
}
