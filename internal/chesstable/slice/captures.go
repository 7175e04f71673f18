package slice

import (
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
)

// A set has room for placements in which two men share a square, and no position
// needs that room. So "a man on an enemy's square" holds the value of the position
// after that capture, and the passes play a capture like any other move.
//
// A capture is due in the pass that would have decided it. The attacker's join the
// frontier then. The defender's count as open, and so as escapes, until then.

// seedCaptures copies one cell of an exit to wherever the victim could have been taken.
// The other men are in p, whose victim stands on spot 0 if it is a piece.
func (w *worker) seedCaptures(p *Placement, victim int) error {
	rest := p.without(victim)
	if !rest.IsSound() {
		return nil
	}
	taken := p.List[victim]
	taker := taken.Piece.Color().Other()
	h := Half(taker.Other())
	cell, stride := w.CellOf(p), 0
	if victim < len(w.strides) {
		stride = w.strides[victim]
	}
	canStand := func(s Spot) bool { return stride != 0 || s == taken.At }
	if err := w.read(w.move, &rest, h, zeroing); err != nil {
		return err
	}
	for _, m := range rest.Men() {
		if m.Piece.Color() == taker && !m.IsFixed() && canStand(m.At) {
			for i := range w.move.Words {
				w.seedCapture(h, cell+stride*int(m.At), i, ^uint64(0))
			}
		}
	}
	for i := range w.move.Words {
		king := w.Anchors[i/w.LaneWords]
		switch {
		case taker == chess.White && canStand(king):
			w.seedCapture(h, cell+stride*int(king), i, ^uint64(0))
		case taker == chess.Black && stride != 0:
			w.seedLaneCaptures(cell, stride, i)
		case taker == chess.Black:
			if word, bit := w.Place(taken.At); word == i%w.LaneWords {
				w.seedCapture(h, cell, i, bit)
			}
		}
	}
	return nil
}

// seedCapture copies some positions of word i of w.move to a cell. The half is that after the capture.
func (w *worker) seedCapture(h Half, cell, i int, positions uint64) {
	o, word := &w.move.Words[i], cell*w.Words+i
	if h == Wins {
		w.open[Wins][word] |= o.legal & positions
	}
	for rest := o.Won & positions; rest != 0; {
		d, alike := o.Next(rest, w.move.Bits)
		w.captures[h].add(d-Depth(h), word, alike)
		rest &^= alike
	}
}

// seedLaneCaptures copies word i of w.move for the captures by the defender's
// king. Each bit goes to another cell: that with the victim on the king's square.
func (w *worker) seedLaneCaptures(cell, stride, i int) {
	o, spots := &w.move.Words[i], w.spotOf[i%w.LaneWords*64:][:64]
	first, step := cell*w.Words+i, stride*w.Words
	for rest := o.legal; rest != 0; rest &= rest - 1 {
		w.open[Wins][first+step*int(spots[bits.TrailingZeros64(rest)&63])] |= rest & -rest
	}
	for rest := o.Won; rest != 0; {
		d, alike := o.Next(rest, w.move.Bits)
		for rest &^= alike; alike != 0; alike &= alike - 1 {
			w.captures[Wins].add(d, first+step*int(spots[bits.TrailingZeros64(alike)&63]), alike&-alike)
		}
	}
}
