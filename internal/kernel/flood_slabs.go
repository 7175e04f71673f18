package kernel

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// slabFlood is the Flood for a field that has slabs.
type slabFlood struct {
	*slabMoves
	// rowOrder flags the rows in which the defender has lost an escape since it last looked.
	rowOrder
	start Flooding
	open  [2]slabSet
	trail *slabTrail // may be nil

	// In layers, frontier has the last pass's losses, in the bands that are flagged.
	frontier   slabSet
	inFrontier bandFlags

	// needed flags the bands in which Covers has not yet found all to be won.
	needed  [2]bandFlags
	hasNeed bool
	// source is the row whose losses are being turned into wins.
	source slabRow
}

func (s *Sweeper) startSlabFlood(start Flooding) *slabFlood {
	fl := &s.slabFlood
	*fl = slabFlood{slabMoves: s.slabMovesOf(start.Field), start: start, frontier: slabSet(start.Open[chess.White])}
	for mover, set := range start.Open {
		fl.open[mover] = slabSet(start.Spare[mover])
		fl.arrange(fl.open[mover], set)
	}
	for slab := range fl.changed {
		fl.changed[slab] = fl.attacker
	}
	if start.NewPage != nil {
		fl.trail = &slabTrail{field: start.Field, newPage: start.NewPage}
	}
	return fl
}

func (fl *slabFlood) End() Trail {
	if fl.start.Order == InLayers {
		clear(fl.frontier)
	}
	fl.restore(fl.start.Open[chess.White], fl.open[chess.White])
	fl.subtract(fl.start.Open[chess.Black], fl.open[chess.Black])
	if fl.trail == nil {
		return nil
	}
	return fl.trail
}

func (fl *slabFlood) Covers(need [2]Set) bool {
	if !fl.hasNeed {
		fl.hasNeed = true
		for mover, set := range need {
			bandsOf(set, &fl.needed[mover])
		}
	}
	for mover, set := range need {
		for i := range slabCount * squareCount {
			at := slabRow{uint8(i / squareCount), uint8(i % squareCount)}
			for left := fl.needed[mover].of(at); *left != 0; *left = left.Rest() {
				if open := shared(set.band(at, left.First()), fl.open[mover].row(at).At(left.First())); !isEmpty(&open) {
					return false
				}
			}
		}
	}
	return true
}

func shared(a, b *bitvec.Band) bitvec.Band {
	return bitvec.Band{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3], a[4] & b[4], a[5] & b[5], a[6] & b[6], a[7] & b[7]}
}

func (fl *slabFlood) Win(positions Set) {
	fl.trail.begin(true)
	fl.eachRow(func(at slabRow) {
		fl.gather(fl.found, positions, at)
		fl.win(at, fl.found, everything, fl.defender)
	})
}

// win makes wins of the open positions of a row that src has within a mask.
func (fl *slabFlood) win(at slabRow, src *bitvec.Bands, mask bitvec.Mask, bands bitvec.Squares) {
	open := fl.open[chess.White].row(at)
	if fl.trail == nil {
		if open.Remove(src, mask, bands) {
			fl.changed.set(at)
		}
		return
	}
	if won := open.RemoveInto(fl.trail.room(), src, mask, bands); won != 0 {
		fl.changed.set(at)
		fl.trail.add(event{bands: won, mover: chess.White, at: at, next: fl.source})
	}
}

// trap takes the open positions of a row that have no escape, and writes them to lost. It returns the bands that have any.
func (fl *slabFlood) trap(at slabRow, lost *bitvec.Bands) bitvec.Squares {
	fl.stepDefender(lost, fl.open[chess.White].row(at), at)
	bands := lost.Trap(fl.open[chess.Black].row(at), fl.defender)
	if fl.trail != nil && bands != 0 {
		fl.trail.addLosses(at, lost, bands)
	}
	return bands
}

// enter makes wins of the positions with a move into some losses, which it overwrites.
func (fl *slabFlood) enter(at slabRow, lost *bitvec.Bands, bands bitvec.Squares) {
	if bands != 0 {
		fl.source = at
		fl.stepAttacker(at, lost, bands, fl.win)
	}
}

func (fl *slabFlood) Pass() bool {
	fl.trail.begin(false)
	if fl.start.Order == InPlace {
		return fl.sweep(func(at slabRow) { fl.enter(at, fl.found, fl.trap(at, fl.found)) })
	}
	// A slab has all its wins of the layer once the slab after it has been entered.
	fl.enterSlab(0)
	var all bitvec.Squares
	for slab := range uint8(slabCount) {
		if slab+1 < slabCount {
			fl.enterSlab(slab + 1)
		}
		fl.sweepSlab(slab, func(at slabRow) {
			*fl.inFrontier.of(at) = fl.trap(at, fl.frontier.row(at))
			all |= *fl.inFrontier.of(at)
		})
	}
	return all != 0
}

// enterSlab uses up one slab's frontier.
func (fl *slabFlood) enterSlab(slab uint8) {
	for square, bands := range fl.inFrontier[slab] {
		at := slabRow{slab, uint8(square)}
		fl.enter(at, fl.frontier.row(at), bands)
	}
	clear(fl.inFrontier[slab][:])
}
