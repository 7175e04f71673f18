package chesstable

import (
	"context"
	"math"
	"os"
	"slices"

	"github.com/verdict-solver/verdict/internal/kernel"
)

// sliceBuilder solves and stores one slice of a chain at a time.
type sliceBuilder struct {
	chainBuilder
	*solver
	writers []blockWriter // by thread
}

func (b chainBuilder) newSliceBuilder(ctx context.Context, threads int) *sliceBuilder {
	how := reading{ctx: ctx, tables: b.tables, metric: b.table.spec.Metric, threads: threads}
	solver := how.newSolver(b.table, kernel.Config{Shape: b.Shape, Pieces: b.axes.pieces}, onlyTables)
	// Where there are many slices, each counts only once it is done.
	if !b.IsCorner {
		b.Progress = func(float64) {}
	}
	return &sliceBuilder{chainBuilder: b, solver: solver, writers: make([]blockWriter, threads)}
}

// solvingShare is about how much of a slice's time goes to the kernel, and not to storing it.
func (b *sliceBuilder) solvingShare() float64 {
	if b.isLarge() {
		return 0.8
	}
	return 0.5
}

// StartPass also tells the progress. The number of passes is not known, but the early ones are the slow ones.
func (b *sliceBuilder) StartPass(deepest kernel.Depth) error {
	passes := float64(deepest-1) / float64(b.Size.Files)
	if b.isLarge() {
		b.Progress(b.solvingShare() * passes / (passes + 3))
	} else {
		b.Progress(b.solvingShare() * (1 - math.Exp(-passes/2)))
	}
	return b.Depths.StartPass(deepest)
}

func (b *sliceBuilder) solve(ctx context.Context, number int) error {
	recorded := b.halvesToRecord(number)
	if b.spills && b.IsCorner && b.Output != nil && b.Output.Resumes() {
		return b.solveResuming(ctx, number, recorded)
	}
	if err := b.Clear(recorded); err != nil {
		return err
	}
	if err := b.kernel.Solve(ctx, b.slices[number], b); err != nil {
		return err
	}
	return b.store(ctx, number, recorded)
}

// solveResuming is for a chain's only slice, which takes too long to start anew after a kill.
func (b *sliceBuilder) solveResuming(ctx context.Context, number int, recorded kernel.Halves) error {
	path := b.Output.NotesPath(slices.Index(b.table.chains, b.chain))
	journal, err := b.kernel.OpenJournal(path)
	if err != nil {
		return err
	}
	b.Depths = journal
	err = b.kernel.Resume(ctx, journal, b)
	if err == nil {
		err = b.store(ctx, number, recorded)
	}
	journal.Close()
	if err != nil {
		return err
	}
	return os.Remove(path)
}
