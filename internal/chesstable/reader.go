package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
)

// reader is the exits that lead into tables. It turns their cells to fit those of the slice being solved.
type reader struct {
	*slice.Shape
	tables tableFinder
	// routes groups the anchors that share an orientation in a corner, whatever the other men.
	routes [][]slice.Anchor
	recent [8]struct {
		chain *chain
		at    address
		block *format.Block
	}
	lastMen   [slice.MaxMen - 2]chess.Piece
	lastChain *chain
}

func newReader(shape *slice.Shape, tables tableFinder) *reader {
	r := &reader{Shape: shape, tables: tables}
	corner := shape.Corner()
	r.routes = make([][]slice.Anchor, 2*len(shape.Image))
	for a, s := range shape.Anchors {
		sym := corner.ToAnchor[s]
		route := 2*int(sym) + one(slices.Contains(corner.Diagonal, corner.AnchorAt[shape.Image[sym][s]]))
		r.routes[route] = append(r.routes[route], slice.Anchor(a))
	}
	r.dropEmptyRoutes()
	return r
}

// keepAnchors makes the reader leave out the other anchors, and with them the blocks that only those need.
func (r *reader) keepAnchors(wanted []slice.Spot) {
	for i, route := range r.routes {
		r.routes[i] = slices.DeleteFunc(route, func(a slice.Anchor) bool { return !slices.Contains(wanted, r.Anchors[a]) })
	}
	r.dropEmptyRoutes()
}

func (r *reader) dropEmptyRoutes() {
	r.routes = slices.DeleteFunc(r.routes, func(anchors []slice.Anchor) bool { return len(anchors) == 0 })
}

// chainOf returns the chain that holds a placement, or nil if the attacker has only its king.
func (r *reader) chainOf(p *slice.Placement) (*chain, error) {
	var men [slice.MaxMen - 2]chess.Piece
	for i, m := range p.Men() {
		men[i] = m.Piece
	}
	if men == r.lastMen {
		return r.lastChain, nil
	}
	var c *chain
	if material := materialOf(p, r.Size); material.canWin() {
		table, err := r.tables(material)
		if err != nil {
			return nil, err
		}
		c = table.chain(material)
	}
	r.lastMen = men
	r.lastChain = c
	return c, nil
}

// Read implements slice.Exits, for a placement with no right to castle.
func (r *reader) Read(into *slice.Options, p *slice.Placement, h slice.Half) error {
	c, err := r.chainOf(p)
	if c == nil {
		return err
	}
	return r.gather(into, c, p, h)
}

func (r *reader) gather(into *slice.Options, c *chain, p *slice.Placement, h slice.Half) error {
	for _, anchors := range r.routes {
		sym := c.orientation(p, r.Anchors[anchors[0]])
		at, cell := c.locate(p, sym, h)
		b, err := r.block(c, at, sym)
		if err != nil {
			return err
		}
		if !c.IsCorner && sym == slice.Identity {
			// The pawns alone decide the orientation, so this serves every anchor.
			into.Bits = b.Bits
			for j := range b.Bits {
				for i, word := range b.Plane(j)[cell:][:r.Words] {
					into.Words[i].Depth[j] = word
				}
			}
			return nil
		}
		into.Widen(b.Bits)
		for _, a := range anchors {
			stored := c.AnchorAt[r.Image[sym][r.Anchors[a]]]
			r.turnLane(into.Words[int(a)*r.LaneWords:][:r.LaneWords], b, cell+int(stored)*r.LaneWords, sym.Inverse())
		}
	}
	return nil
}

// turnLane copies the image of a block's lane, which starts at the given word.
func (r *reader) turnLane(into []slice.Option, b *format.Block, first int, sym slice.Symmetry) {
	if r.Size == chess.Standard() {
		for j := range b.Bits {
			into[0].Depth[j] = slice.Image8x8(b.Planes[j*b.Words+first], sym)
		}
		return
	}
	for j := range b.Bits {
		var lane slice.LaneBuffer
		for word, squares := range b.Plane(j)[first:][:r.LaneWords] {
			r.OrImage(lane[:], sym, word, squares&r.Board[word])
		}
		for word := range into {
			into[word].Depth[j] = lane[word]
		}
	}
}

// block remembers the last block of each route, which spares the shared cache.
func (r *reader) block(c *chain, at address, route slice.Symmetry) (*format.Block, error) {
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
