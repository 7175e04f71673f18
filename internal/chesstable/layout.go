package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// half is one of the two results of a chain, named for the side to move.
type half uint8

const (
	wins   half = iota // the attacker is to move
	losses             // the defender is to move
)

func (h half) mover() chess.Color { return chess.Color(h) }

// blockWords is about how many words of positions a block of a file holds.
const blockWords = 2500

// layout says where a chain's positions lie among its blocks. Slices follow one
// another; each has the blocks of its wins, then of its losses. A block is a
// run of whole cells, in the order of their numbers.
type layout struct {
	*cellShape
	material      Material
	axes, pawns   numbering
	slices        []placement // the pawns of each
	sliceOf       []int32     // by the pawns' number; -1 where the mirror image is stored
	cellsPerBlock int
	blocksPerHalf int
}

func newLayout(m Material) *layout {
	g := geometryOf(m.Size)
	pieces := m.pieces()
	l := &layout{material: m}
	axes := slices.IndexFunc(pieces, func(p chess.Piece) bool { return p.Role() == chess.Pawn })
	if axes < 0 {
		l.cellShape = g.corner()
		axes = len(pieces)
	} else {
		l.cellShape = g.whole()
	}
	l.axes = newNumbering(pieces[:axes], g.spots)
	l.pawns = newNumbering(pieces[axes:], g.spots)
	l.cellsPerBlock = 64 * ceilDiv(blockWords, 64*l.words)
	l.blocksPerHalf = ceilDiv(l.axes.count, l.cellsPerBlock)
	l.sliceOf = slices.Repeat([]int32{-1}, l.pawns.count)
	for number := range l.sliceOf {
		pawns := l.pawns.appendMen(placement{}, number)
		mirrored := pawns.imaged(g.image[mirrorFiles])
		onEndRank := func(m man) bool { return g.rank(m.at) == 0 || g.rank(m.at) == g.size.Ranks-1 }
		if pawns.sound() && !slices.ContainsFunc(pawns.men(), onEndRank) && number <= l.pawns.number(mirrored.men()) {
			l.sliceOf[number] = int32(len(l.slices))
			l.slices = append(l.slices, pawns)
		}
	}
	return l
}

func (l *layout) blocks() int { return len(l.slices) * 2 * l.blocksPerHalf }

// address names a block within a chain.
type address struct {
	slice int
	half  half
	block int
}

func (l *layout) blockIndex(at address) int {
	return (at.slice*2+int(at.half))*l.blocksPerHalf + at.block
}

func (l *layout) addressOf(index int) address {
	return address{index / l.blocksPerHalf / 2, half(index / l.blocksPerHalf % 2), index % l.blocksPerHalf}
}

// cellsIn returns the number of cells in a block.
func (l *layout) cellsIn(at address) int {
	return min(l.cellsPerBlock, l.axes.count-at.block*l.cellsPerBlock)
}

// placementAt returns the men of a block's i-th cell. Two of them may share a square.
func (l *layout) placementAt(at address, i int) placement {
	p := l.axes.appendMen(placement{}, at.block*l.cellsPerBlock+i)
	for _, pawn := range l.slices[at.slice].men() {
		p = p.with(pawn)
	}
	return p
}

// orientation returns the symmetry under which a placement is stored, given the anchor's spot.
func (l *layout) orientation(p *placement, king spot) symmetry {
	if l.isCorner {
		sym := l.toAnchor[king]
		if slices.Contains(l.diagonal, l.anchorAt[l.image[sym][king]]) && l.prefersTransposed(p, sym) {
			return sym ^ transpose
		}
		return sym
	}
	if sorted := p.imaged(l.image[identity]); l.sliceNumber(&sorted) < 0 {
		return mirrorFiles
	}
	return identity
}

// prefersTransposed picks one of the two cells that hold a position whose anchor
// is on the diagonal. The other cell's copy is not stored.
func (l *layout) prefersTransposed(p *placement, sym symmetry) bool {
	plain := p.imaged(l.image[sym])
	transposed := p.imaged(l.image[sym^transpose])
	return l.axes.number(transposed.men()) < l.axes.number(plain.men())
}

func (l *layout) sliceNumber(sorted *placement) int {
	return int(l.sliceOf[l.pawns.number(sorted.men()[len(l.axes.pieces):])])
}

// locate returns the block that holds a placement's image, and its cell's first word in that block.
func (l *layout) locate(p *placement, sym symmetry, h half) (at address, word int) {
	stored := p.imaged(l.image[sym])
	cell := l.axes.number(stored.list[:len(l.axes.pieces)])
	return address{l.sliceNumber(&stored), h, cell / l.cellsPerBlock}, cell % l.cellsPerBlock * l.words
}

// waves groups the slices so that a pawn's move always leads to an earlier group.
func (l *layout) waves() [][]int {
	waves := make([][]int, 1+len(l.pawns.pieces)*l.size.Ranks)
	for slice, pawns := range l.slices {
		toGo := 0
		for _, pawn := range pawns.men() {
			toGo += l.size.Ranks - 1 - l.ownRank(pawn)
		}
		waves[toGo] = append(waves[toGo], slice)
	}
	return slices.DeleteFunc(waves, func(wave []int) bool { return len(wave) == 0 })
}

// ownRank counts a man's rank from its own side of the board, from 0.
func (g *geometry) ownRank(m man) int {
	if m.piece.Color() == chess.Black {
		return g.size.Ranks - 1 - g.rank(m.at)
	}
	return g.rank(m.at)
}

// position sets up a placement on a board, with the attacker as White.
func (g *geometry) position(p *placement, attackerKing, defenderKing spot, h half) chess.Position {
	board, _ := chess.Empty(g.size) // a geometry's size is valid
	board.Put(g.square(attackerKing), chess.King.Of(chess.White))
	board.Put(g.square(defenderKing), chess.King.Of(chess.Black))
	for _, m := range p.men() {
		board.Put(g.square(m.at), m.piece)
	}
	board.SetTurn(h.mover())
	return board
}
