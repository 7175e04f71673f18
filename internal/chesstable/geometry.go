package chesstable

import (
	"math/bits"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// spot is a square as an index: rank × files + file.
type spot = uint16

// symmetry mirrors the files, then the ranks, then exchanges the two, as its bits say.
type symmetry uint8

const (
	identity    symmetry = 0
	mirrorFiles symmetry = 1
	mirrorRanks symmetry = 2
	transpose   symmetry = 4
)

func (s symmetry) inverse() symmetry {
	if s&transpose == 0 {
		return s
	}
	return transpose | s&mirrorFiles<<1 | s&mirrorRanks>>1
}

// geometry is what all tables on one size of board share.
//
// A lane is a set of squares. Each word holds as many whole ranks as fit, so a
// step sideways never leaves its word. On 8×8 a lane is one word.
type geometry struct {
	size         chess.Size
	spots        int
	laneWords    int
	ranksPerWord int
	grid         bitvec.Grid
	board        []uint64   // the lane of all squares
	bitOf        []uint16   // a spot's bit in a lane
	spotOf       []spot     // the reverse
	image        [][]spot   // by symmetry: four on an oblong board, eight on a square one
	bitImage     [][]uint16 // the same for bits
	gaits        [2][chess.Amazon + 1]func() *gait
	corner       func() *cellShape // for tables without pawns
	whole        func() *cellShape
}

var geometries [chess.MaxSide + 1][chess.MaxSide + 1]struct {
	once sync.Once
	*geometry
}

func geometryOf(size chess.Size) *geometry {
	known := &geometries[size.Files][size.Ranks]
	known.once.Do(func() { known.geometry = newGeometry(size) })
	return known.geometry
}

func laneWords(size chess.Size) int { return ceilDiv(size.Ranks, 64/size.Files) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func newGeometry(size chess.Size) *geometry {
	g := &geometry{size: size, spots: size.Files * size.Ranks, laneWords: laneWords(size), ranksPerWord: 64 / size.Files}
	g.board = make([]uint64, g.laneWords)
	g.spotOf = make([]spot, 64*g.laneWords)
	perWord := g.ranksPerWord * size.Files
	for s := range spot(g.spots) {
		bit := int(s)/perWord*64 + int(s)%perWord
		g.bitOf = append(g.bitOf, uint16(bit))
		g.spotOf[bit] = s
		g.add(g.board, s)
	}
	g.grid.Files = uint64(size.Files)
	for rank := range g.ranksPerWord {
		allButOne := uint64(1)<<(size.Files-1) - 1
		g.grid.NotLast |= allButOne << (rank * size.Files)
	}
	g.grid.NotFirst = g.grid.NotLast << 1
	g.findImages()
	for color := chess.White; color <= chess.Black; color++ {
		for role := chess.Pawn; role <= chess.Amazon; role++ {
			g.gaits[color][role] = sync.OnceValue(func() *gait { return g.newGait(role.Of(color)) })
		}
	}
	g.corner = sync.OnceValue(func() *cellShape { return g.newCellShape(true) })
	g.whole = sync.OnceValue(func() *cellShape { return g.newCellShape(false) })
	return g
}

func (g *geometry) findImages() {
	count := transpose
	if g.size.Files == g.size.Ranks {
		count *= 2
	}
	for sym := range count {
		image, bitImage := make([]spot, g.spots), make([]uint16, 64*g.laneWords)
		for s := range spot(g.spots) {
			file, rank := g.file(s), g.rank(s)
			if sym&mirrorFiles != 0 {
				file = g.size.Files - 1 - file
			}
			if sym&mirrorRanks != 0 {
				rank = g.size.Ranks - 1 - rank
			}
			if sym&transpose != 0 {
				file, rank = rank, file
			}
			image[s] = g.spotAt(file, rank)
			bitImage[g.bitOf[s]] = g.bitOf[image[s]]
		}
		g.image = append(g.image, image)
		g.bitImage = append(g.bitImage, bitImage)
	}
}

func (g *geometry) spotAt(file, rank int) spot { return spot(rank*g.size.Files + file) }
func (g *geometry) file(s spot) int            { return int(s) % g.size.Files }
func (g *geometry) rank(s spot) int            { return int(s) / g.size.Files }
func (g *geometry) square(s spot) chess.Square { return chess.SquareAt(g.file(s), g.rank(s)) }

// step returns the spot one step away, if the board has it.
func (g *geometry) step(from spot, by chess.Step) (spot, bool) {
	file, rank := g.file(from)+by.Files, g.rank(from)+by.Ranks
	return g.spotAt(file, rank), file >= 0 && file < g.size.Files && rank >= 0 && rank < g.size.Ranks
}

// place returns the word of a lane that holds a spot, and the spot's bit in it.
func (g *geometry) place(s spot) (word int, bit uint64) {
	return int(g.bitOf[s] / 64), 1 << (g.bitOf[s] % 64)
}

func (g *geometry) add(lane []uint64, s spot) {
	word, bit := g.place(s)
	lane[word] |= bit
}

// orImage adds to a lane the image of some squares, which are one word of a lane.
func (g *geometry) orImage(lane []uint64, sym symmetry, word int, squares uint64) {
	switch {
	case sym == identity:
		lane[word] |= squares
	case g.size == chess.Standard():
		lane[0] |= image8x8(squares, sym)
	default:
		image := g.bitImage[sym][64*word:][:64]
		for ; squares != 0; squares &= squares - 1 {
			bit := image[bits.TrailingZeros64(squares)&63]
			lane[bit/64] |= 1 << (bit % 64)
		}
	}
}

func image8x8(squares uint64, sym symmetry) uint64 {
	if sym&mirrorFiles != 0 {
		squares = bits.ReverseBytes64(bits.Reverse64(squares))
	}
	if sym&mirrorRanks != 0 {
		squares = bits.ReverseBytes64(squares)
	}
	if sym&transpose != 0 {
		// Exchange the off-diagonal quarters of each 2×2, 4×4 and 8×8 block.
		squares = swapBits(squares, 0x00AA00AA00AA00AA, 7)
		squares = swapBits(squares, 0x0000CCCC0000CCCC, 14)
		squares = swapBits(squares, 0x00000000F0F0F0F0, 28)
	}
	return squares
}

// swapBits exchanges the bits under the mask with those a distance above them.
func swapBits(word, mask uint64, distance uint) uint64 {
	differ := (word ^ word>>distance) & mask
	return word ^ differ ^ differ<<distance
}
