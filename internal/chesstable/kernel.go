package chesstable

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
)

// kernel solves one slice at a time, and reuses its sets for the next.
//
// A group is the run of cells that share the attacker's pieces, so the defender's
// moves stay inside it. A slab is the run that shares the attacker's first
// piece, or the whole slice if it has none. Threads take whole slabs.
type kernel struct {
	*layout
	metric           Metric
	attackers        int   // how many of the axes, from the first, are the attacker's
	strides          []int // in cells, by axis
	slabs, slabCells int
	slabStride       int // one more than slabCells, so that slabs fall on different cache sets
	groupCells       int
	anchoring        *anchoring
	allFree          []uint64 // by spot: the cell in which no king stands on it
	turnedCells      [][]uint32
	workers          []*worker
	arena            machine.Arena

	base     placement     // the slice's pawns, after its pieces on spot 0
	sound    []bool        // by cell: no two men share a square
	open     [2][]uint64   // by half: legal and not yet decided
	frontier []uint64      // the losses of the last pass
	reached  []uint64      // the positions with a move into the frontier
	planes   [2][][]uint64 // by half: the bits of each depth
	used     int           // the planes in use

	inFrontier, isReached []bool // by cell: it may hold a position of that set
	slabInFrontier        []bool
	groupChanged          []bool // the defender has lost an escape since it last looked
}

// worker is one thread's share of a kernel.
type worker struct {
	*kernel
	source  reader
	free    []uint64 // see bitvec.Axis
	escapes []uint64 // a group's positions in which the defender has a move that holds
	allowed []uint64 // one cell of scratch space
	sources []spot
	listed  []uint32 // a slab's cells
	kept    []uint32 // some of those
	warm    uint64   // keeps the loads that only fill the cache
	lines   []bitvec.Line

	move, reply, best *options
	hasBest           bool

	pawnMoves [2]timeline // by the mover's half
	captures  [2]timeline // by the half after the capture
	writer    blockWriter
}

func newKernel(l *layout, metric Metric, tables tableSet, threads int) *kernel {
	k := &kernel{layout: l, metric: metric, strides: make([]int, len(l.axes.pieces)), slabs: 1, slabCells: 1, groupCells: 1}
	for axis, piece := range slices.Backward(l.axes.pieces) {
		k.strides[axis] = k.slabCells
		switch {
		case piece.Color() == chess.Black:
			k.slabCells *= l.spots
			k.groupCells = k.slabCells
		case axis > 0:
			k.slabCells *= l.spots
			k.attackers++
		default:
			k.slabs = l.spots
			k.attackers++
		}
	}
	k.slabStride = k.slabCells
	if k.attackers > 0 && k.slabCells > 1 {
		k.slabStride++
		k.strides[0]++
	}
	cells := k.slabs * k.slabStride
	k.anchoring = newAnchoring(l.cellShape)
	if k.isCorner {
		k.findTurnedCells()
	}
	k.open, k.frontier, k.reached = [2][]uint64{k.newSet(), k.newSet()}, k.newSet(), k.newSet()
	k.sound = make([]bool, cells)
	k.inFrontier = make([]bool, cells)
	k.isReached = make([]bool, cells)
	k.slabInFrontier = make([]bool, k.slabs)
	k.groupChanged = make([]bool, k.slabs*k.slabCells/k.groupCells)
	if len(k.strides) > 0 {
		k.allFree = make([]uint64, k.spots*k.words)
		for s := range k.spots {
			k.fillFree(k.cell(k.allFree, s), spot(s))
		}
	}
	for range threads {
		k.workers = append(k.workers, k.newWorker(tables))
	}
	return k
}

func (k *kernel) newSet() []uint64 {
	return machine.Make[uint64](&k.arena, k.slabs*k.slabStride*k.words)
}

// release frees the sets of a kernel, which may be nil.
func (k *kernel) release() {
	if k != nil {
		k.arena.Release()
	}
}

func (k *kernel) newWorker(tables tableSet) *worker {
	return &worker{
		kernel: k, source: newReader(k.cellShape, k.metric, tables), free: slices.Clone(k.allFree),
		escapes: make([]uint64, k.groupCells*k.words), allowed: make([]uint64, k.words),
		sources: make([]spot, k.spots), listed: make([]uint32, k.slabCells), kept: make([]uint32, k.slabCells),
		move: newOptions(k.words), reply: newOptions(k.words), best: newOptions(k.words),
	}
}

func (k *kernel) cell(set []uint64, cell int) []uint64 { return set[cell*k.words:][:k.words] }

func (k *kernel) placementOf(cell int) placement {
	p := k.base
	for axis, stride := range k.strides {
		at := int(uint32(cell) / uint32(stride))
		p.list[axis].at = spot(at)
		cell -= at * stride
	}
	return p
}

func (k *kernel) cellOf(p *placement) (cell int) {
	for axis, stride := range k.strides {
		cell += stride * int(p.list[axis].at)
	}
	return cell
}

