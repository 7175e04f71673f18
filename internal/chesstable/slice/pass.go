package slice

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// pass finds the wins that have a move into the frontier, and then the new
// frontier: the defender's positions whose every move leads to a win.
func (k *Kernel) pass(ctx context.Context, pass int) error {
	if k.attackers > 0 && slices.Contains(k.slabInFrontier, true) {
		// These moves cross from one slab to another.
		err := k.eachRow(ctx, 0, func(w *worker, first int) error {
			w.reachAlong(0, first)
			return nil
		})
		if err == nil && k.IsCorner {
			err = k.each(ctx, len(k.Anchors), (*worker).stepOverEdges)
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
		for _, e := range w.captures[Losses].due(pass) {
			cell := e.word / k.Words
			k.frontier[e.word] |= e.positions
			k.inFrontier[cell] = true
			k.slabInFrontier[cell/k.slabStride] = true
		}
	}
	return err
}

// applyDue plays the moves out of the slice that become wins for the attacker in this pass.
func (w *worker) applyDue(pass int) {
	for _, e := range w.fixedMoves[Wins].due(pass) {
		w.reached[e.word] |= e.positions
		w.isReached[e.word/w.Words] = true
	}
	for _, e := range w.fixedMoves[Losses].due(pass) {
		w.open[Losses][e.word] |= e.positions
		w.groupChanged[w.groupOf(e.word/w.Words)] = true
	}
	for _, e := range w.captures[Wins].due(pass) {
		w.open[Wins][e.word] &^= e.positions
		w.groupChanged[w.groupOf(e.word/w.Words)] = true
	}
}

func (w *worker) passSlab(slab, pass int) {
	first := slab * w.slabStride
	if w.slabInFrontier[slab] {
		w.slabInFrontier[slab] = false
		for axis := 1; axis < w.attackers; axis++ {
			stride := w.strides[axis]
			for outer := first; outer < first+w.slabCells; outer += stride * w.Spots {
				for row := range stride {
					w.reachAlong(axis, outer+row)
				}
			}
		}
		cells := w.list(w.inFrontier[first:][:w.slabCells])
		w.stepAnchors(first, cells.List)
		cells.Clear(w.frontier[first*w.Words:])
		clear(w.inFrontier[first:][:w.slabCells])
	}
	// A pass of ToZeroing is one ply, so its losses must not see its wins.
	if w.metric == ToMate {
		w.claimWins(slab, pass)
	}
	for i, changed := range w.groupsOf(slab) {
		if changed && !w.isGiven[Losses] && w.trapLosses(first+i*w.groupCells, pass) {
			w.slabInFrontier[slab] = true
		}
	}
	clear(w.groupsOf(slab))
	if w.metric == ToZeroing {
		w.claimWins(slab, pass)
	}
}

// groupsOf returns a slab's part of groupChanged.
func (k *Kernel) groupsOf(slab int) []bool {
	groups := k.slabCells / k.groupCells
	return k.groupChanged[slab*groups:][:groups]
}

// list returns the cells whose flags are set, until the next call.
func (w *worker) list(flags []bool) bitvec.Cells { return w.listInto(w.listed, flags) }

func (c *Shape) listInto(list []uint32, flags []bool) bitvec.Cells {
	count := 0
	for cell, flag := range flags {
		list[count] = uint32(cell)
		count += one(flag)
	}
	return bitvec.Cells{Words: c.Words, List: list[:count]}
}

// one compiles to no branch, which matters where the flags follow no pattern.
func one(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// claimWins turns a slab's reached positions that are open into wins, and empties the rest.
func (w *worker) claimWins(slab, pass int) {
	first := slab * w.slabStride
	flags := w.isReached[first:][:w.slabCells]
	found := w.reached[first*w.Words:]
	changed := w.groupsOf(slab)
	cells := w.list(flags)
	clear(flags)
	cells.Claim(found, w.open[Wins][first*w.Words:])
	w.recorder.Record(Wins, Depth(pass), first, cells, found)
	cells.Clear(found)
	for _, cell := range cells.List {
		changed[cell/uint32(w.groupCells)] = true
	}
}

// trapLosses moves a group's open positions that have no escape to the frontier, and reports whether it has added any.
func (w *worker) trapLosses(first, pass int) bool {
	holding := w.open[Wins][first*w.Words:][:len(w.escapes)]
	lost := w.escapes
	clear(w.escapes)
	w.anchoring.stepLanes(w.escapes, holding)
	for axis := w.attackers; axis < len(w.strides); axis++ {
		stride := w.strides[axis]
		for outer := 0; outer < w.groupCells; outer += stride * w.Spots {
			for row := outer; row < outer+stride; row++ {
				w.escapeAlong(axis, first+row, w.escapes[row*w.Words:])
			}
		}
	}
	cells := w.list(w.isSound[first:][:w.groupCells])
	cells.Trap(lost, w.open[Losses][first*w.Words:])
	if pass == 0 {
		// With no move at all it is mate if the position is illegal with the attacker to move, else stalemate.
		for _, cell := range cells.List {
			for i := int(cell) * w.Words; i < int(cell+1)*w.Words; i++ {
				lost[i] &^= holding[i]
			}
		}
	}
	w.recorder.Record(Losses, Depth(pass+1), first, cells, lost)
	if w.isGiven[Wins] {
		return false
	}
	cells.Or(w.frontier[first*w.Words:], lost)
	for _, cell := range cells.List {
		w.inFrontier[first+int(cell)] = true
	}
	return len(cells.List) > 0
}
