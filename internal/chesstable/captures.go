package chesstable

import (
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
)

// A placement with a man on an enemy's square stands for the capture, and holds
// the smaller table's value. So the passes play captures like any other move:
// the attacker's captures join the frontier when they are due, and the
// defender's are open until then.

// seedCaptures copies one cell of a smaller table to wherever the victim could have been taken.
// The other men are in p, whose victim stands on spot 0 if it is a piece.
func (w *worker) seedCaptures(p *placement, victim int) error {
	rest := p.without(victim)
	if !rest.sound() {
		return nil
	}
	taken := p.list[victim]
	taker := taken.piece.Color().Other()
	h := half(taker.Other())
	cell, stride := w.cellOf(p), 0
	if victim < len(w.strides) {
		stride = w.strides[victim]
	}
	canStand := func(s spot) bool { return stride != 0 || s == taken.at }
	if err := w.source.read(w.move, &rest, h); err != nil {
		return err
	}
	for _, m := range rest.men() {
		if m.piece.Color() == taker && m.piece.Role() != chess.Pawn && canStand(m.at) {
			for i := range w.move.words {
				w.seedCapture(h, cell+stride*int(m.at), i, ^uint64(0))
			}
		}
	}
	for i := range w.move.words {
		king := w.anchors[i/w.laneWords]
		switch {
		case taker == chess.White && canStand(king):
			w.seedCapture(h, cell+stride*int(king), i, ^uint64(0))
		case taker == chess.Black && stride != 0:
			w.seedLaneCaptures(cell, stride, i)
		case taker == chess.Black:
			if word, bit := w.place(taken.at); word == i%w.laneWords {
				w.seedCapture(h, cell, i, bit)
			}
		}
	}
	return nil
}

// seedCapture copies some positions of word i of w.move to a cell. The half is that after the capture.
func (w *worker) seedCapture(h half, cell, i int, positions uint64) {
	o, word := &w.move.words[i], cell*w.words+i
	if h == wins {
		w.open[wins][word] |= o.legal & positions
	}
	for rest := o.won & positions; rest != 0; {
		d, alike := o.next(rest, w.move.bits)
		w.captures[h].add(d-depth(h), word, alike)
		rest &^= alike
	}
}

// seedLaneCaptures copies word i of w.move for the captures by the defender's
// king. Each bit goes to another cell: that with the victim on the king's square.
func (w *worker) seedLaneCaptures(cell, stride, i int) {
	o, spots := &w.move.words[i], w.spotOf[i%w.laneWords*64:][:64]
	first, step := cell*w.words+i, stride*w.words
	for rest := o.legal; rest != 0; rest &= rest - 1 {
		w.open[wins][first+step*int(spots[bits.TrailingZeros64(rest)&63])] |= rest & -rest
	}
	for rest := o.won; rest != 0; {
		d, alike := o.next(rest, w.move.bits)
		for rest &^= alike; alike != 0; alike &= alike - 1 {
			w.captures[wins].add(d, first+step*int(spots[bits.TrailingZeros64(alike)&63]), alike&-alike)
		}
	}
}
