package kernel

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/eval"
)

// Spot is a square as an index: rank × files + file.
type Spot = uint16

// Symmetry mirrors the files, then the ranks, then exchanges the two, as its bits say.
type Symmetry uint8

// The symmetries from which the others are made.
const (
	Identity    Symmetry = 0
	MirrorFiles Symmetry = 1
	MirrorRanks Symmetry = 2
	Transpose   Symmetry = 4
)

// Inverse returns the symmetry that undoes this one.
func (s Symmetry) Inverse() Symmetry {
	if s&Transpose == 0 {
		return s
	}
	return Transpose | s&MirrorFiles<<1 | s&MirrorRanks>>1
}

// Geometry is what all slices on one size of board, and under the same rules, share.
//
// A lane is a set of squares. Each word holds as many whole ranks as fit, so a
// step sideways never leaves its word. On 8×8 a lane is one word.
type Geometry struct {
	Size         chess.Size
	Rules        chess.Rules
	Promotions   []chess.Role
	Queen        chess.Role // the strongest of those
	Spots        int
	LaneWords    int
	ranksPerWord int
	grid         bitvec.Grid
	Board        []uint64                            // the lane of all squares
	bitOf        []uint16                            // a spot's bit in a lane
	spotOf       []Spot                              // the reverse
	Image        [][]Spot                            // by symmetry: four on an oblong board, eight on a square one
	bitImage     [][]uint16                          // the same for bits
	movements    [math.MaxUint8 + 1]func() *movement // by piece
	canSkip      bool                                // some movement does
	Corner       func() *Shape                       // for slices in which no man is fixed
	Whole        func() *Shape
	sweptKings   func() *anchoring // for a Sweeper's run of cells
	aroundHome   [rankSpots]func() *Shape
}

