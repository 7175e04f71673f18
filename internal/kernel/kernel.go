package kernel

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/spool"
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
	// IsLarge picks the methods that are quicker for sets far larger than the cache.
	IsLarge bool
	// QueensOnly keeps the attacker from under-promoting.
	QueensOnly bool
	// Spool takes the exits that wait for their pass, or is nil if they fit the memory. The kernel closes it.
	Spool *spool.Spool
}

// Recorder takes what a kernel decides.
type Recorder interface {
	// StartPass is called before each pass, which finds no depth greater than deepest, and again after the last. No Record runs at the same time.
	StartPass(deepest Depth) error
	// Record gives a depth to the positions in some cells, which are counted from firstCell.
	// Threads, which are numbered from 0, call it at once for different cells.
	Record(thread int, h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64)
}

// Kernel does the retrograde analysis of one slice at a time, and reuses its sets for the next.
type Kernel struct {
	*Shape
	Axes
	pieces                 []chess.Piece
	metric                 Metric
	queensOnly             bool
	attackers              int // how many of the axes, from the first, are the attacker's
	defenders              int // how many of the pieces, from the last, are the defender's
	groupCells, groupWords int
	groups, inGroup        []uint32           // the first cell of each group, and the cells in use from there
	leaps                  []bitvec.Gathering // by axis, for the defender's
	strips                 strips
	anchoring              *anchoring
	allFree                []uint64 // by spot: the cell in which no king stands on it
	workers                []*worker
	arena                  machine.Arena
	spool                  *spool.Spool

	recorder Recorder
	isGiven  Halves      // read, and not solved
	base     Placement   // the pieces on spot 0, and then the slice's fixed men
	isValid  []bool      // by cell: no two men share a square
	open     [2][]uint64 // by half: legal and not yet decided
	frontier frontier
	changes  *marks // where the defender has lost an escape since it last looked
}

// worker is one thread's share of a kernel.
type worker struct {
	*Kernel
	thread  int
	exits   Exits
	free    []uint64 // see bitvec.Row
	allowed []uint64 // one cell of scratch space
	legal   []uint64 // another, which read overwrites

	// These serve the frontier.
	sources        []Spot
	lines          lineChoice
	listed, kept   []uint32 // cells
	warm           uint64   // the sum of some loads that only fill the cache, so that the compiler keeps them
	reachedInGroup []uint64

	// These serve trapLosses.
	trapped      []uint64 // a group
	trappedCells []uint32
	isTrapped    []bool
	suspects     []Point

	move, reply, best *CellDepths
	hasBest           bool
	// listener, if not nil, is told of each pawn's move in place of best, with what the pawn then is.
	listener func(becomes chess.Role)

	timelines [exitKinds]timeline
}

// New returns a kernel, which must be released. A set of its pieces must have fewer than 1<<32 words.
func New(config Config) *Kernel {
	k := &Kernel{Shape: config.Shape, pieces: config.Pieces, metric: config.Metric, queensOnly: config.QueensOnly, spool: config.Spool}
	k.layOut()
	k.strips = k.newStrips(config.IsLarge)
	k.anchoring = newAnchoring(k.Shape, 1)
	k.open = [2][]uint64{k.newSet(), k.newSet()}
	if config.IsLarge && k.canList() {
		k.frontier = k.newListedFrontier()
	} else {
		k.frontier = k.newSweptFrontier()
	}
	k.changes = k.newMarks(k.groupWords / nearShare * one(k.LaneWords == 1))
	k.isValid = make([]bool, k.Cells)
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

// layOut sizes the axes and the groups.
func (k *Kernel) layOut() {
	k.Axes = k.newAxes(k.pieces)
	k.groupCells = k.Cells
	k.leaps = make([]bitvec.Gathering, len(k.axes))
	for i, a := range k.axes {
		if a.piece.Color() == chess.White {
			k.attackers++
			k.groupCells = a.stride
		} else {
			k.defenders += a.men
			k.leaps[i] = a.newLeaps()
		}
	}
	k.groupWords = k.groupCells * k.Words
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
		allowed: make([]uint64, k.Words), legal: make([]uint64, k.Words),
		sources: make([]Spot, k.Spots),
		move:    newCellDepths(k.Words), reply: newCellDepths(k.Words), best: newCellDepths(k.Words),
	}
	for kind := range w.timelines {
		w.timelines[kind].spool = k.spool
	}
	return w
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
	if err := k.seed(ctx, fixed, given); err != nil {
		return err
	}
	return k.run(ctx, 0, into)
}

// run makes every pass from the given one on.
func (k *Kernel) run(ctx context.Context, pass int, into Recorder) error {
	k.recorder = into
	lastDue := 0
	for _, w := range k.workers {
		for _, t := range w.timelines {
			lastDue = max(lastDue, len(t.passes))
		}
	}
	for ; pass <= lastDue || !k.frontier.isEmpty() || !k.changes.isEmpty(); pass++ {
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
