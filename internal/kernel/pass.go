package kernel

import (
	"cmp"
	"context"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// frontier is the losses of the last pass, from which moves are taken back (unmoves). Any kernel can keep it
// as a set (swept.go). A large one without pawns keeps it as lists (listed.go).
type frontier interface {
	isEmpty() bool
	// takeBack finds the positions with a move into the frontier, and gives every group's to settle, on any thread.
	// What settle adds is the next frontier.
	takeBack(ctx context.Context, settle func(*worker, reached)) error
	// add takes some cells of a group's positions.
	add(g group, cells bitvec.Cells, positions []uint64)
	// join adds some positions between passes.
	join(points []Point)
	// replace sets the whole frontier, between passes, to what fill writes into an empty set.
	replace(fill func(set []uint64))
}

// reached is the positions of a run of groups that have a move into the frontier, and some illegal ones.
type reached struct {
	first     group
	groups    int
	cells     bitvec.Cells // those that may hold any
	positions []uint64     // to be left empty
}

// pass finds the wins that have a move into the frontier, and then the new
// frontier: the defender's positions whose every move leads to a win.
func (k *Kernel) pass(ctx context.Context, pass int) error {
	if err := k.applyDue(pass); err != nil {
		return err
	}
	err := k.frontier.takeBack(ctx, func(w *worker, r reached) {
		// A pass of DTZ is one ply, so its losses must not see its wins.
		if k.metric == DTM {
			w.decideWins(r, pass)
		}
		for i := range r.groups {
			w.trapLosses(group{r.first.number + i, r.first.firstCell + i*k.groupCells}, pass)
		}
		if k.metric == DTZ {
			w.decideWins(r, pass)
		}
	})
	return cmp.Or(err, k.eachDue(pass, attackerCaptures, k.frontier.join))
}

// applyDue plays the moves out of the slice that become wins for the attacker in this pass.
func (k *Kernel) applyDue(pass int) error {
	err := cmp.Or(k.eachDue(pass, defenderFixedMoves, k.reopen), k.eachDue(pass, defenderCaptures, k.closeEscapes))
	// A slice with fixed men always has a swept frontier.
	if swept, ok := k.frontier.(*sweptFrontier); ok {
		err = cmp.Or(err, k.eachDue(pass, attackerFixedMoves, swept.reach))
	}
	return err
}

// eachDue gives apply the exits of one kind that fall due in a pass, some at a time.
func (k *Kernel) eachDue(pass int, kind exitKind, apply func([]Point)) error {
	for _, w := range k.workers {
		if err := w.timelines[kind].eachDue(pass, apply); err != nil {
			return err
		}
	}
	return nil
}

// changeAll has the next pass look at every position of the defender's.
func (k *Kernel) changeAll() {
	for _, first := range k.groups {
		k.changes.overflow(k.groupOf(int(first)))
	}
}

func (k *Kernel) reopen(due []Point) {
	addPoints(k.open[Losses], due)
	k.changes.addPoints(due)
}

func (k *Kernel) closeEscapes(due []Point) {
	open := k.open[Wins]
	for _, p := range due {
		open[p.Word] &^= p.Bits
	}
	k.changes.addPoints(due)
}

func addPoints(set []uint64, points []Point) {
	for _, p := range points {
		set[p.Word] |= p.Bits
	}
}

// decideWins turns the reached positions that are open into wins.
func (w *worker) decideWins(r reached, pass int) {
	r.cells.Decide(r.positions, w.open[Wins][r.first.firstCell*w.Words:])
	w.recorder.Record(w.thread, Wins, Depth(pass), r.first.firstCell, r.cells, r.positions)
	w.changes.addCells(r.first.number, r.cells, r.positions)
	r.cells.Clear(r.positions)
}

// one returns 1 for true and 0 for false. It compiles to no branch, which matters where the flags follow no pattern.
func one(flag bool) int {
	if flag {
		return 1
	}
	return 0
}
