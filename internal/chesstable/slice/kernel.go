package slice

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/spool"
)

// Config says which slices a kernel solves: those with the same pieces, whatever their fixed men.
type Config struct {
	// Shape may be the corner only for slices in which no man is fixed.
	Shape *Shape
	// Pieces are the men that move about, the attacker's first, with like ones together.
	Pieces  []chess.Piece
	Metric  Metric
	Threads int
	// NewExits is called once for each thread.
	NewExits func() Exits
	// Spool takes the exits that wait for their pass, or is nil if they fit the memory. The kernel closes it.
	Spool *spool.Spool
}

// Recorder takes what a kernel decides.
type Recorder interface {
	// StartPass comes before each pass, which finds no depth greater than deepest, and again after the last. No Record runs beside it.
	StartPass(deepest Depth) error
	// Record gives a depth to the positions in some cells, which are counted from firstCell.
	// Threads, which are numbered from 0, call it at once for different cells.
	Record(thread int, h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64)
}

// Kernel solves one slice at a time, and reuses its sets for the next.
//
// A group is the run of cells that share the attacker's pieces, so the defender's
// moves stay inside it. A slab is the run that shares the attacker's first
// axis, or the whole slice if it has none. Threads take whole slabs.
type Kernel struct {
	*Shape
	Axes
	pieces           []chess.Piece
	metric           Metric
	attackers        int // how many of the axes, from the first, are the attacker's
	slabs, slabCells int
	groupCells       int
	groups, inGroup  []uint32 // the first cell of each group, and the cells in use from there
	anchoring        *anchoring
	allFree          []uint64 // by spot: the cell in which no king stands on it
	turning          turning
	workers          []*worker
	arena            machine.Arena
	spool            *spool.Spool

	recorder Recorder
	isGiven  Halves      // read, and not solved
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
	thread  int
	exits   Exits
	free    []uint64 // see bitvec.Row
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
	k := &Kernel{Shape: config.Shape, pieces: config.Pieces, metric: config.Metric, spool: config.Spool}
	k.layOut()
	k.anchoring = newAnchoring(k.Shape, 1)
	if k.IsCorner {
		k.turning = k.newTurning()
	}
	k.open = [2][]uint64{k.newSet(), k.newSet()}
	k.frontier = k.newSet()
	k.reached = k.newSet()
	k.isSound = make([]bool, k.Cells)
	k.inFrontier = make([]bool, k.Cells)
	k.isReached = make([]bool, k.Cells)
	k.slabInFrontier = make([]bool, k.slabs)
	k.groupChanged = make([]bool, k.Cells/k.groupCells)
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
	k.Axes = newAxes(k.pieces, k.Spots)
	k.slabCells = k.Cells
	k.groupCells = k.Cells
	for _, a := range k.axes {
		if a.piece.Color() == chess.White {
			k.attackers++
			k.slabCells = k.axes[0].stride
			k.groupCells = a.stride
		}
	}
	k.slabs = k.Cells / k.slabCells
	k.groups = cellsAlong(k.axes[:k.attackers])
	k.inGroup = cellsAlong(k.axes[k.attackers:])
}

func (k *Kernel) newSet() []uint64 { return machine.Make[uint64](&k.arena, k.Cells*k.Words) }

// Release frees the sets of a kernel, and of its Planes.
func (k *Kernel) Release() {
	k.arena.Release()
	if k.spool != nil {
		k.spool.Close()
	}
}

func (k *Kernel) newWorker(exits Exits) *worker {
	w := &worker{
		Kernel: k, thread: len(k.workers), exits: exits, free: slices.Clone(k.allFree),
		escapes: make([]uint64, k.groupCells*k.Words), allowed: make([]uint64, k.Words), legal: make([]uint64, k.Words),
		sources: make([]Spot, k.Spots), listed: make([]uint32, k.slabCells), kept: make([]uint32, k.slabCells),
		move: newOptions(k.Words), reply: newOptions(k.Words), best: newOptions(k.Words),
	}
	for _, t := range w.timelines() {
		t.spool = k.spool
	}
	return w
}

func (w *worker) timelines() [4]*timeline {
	return [...]*timeline{&w.fixedMoves[Wins], &w.fixedMoves[Losses], &w.captures[Wins], &w.captures[Losses]}
}

// Solve finds the attacker's wins in the slice that has the given fixed men.
// After an error the kernel can only be released.
func (k *Kernel) Solve(ctx context.Context, fixed Placement, into Recorder) error {
	return k.seedAndRun(ctx, fixed, Halves{}, into)
}

// Derive is Solve for one half. It reads the other from the exits, like that of any other slice.
// The side that does not move in the half may have pieces among the fixed men.
func (k *Kernel) Derive(ctx context.Context, fixed Placement, h Half, into Recorder) error {
	return k.seedAndRun(ctx, fixed, Only(h^1), into)
}

func (k *Kernel) seedAndRun(ctx context.Context, fixed Placement, given Halves, into Recorder) error {
	k.isGiven = given
	if err := k.seed(ctx, fixed); err != nil {
		return err
	}
	return k.run(ctx, 0, into)
}

// run makes every pass from the given one on.
func (k *Kernel) run(ctx context.Context, pass int, into Recorder) error {
	k.recorder = into
	lastDue := 0
	for _, w := range k.workers {
		for _, t := range w.timelines() {
			lastDue = max(lastDue, len(t.passes))
		}
	}
	for ; pass <= lastDue || slices.Contains(k.slabInFrontier, true) || slices.Contains(k.groupChanged, true); pass++ {
		deepest := Depth(pass + 1)
		if bits.Len(uint(deepest)) >= MaxDepthBits {
			return fmt.Errorf("a win takes over %d passes, which no depth can hold", pass)
		}
		if err := into.StartPass(deepest); err != nil {
			return err
		}
		if err := k.pass(ctx, pass); err != nil {
			return err
		}
	}
	return into.StartPass(Depth(pass))
}

func (k *Kernel) cell(set []uint64, cell int) []uint64 { return set[cell*k.Words:][:k.Words] }

func (k *Kernel) placementOf(cell int) Placement {
	p := k.base
	k.place(&p, cell)
	return p
}

// each runs numbered tasks on the kernel's workers.
func (k *Kernel) each(ctx context.Context, count int, task func(w *worker, i int) error) error {
	return machine.Each(ctx, len(k.workers), count, func(thread, i int) error { return task(k.workers[thread], i) })
}

// eachRow visits every row of an axis. Like pieces' rows share cells, so a thread takes all that have the same steps along the other axes.
func (k *Kernel) eachRow(ctx context.Context, a *axis, visit func(w *worker, row rowAt) error) error {
	const batch = 16
	innerBatches := ceilDiv(len(a.inner), batch)
	outerBatch := max(1, batch/len(a.inner))
	return k.each(ctx, ceilDiv(len(a.outer), outerBatch)*innerBatches, func(w *worker, i int) (err error) {
		outer := nthRun(a.outer, i/innerBatches, outerBatch)
		inner := nthRun(a.inner, i%innerBatches, batch)
		eachRowOf(a, 0, outer, inner, func(row rowAt) {
			if err == nil {
				err = visit(w, row)
			}
		})
		return err
	})
}

func nthRun(cells []uint32, n, length int) []uint32 {
	return cells[n*length : min((n+1)*length, len(cells))]
}
