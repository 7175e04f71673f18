package kernel

import (
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// sweptFrontier is a set, from which the attacker's moves are taken back a row at a time.
//
// A slab is the run of cells that share the attacker's first axis, or the whole slice if it has none. Threads take whole slabs.
type sweptFrontier struct {
	*Kernel
	slabs, slabCells int
	turning          turning

	lost, reached     []uint64
	isLost, isReached []bool // by cell: it may hold a position of that set
	slabIsLost        []bool
}

func (k *Kernel) newSweptFrontier() *sweptFrontier {
	f := &sweptFrontier{Kernel: k, slabCells: k.Cells, lost: k.newSet(), reached: k.newSet()}
	if k.attackers > 0 {
		f.slabCells = k.axes[0].stride
	}
	f.slabs = k.Cells / f.slabCells
	if k.IsCorner && k.attackers > 0 {
		f.turning = f.newTurning()
	}
	f.isLost = make([]bool, k.Cells)
	f.isReached = make([]bool, k.Cells)
	f.slabIsLost = make([]bool, f.slabs)
	return f
}

func (f *sweptFrontier) isEmpty() bool { return !slices.Contains(f.slabIsLost, true) }

func (f *sweptFrontier) add(g group, cells bitvec.Cells, positions []uint64) {
	cells.Or(f.lost[g.firstCell*f.Words:], positions)
	for _, cell := range cells.List {
		f.isLost[g.firstCell+int(cell)] = true
	}
	f.slabIsLost[uint32(g.firstCell)/uint32(f.slabCells)] = true
}

func (f *sweptFrontier) join(points []Point) {
	addPoints(f.lost, points)
	for _, p := range points {
		cell := uint32(p.Word) / uint32(f.Words)
		f.isLost[cell] = true
		f.slabIsLost[cell/uint32(f.slabCells)] = true
	}
}

func (f *sweptFrontier) replace(fill func(set []uint64)) {
	clear(f.lost)
	fill(f.lost)
	f.isLost = flags(f.isLost, f.Cells, true)
	f.slabIsLost = flags(f.slabIsLost, f.slabs, true)
}

// reach adds some positions in which a fixed man's move wins.
func (f *sweptFrontier) reach(points []Point) {
	addPoints(f.reached, points)
	for _, p := range points {
		f.isReached[uint32(p.Word)/uint32(f.Words)] = true
	}
}

func (f *sweptFrontier) takeBack(ctx context.Context, settle func(*worker, reached)) error {
	if err := f.crossSlabs(ctx); err != nil {
		return err
	}
	groups := f.slabCells / f.groupCells
	return f.each(ctx, f.slabs, func(w *worker, slab int) error {
		first := slab * f.slabCells
		if f.slabIsLost[slab] {
			f.slabIsLost[slab] = false
			f.reachInSlab(w, first)
		}
		cells := w.flaggedCells(&w.listed, f.isReached[first:][:f.slabCells])
		clear(f.isReached[first:][:f.slabCells])
		settle(w, reached{group{slab * groups, first}, groups, cells, f.reached[first*f.Words:]})
		return nil
	})
}

// crossSlabs takes back the moves that lead from one slab to another.
func (f *sweptFrontier) crossSlabs(ctx context.Context) error {
	if f.attackers == 0 || f.isEmpty() {
		return nil
	}
	err := f.eachRow(ctx, &f.axes[0], func(w *worker, row rowAt) error {
		f.reachAlong(w, row)
		return nil
	})
	if err != nil {
		return err
	}
	return f.each(ctx, len(f.turning.orbits), f.stepOverEdges)
}

// reachInSlab takes back the other moves into a slab, and empties it.
func (f *sweptFrontier) reachInSlab(w *worker, first int) {
	for i := 1; i < f.attackers; i++ {
		a := &f.axes[i]
		eachRowOf(a, first, a.outer[:len(a.outer)/f.slabs], a.inner, func(row rowAt) { f.reachAlong(w, row) })
	}
	cells := w.flaggedCells(&w.listed, f.isLost[first:][:f.slabCells])
	f.stepAnchors(w, first, cells.List)
	cells.Clear(f.lost[first*f.Words:])
	clear(f.isLost[first:][:f.slabCells])
}

// reachAlong takes back the moves in one row.
func (f *sweptFrontier) reachAlong(w *worker, row rowAt) {
	sources := flagged(w.sources, f.isLost[row.base:], row.cells)
	if len(sources) == 0 {
		return
	}
	others := f.besides(row)
	if !others.IsValid() {
		return
	}
	cells := w.enterRow(row, &others)
	first := row.base * f.Words
	row.movement.reach(&cells, f.reached[first:], f.lost[first:], sources, f.isReached[row.base:], &w.lines)
	w.leaveRow(&others)
}

// flaggedCells lists the cells whose flags are set. It overwrites a thread's last list, whose space it reuses.
func (c *Shape) flaggedCells(space *[]uint32, flags []bool) bitvec.Cells {
	list, count := slices.Grow((*space)[:0], len(flags))[:len(flags)], 0
	for cell, flag := range flags {
		list[count] = uint32(cell)
		count += one(flag)
	}
	*space = list[:count]
	return bitvec.Cells{Words: c.Words, List: list[:count]}
}
