package chesstable

import (
	"fmt"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Metric is what a table's distances count to.
type Metric uint8

const (
	// ToMate counts to mate, and ignores the 50-move rule.
	ToMate Metric = iota
	// ToZeroing counts to the next capture, pawn move or mate under the 50-move rule, from a clock of 0.
	ToZeroing
)

// String returns "dtm" or "dtz".
func (m Metric) String() string { return [...]string{"dtm", "dtz"}[m] }

// Spec names a table. Its material is canonical.
type Spec struct {
	Material
	Metric Metric
}

// SpecOf returns the table that holds a material.
func SpecOf(m Material, metric Metric) Spec { return Spec{m.Canonical(), metric} }

// Label returns what the table's file says of it.
func (s Spec) Label() store.Label {
	rules := [...]string{ToMate: "chess", ToZeroing: "chess with the 50-move rule"}[s.Metric]
	return store.Label{Game: "chess", Rules: rules, Board: s.Size.String(), Name: s.Material.String(), Metric: s.Metric.String()}
}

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
	slots      []store.Slot[block]
}

// NewTable lays out a table, which must be within reach. It is read from a file or built before use.
func NewTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache}
	for _, material := range spec.chains() {
		l := newLayout(material)
		t.chains = append(t.chains, &chain{l, t, t.Blocks(), make([]store.Slot[block], l.blocks())})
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

var coders = sync.Pool{New: func() any { return new(coder) }}

func (c *chain) block(at address) (*block, error) {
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
	coder := coders.Get().(*coder)
	defer coders.Put(coder)
	var err error
	coder.bytes, err = t.file.Read(c.firstBlock+index, coder.bytes)
	if err != nil {
		return nil, err
	}
	b, ok := coder.decode(c.cellsIn(at)*c.words, c.words)
	if !ok {
		return nil, t.file.Damaged("block %d has the wrong size", c.firstBlock+index)
	}
	c.slots[index].Put(t.cache, b, b.bytes())
	return b, nil
}

// Probe returns the value of a valid position with the table's men, as if it
// had no castling or en passant right and a clock of 0.
func (t *Table) Probe(p *chess.Position) (outcome.Value, error) {
	for _, h := range [...]half{wins, losses} {
		d, err := t.depth(p, h)
		if d != 0 || err != nil {
			return t.spec.Metric.value(d, h), err
		}
	}
	return outcome.Of(outcome.Draw), nil
}

// depth looks a position up in the chain where its side to move has the given half.
func (t *Table) depth(p *chess.Position, h half) (depth, error) {
	attacker := p.Turn() ^ h.mover()
	g := t.chains[0].geometry
	image := g.image[symmetry(attacker)*mirrorRanks]
	var men placement
	var kings [2]spot
	for sq, piece := range p.Men() {
		color := piece.Color() ^ attacker
		at := image[g.spotAt(sq.File(), sq.Rank())]
		if piece.Role() == chess.King {
			kings[color] = at
		} else {
			men = men.with(man{piece.Role().Of(color), at})
		}
	}
	c := t.chain(men.material(g.size))
	if c == nil {
		return 0, nil
	}
	sym := c.orientation(&men, kings[chess.White])
	at, cell := c.locate(&men, sym, h)
	b, err := c.block(at)
	if err != nil {
		return 0, err
	}
	word, bit := g.place(g.image[sym][kings[chess.Black]])
	return b.depth(cell+int(c.anchorAt[g.image[sym][kings[chess.White]]])*g.laneWords+word, bit), nil
}

// depth is what a chain stores for a position: 0 if the attacker does not win,
// else the pass that decided it, plus one for a loss, since mates are found in pass 0.
// A pass is a move of each side under ToMate, and one ply under ToZeroing.
type depth uint16

// maxDepthBits is the width of the greatest depth.
const maxDepthBits = 14

func (m Metric) value(d depth, h half) outcome.Value {
	pass := int(d) - int(h)
	switch {
	case m == ToMate && h == wins:
		return outcome.WinIn(2*pass - 1)
	case m == ToMate:
		return outcome.LossIn(2 * pass)
	case h == wins:
		return outcome.WinIn(pass)
	default:
		return outcome.LossIn(pass)
	}
}
