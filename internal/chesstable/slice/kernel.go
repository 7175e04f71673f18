package slice

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
)

// Config says which slices a kernel solves: those with the same pieces, whatever their fixed men.
type Config struct {
	// Shape may be the corner only for slices in which no man is fixed.
	Shape *Shape
	// Pieces are the men that move about, the attacker's first. Each is an axis of the sets.
	Pieces  []chess.Piece
	Metric  Metric
	Threads int
	// NewExits is called once for each thread.
	NewExits func() Exits
}

// Recorder takes what a kernel decides.
type Recorder interface {
	// StartPass comes before each pass, which finds no depth greater than deepest. No Record runs beside it.
	StartPass(deepest Depth)
	// Record gives a depth to the positions in some cells, which are counted from firstCell.
	// Threads call it at once, for different cells.
	Record(h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64)
}

// Index numbers the cells of a slice. Some numbers are not used.
type Index struct {
	Cells   int   // one more than the greatest number
	strides []int // by axis
}

// CellOf returns the number of a placement that starts with the pieces, in the order of the axes.
func (x Index) CellOf(p *Placement) (cell int) {
	for axis, stride := range x.strides {
		cell += stride * int(p.List[axis].At)
	}
	return cell
}

// Kernel solves one slice at a time, and reuses its sets for the next.
//
// A group is the run of cells that share the attacker's pieces, so the defender's
// moves stay inside it. A slab is the run that shares the attacker's first
// piece, or the whole slice if it has none. Threads take whole slabs.
type Kernel struct {
	*Shape
	Index
	pieces           []chess.Piece
	metric           Metric
	attackers        int // how many of the axes, from the first, are the attacker's
	slabs, slabCells int
	slabStride       int // one more than slabCells, so that slabs fall on different cache sets
	groupCells       int
	anchoring        *anchoring
	allFree          []uint64 // by spot: the cell in which no king stands on it
	turnedCells      [][]uint32
	workers          []*worker
	arena            machine.Arena

	recorder Recorder
	isGiven  [2]bool     // by half: it is read, and not solved
	base     Placement   // the pieces on spot 0, and then the slice's fixed men
	isSound  []bool      // by cell: no two men share a square
	open     [2][]uint64 // by half: legal and not yet decided
	frontier []uint64    // the losses of the last pass
	reached  []uint64    // the positions with a move into the frontier

	inFrontier, isReached []bool // by cell: it may hold a position of that set
	slabInFrontier        []bool
	groupChanged          []bool // the defender has lost an escape since it last looked
}

// worker is one thread's share of a kernel.
type worker struct {
	*Kernel
	exits   Exits
	free    []uint64 // see bitvec.Axis
	escapes []uint64 // a group's positions in which the defender has a move that holds
	allowed []uint64 // one cell of scratch space
	legal   []uint64 // another, which read overwrites
	sources []Spot
	listed  []uint32 // a slab's cells
	kept    []uint32 // some of those
	warm    uint64   // the sum of some loads that only fill the cache, so that the compiler keeps them
	lines   []bitvec.Line

	move, reply, best *Options
	hasBest           bool

	fixedMoves [2]timeline // by the mover's half
	captures   [2]timeline // by the half after the capture
}

// New returns a kernel, which must be released.
func New(config Config) *Kernel {
	k := &Kernel{Shape: config.Shape, pieces: config.Pieces, metric: config.Metric}
	k.layOut()
	k.anchoring = newAnchoring(k.Shape, 1)
	if k.IsCorner {
		k.findTurnedCells()
	}
	k.open = [2][]uint64{k.newSet(), k.newSet()}
	k.frontier = k.newSet()
	k.reached = k.newSet()
	k.isSound = make([]bool, k.Cells)
	k.inFrontier = make([]bool, k.Cells)
	k.isReached = make([]bool, k.Cells)
	k.slabInFrontier = make([]bool, k.slabs)
	k.groupChanged = make([]bool, k.slabs*k.slabCells/k.groupCells)
	if len(k.pieces) > 0 {
		k.allFree = make([]uint64, k.Spots*k.Words)
		for s := range k.Spots {
			k.fillFree(k.cell(k.allFree, s), Spot(s))
		}
	}
	for range config.Threads {
		k.workers = append(k.workers, k.newWorker(config.NewExits()))
	}
	return k
}

