package chesstable

import (
	"fmt"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Table is a table that is solved or being solved. It is safe for concurrent use.
type Table struct {
	spec   Spec
	chains []*chain
	file   *store.File
	cache  *store.Cache
}

// chain is one side's wins in a table.
type chain struct {
	*layout
	table      *Table
	firstBlock int
	slots      []store.Slot[format.Block]
	derived    sync.Map // from partKey to *derivation
}

// newTable lays out a table, which must be within reach. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, material := range spec.chains() {
		l := newLayout(material)
		t.chains = append(t.chains, &chain{layout: l, table: t, firstBlock: t.Blocks(), slots: make([]store.Slot[format.Block], l.blocks())})
	}
	return t
}

// Blocks returns the number of blocks in the table's file.
func (t *Table) Blocks() (blocks int) {
	for _, c := range t.chains {
		blocks += c.blocks()
	}
	return blocks
}

// ReadFrom names the file that holds the table's blocks.
func (t *Table) ReadFrom(file *store.File) { t.file = file }

// Supports implements store.Contents.
func (t *Table) Supports() []store.Spec {
	switch {
	case t.isCapped():
		return []store.Spec{t.spec.companion()}
	case t.isWhole():
		return nil
	default:
		return t.spec.Needs()
	}
}

// isWhole holds if no value must be derived.
func (t *Table) isWhole() bool { return t.file == nil || t.file.Version() == 1 || t.file.IsBlank() }

// isCapped holds for the distances to zeroing of format 1, which has cursed wins as draws.
// The distances to mate tell the two apart, and that is all that a move into the table needs.
func (t *Table) isCapped() bool {
	return t.spec.Metric == slice.ToZeroing && t.file != nil && t.file.Version() == 1
}

// uncounted stands for the depth of a cursed position in a capped table.
const uncounted slice.Depth = 127

// chain returns the chain in which White, with the given material, attacks. It is nil if White cannot win.
func (t *Table) chain(m Material) *chain {
	for _, c := range t.chains {
		if c.material == m {
			return c
		}
	}
	return nil
}

var coders = sync.Pool{New: func() any { return new(format.Coder) }}

// block returns a block, which is leftOut if neither the file nor the cache has it.
func (c *chain) block(at address) (*format.Block, error) {
	index, t := c.blockIndex(at), c.table
	if b := c.slots[index].Get(t.cache); b != nil {
		return b, nil
	}
	if t.file == nil {
		return nil, fmt.Errorf("%s has no file, and does not fit the cache", t.spec)
	}
	if t.file.IsEmpty(c.firstBlock + index) {
		return &undecided, nil
	}
	if t.file.IsLeftOut(c.firstBlock + index) {
		return &leftOut, nil
	}
	coder := coders.Get().(*format.Coder)
	defer coders.Put(coder)
	var err error
	coder.Bytes, err = t.file.Read(c.firstBlock+index, coder.Bytes)
	if err != nil {
		return nil, err
	}
	b, ok := coder.Decode(c.cellsIn(at)*c.Words, c.Words)
	if !ok {
		return nil, t.file.Damaged("block %d has the wrong size", c.firstBlock+index)
	}
	c.slots[index].Put(t.cache, b, b.Bytes())
	return b, nil
}

// tableFinder returns another table. It is safe for concurrent use.
type tableFinder func(Spec) (*Table, error)

// among returns a finder of this table and any others.
func (t *Table) among(work store.Work) tableFinder {
	return func(spec Spec) (*Table, error) {
		if spec == t.spec {
			return t, nil
		}
		contents, err := work.Find(spec)
		other, _ := contents.(*Table)
		return other, err
	}
}

// asAttacked returns a position's men and kings as the chain has them in which its side to move has the given half.
func asAttacked(g *slice.Geometry, p *chess.Position, h slice.Half) (men slice.Placement, kings [2]slice.Spot) {
	attacker := p.Turn() ^ h.Mover()
	image := g.Image[slice.Symmetry(attacker)*slice.MirrorRanks]
	for sq, piece := range p.Men() {
		color := piece.Color() ^ attacker
		at := image[g.SpotAt(sq.File(), sq.Rank())]
		if piece.Role() == chess.King {
			kings[color] = at
		} else {
			men = men.With(slice.Man{Piece: piece.Role().Of(color), Right: rightOf(p, sq), At: at})
		}
	}
	return men, kings
}

// cellView is where some of a placement's depths are: the image of its cell under a symmetry.
type cellView struct {
	*format.Block // nil if it is left out
	shape         *slice.Shape
	first         int // the cell's first word
	sym           slice.Symmetry
}

func (v cellView) depth(kings [2]slice.Spot) slice.Depth {
	image := v.shape.Image[v.sym]
	anchor := v.shape.AnchorAt[image[kings[chess.White]]]
	word, bit := v.shape.Place(image[kings[chess.Black]])
	return v.Depth(v.first+int(anchor)*v.shape.LaneWords+word, bit)
}

// viewer finds the depths of a placement with the anchor on a spot.
type viewer func(c *chain, p *slice.Placement, h slice.Half, anchor slice.Spot) (cellView, error)

// view is the viewer that derives nothing.
func (c *chain) view(p *slice.Placement, h slice.Half, anchor slice.Spot) (cellView, error) {
	sym := c.orientation(p, anchor)
	at, first := c.locate(p, sym, h)
	b, err := c.block(at)
	if err != nil || !c.holds(b, p, h) {
		b = nil
	}
	return cellView{b, c.Shape, first, sym}, err
}

// holds reports whether a placement's block has its depths.
func (c *chain) holds(b *format.Block, p *slice.Placement, h slice.Half) bool {
	return b != &leftOut && (!b.IsPartial || c.followsPromotion(p, h))
}

// undecided stands for any block in which every depth is 0.
var undecided format.Block

// leftOut stands for any block whose depths must be derived.
var leftOut format.Block
