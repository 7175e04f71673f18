package chesstable

import (
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/format"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Table is a table that is solved or being solved. It is safe for concurrent use.
type Table struct {
	spec   Spec
	chains []*chain
	file   *store.File
	cache  *store.Cache
	// spillWords is the constant of that name, which tests lower.
	spillWords int
}

// chain is one side's wins in a table.
type chain struct {
	*layout
	table      *Table
	firstBlock int
	slots      []store.Slot[format.Block]
	coded      []store.Slot[format.Coded] // of the blocks in which only single positions were looked up
	derived    sync.Map                   // from partKey to *derivation
}

// newTable lays out a table, which must be within reach. It is read from a file or built before use.
func newTable(spec Spec, cache *store.Cache) *Table {
	t := &Table{spec: spec, cache: cache, spillWords: spillWords}
	for _, material := range spec.chains() {
		l := newLayout(material)
		t.chains = append(t.chains, &chain{
			layout: l, table: t, firstBlock: t.Blocks(),
			slots: make([]store.Slot[format.Block], l.blocks()), coded: make([]store.Slot[format.Coded], l.blocks()),
		})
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
	return t.spec.Metric == kernel.DTZ && t.file != nil && t.file.Version() == 1
}

// uncounted stands for the depth of a cursed position in a capped table.
const uncounted kernel.Depth = 127

// isLarge holds for the chains that are too large to keep both halves of, so that the half to store is chosen before they are solved.
func (c *chain) isLarge() bool {
	return c.material.Men() == kernel.MaxMen || c.axes.count*c.Words > c.table.spillWords
}

// chain returns the chain in which one of the table's armies attacks. It is nil if that cannot win.
func (t *Table) chain(attacking army) *chain {
	for _, c := range t.chains {
		if c.material.armies[chess.White] == attacking {
			return c
		}
	}
	return nil
}

// attackers returns the colours as which a chain's attacker stands in the table, or with swap set, in that with the colours exchanged.
func (c *chain) attackers(swap bool) []chess.Color {
	if c.material.isEven() {
		return []chess.Color{chess.White, chess.Black}
	}
	return []chess.Color{chess.Color(slices.Index(c.table.chains, c) ^ one(swap))}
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

// asAttacked returns a position's men and kings with the attacker as White. The half says whether the side to move is the attacker.
func asAttacked(g *kernel.Geometry, p *chess.Position, h kernel.Half) (men kernel.Placement, kings [2]kernel.Spot) {
	attacker := p.Turn() ^ h.Mover()
	image := g.Image[kernel.Symmetry(attacker)*kernel.MirrorRanks]
	for sq, piece := range p.Men() {
		color := piece.Color() ^ attacker
		at := image[g.SpotOf(sq)]
		if piece.Role() == chess.King {
			kings[color] = at
		} else {
			men = men.With(kernel.Man{Piece: piece.Role().Of(color), Right: rightOf(p, sq), At: at})
		}
	}
	return men, kings
}