// LaneWordsOn returns the length of a lane on a board.
func LaneWordsOn(size chess.Size) int { return ceilDiv(size.Ranks, 64/size.Files) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func newGeometry(size chess.Size, rules chess.Rules) *Geometry {
	g := &Geometry{Size: size, Rules: rules, Promotions: rules.Promotions(), Queen: eval.BestPromotion(rules), Spots: size.Files * size.Ranks, LaneWords: LaneWordsOn(size), ranksPerWord: 64 / size.Files}
	g.Board = make([]uint64, g.LaneWords)
	g.spotOf = make([]Spot, 64*g.LaneWords)
	perWord := g.ranksPerWord * size.Files
	for s := range Spot(g.Spots) {
		bit := int(s)/perWord*64 + int(s)%perWord
		g.bitOf = append(g.bitOf, uint16(bit))
		g.spotOf[bit] = s
		g.add(g.Board, s)
	}
	g.grid.Files = uint64(size.Files)
	for rank := range g.ranksPerWord {
		allButOne := uint64(1)<<(size.Files-1) - 1
		g.grid.NotLast |= allButOne << (rank * size.Files)
	}
	g.grid.NotFirst = g.grid.NotLast << 1
	g.findImages()
	roles := rules.Defined()
	for _, role := range roles {
		g.canSkip = g.canSkip || slices.ContainsFunc(rules.Rides(role), skips)
	}
	for role := chess.Pawn; role <= chess.Amazon; role++ {
		roles = append(roles, role)
	}
	for color := chess.White; color <= chess.Black; color++ {
		for _, role := range roles {
			g.movements[role.Of(color)] = sync.OnceValue(func() *movement { return g.newMovement(role.Of(color)) })
		}
	}
	inCorner := func(s Spot) bool { return InCorner(size, g.File(s), g.Rank(s)) }
	g.Corner = sync.OnceValue(func() *Shape { return g.newCellShape(true, inCorner) })
	g.Whole = sync.OnceValue(func() *Shape { return g.newCellShape(false, func(Spot) bool { return true }) })
	g.sweptKings = sync.OnceValue(func() *anchoring {
		const runWords = 1024 // so that a run's passes stay in the first cache
		return newAnchoring(g.Whole(), max(1, runWords/g.Whole().Words))
	})
	for home := range rankSpots {
		g.aroundHome[home] = sync.OnceValue(func() *Shape { return g.narrow(g.reachOf(HeldKing{Home: home})) })
	}
	return g
}

func (g *Geometry) findImages() {
	count := Transpose
	if g.Size.Files == g.Size.Ranks {
		count *= 2
	}
	for sym := range count {
		image, bitImage := make([]Spot, g.Spots), make([]uint16, 64*g.LaneWords)
		for s := range Spot(g.Spots) {
			file, rank := g.File(s), g.Rank(s)
			if sym&MirrorFiles != 0 {
				file = g.Size.Files - 1 - file
			}
			if sym&MirrorRanks != 0 {
				rank = g.Size.Ranks - 1 - rank
			}
			if sym&Transpose != 0 {
				file, rank = rank, file
			}
			image[s] = g.SpotAt(file, rank)
			bitImage[g.bitOf[s]] = g.bitOf[image[s]]
		}
		g.Image = append(g.Image, image)
		g.bitImage = append(g.bitImage, bitImage)
	}
}

// SpotAt returns the spot on a file and rank, both from 0.
func (g *Geometry) SpotAt(file, rank int) Spot { return Spot(rank*g.Size.Files + file) }

// File returns a spot's file, from 0.
func (g *Geometry) File(s Spot) int { return int(s) % g.Size.Files }

// Rank returns a spot's rank, from 0.
func (g *Geometry) Rank(s Spot) int { return int(s) / g.Size.Files }

func (g *Geometry) square(s Spot) chess.Square { return chess.SquareAt(g.File(s), g.Rank(s)) }

// step returns the spot one step away, if the board has it.
func (g *Geometry) step(from Spot, by chess.Step) (Spot, bool) {
	file, rank := g.File(from)+by.Files, g.Rank(from)+by.Ranks
	return g.SpotAt(file, rank), file >= 0 && file < g.Size.Files && rank >= 0 && rank < g.Size.Ranks
}

// Place returns the word of a lane that holds a spot, and the spot's bit in it.
func (g *Geometry) Place(s Spot) (word int, bit uint64) {
	return int(g.bitOf[s] / 64), 1 << (g.bitOf[s] % 64)
}

func (g *Geometry) add(lane []uint64, s Spot) {
	word, bit := g.Place(s)
	lane[word] |= bit
}

func (g *Geometry) remove(lane []uint64, spots []Spot) {
	for _, s := range spots {
		word, bit := g.Place(s)
		lane[word] &^= bit
	}
}

// OrImage adds to a lane the image of some squares, which are one word of a lane.
func (g *Geometry) OrImage(lane []uint64, sym Symmetry, word int, squares uint64) {
	switch {
	case sym == Identity:
		lane[word] |= squares
	case g.Size == chess.Standard():
		lane[0] |= Image8x8(squares, sym)
	default:
		image := g.bitImage[sym][64*word:][:64]
		for ; squares != 0; squares &= squares - 1 {
			bit := image[bits.TrailingZeros64(squares)&63]
			lane[bit/64] |= 1 << (bit % 64)
		}
	}
}

// Image8x8 returns the image of a lane of the standard board.
func Image8x8(squares uint64, sym Symmetry) uint64 {
	if sym&MirrorFiles != 0 {
		squares = bits.ReverseBytes64(bits.Reverse64(squares))
	}
	if sym&MirrorRanks != 0 {
		squares = bits.ReverseBytes64(squares)
	}
	if sym&Transpose != 0 {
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

// OwnRank counts a man's rank from its own side of the board, from 0.
func (g *Geometry) OwnRank(m Man) int {
	if m.Piece.Color() == chess.Black {
		return g.Size.Ranks - 1 - g.Rank(m.At)
	}
	return g.Rank(m.At)
}

// Position sets up a placement on a board, with the attacker as White.
func (g *Geometry) Position(p *Placement, attackerKing, defenderKing Spot, h Half) chess.Position {
	board, _ := g.Rules.Empty(g.Size) // a geometry's size is valid
	board.Put(g.square(attackerKing), chess.King.Of(chess.White))
	board.Put(g.square(defenderKing), chess.King.Of(chess.Black))
	for _, m := range p.Men() {
		board.Put(g.square(m.At), m.Piece)
	}
	board.SetTurn(h.Mover())
	return board
}

// LaneSpot returns the defender king's square for the lowest of some positions in a word of a cell.
func (g *Geometry) LaneSpot(word int, positions uint64) Spot {
	return g.spotOf[word%g.LaneWords*64+bits.TrailingZeros64(positions)]
}
