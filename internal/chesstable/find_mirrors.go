package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// A chain has some positions twice, where a mirror leaves the anchor or the pawns in place. A search lists the first.

// isListedOtherwise reports whether a placement that is lost for whoever moves is listed with the other side to move. It counts once, unless the question tells the two apart.
func (f *finder) isListedOtherwise(p *kernel.Placement, kings [2]kernel.Spot, own order) bool {
	switch {
	case f.TellsTurnsApart():
		return false
	case !f.material.isEven():
		return f.chain != f.table.chains[0]
	default:
		mirror := f.Image[kernel.MirrorRanks]
		return f.comesBefore(new(swapped(f.Geometry, *p)), [2]kernel.Spot{mirror[kings[chess.Black]], mirror[kings[chess.White]]}, own)
	}
}

// order is a position's slice, anchor, cell and defender's king. The first two are negative where the chain has no such place.
type order [4]int

func (l *layout) orderOf(p *kernel.Placement, kings [2]kernel.Spot, sym kernel.Symmetry) order {
	image := l.Image[sym]
	anchor := int(l.AnchorAt[image[kings[chess.White]]])
	if anchor < 0 {
		return order{-1, -1}
	}
	sorted := imaged(*p, image)
	return order{l.sliceNumber(&sorted), anchor, l.axes.number(sorted.List[:len(l.axes.pieces)]), int(image[kings[chess.Black]])}
}

// comesBefore reports whether the chain has a mirror image of a position before some place.
func (l *layout) comesBefore(p *kernel.Placement, kings [2]kernel.Spot, place order) bool {
	for sym := range l.mirrors() {
		if other := l.orderOf(p, kings, sym); other[0] >= 0 && slices.Compare(other[:], place[:]) < 0 {
			return true
		}
	}
	return false
}

// mirrors returns how many symmetries, from the first, keep a position's value.
func (l *layout) mirrors() kernel.Symmetry {
	if l.IsCorner {
		return kernel.Symmetry(len(l.Image))
	}
	return kernel.MirrorFiles + 1
}
