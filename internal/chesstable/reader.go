package chesstable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// reading says how some work reads the tables.
type reading struct {
	ctx     context.Context //nolint:containedctx // it lives for one call, and kernel.Exits takes no context
	tables  tableFinder
	metric  kernel.Metric
	threads int // that a derivation may take
	// isCoarse is set if only the wins matter, and not their depths. That makes a derivation quick.
	isCoarse bool
	// isFrugal is set if a derivation is to spill sooner than a build, since its result is held beside the blocks that it reads.
	isFrugal bool
}

// reader is the exits that lead into tables. It turns their cells to fit those of the slice being solved.
type reader struct {
	*kernel.Shape
	reading
	// routes groups the anchors that share an orientation in a corner, whatever the other men.
	routes [][]kernel.Anchor
	narrow *kernel.Shape // nil unless some anchors are left out
	recent [8]struct {
		chain *chain
		at    address
		block *format.Block
	}
	chains   map[[kernel.MaxMen - 2]chess.Piece]*chain
	parts    map[partKey]*partReader // held until forget, so that none is derived twice for want of cache
	derivers map[deriverKey]*solver  // of small parts
	mates    *cellReader             // once a capped table is met
}

// cellReader is a reader with room for one cell.
type cellReader struct {
	*reader
	depths kernel.CellDepths
}

func newCellReader(shape *kernel.Shape, how reading) *cellReader {
	return &cellReader{newReader(shape, how), kernel.CellDepths{Words: make([]kernel.WordDepths, shape.Words)}}
}

// load reads a valid placement's cell.
func (r *cellReader) load(p *kernel.Placement, h kernel.Half) error {
	r.depths.Bits = 0
	return r.Read(&r.depths, p, h)
}

func newReader(shape *kernel.Shape, how reading) *reader {
	r := &reader{Shape: shape, reading: how, chains: map[[kernel.MaxMen - 2]chess.Piece]*chain{}, parts: map[partKey]*partReader{}, derivers: map[deriverKey]*solver{}}
	r.findRoutes(shape.Anchors)
	return r
}

// keepAnchors makes the reader leave out the anchors that a narrow shape lacks, and with them the work that only those need.
func (r *reader) keepAnchors(narrow *kernel.Shape) {
	r.narrow = narrow
	r.findRoutes(narrow.Anchors)
}

func (r *reader) findRoutes(anchors []kernel.Spot) {
	corner := r.Corner()
	routes := make([][]kernel.Anchor, 2*len(r.Image))
	for _, s := range anchors {
		sym := corner.ToAnchor[s]
		route := 2*int(sym) + one(slices.Contains(corner.Diagonal, corner.AnchorAt[r.Image[sym][s]]))
		routes[route] = append(routes[route], r.AnchorAt[s])
	}
	r.routes = slices.DeleteFunc(routes, func(route []kernel.Anchor) bool { return len(route) == 0 })
}

// forget lets go of the parts that some readers have read.
func forget(readers ...*reader) {
	for _, r := range readers {
		clear(r.parts)
		if r.mates != nil {
			forget(r.mates.reader)
		}
	}
}

// chainOf returns the chain that holds a placement, or nil if the attacker has only its king.
func (r *reader) chainOf(p *kernel.Placement) (*chain, error) {
	var men [kernel.MaxMen - 2]chess.Piece
	for i, m := range p.Men() {
		men[i] = m.Piece
	}
	c, isKnown := r.chains[men]
	if isKnown {
		return c, nil
	}
	if material := materialOf(p, r.Geometry); material.canWin() {
		table, err := r.tables(SpecOf(material, r.metric))
		if err != nil {
			return nil, err
		}
		c = table.chain(material.armies[chess.White])
	}
	r.chains[men] = c
	return c, nil
}

