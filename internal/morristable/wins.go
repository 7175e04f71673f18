package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// A win is a move to a loss, and files hold the losses. In a sector's worths a row fixes the
// stones of the side to move, and so does a row of the sectors that it moves to. So one move
// takes a whole row to a whole row, with no crossing, and only the losses there need a visit.

// winFinder is one thread's space for finding the wins of a sector.
type winFinder struct {
	Sector
	// These are by the mover's stones after a move that closes no mill, and after one that does. They have the same layout.
	quiet, closing losses
	shuffle        shuffle
}

// findWins sets a sector's worths to its wins, and the rest to draws.
func (wk worker) findWins(ctx context.Context, s Sector, w *worths) error {
	next, err := wk.tables.find(s.afterQuiet())
	if err != nil {
		return err
	}
	template := winFinder{Sector: s}
	template.quiet, err = next.readLosses(ctx, wk.threads)
	template.closing = template.quiet // where there is nothing to take
	if err == nil && s.canCapture() {
		template.closing, err = wk.lossesByCapture(ctx, s, next.layout)
	}
	if err != nil {
		return err
	}
	finders := repeat(template, wk.threads)
	return machine.Each(ctx, wk.threads, w.blocks(), func(thread, index int) error {
		for row, end := w.rowsIn(index); row < end; row++ {
			finders[thread].fillRow(w, row)
		}
		return nil
	})
}

func (f *winFinder) fillRow(w *worths, row int) {
	fill(w.row(row), drawScore)
	stones, free := w.others.stones(row), w.others.rows[row].free
	if f.isPlacing() {
		f.tryMoves(w, row, stones, free)
		return
	}
	for from := range stones.All() {
		targets := free
		if !f.flies() {
			targets &= from.Stones().Neighbors()
		}
		f.tryMoves(w, row, stones^from.Stones(), targets)
	}
}

// tryMoves lowers a row's scores by the moves that add one of the targets to the stones that stay.
func (f *winFinder) tryMoves(w *worths, row int, staying, targets morris.Stones) {
	next := f.quiet.layout
	for to := range targets.All() {
		after, source := staying|to.Stones(), f.quiet
		if after.InMills().Has(to) {
			source = f.closing
		}
		class := next.others.of(after)
		present, entries := source.row(class.row())
		if slices.ContainsFunc(present, func(word uint64) bool { return word != 0 }) {
			f.shuffle.aim(next.others.rows[class.row()], int(undoing[class.symmetry()]), w.others.rows[row])
			lower(w.row(row), w.movers, f.shuffle, next.sets(), present, entries)
		}
	}
}

// lower gives a row the wins that one move has into a row of losses.
func lower(scores []score, ranker *ranker, shuffle shuffle, sets []packed, present []uint64, entries []entry) {
	count := 0
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			set := shuffle.of(sets[64*i+bits.TrailingZeros64(word)])
			// Where the stone would have come from an enemy's point, this leaves column 0 as it is.
			isBlocked := int(int32(set) >> 31)
			column := ranker.rank(set) &^ isBlocked
			scores[column] = lesser(scores[column], (entries[count]/2+1)|score(isBlocked))
			count++
		}
	}
}

// victimFinder is one thread's space for taking captures back.
type victimFinder struct {
	quickest []byte // by column: the complement of an entry, so that the quickest loss is the greatest
	block    block
}

var complement = func() (entries [256]entry) {
	for value := 1; value < len(entries); value++ {
		entries[value] = ^entry(value)
	}
	return entries
}()

// lossesByCapture returns the positions after a sector's moves, in their layout,
// that are lost once the best stone is taken. It leaves out the rows that have no mill.
func (wk worker) lossesByCapture(ctx context.Context, s Sector, l *layout) (all losses, err error) {
	var taken losses
	if s.afterCapture().IsValid() {
		smaller, err := wk.tables.find(s.afterCapture())
		if err != nil {
			return all, err
		}
		taken, err = smaller.readLosses(ctx, wk.threads)
		if err != nil {
			return all, err
		}
	}
	all = losses{l, make([]*block, l.blocks())}
	finders := repeat(victimFinder{}, wk.threads)
	return all, machine.Each(ctx, wk.threads, l.blocks(), func(thread, index int) error {
		f := finders[thread]
		f.block.reset(l.columns)
		f.quickest = slices.Grow(f.quickest[:0], l.columns)[:l.columns]
		for row, end := l.rowsIn(index); row < end; row++ {
			switch {
			case l.others.stones(row).InMills() == 0:
				f.block.addEmptyRow()
				continue
			case taken.layout == nil: // any capture ends the game
				fill(f.quickest, ^entryFor[noMove])
			default:
				f.putBack(l, row, taken)
			}
			f.block.addRow(f.quickest, &complement)
		}
		all.blocks[index] = f.block.clone()
		return nil
	})
}

// putBack adds a stone, wherever one could have been taken, to each loss of a row.
func (f *victimFinder) putBack(l *layout, row int, taken losses) {
	quickest, ranker, frame, sets := f.quickest, l.movers, l.others.rows[row], taken.sets()
	clear(quickest)
	present, entries := taken.row(row)
	count := 0
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			set := sets[64*i+bits.TrailingZeros64(word)]
			loss := ^entries[count]
			count++
			for points := frame.pack(l.rings, victimsBeside(frame.unpack(l.rings, set), frame.free)); points != 0; points &= points - 1 {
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
