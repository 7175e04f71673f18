package morristable

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// A win is a move to a loss, and files hold the losses. In a sector's move scores a row fixes the
// stones of the side to move, and so does a row of the sectors that it moves to. So one move
// takes a whole row to a whole row, with no crossing, and only the losses there need a visit.

// win is the score of a position with a move to a loss, in the top byte, and the loser's packed set.
type win uint32

func winOf(s score, set packed) win { return win(s)<<morris.PointCount | win(set) }
func (w win) score() score          { return score(w >> morris.PointCount) }
func (w win) set() packed           { return packed(w) & (1<<morris.PointCount - 1) }

// winReader lists the wins by a move to the losses of a sector's rows, which it reads in rising order.
type winReader struct {
	rowReader
	mills millFinder // the zero one if the sets without a mill are wanted too
}

// list appends a row's wins.
func (r *winReader) list(wins []win, row int) ([]win, error) {
	lost, err := r.losses(row)
	if err != nil || lost.present == nil {
		return wins, err
	}
	wanted, sets, entries := lost.present, r.sets(), lost.entries
	if r.mills.holding != nil {
		wanted = r.mills.enter(r.others.rows[row])
	}
	for i, present := range lost.present {
		for word := present & wanted[i]; word != 0; word &= word - 1 {
			below := word&-word - 1
			loss := entries[bits.OnesCount64(present&below)]
			wins = append(wins, winOf(scoreAfter[loss+1], sets[64*i+bits.OnesCount64(below)]))
		}
		entries = entries[bits.OnesCount64(present):]
	}
	return wins, nil
}

// winFinder is one thread's space for finding the wins of a sector.
type winFinder struct {
	Sector
	moveScores *moveScores
	locks      []sync.Mutex // by row of the move scores

	// The sectors after a move have the same rows. The second is nil if a capture ends the game.
	quiet, capture                winReader
	victims                       victimFinder
	byQuiet, byCapture, afterward []win
	shuffle                       shuffle
	warm                          score // see touch
}

// findWins adds a sector's wins to its move scores.
func (wk worker) findWins(ctx context.Context, s Sector, w *moveScores, wanted detail) (err error) {
	f := &winFinder{Sector: s, moveScores: w, locks: make([]sync.Mutex, w.rows())}
	f.quiet.sector, err = wk.tables.find(s.afterQuiet())
	if err == nil && s.canCapture() && s.afterCapture().IsValid() {
		f.capture.sector, err = wk.tables.find(s.afterCapture())
	}
	if err != nil {
		return err
	}
	f.victims.layout = f.quiet.layout
	if wanted.isOnlyAfterMills {
		f.quiet.mills = newMillFinder(f.quiet.layout)
	}
	// A stone is taken from a mill only if all are in mills, so among this many a mill is always left.
	if wanted.isOnlyAfterMills && f.capture.sector != nil && f.capture.Mover.Board > closedWith {
		f.capture.mills = newMillFinder(f.capture.layout)
	}
	finders, rows := repeat(*f, wk.threads), f.quiet.rows()
	batch := 16 * f.quiet.rowsPerBlock
	return machine.Each(ctx, wk.threads, ceilDiv(rows, batch), func(thread, i int) (err error) {
		for row := i * batch; row < min(rows, (i+1)*batch) && err == nil; row++ {
			err = finders[thread].takeBackMovesTo(row)
		}
		return err
	})
}

// takeBackMovesTo finds the wins by the moves that bring the mover to one row's stones.
func (f *winFinder) takeBackMovesTo(row int) (err error) {
	stones, frame := f.quiet.others.stones(row), f.quiet.others.rows[row]
	f.byQuiet, err = f.quiet.list(f.byQuiet[:0], row)
	var closers morris.Stones
	if err == nil && f.canCapture() && stones.InMills() != 0 {
		closers = stones.InMills()
		err = f.findCaptures(row)
	}
	if err != nil {
		return err
	}
	f.takeBack(f.byQuiet, frame, stones&^closers)
	f.takeBack(f.byCapture, frame, closers)
	return nil
}

