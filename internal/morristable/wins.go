package morristable

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// A win is a move to a loss, and files hold the losses. In a sector's worths a row fixes the
// stones of the side to move, and so does a row of the sectors that it moves to. So one move
// takes a whole row to a whole row, with no crossing, and only the losses there need a visit.

// win is the score of a position with a move to a loss, in the top byte, and the loser's packed set.
type win uint32

// winFinder is one thread's space for finding the wins of a sector.
type winFinder struct {
	Sector
	worths *worths
	wanted detail
	locks  []sync.Mutex // by row of the worths

	// The sectors after a move have the same rows. The second is nil if a capture ends the game.
	quiet, capture rowReader
	quickest       []byte // by column of the first: the complement of the entry after the best capture
	captured       block
	byQuiet        []win
	byCapture      []win
	shuffle        shuffle
	warm           score // the sum of some loads that only fill the cache, so that the compiler keeps them
}

// findWins adds a sector's wins to its worths.
func (wk worker) findWins(ctx context.Context, s Sector, w *worths, wanted detail) (err error) {
	template := winFinder{Sector: s, worths: w, wanted: wanted, locks: make([]sync.Mutex, w.rows())}
	template.quiet.sector, err = wk.tables.find(s.afterQuiet())
	if err == nil && s.canCapture() && s.afterCapture().IsValid() {
		template.capture.sector, err = wk.tables.find(s.afterCapture())
	}
	if err != nil {
		return err
	}
	finders, rows := repeat(template, wk.threads), template.quiet.rows()
	batch := 16 * template.quiet.rowsPerBlock
	return machine.Each(ctx, wk.threads, ceilDiv(rows, batch), func(thread, i int) (err error) {
		for row := i * batch; row < min(rows, (i+1)*batch) && err == nil; row++ {
			err = finders[thread].takeBackMovesTo(row)
		}
		return err
	})
}

// takeBackMovesTo finds the wins by the moves that bring the mover to one row's stones.
func (f *winFinder) takeBackMovesTo(row int) error {
	lost, err := f.quiet.losses(row)
	if err != nil {
		return err
	}
	f.byQuiet = f.list(f.byQuiet[:0], row, lost)
	stones, frame := f.quiet.others.stones(row), f.quiet.others.rows[row]
	var closers morris.Stones
	if f.canCapture() && stones.InMills() != 0 {
		closers = stones.InMills()
		lost, err = f.lossesByCapture(row)
		if err != nil {
			return err
		}
		f.byCapture = f.list(f.byCapture[:0], row, lost)
	}
	for to := range stones.All() {
		wins := f.byQuiet
		if closers.Has(to) {
			wins = f.byCapture
		}
		if f.isPlacing() {
			f.give(wins, frame, stones^to.Stones())
			continue
		}
		origins := frame.free
		if !f.flies() {
			origins &= to.Stones().Neighbors()
		}
		for from := range origins.All() {
			f.give(wins, frame, stones^to.Stones()^from.Stones())
		}
	}
	return nil
}

// list appends the wins by a move to a row's losses, as far as they are wanted.
func (f *winFinder) list(wins []win, row int, lost sparseRow) []win {
	sets, count := f.quiet.sets(), 0
	for i, word := range lost.present {
		for ; word != 0; word &= word - 1 {
			wins = append(wins, win(scoreAfter[lost.entries[count]+1])<<morris.PointCount|win(sets[64*i+bits.TrailingZeros64(word)]))
			count++
		}
	}
	if !f.wanted.isOnlyAfterMills {
		return wins
	}
	frame, rings, kept := f.quiet.others.rows[row], f.quiet.rings, 0
	for _, w := range wins {
		wins[kept] = w
		kept += int(-uint64(frame.unpack(rings, packed(w)).InMills()) >> 63)
	}
	return wins[:kept]
}

// give hands some wins, whose sets are on a frame, to the row that has the mover's stones before the move.
func (f *winFinder) give(wins []win, from frame, mover morris.Stones) {
	if len(wins) == 0 {
		return
	}
	w := f.worths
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
//
//go:noinline
func lower(scores []score, wins []win, shuffle *shuffle, ranker *ranker) {
	for _, w := range wins {
		// There is no such column where the stone would have come from an enemy's point.
		if column := uint(ranker.rank(shuffle.of(packed(w)))); column < uint(len(scores)) {
			scores[column] = score(min(uint32(scores[column]), uint32(w>>morris.PointCount)))
		}
	}
}

var complement = func() (entries [256]entry) {
	for value := 1; value < len(entries); value++ {
		entries[value] = ^entry(value)
	}
	return entries
}()

// lossesByCapture returns the positions of a row with a mill that are lost once the best stone is taken, until the next call.
func (f *winFinder) lossesByCapture(row int) (sparseRow, error) {
	columns := f.quiet.columns
	f.quickest = slices.Grow(f.quickest[:0], columns)[:columns]
	if f.capture.sector == nil {
		fill(f.quickest, ^entryFor[noMove])
	} else {
		lost, err := f.capture.losses(row)
		if err != nil {
			return lost, err
		}
		f.putBack(row, lost)
	}
	f.captured.reset(columns)
	f.captured.addRow(f.quickest, &complement)
	return f.captured.row(0), nil
}

// putBack adds a stone, wherever one could have been taken, to each loss of a row.
func (f *winFinder) putBack(row int, lost sparseRow) {
	quickest, ranker, rings := f.quickest, f.quiet.movers, f.quiet.rings
	frame, sets, count := f.capture.others.rows[row], f.capture.sets(), 0
	clear(quickest)
	for i, word := range lost.present {
		for ; word != 0; word &= word - 1 {
			set, loss := sets[64*i+bits.TrailingZeros64(word)], ^lost.entries[count]
			count++
			for points := frame.pack(rings, victimsBeside(frame.unpack(rings, set), frame.free)); points != 0; points &= points - 1 {
				column := ranker.rank(set | points&-points)
				quickest[column] = greater(quickest[column], loss)
			}
		}
	}
}

// victimsBeside returns the free points on which one more stone could be taken.
func victimsBeside(stones, free morris.Stones) morris.Stones {
	empty := free &^ stones
	victims := empty &^ stones.Closers()
	// A stone in a mill is taken only if all are in mills, and one stone closes two at most.
	const closedWith = 4
	if (stones &^ stones.InMills()).Count() > closedWith {
		return victims
	}
	for rest := empty &^ victims; rest != 0; rest &= rest - 1 {
		if with := stones | rest&-rest; with.InMills() == with {
			victims |= rest & -rest
		}
	}
	return victims
}