// nthCell counts cells without the gaps between slabs.
func (k *kernel) nthCell(n int) int { return n + n/k.slabCells*(k.slabStride-k.slabCells) }

func (k *kernel) groupOf(cell int) int {
	gaps := int(uint32(cell)/uint32(k.slabStride)) * (k.slabStride - k.slabCells)
	return int(uint32(cell-gaps) / uint32(k.groupCells))
}

// each runs numbered tasks on the kernel's workers.
func (k *kernel) each(ctx context.Context, count int, task func(w *worker, i int) error) error {
	return machine.Each(ctx, len(k.workers), count, func(thread, i int) error { return task(k.workers[thread], i) })
}

// eachRow calls task with the first cell of every row along an axis, in batches that keep threads apart.
func (k *kernel) eachRow(ctx context.Context, axis int, task func(w *worker, first int) error) error {
	const batch = 16
	stride := min(k.strides[axis], k.slabCells)
	rows := k.slabs * k.slabCells / k.spots
	return k.each(ctx, ceilDiv(rows, batch), func(w *worker, i int) error {
		for row := i * batch; row < min(rows, (i+1)*batch); row++ {
			if err := task(w, k.nthCell(row/stride*stride*k.spots+row%stride)); err != nil {
				return err
			}
		}
		return nil
	})
}

// solve fills the planes for a slice. It calls passed after each pass.
func (k *kernel) solve(ctx context.Context, slice int, passed func(pass int)) error {
	if err := k.seed(ctx, slice); err != nil {
		return err
	}
	lastDue := 0
	for _, w := range k.workers {
		lastDue = max(lastDue, len(w.pawnMoves[wins]), len(w.pawnMoves[losses]), len(w.captures[wins]), len(w.captures[losses]))
	}
	for pass := 0; pass <= lastDue || slices.Contains(k.slabInFrontier, true) || slices.Contains(k.groupChanged, true); pass++ {
		if k.metric == ToZeroing && pass > chess.ClockLimit {
			k.dropFrontier()
			break
		}
		if err := k.reserve(depth(pass + 1)); err != nil {
			return err
		}
		if err := k.pass(ctx, pass); err != nil {
			return err
		}
		passed(pass)
	}
	return nil
}

// seed starts a slice: every legal position is open, and the moves that leave the slice are on the timelines.
func (k *kernel) seed(ctx context.Context, slice int) error {
	k.base = placement{}
	for _, piece := range k.axes.pieces {
		k.base = k.base.with(man{piece: piece})
	}
	for _, pawn := range k.slices[slice].men() {
		k.base = k.base.with(pawn)
	}
	for h := range k.planes {
		for _, plane := range k.planes[h][:k.used] {
			clear(plane)
		}
		for _, w := range k.workers {
			w.pawnMoves[h] = w.pawnMoves[h][:0]
			w.captures[h] = w.captures[h][:0]
		}
	}
	k.used = 0
	err := k.each(ctx, len(k.groupChanged), (*worker).seedGroup)
	for victim := 0; victim < int(k.base.count) && err == nil; victim++ {
		task := func(w *worker, cell int) error {
			p := k.placementOf(cell)
			return w.seedCaptures(&p, victim)
		}
		if victim < len(k.strides) {
			err = k.eachRow(ctx, victim, task)
		} else {
			err = k.each(ctx, k.slabs*k.slabCells, func(w *worker, n int) error { return task(w, k.nthCell(n)) })
		}
	}
	return err
}

func (w *worker) seedGroup(group int) error {
	w.groupChanged[group] = true
	first := w.nthCell(group * w.groupCells)
	for cell := first; cell < first+w.groupCells; cell++ {
		p := w.placementOf(cell)
		w.sound[cell] = p.sound()
		for h, open := range w.open {
			w.fillLegal(w.cell(open, cell), &p, half(h))
		}
		if w.sound[cell] && !w.isCorner {
			if err := w.seedPawnMoves(cell, &p); err != nil {
				return err
			}
		}
	}
	return nil
}

// reserve makes room for a depth in the planes.
func (k *kernel) reserve(d depth) error {
	k.used = bits.Len(uint(d))
	if k.used >= maxDepthBits {
		return fmt.Errorf("%s has a mate of over %d moves, which no table can hold", k.material, d-1)
	}
	for h := range k.planes {
		if len(k.planes[h]) < k.used {
			k.planes[h] = append(k.planes[h], k.newSet())
		}
	}
	return nil
}

// record gives a depth to the positions in some cells, which are counted from firstCell.
func (k *kernel) record(h half, d depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	for ; d != 0; d &= d - 1 {
		cells.Or(k.planes[h][bits.TrailingZeros16(uint16(d))][firstCell*k.words:], positions)
	}
}

func (k *kernel) dropFrontier() {
	clear(k.frontier)
	clear(k.inFrontier)
	clear(k.slabInFrontier)
}