// layOut sizes the axes, the groups and the slabs.
func (k *Kernel) layOut() {
	k.strides = make([]int, len(k.pieces))
	k.slabs = 1
	k.slabCells = 1
	k.groupCells = 1
	for axis, piece := range slices.Backward(k.pieces) {
		k.strides[axis] = k.slabCells
		switch {
		case piece.Color() == chess.Black:
			k.slabCells *= k.Spots
			k.groupCells = k.slabCells
		case axis > 0:
			k.slabCells *= k.Spots
			k.attackers++
		default:
			k.slabs = k.Spots
			k.attackers++
		}
	}
	k.slabStride = k.slabCells
	if k.attackers > 0 && k.slabCells > 1 {
		k.slabStride++
		k.strides[0]++
	}
	k.Cells = k.slabs * k.slabStride
}

func (k *Kernel) newSet() []uint64 { return machine.Make[uint64](&k.arena, k.Cells*k.Words) }

// Release frees the sets of a kernel, and of its Planes.
func (k *Kernel) Release() { k.arena.Release() }

func (k *Kernel) newWorker(exits Exits) *worker {
	return &worker{
		Kernel: k, exits: exits, free: slices.Clone(k.allFree),
		escapes: make([]uint64, k.groupCells*k.Words), allowed: make([]uint64, k.Words), legal: make([]uint64, k.Words),
		sources: make([]Spot, k.Spots), listed: make([]uint32, k.slabCells), kept: make([]uint32, k.slabCells),
		move: newOptions(k.Words), reply: newOptions(k.Words), best: newOptions(k.Words),
	}
}

// Solve finds the attacker's wins in the slice that has the given fixed men.
// After an error the kernel can only be released.
func (k *Kernel) Solve(ctx context.Context, fixed Placement, into Recorder) error {
	k.isGiven = [2]bool{}
	return k.run(ctx, fixed, into)
}

// Derive is Solve for one half. It reads the other from the exits, like that of any other slice.
// The side that does not move in the half may have pieces among the fixed men.
func (k *Kernel) Derive(ctx context.Context, fixed Placement, h Half, into Recorder) error {
	k.isGiven = [2]bool{Wins: h != Wins, Losses: h != Losses}
	return k.run(ctx, fixed, into)
}

func (k *Kernel) run(ctx context.Context, fixed Placement, into Recorder) error {
	k.recorder = into
	if err := k.seed(ctx, fixed); err != nil {
		return err
	}
	lastDue := 0
	for _, w := range k.workers {
		lastDue = max(lastDue, len(w.fixedMoves[Wins]), len(w.fixedMoves[Losses]), len(w.captures[Wins]), len(w.captures[Losses]))
	}
	for pass := 0; pass <= lastDue || slices.Contains(k.slabInFrontier, true) || slices.Contains(k.groupChanged, true); pass++ {
		deepest := Depth(pass + 1)
		if bits.Len(uint(deepest)) >= MaxDepthBits {
			return fmt.Errorf("a win takes over %d passes, which no depth can hold", pass)
		}
		into.StartPass(deepest)
		if err := k.pass(ctx, pass); err != nil {
			return err
		}
	}
	return nil
}

func (k *Kernel) cell(set []uint64, cell int) []uint64 { return set[cell*k.Words:][:k.Words] }

func (k *Kernel) placementOf(cell int) Placement {
	p := k.base
	for axis, stride := range k.strides {
		at := int(uint32(cell) / uint32(stride))
		p.List[axis].At = Spot(at)
		cell -= at * stride
	}
	return p
}

// nthCell counts cells without the gaps between slabs.
func (k *Kernel) nthCell(n int) int { return n + n/k.slabCells*(k.slabStride-k.slabCells) }

func (k *Kernel) groupOf(cell int) int {
	gaps := int(uint32(cell)/uint32(k.slabStride)) * (k.slabStride - k.slabCells)
	return int(uint32(cell-gaps) / uint32(k.groupCells))
}

// each runs numbered tasks on the kernel's workers.
func (k *Kernel) each(ctx context.Context, count int, task func(w *worker, i int) error) error {
	return machine.Each(ctx, len(k.workers), count, func(thread, i int) error { return task(k.workers[thread], i) })
}

// eachRow calls task with the first cell of every row along an axis, in batches that keep threads apart.
func (k *Kernel) eachRow(ctx context.Context, axis int, task func(w *worker, first int) error) error {
	const batch = 16
	stride := min(k.strides[axis], k.slabCells)
	rows := k.slabs * k.slabCells / k.Spots
	return k.each(ctx, ceilDiv(rows, batch), func(w *worker, i int) error {
		for row := i * batch; row < min(rows, (i+1)*batch); row++ {
			if err := task(w, k.nthCell(row/stride*stride*k.Spots+row%stride)); err != nil {
				return err
			}
		}
		return nil
	})
}
