package slice

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// pass finds the wins that have a move into the frontier, and then the new
// frontier: the defender's positions whose every move leads to a win.
func (k *Kernel) pass(ctx context.Context, pass int) error {
	if err := k.crossSlabs(ctx); err != nil {
		return err
	}
	if err := k.applyDue(pass); err != nil {
		return err
	}
	err := k.each(ctx, k.slabs, func(w *worker, slab int) error {
		w.passSlab(slab, pass)
		return nil
	})
	if err != nil {
		return err
	}
	return k.joinDue(pass)
}

// crossSlabs takes back the attacker's moves that lead from one slab to another.
func (k *Kernel) crossSlabs(ctx context.Context) error {
	if k.attackers == 0 || !slices.Contains(k.slabInFrontier, true) {
		return nil
	}
	err := k.eachRow(ctx, &k.axes[0], func(w *worker, row rowAt) error {
		w.reachAlong(row)
		return nil
	})
	if err != nil {
		return err
	}
	return k.each(ctx, len(k.turning.orbits), (*worker).stepOverEdges)
}

// applyDue plays the moves out of the slice that become wins for the attacker in this pass.
func (k *Kernel) applyDue(pass int) (err error) {
	for _, w := range k.workers {
		err = cmp.Or(err,
			w.fixedMoves[Wins].eachDue(pass, k.joinReached),
			w.fixedMoves[Losses].eachDue(pass, k.reopen),
			w.captures[Wins].eachDue(pass, k.closeEscapes))
	}
	return err
}

// joinDue adds to the frontier the attacker's captures that win from the next pass on.
func (k *Kernel) joinDue(pass int) (err error) {
	for _, w := range k.workers {
		err = cmp.Or(err, w.captures[Losses].eachDue(pass, k.joinFrontier))
	}
	return err
}

func (k *Kernel) joinReached(entries []entry) {
	for _, e := range entries {
		k.reached[e.word] |= e.positions
		k.isReached[e.word/k.Words] = true
	}
}

func (k *Kernel) reopen(entries []entry) {
	for _, e := range entries {
		k.open[Losses][e.word] |= e.positions
		k.groupChanged[e.word/(k.groupCells*k.Words)] = true
	}
}

func (k *Kernel) closeEscapes(entries []entry) {
	for _, e := range entries {
		k.open[Wins][e.word] &^= e.positions
		k.groupChanged[e.word/(k.groupCells*k.Words)] = true
	}
}

func (k *Kernel) joinFrontier(entries []entry) {
	for _, e := range entries {
		k.frontier[e.word] |= e.positions
		k.inFrontier[e.word/k.Words] = true
		k.slabInFrontier[e.word/(k.slabCells*k.Words)] = true
	}
}

// reachInSlab takes back the attacker's other moves into a slab's frontier, and empties that.
func (w *worker) reachInSlab(slab int) {
	if !w.slabInFrontier[slab] {
		return
	}
	w.slabInFrontier[slab] = false
	first := slab * w.slabCells
	for i := 1; i < w.attackers; i++ {
		a := &w.axes[i]
		eachRowOf(a, first, a.outer[:len(a.outer)/w.slabs], a.inner, w.reachAlong)
	}
	cells := w.list(w.inFrontier[first:][:w.slabCells])
	w.stepAnchors(first, cells.List)
	cells.Clear(w.frontier[first*w.Words:])
	clear(w.inFrontier[first:][:w.slabCells])
}

func (w *worker) passSlab(slab, pass int) {
	first := slab * w.slabCells
	w.reachInSlab(slab)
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
	first := slab * w.slabCells
	flags := w.isReached[first:][:w.slabCells]
	found := w.reached[first*w.Words:]
	changed := w.groupsOf(slab)
	cells := w.list(flags)
	clear(flags)
	cells.Claim(found, w.open[Wins][first*w.Words:])
	w.recorder.Record(w.thread, Wins, Depth(pass), first, cells, found)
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
	for i := w.attackers; i < len(w.axes); i++ {
		a := &w.axes[i]
		eachRowOf(a, first, a.outer[:len(a.outer)/len(w.groups)], a.inner, func(row rowAt) {
			w.escapeAlong(row, w.escapes[(row.base-first)*w.Words:])
		})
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
	w.recorder.Record(w.thread, Losses, Depth(pass+1), first, cells, lost)
	if w.isGiven[Wins] {
		return false
	}
	cells.Or(w.frontier[first*w.Words:], lost)
	for _, cell := range cells.List {
		w.inFrontier[first+int(cell)] = true
	}
	return len(cells.List) > 0
}
