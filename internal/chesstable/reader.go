package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// reader fetches cells of solved slices, turned to fit the cells of the chain being solved.
type reader struct {
	*cellShape
	metric Metric
	tables tableSet
	legal  []uint64
	// routes groups the anchors that share an orientation in a corner, whatever the other men.
	routes [][]anchor
	recent [8]struct {
		chain *chain
		at    address
		block *block
	}
	lastMen   [MaxMen - 2]chess.Piece
	lastChain *chain
}

func newReader(shape *cellShape, metric Metric, tables tableSet) reader {
	r := reader{cellShape: shape, metric: metric, tables: tables, legal: make([]uint64, shape.words)}
	corner := shape.corner()
	r.routes = make([][]anchor, 2*len(shape.image))
	for a, s := range shape.anchors {
		sym := corner.toAnchor[s]
		route := 2*int(sym) + one(slices.Contains(corner.diagonal, corner.anchorAt[shape.image[sym][s]]))
		r.routes[route] = append(r.routes[route], anchor(a))
	}
	r.routes = slices.DeleteFunc(r.routes, func(anchors []anchor) bool { return len(anchors) == 0 })
	return r
}

// chainOf returns the chain that holds a placement, or nil if the attacker has only its king.
func (r *reader) chainOf(p *placement) (*chain, error) {
	var men [MaxMen - 2]chess.Piece
	for i, m := range p.men() {
		men[i] = m.piece
	}
	if men == r.lastMen {
		return r.lastChain, nil
	}
	var c *chain
	if material := p.material(r.size); material.canWin() {
		table, err := r.tables.get(material)
		if err != nil {
			return nil, err
		}
		c = table.chain(material)
	}
	r.lastMen = men
	r.lastChain = c
	return c, nil
}

// read sets the options to the move that leads to a placement, with the given half's side then to move.
// Under ToZeroing that move ends the count, so every depth is 1.
func (r *reader) read(into *options, p *placement, h half) error {
	c, err := r.chainOf(p)
	if err != nil {
		return err
	}
	into.bits = 0
	if c != nil && p.sound() {
		if err := r.gather(into, c, p, h); err != nil {
			return err
		}
	}
	r.fillLegal(r.legal, p, h)
	for i := range into.words {
		o := &into.words[i]
		var nonzero uint64
		for _, plane := range o.depth[:into.bits] {
			nonzero |= plane
		}
		o.legal = r.legal[i]
		o.won = r.legal[i] & nonzero
		if r.metric == ToZeroing {
			o.depth[0] = o.won
		}
	}
	if r.metric == ToZeroing {
		into.bits = 1
	}
	return nil
}

func (r *reader) gather(into *options, c *chain, p *placement, h half) error {
	for _, anchors := range r.routes {
		sym := c.orientation(p, r.anchors[anchors[0]])
		at, cell := c.locate(p, sym, h)
		b, err := r.block(c, at, sym)
		if err != nil {
			return err
		}
		if !c.isCorner && sym == identity {
			// The pawns alone decide the orientation, so this serves every anchor.
			into.bits = b.bits
			for j := range b.bits {
				for i, word := range b.plane(j)[cell:][:r.words] {
					into.words[i].depth[j] = word
				}
			}
			return nil
		}
		into.widen(b.bits)
		for _, a := range anchors {
			stored := c.anchorAt[r.image[sym][r.anchors[a]]]
			r.turnLane(into.words[int(a)*r.laneWords:][:r.laneWords], b, cell+int(stored)*r.laneWords, sym.inverse())
		}
	}
	return nil
}

// turnLane copies the image of a block's lane, which starts at the given word.
func (r *reader) turnLane(into []option, b *block, first int, sym symmetry) {
	if r.size == chess.Standard() {
		for j := range b.bits {
			into[0].depth[j] = image8x8(b.planes[j*b.words+first], sym)
		}
		return
	}
	for j := range b.bits {
		var lane laneBuffer
		for word, squares := range b.plane(j)[first:][:r.laneWords] {
			r.orImage(lane[:], sym, word, squares&r.board[word])
		}
		for word := range into {
			into[word].depth[j] = lane[word]
		}
	}
}

// block remembers the last block of each route, which spares the shared cache.
func (r *reader) block(c *chain, at address, route symmetry) (*block, error) {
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