// Read implements kernel.Exits, for a placement with no right to castle.
func (r *reader) Read(into *kernel.CellDepths, p *kernel.Placement, h kernel.Half) error {
	c, err := r.chainOf(p)
	if c == nil {
		return err
	}
	err = r.gather(into, c, p, h)
	switch {
	case err != nil:
		return err
	case r.isCoarse:
		into.Coarsen(r.metric, h)
	case c.table.isCapped():
		return r.addCursed(into, p, h)
	}
	return nil
}

// addCursed gives a depth to the positions that a capped table has as draws, and that are won without the rule.
func (r *reader) addCursed(into *kernel.CellDepths, p *kernel.Placement, h kernel.Half) error {
	if r.mates == nil {
		how := r.reading
		how.metric = kernel.DTM
		how.isCoarse = true
		r.mates = newCellReader(r.Shape, how)
	}
	if err := r.mates.load(p, h); err != nil {
		return err
	}
	for i := range into.Words {
		into.Set(i, r.mates.depths.Nonzero(i)&^into.Nonzero(i), uncounted)
	}
	return nil
}

// gather fills in a cell's depths as a chain has them.
func (r *reader) gather(into *kernel.CellDepths, c *chain, p *kernel.Placement, h kernel.Half) error {
	for _, anchors := range r.routes {
		v, err := r.view(c, p, h, r.Anchors[anchors[0]])
		if err != nil {
			return err
		}
		if v.shape == r.Shape && !r.IsCorner && v.sym == kernel.Identity {
			// The fixed men alone decide the orientation, so this serves every anchor.
			into.Bits = v.Bits
			for j := range v.Bits {
				for i, word := range v.Plane(j)[v.first:][:r.Words] {
					into.Words[i].Depth[j] = word
				}
			}
			return nil
		}
		into.Widen(v.Bits)
		for _, a := range anchors {
			stored := v.shape.AnchorAt[r.Image[v.sym][r.Anchors[a]]]
			r.turnLane(into.Words[int(a)*r.LaneWords:][:r.LaneWords], v.Block, v.first+int(stored)*r.LaneWords, v.sym.Inverse())
		}
	}
	return nil
}

// cellView is where some of a placement's depths are: the image of its cell under a symmetry.
type cellView struct {
	*format.Block
	shape *kernel.Shape
	first int // the cell's first word
	sym   kernel.Symmetry
}

// view finds the depths of a placement with the anchor on a spot. It derives what is left out.
func (r *reader) view(c *chain, p *kernel.Placement, h kernel.Half, anchor kernel.Spot) (cellView, error) {
	sym := c.orientation(p, anchor)
	at, first := c.locate(p, sym, h)
	b, err := r.block(c, at, sym)
	if err == nil && !c.holds(b, p, h) {
		return r.viewDerived(c, p, h, sym)
	}
	return cellView{b, c.Shape, first, sym}, err
}

// turnLane copies the image of a block's lane, which starts at the given word.
func (r *reader) turnLane(into []kernel.WordDepths, b *format.Block, first int, sym kernel.Symmetry) {
	if r.Size == chess.Standard() {
		for j := range b.Bits {
			into[0].Depth[j] = kernel.Image8x8(b.Planes[j*b.Words+first], sym)
		}
		return
	}
	for j := range b.Bits {
		var lane kernel.LaneBuffer
		for word, squares := range b.Plane(j)[first:][:r.LaneWords] {
			r.OrImage(lane[:], sym, word, squares&r.Board[word])
		}
		for word := range into {
			into[word].Depth[j] = lane[word]
		}
	}
}

// block remembers the last block of each route, which spares the shared cache.
func (r *reader) block(c *chain, at address, route kernel.Symmetry) (*format.Block, error) {
	recent := &r.recent[route]
	if recent.chain != c || recent.at != at {
		b, err := c.block(at)
		if err != nil {
			return nil, err
		}
		recent.chain = c
		recent.at = at
		recent.block = b
	}
	return recent.block, nil
}
