package morristable

import (
	"context"
	"sync"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// A win is a move to a loss, and files hold the losses. In a sector's move scores a row fixes the
// stones of the side to move, and so does a row of the sectors that it moves to. So one move
// takes a whole row to a whole row, with no crossing.

// winFinder is one thread's space for finding the wins of a sector.
type winFinder struct {
	Sector
	moveScores *moveScores
	locks      []sync.Mutex // by row of the move scores
	before     columnSets   // of the move scores

	moved *layout // of the sector after a quiet move
	// The sectors after a move have the same rows. The first is nil if quiet moves are left out, the second if a capture ends the game.
	quiet, capture rowReader
	// These have the columns before a stone is taken, and after.
	mills, millsLeft millSplitter
	onlyInMills      columnSet

	turner                             turner
	undone                             [symmetries][]undoneMove
	wins, afterCapture, turned, passed []score
}

// undoneMove leads back to a row. Its points are those of that row.
type undoneMove struct {
	row      int
	from, to morris.Stones // from is empty for a placement
}

// takeMovesBack adds a sector's wins to its move scores. Without the sector that its quiet moves lead to, it adds those by captures.
func (wk worker) takeMovesBack(ctx context.Context, s Sector, quiet *sector, w *moveScores) (err error) {
	moved := newLayout(s.afterQuiet())
	f := winFinder{Sector: s, moveScores: w, locks: make([]sync.Mutex, w.rows()), before: newColumnSets(w.layout), moved: moved}
	f.turner.layout = moved
	f.quiet.sector = quiet
	f.mills.columnSets = newColumnSets(moved)
	layouts := []*layout{moved, w.layout}
	if s.canCapture() && s.afterCapture().IsValid() {
		f.capture.sector, err = wk.tables.find(s.afterCapture())
		if err != nil {
			return err
		}
		f.millsLeft.columnSets = newColumnSets(f.capture.layout)
		layouts = append(layouts, f.capture.layout)
	}
	finders, rows := repeat(f, wk.threads), moved.rows()
	batch := 16 * moved.rowsPerBlock
	return machine.Each(ctx, wk.threads, ceilDiv(rows, batch), func(thread, i int) (err error) {
		f := finders[thread]
		if f.wins == nil {
			for _, row := range []*[]score{&f.wins, &f.afterCapture, &f.turned, &f.passed} {
				*row = newRow(moved, layouts...)
			}
		}
		for row := i * batch; row < min(rows, (i+1)*batch) && err == nil; row++ {
			err = f.takeBackMovesTo(row)
		}
		return err
	})
}

// takeBackMovesTo finds the wins by the moves that bring the mover to one row's stones.
func (f *winFinder) takeBackMovesTo(row int) error {
	stones := f.moved.others.stones(row)
	var closers morris.Stones
	if f.canCapture() {
		closers = stones.InMills()
	}
	if f.quiet.sector != nil {
		hasWins, err := f.readWins(f.wins, &f.quiet, row)
		if err != nil {
			return err
		}
		if hasWins {
			f.takeBack(stones, stones&^closers)
		}
	}
	if closers == 0 {
		return nil
	}
	hasWins, err := f.findCaptures(row)
	if hasWins {
		f.takeBack(stones, closers)
	}
	return err
}

// readWins sets some scores to those of the positions with a move to a row's losses. If there is none, it leaves them and says so.
func (f *winFinder) readWins(wins []score, r *rowReader, row int) (hasWins bool, err error) {
	lost, err := r.losses(row)
	if len(lost.entries) == 0 {
		return false, err
	}
	scoresAfterLosses(f.passed, lost.entries)
	fill(wins[:r.stride()], drawScore)
	bitvec.ExpandMin(wins, f.passed, lost.present)
	return true, nil
}

// findCaptures sets f.wins to the best captures after a move to a row, and reports whether any wins.
func (f *winFinder) findCaptures(row int) (hasWins bool, err error) {
	if f.capture.sector == nil {
		fill(f.wins, scoreAfter[entryFor[winNow]])
		return true, nil
	}
	hasWins, err = f.readWins(f.afterCapture, &f.capture, row)
	if !hasWins {
		return false, err
	}
	fill(f.wins, drawScore)
	f.mills.enter(f.moved.others.rows[row])
	f.millsLeft.enter(f.moved.others.rows[row])
	f.onlyInMills = append(f.onlyInMills[:0], f.mills.every...)
	for victim, holding := range f.mills.holding {
		with, _ := f.mills.split(holding, victim, 0)
		without, _ := f.millsLeft.split(f.millsLeft.lacking[victim], victim, 0)
		bitvec.Compress(f.passed, f.afterCapture, without)
		bitvec.ExpandMin(f.wins, f.passed, with)
		bitvec.AndNot(f.onlyInMills, with)
	}
	// A stone is taken from a mill only if all are in mills.
	sets, afterCapture := f.moved.sets(), f.afterCapture[:f.capture.columns]
	for column := range f.onlyInMills.all {
		for rest := sets[column]; rest != 0; rest &= rest - 1 {
			f.wins[column] = min(f.wins[column], afterCapture[bitvec.Rank(f.capture.movers, sets[column]^rest&-rest)])
		}
	}
	return true, nil
}

// takeBack gives f.wins to every row from which the mover reaches some stones by a move to one of some points.
func (f *winFinder) takeBack(stones, targets morris.Stones) {
	for ; targets != 0; targets &= targets - 1 {
		to := targets & -targets
		if f.isPlacing() {
			f.undo(stones, 0, to)
			continue
		}
		for origins := f.reach(to) &^ stones; origins != 0; origins &= origins - 1 {
			f.undo(stones, origins&-origins, to)
		}
	}
	all := imagesOf(stones)
	for sym, moves := range f.undone {
		if len(moves) == 0 {
			continue
		}
		wins, after := f.wins, frameOf(all[sym])
		if sym != 0 {
			wins = f.turned
			f.turner.turn(wins, f.wins, frameOf(stones), after, sym)
		}
		for _, move := range moves {
			f.give(wins, after, move)
		}
		f.undone[sym] = moves[:0]
	}
}

// undo lists a move under the symmetry that turns the stones before it into those of a row.
// If these are symmetric there are several, since the row holds each position in several columns.
func (f *winFinder) undo(after, from, to morris.Stones) {
	rows := f.moveScores.others
	row := rows.of(after ^ from ^ to).row()
	for sym, image := range imagesOf(after ^ from ^ to) {
		if image != rows.stones(row) {
			continue
		}
		move := undoneMove{row: row, to: turned(to, sym)}
		if from != 0 {
			move.from = turned(from, sym)
		}
		f.undone[sym] = append(f.undone[sym], move)
	}
}

// give offers the wins after a move, which are on a frame, to the row before it.
func (f *winFinder) give(wins []score, after frame, move undoneMove) {
	if move.from != 0 {
		bitvec.Compress(f.passed, wins, f.mills.lacking[after.indexOf(move.from)])
		wins = f.passed
	}
	w := f.moveScores
	f.locks[move.row].Lock()
	defer f.locks[move.row].Unlock()
	bitvec.ExpandMin(w.row(move.row), wins, f.before.lacking[w.others.rows[move.row].indexOf(move.to)])
}
