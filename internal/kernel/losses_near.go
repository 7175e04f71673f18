package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Late in a slice a pass changes a few words of each group. Then it is quicker to look only at the
// positions one move before those. This is for the boards whose lane is one word, with a bit for each spot.

// nearShare limits a group's list of changes to one for every so many words. With more changes, trapAll is quicker.
const nearShare = 128

// trapNear is trapAll for the positions that some changes may have left with no escape.
func (w *worker) trapNear(g group, changes markList) bitvec.Cells {
	open := w.wordsOf(Losses, g)
	holding := w.wordsOf(Wins, g)
	trapped := w.groupSpace(&w.trapped)
	fixed := w.sharedSquares(g)
	cells := w.trappedCells[:0]
	w.isTrapped = flags(w.isTrapped, w.groupCells, false)
	for _, p := range w.findSuspects(changes, open, holding) {
		if p.Bits&open[p.Word] == 0 {
			continue
		}
		lost := w.withoutEscapes(Point{p.Word, p.Bits & open[p.Word]}, holding, fixed)
		if lost == 0 {
			continue
		}
		if cell := uint32(p.Word) / uint32(w.Words); !w.isTrapped[cell] {
			w.isTrapped[cell] = true
			cells = append(cells, cell)
			clear(w.cell(trapped, int(cell)))
		}
		open[p.Word] ^= lost
		trapped[p.Word] |= lost
	}
	slices.Sort(cells)
	w.trappedCells = cells
	return bitvec.Cells{Words: w.Words, List: cells}
}

// sharedSquares returns the squares of the men that a whole group has in the same place.
func (k *Kernel) sharedSquares(g group) (squares uint64) {
	p := k.placementOf(g.firstCell)
	for i, m := range p.Men() {
		if i >= len(k.pieces) || m.Piece.Color() == chess.White {
			squares |= 1 << m.At
		}
	}
	return squares
}

// findSuspects returns the open positions that may be newly lost: those at a change or one move before it, ignoring men in
// the way, in which the defender's king has no escape. Some points are empty. The list is valid until the next call.
func (w *worker) findSuspects(changes markList, open, holding []uint64) []Point {
	var buffer [MaxMen - 2]mover
	suspects := w.suspects[:0]
	for i, word := range changes.words {
		positions := changes.positions[i]
		suspects = append(suspects, Point{int(word), positions | w.grid.Steps(positions)})
		cell, anchor := word/uint32(w.Words), word%uint32(w.Words)
		for _, m := range appendMovers(buffer[:0], w.axes[w.attackers:], int(cell)) {
			for _, from := range m.movement.targets[m.at] {
				suspects = append(suspects, Point{m.cellAt(from)*w.Words + int(anchor), positions})
			}
		}
	}
	// Nothing in this loop waits for a load, so they all wait for the memory together.
	grid := w.grid
	for i, p := range suspects {
		suspects[i].Bits = p.Bits & open[p.Word] &^ grid.Steps(holding[p.Word])
	}
	w.suspects = suspects
	return suspects
}

// withoutEscapes returns those of a point's positions in which no piece of the defender's has a move that holds.
// Fixed is the squares of the men that the whole group shares.
func (w *worker) withoutEscapes(p Point, holding []uint64, fixed uint64) (trapped uint64) {
	var buffer [MaxMen - 2]mover
	cell, anchor := uint32(p.Word)/uint32(w.Words), uint32(p.Word)%uint32(w.Words)
	movers := appendMovers(buffer[:0], w.axes[w.attackers:], int(cell))
	occupied := fixed | 1<<w.Anchors[anchor] | squaresOf(movers)
	trapped = p.Bits
	for i := 0; i < len(movers) && trapped != 0; i++ {
		m := &movers[i]
		for _, to := range m.movement.leaps[m.at] {
			trapped &^= holding[m.cellAt(to)*w.Words+int(anchor)]
		}
		for _, ray := range m.movement.rays[m.at] {
			unblocked := trapped
			for j := 0; j < len(ray) && unblocked&trapped != 0; j++ {
				trapped &^= unblocked & holding[m.cellAt(ray[j])*w.Words+int(anchor)]
				unblocked &^= 1 << ray[j]
				if occupied>>ray[j]&1 != 0 {
					break
				}
			}
		}
	}
	return trapped
}
