package kernel

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
)

// A set has room for placements in which two men share a square, and no position
// needs that room. So "a man on an enemy's square" holds the value of the position
// after that capture, and the passes play a capture like any other move.
//
// A capture falls due in the pass that would have decided the position after it. The attacker's
// captures join the frontier then. The defender's count as open, and so as escapes, until then.

// seedCaptures puts on the timelines the captures of every man whose enemy's moves are to be solved.
func (k *Kernel) seedCaptures(ctx context.Context) (err error) {
	isTaken := func(victim chess.Piece) bool { return !k.isGiven[victim.Color().Other()] }
	for i := range k.axes {
		if a := &k.axes[i]; err == nil && isTaken(a.piece) {
			err = k.eachRow(ctx, a, (*worker).seedPieceTaken)
		}
	}
	for victim := len(k.pieces); victim < int(k.base.count); victim++ {
		if err == nil && isTaken(k.base.List[victim].Piece) {
			err = k.eachCell(ctx, func(w *worker, cell int) error { return w.seedFixedTaken(cell, victim) })
		}
	}
	return err
}

// seedPieceTaken copies one cell of an exit to wherever a row's piece could have been taken.
func (w *worker) seedPieceTaken(row rowAt) error {
	rest := w.besides(row)
	if !rest.IsValid() {
		return nil
	}
	h := Half(row.piece.Color())
	if err := w.read(w.move, &rest, h, zeroing); err != nil {
		return err
	}
	for _, m := range rest.Men() {
		if m.Piece.Color() != row.piece.Color() && !m.IsFixed() {
			w.seedWholeCell(h, row.base+int(row.cells[m.At]))
		}
	}
	for i := range w.move.Words {
		if h == Losses {
			w.seedCapture(h, row.base+int(row.cells[w.Anchors[i/w.LaneWords]]), i, ^uint64(0))
		} else {
			w.seedLaneCaptures(row, i)
		}
	}
	return nil
}

// seedFixedTaken copies to a cell the exit in which a fixed man has been taken.
func (w *worker) seedFixedTaken(cell, victim int) error {
	rest := w.placementOf(cell).without(victim)
	if !rest.IsValid() {
		return nil
	}
	taken := w.base.List[victim]
	h := Half(taken.Piece.Color())
	if err := w.read(w.move, &rest, h, zeroing); err != nil {
		return err
	}
	taker := rest.find(taken.At)
	switch {
	case taker < 0:
		w.seedTakenByKing(h, cell, taken.At)
	case rest.List[taker].Piece.Color() != taken.Piece.Color():
		w.seedWholeCell(h, cell)
	}
	return nil
}

// seedTakenByKing copies the positions of w.move in which the side that has just moved has its king on a spot.
func (w *worker) seedTakenByKing(h Half, cell int, at Spot) {
	word, bit := w.Place(at)
	for i := range w.move.Words {
		switch {
		case h == Losses && w.Anchors[i/w.LaneWords] == at:
			w.seedCapture(h, cell, i, ^uint64(0))
		case h == Wins && i%w.LaneWords == word:
			w.seedCapture(h, cell, i, bit)
		}
	}
}

func (w *worker) seedWholeCell(h Half, cell int) {
	for i := range w.move.Words {
		w.seedCapture(h, cell, i, ^uint64(0))
	}
}

// seedCapture copies some positions of word i of w.move to a cell. The half is that after the capture.
func (w *worker) seedCapture(h Half, cell, i int, positions uint64) {
	o, word := &w.move.Words[i], cell*w.Words+i
	if h == Wins {
		w.open[Wins][word] |= o.legal & positions
	}
	for rest := o.Won & positions; rest != 0; {
		d, alike := o.Next(rest, w.move.Bits)
		w.timelines[defenderCaptures+exitKind(h)].add(d-Depth(h), word, alike)
		rest &^= alike
	}
}

// seedLaneCaptures copies word i of w.move for the captures by the defender's
// king. Each bit goes to another cell: that with the victim on the king's square.
func (w *worker) seedLaneCaptures(row rowAt, i int) {
	o, spots := &w.move.Words[i], w.spotOf[i%w.LaneWords*64:][:64]
	wordOfLowest := func(positions uint64) int {
		return (row.base+int(row.cells[spots[bits.TrailingZeros64(positions)&63]]))*w.Words + i
	}
	for rest := o.legal; rest != 0; rest &= rest - 1 {
		w.open[Wins][wordOfLowest(rest)] |= rest & -rest
	}
	for rest := o.Won; rest != 0; {
		d, alike := o.Next(rest, w.move.Bits)
		for rest &^= alike; alike != 0; alike &= alike - 1 {
			w.timelines[defenderCaptures].add(d, wordOfLowest(alike), alike&-alike)
		}
	}
}
