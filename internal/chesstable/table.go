package chesstable

import (
	"fmt"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/chesstable/slice"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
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
}

// newTable lays out a table, which must be within reach. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, material := range spec.chains() {
		l := newLayout(material)
		t.chains = append(t.chains, &chain{l, t, t.Blocks(), make([]store.Slot[format.Block], l.blocks())})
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

// chain returns the chain in which White, with the given material, attacks. It is nil if White cannot win.
func (t *Table) chain(m Material) *chain {
	for _, c := range t.chains {
		if c.material == m {
			return c
		}
	}
	return nil
}

var coders = sync.Pool{New: func() any { return new(format.V1) }}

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
	coder := coders.Get().(*format.V1)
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

// probe returns the value of a valid position with the table's men, as if it
// had no castling or en passant right and a clock of 0.
func (t *Table) probe(p *chess.Position) (outcome.Value, error) {
	return valueByDepth(t.spec.Metric, func(h slice.Half) (slice.Depth, error) { return t.depth(p, h) })
}

// valueByDepth returns a position's value, given its depth as a win and as a loss of the side to move.
func valueByDepth(metric slice.Metric, depthIn func(slice.Half) (slice.Depth, error)) (outcome.Value, error) {
	for _, h := range [...]slice.Half{slice.Wins, slice.Losses} {
		d, err := depthIn(h)
		if err != nil {
			return outcome.Value{}, err
		}
		if d != 0 {
			return metric.Value(d, h), nil
		}
	}
	return outcome.Of(outcome.Draw), nil
}

// tableFinder returns the table that holds a material, under one metric.
type tableFinder func(Material) (*Table, error)

// among returns a finder of this table and some others.
func (t *Table) among(others []store.Contents) tableFinder {
	tables := map[Material]*Table{t.spec.Material: t}
	for _, contents := range others {
		other := contents.(*Table)
		tables[other.spec.Material] = other
	}
	return func(m Material) (*Table, error) {
		if found := tables[m.Canonical()]; found != nil {
			return found, nil
		}
		return nil, fmt.Errorf("%s is needed but not open", m.Canonical())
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

// depth looks a position up in the chain where its side to move has the given half.
func (t *Table) depth(p *chess.Position, h slice.Half) (slice.Depth, error) {
	g := t.chains[0].Geometry
	men, kings := asAttacked(g, p, h)
	c := t.chain(materialOf(&men, g.Size))
	if c == nil {
		return 0, nil
	}
	sym := c.orientation(&men, kings[chess.White])
	at, cell := c.locate(&men, sym, h)
	b, err := c.block(at)
	if err != nil {
		return 0, err
	}
	anchor := c.AnchorAt[g.Image[sym][kings[chess.White]]]
	word, bit := g.Place(g.Image[sym][kings[chess.Black]])
	return b.Depth(cell+int(anchor)*g.LaneWords+word, bit), nil
}

// undecided stands for any block in which every depth is 0.
var undecided format.Block
