package chesstable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/kernel"
)

// share is how much of a half a file holds.
type share uint8

const (
	nothing share = iota
	// afterPromotions is the cells in which the side that waits may have just promoted.
	afterPromotions
	everything
)

// promoters says of each side whether one of its pawns in a slice is about to promote.
func (l *layout) promoters(number int) (promotes [2]bool) {
	for _, pawn := range l.slices[number].Men() {
		promotes[pawn.Piece.Color()] = promotes[pawn.Piece.Color()] || l.OwnRank(pawn) == l.Size.Ranks-2
	}
	return promotes
}

// afterPawnMoves returns the halves that other slices read.
func (l *layout) afterPawnMoves() (halves kernel.Halves) {
	for _, pawn := range l.pawns.pieces {
		halves[pawn.Color().Other()] = true
	}
	return halves
}

// halvesToRecord returns the halves of a slice whose depths are wanted.
func (b *sliceBuilder) halvesToRecord(number int) kernel.Halves {
	if !b.isLarge() || b.Output == nil {
		return kernel.Halves{true, true}
	}
	halves := b.afterPawnMoves()
	for h, kept := range b.shares(number) {
		halves[h] = halves[h] || kept != nothing
	}
	return halves
}

// shares says what the file holds of each half of a slice. Unless the chain is large, that must be the slice just solved.
//
// It holds one half. It also holds the positions in which one promotion may answer another: deriving those would read sixteen tables.
func (b *sliceBuilder) shares(number int) (shares [2]share) {
	promotes := b.promoters(number)
	if promotes == [2]bool{true, true} {
		return [2]share{everything, everything}
	}
	kept := b.keptHalf(number, promotes)
	shares[kept] = everything
	if promotes[kept^1] {
		shares[kept^1] = afterPromotions
	}
	return shares
}

// keptHalf picks the half that is likely to take less disk. The choice leans to the wins, from which the losses follow more cheaply than
// the other way round. A large chain keeps a half that its own slices read, and by preference the losses, which are mostly the fewer.
func (b *sliceBuilder) keptHalf(number int, promotes [2]bool) kernel.Half {
	if b.isLarge() {
		return kernel.Half(one(b.afterPawnMoves() != kernel.Only(kernel.Wins)))
	}
	lossesPercent := 85
	switch promotes {
	case [2]bool{true, false}:
		lossesPercent = 70
	case [2]bool{false, true}:
		lossesPercent = 130
	}
	return kernel.Half(one(100*b.roughness(number, kernel.Losses) < lossesPercent*b.roughness(number, kernel.Wins)))
}

// followsPromotion reports whether the side that waits in a half has a piece on its last rank.
func (l *layout) followsPromotion(p *kernel.Placement, h kernel.Half) bool {
	return slices.ContainsFunc(p.Men(), func(m kernel.Man) bool { return m.Piece.Color() != h.Mover() && l.OwnRank(m) == l.Size.Ranks-1 })
}

// roughness counts, in some cells of a half, the positions whose depth is not that of the one before them in the file.
func (b *sliceBuilder) roughness(number int, h kernel.Half) (changes int) {
	const samples, scatter = 24, 2654435761 // a prime, so that no cell comes twice
	legal, legalBefore := make([]uint64, b.Words), make([]uint64, b.Words)
	// A lone cell is not transposed, so there the position before is the defender's king's.
	shift := one(b.axes.count == 1)
	for sample := range uint64(min(samples, b.axes.count)) {
		cell := int(sample * scatter % uint64(b.axes.count))
		p := b.placementAt(address{slice: number}, cell)
		before := b.placementAt(address{slice: number}, max(0, cell-1))
		b.fillStored(legal, &p, h)
		b.fillStored(legalBefore, &before, h)
		first := b.kernel.CellOf(&p) * b.Words
		firstBefore := b.kernel.CellOf(&before) * b.Words
		for i := range legal {
			var differ uint64
			for _, set := range b.planes.Sets(h) {
				differ |= set[first+i] ^ set[firstBefore+i]<<shift
			}
			changes += bits.OnesCount64(differ & legal[i] & (legalBefore[i] << shift))
		}
	}
	return changes
}
