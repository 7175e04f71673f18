package chesstable

import (
	"iter"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// blockWords is about how many words of positions a block of a file holds.
const blockWords = 2500

// layout says where a chain's positions lie among its blocks. Slices follow one
// another; each has the blocks of its wins, then of its losses. A block is a
// run of whole cells, in the order of their numbers.
type layout struct {
	*kernel.Shape
	material      Material
	axes, pawns   numbering
	slices        []kernel.Placement // the pawns of each
	sliceOf       []int32            // by the pawns' number; -1 where the mirror image is stored
	cellsPerBlock int
	blocksPerHalf int
}

func newLayout(m Material) *layout {
	g := kernel.GeometryOf(m.Size, m.rules)
	pieces := m.pieces()
	l := &layout{material: m}
	axes := slices.IndexFunc(pieces, func(p chess.Piece) bool { return p.Role() == chess.Pawn })
	if axes < 0 {
		l.Shape = g.Corner()
		axes = len(pieces)
	} else {
		l.Shape = g.Whole()
	}
	l.axes = newNumbering(pieces[:axes], g.Spots)
	l.pawns = newNumbering(pieces[axes:], g.Spots)
	l.cellsPerBlock = 64 * ceilDiv(blockWords, 64*l.Words)
	l.blocksPerHalf = ceilDiv(l.axes.count, l.cellsPerBlock)
	l.sliceOf = slices.Repeat([]int32{-1}, l.pawns.count)
	onEndRank := func(m kernel.Man) bool { return int(m.At) < g.Size.Files || int(m.At) >= g.Spots-g.Size.Files }
	pawns := l.pawns.placement(0)
	for number := range l.sliceOf {
		if !slices.ContainsFunc(pawns.Men(), onEndRank) && pawns.IsValid() && number <= l.pawns.imageNumber(pawns, g.Image[kernel.MirrorFiles]) {
			l.sliceOf[number] = int32(len(l.slices))
			l.slices = append(l.slices, pawns)
		}
		l.pawns.advance(pawns.Men())
	}
	return l
}

func (l *layout) blocks() int { return len(l.slices) * 2 * l.blocksPerHalf }

// address names a block within a chain.
type address struct {
	slice int
	half  kernel.Half
	block int
}

func (l *layout) blockIndex(at address) int {
	return (at.slice*2+int(at.half))*l.blocksPerHalf + at.block
}

func (l *layout) addressOf(index int) address {
	return address{index / l.blocksPerHalf / 2, kernel.Half(index / l.blocksPerHalf % 2), index % l.blocksPerHalf}
}

// cellsIn returns the number of cells in a block.
func (l *layout) cellsIn(at address) int {
	return min(l.cellsPerBlock, l.axes.count-at.block*l.cellsPerBlock)
}

// placementAt returns the men of a block's i-th cell. Two of them may share a square.
func (l *layout) placementAt(at address, i int) kernel.Placement {
	p := l.axes.placement(at.block*l.cellsPerBlock + i)
	for _, pawn := range l.slices[at.slice].Men() {
		p = p.With(pawn)
	}
	return p
}

// placementsAt yields each cell of a block: its number there, and its men until the next.
func (l *layout) placementsAt(at address) iter.Seq2[int, *kernel.Placement] {
	return func(yield func(int, *kernel.Placement) bool) {
		p := l.placementAt(at, 0)
		for i, cells := 0, l.cellsIn(at); i < cells && yield(i, &p); i++ {
			l.axes.advance(p.Men())
		}
	}
}

// orientation returns the symmetry under which a placement is stored, given the anchor's spot.
func (l *layout) orientation(p *kernel.Placement, king kernel.Spot) kernel.Symmetry {
	if l.IsCorner {
		sym := l.ToAnchor[king]
		if slices.Contains(l.Diagonal, l.AnchorAt[l.Image[sym][king]]) && l.prefersTransposed(p, sym) {
			return sym ^ kernel.Transpose
		}
		return sym
	}
	if sorted := imaged(*p, l.Image[kernel.Identity]); l.sliceNumber(&sorted) < 0 {
		return kernel.MirrorFiles
	}
	return kernel.Identity
}

// prefersTransposed picks one of the two cells that hold a position whose anchor
// is on the diagonal. The other cell's copy is not stored.
func (l *layout) prefersTransposed(p *kernel.Placement, sym kernel.Symmetry) bool {
	return l.axes.imageNumber(*p, l.Image[sym^kernel.Transpose]) < l.axes.imageNumber(*p, l.Image[sym])
}

func (l *layout) sliceNumber(sorted *kernel.Placement) int {
	return int(l.sliceOf[l.pawns.number(sorted.Men()[len(l.axes.pieces):])])
}

// locate returns the block that holds a placement's image, and its cell's first word in that block.
func (l *layout) locate(p *kernel.Placement, sym kernel.Symmetry, h kernel.Half) (at address, word int) {
	stored := imaged(*p, l.Image[sym])
	cell := l.axes.number(stored.List[:len(l.axes.pieces)])
	return address{l.sliceNumber(&stored), h, cell / l.cellsPerBlock}, cell % l.cellsPerBlock * l.Words
}

// waves groups the slices so that a pawn's move always leads to an earlier group.
//
// With six men, the slices of one wave would not fit the cache until the next. But no slice leads
// to one with its pawns on other files, so each set of files starts a few waves after the last.
func (l *layout) waves() (waves [][]int) {
	starts := map[int]int{}
	for number, pawns := range l.slices {
		wave := 0
		if l.material.Men() == kernel.MaxMen && len(pawns.Men()) > 1 {
			files := l.filesOf(pawns)
			if _, isKnown := starts[files]; !isKnown {
				starts[files] = len(starts) * l.Size.Ranks / 2
			}
			wave = starts[files]
		}
		for _, pawn := range pawns.Men() {
			wave += l.Size.Ranks - 1 - l.OwnRank(pawn)
		}
		waves = append(waves, make([][]int, max(0, wave+1-len(waves)))...)
		waves[wave] = append(waves[wave], number)
	}
	return slices.DeleteFunc(waves, func(wave []int) bool { return len(wave) == 0 })
}

// filesOf returns a number that stays the same while some pawns advance, and in their mirror image.
func (l *layout) filesOf(pawns kernel.Placement) int {
	for i, pawn := range pawns.Men() {
		pawns.List[i].At = l.SpotAt(l.File(pawn.At), 0)
	}
	return min(l.pawns.imageNumber(pawns, l.Image[kernel.Identity]), l.pawns.imageNumber(pawns, l.Image[kernel.MirrorFiles]))
}

// fillStored sets a cell to the positions whose depths will be read.
func (l *layout) fillStored(cell []uint64, p *kernel.Placement, h kernel.Half) {
	l.FillLegal(cell, p, h)
	if len(l.Diagonal) > 0 && l.prefersTransposed(p, kernel.Identity) {
		for _, a := range l.Diagonal {
			clear(l.Lane(cell, a))
		}
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// one counts a condition that holds.
func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
