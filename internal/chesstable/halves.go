package chesstable

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/chesstable/slice"
)

// halvesToKeep says which halves of the slice just solved go in the file.
//
// A half in which a pawn can promote is kept: deriving it would read four tables as large as this one, and
// those perhaps others. Where none can, the half that is likely to take less disk is kept. The choice leans
// to the wins, from which the losses follow more cheaply than the other way round.
func (b *sliceBuilder) halvesToKeep(number int) (keep [2]bool) {
	const lossesPercent = 85
	for _, pawn := range b.slices[number].Men() {
		if b.OwnRank(pawn) == b.Size.Ranks-2 {
			keep[pawn.Piece.Color()] = true
		}
	}
	if keep == [2]bool{} {
		keep[slice.Losses] = 100*b.roughness(number, slice.Losses) < lossesPercent*b.roughness(number, slice.Wins)
		keep[slice.Wins] = !keep[slice.Losses]
	}
	return keep
}

// roughness counts, in some cells of a half, the positions whose depth is not that of the one before them in the file.
func (b *sliceBuilder) roughness(number int, h slice.Half) (changes int) {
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
			for _, set := range b.Sets(h) {
				differ |= set[first+i] ^ set[firstBefore+i]<<shift
			}
			changes += bits.OnesCount64(differ & legal[i] & (legalBefore[i] << shift))
		}
	}
	return changes
}
