package chesstable

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// pass finds the wins that have a move into the frontier, and then the new
// frontier: the defender's positions whose every move leads to a win.
func (k *kernel) pass(ctx context.Context, pass int) error {
	if k.attackers > 0 && slices.Contains(k.slabInFrontier, true) {
		// These moves cross from one slab to another.
		err := k.eachRow(ctx, 0, func(w *worker, first int) error {
			w.reachAlong(0, first)
			return nil
		})
		if err == nil && k.isCorner {
			err = k.each(ctx, len(k.anchors), (*worker).stepCornerAnchors)
		}
		if err != nil {
			return err
		}
	}
	for _, w := range k.workers {
		w.applyDue(pass)
	}
	err := k.each(ctx, len(k.slabInFrontier), func(w *worker, slab int) error {
		w.passSlab(slab, pass)
		return nil
	})
	for _, w := range k.workers {
		for _, e := range w.captures[losses].due(pass) {
			cell := e.word / k.words
			k.frontier[e.word] |= e.positions
			k.inFrontier[cell], k.slabInFrontier[cell/k.slabCells] = true, true
		}
	}
	return err
}

// applyDue plays the moves out of the slice that become wins for the attacker in this pass.
func (w *worker) applyDue(pass int) {
	words, groupWords := uint64(w.words), uint64(w.words*w.groupCells)
	for _, e := range w.pawnMoves[wins].due(pass) {
		w.reached[e.word] |= e.positions
		w.isReached[uint64(e.word)/words] = true
	}
	for _, e := range w.pawnMoves[losses].due(pass) {
		w.open[losses][e.word] |= e.positions
		w.groupChanged[uint64(e.word)/groupWords] = true
	}
	for _, e := range w.captures[wins].due(pass) {
		w.open[wins][e.word] &^= e.positions
		w.groupChanged[uint64(e.word)/groupWords] = true
	}
}

func (w *worker) passSlab(slab, pass int) {
	first := slab * w.slabCells
	if w.slabInFrontier[slab] {
		w.slabInFrontier[slab] = false
		for axis := 1; axis < w.attackers; axis++ {
			stride := w.strides[axis]
			for outer := first; outer < first+w.slabCells; outer += stride * w.spots {
				for row := range stride {
					w.reachAlong(axis, outer+row)
				}
			}
		}
		for cell, to := nextRun(w.inFrontier, first, first+w.slabCells); cell < to; cell, to = nextRun(w.inFrontier, to, first+w.slabCells) {
			for i := cell; i < to && !w.isCorner; i++ {
				w.stepWholeAnchors(i)
			}
			clear(w.frontier[cell*w.words : to*w.words])
			clear(w.inFrontier[cell:to])
		}
	}
	// A pass of ToZeroing is one ply, so its losses must not see its wins.
	if w.metric == ToMate {
		w.claimWins(first, pass)
	}
	for group := first / w.groupCells; group < (first+w.slabCells)/w.groupCells; group++ {
		if w.groupChanged[group] {
			w.groupChanged[group] = false
			if w.trapLosses(group*w.groupCells, pass) {
				w.slabInFrontier[slab] = true
			}
		}
	}
	if w.metric == ToZeroing {
		w.claimWins(first, pass)
	}
}

// nextRun returns the first run of true flags in [from, end). It is empty if there is none.
func nextRun(flags []bool, from, end int) (first, past int) {
	flags = flags[:end]
	for first = from; first < end && !flags[first]; {
		first++
	}
	for past = first; past < end && flags[past]; {
		past++
	}
	return first, past
}

// claimWins turns a slab's reached positions that are open into wins, and empties the rest.
func (w *worker) claimWins(firstCell, pass int) {
	end := firstCell + w.slabCells
	for cell, to := nextRun(w.isReached, firstCell, end); cell < to; cell, to = nextRun(w.isReached, to, end) {
		clear(w.isReached[cell:to])
		for ; cell < to; cell++ {
			if found := w.cell(w.reached, cell); bitvec.Claim(found, w.cell(w.open[wins], cell)) {
				w.record(wins, depth(pass), cell, found)
				w.groupChanged[uint32(cell)/uint32(w.groupCells)] = true
				clear(found)
			}
		}
	}
}

// trapLosses moves a group's open positions that have no escape to the frontier, and reports whether there are any.
func (w *worker) trapLosses(firstCell, pass int) (trapped bool) {
	holding := w.open[wins][firstCell*w.words:][:len(w.escapes)]
	clear(w.escapes)
	w.stepLanes(w.escapes, holding)
	for axis := w.attackers; axis < len(w.strides); axis++ {
		stride := w.strides[axis]
		for outer := 0; outer < w.groupCells; outer += stride * w.spots {
			for row := outer; row < outer+stride; row++ {
				w.escapeAlong(axis, firstCell+row, w.escapes[row*w.words:])
			}
		}
	}
	for i := range w.groupCells {
		cell, lost := firstCell+i, w.cell(w.escapes, i)
		if !bitvec.Trap(lost, w.cell(w.open[losses], cell)) {
			continue
		}
		// With no move at all it is mate if the position is illegal with the attacker to move, else stalemate.
		if pass == 0 && !bitvec.Trap(w.copyOf(w.cell(holding, i)), lost) {
			continue
		} else if pass == 0 {
			lost = w.allowed
		}
		w.record(losses, depth(pass+1), cell, lost)
		copy(w.cell(w.frontier, cell), lost)
		w.inFrontier[cell], trapped = true, true
	}
	return trapped
}

// copyOf returns a copy of a cell in the worker's scratch space.
func (w *worker) copyOf(cell []uint64) []uint64 {
	copy(w.allowed, cell)
	return w.allowed
}