// findCaptures sets f.byCapture for a row with a mill.
func (f *winFinder) findCaptures(row int) (err error) {
	f.byCapture = f.byCapture[:0]
	if f.capture.sector == nil {
		for _, set := range f.quiet.sets() {
			f.byCapture = append(f.byCapture, winOf(scoreAfter[entryFor[winNow]], set))
		}
		return nil
	}
	f.afterward, err = f.capture.list(f.afterward[:0], row)
	if len(f.afterward) > 0 {
		f.byCapture = f.victims.putBack(f.byCapture, row, f.afterward)
	}
	return err
}

// takeBack gives some wins, whose sets are on a frame, to every row from which one of some stones has just moved.
func (f *winFinder) takeBack(wins []win, after frame, moved morris.Stones) {
	stones := morris.AllPoints &^ after.free
	if f.isPlacing() {
		for to := range moved.All() {
			f.give(wins, after, stones^to.Stones())
		}
		return
	}
	for from := range after.free.All() {
		targets := moved
		if !f.flies() {
			targets &= from.Stones().Neighbors()
		}
		if targets != 0 {
			f.afterward = appendLacking(f.afterward[:0], wins, after.indexOf(from.Stones()))
		}
		for to := range targets.All() {
			f.give(f.afterward, after, stones^to.Stones()^from.Stones())
		}
	}
}

// appendLacking appends the wins whose sets lack one point. It takes four at a time for the same reason as lower.
func appendLacking(kept, wins []win, point int) []win {
	count := len(kept)
	kept = slices.Grow(kept, len(wins))[:count+len(wins)]
	offer := func(w win) {
		kept[count] = w
		count += int(^w >> (point & 31) & 1)
	}
	for ; len(wins) >= 4; wins = wins[4:] {
		a, b, c, d := wins[0], wins[1], wins[2], wins[3]
		offer(a)
		offer(b)
		offer(c)
		offer(d)
	}
	for _, w := range wins {
		offer(w)
	}
	return kept[:count]
}

// give hands some wins, whose sets are on a frame, to the row that has the mover's stones before the move.
func (f *winFinder) give(wins []win, from frame, mover morris.Stones) {
	if len(wins) == 0 {
		return
	}
	w := f.moveScores
	row := w.others.of(mover).row()
	f.locks[row].Lock()
	defer f.locks[row].Unlock()
	if len(wins)*entriesPerTouch >= w.columns {
		f.warm = touch(w.row(row))
	}
	// A row whose own stones are symmetric holds each position in several columns.
	for sym, image := range imagesOf(mover) {
		if image == w.others.stones(row) {
			f.shuffle.aim(from, sym, w.others.rows[row])
			lower(w.row(row), wins, &f.shuffle, w.movers)
		}
	}
}

// lower offers some wins to the row that a shuffle leads to. It is not inlined, so that its loop keeps to registers.
// It finds four columns before it changes any, since some processors hold back a load until earlier stores have their addresses.
//
//go:noinline
func lower(scores []score, wins []win, shuffle *shuffle, ranker *ranker) {
	columnOf := func(w win) int { return ranker.rank(shuffle.of(packed(w))) }
	offer := func(column int, w win) { scores[column] = lesser(scores[column], w.score()) }
	for ; len(wins) >= 4; wins = wins[4:] {
		a, b, c, d := wins[0], wins[1], wins[2], wins[3]
		columnA, columnB, columnC, columnD := columnOf(a), columnOf(b), columnOf(c), columnOf(d)
		offer(columnA, a)
		offer(columnB, b)
		offer(columnC, c)
		offer(columnD, d)
	}
	for _, w := range wins {
		offer(columnOf(w), w)
	}
}
