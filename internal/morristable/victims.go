package morristable

import (
	"math/bits"
	"slices"
)

// victimFinder takes back the captures that lead to a row's losses.
type victimFinder struct {
	*layout  // of the positions before the stone is taken
	closers  closerFinder
	quickest []byte // by column: the complement of a win's score, so that the quickest is the greatest
}

// putBack appends the wins by a move to a row and the best capture, given those by a move to that row with one stone fewer.
func (f *victimFinder) putBack(wins []win, row int, fewer []win) []win {
	f.quickest = slices.Grow(f.quickest[:0], f.columns)[:f.columns]
	quickest, ranker, free := f.quickest, f.movers, packed(1)<<f.freePoints()-1
	clear(quickest)
	f.closers.enter(f.others.rows[row])
	for _, w := range fewer {
		raiseEach(quickest, w.set(), f.victimsBeside(w.set(), free), ^w.score(), ranker)
	}
	count := len(wins)
	wins = slices.Grow(wins, len(quickest))[:count+len(quickest)]
	for column, set := range f.sets()[:len(quickest)] {
		wins[count] = winOf(^quickest[column], set)
		count += int(-uint64(quickest[column]) >> 63)
	}
	return wins[:count]
}

// raiseEach offers a value to the sets that have one of some points more than a given one.
//
//go:noinline
func raiseEach(values []byte, set, points packed, offer byte, ranker *ranker) {
	for ; points != 0; points &= points - 1 {
		column := ranker.rank(set | points&-points)
		values[column] = greater(values[column], offer)
	}
}

// closedWith is the most stones with which one more closes mills.
const closedWith = 4

// victimsBeside returns the free points on which one more stone could be taken.
func (f *victimFinder) victimsBeside(set, free packed) packed {
	empty, closers := free&^set, f.closers.of(set)
	victims := empty &^ closers
	// A stone in a mill is taken only if all are in mills.
	if bits.OnesCount32(uint32(set&^closers)) > closedWith {
		return victims
	}
	for rest := empty & closers; rest != 0; rest &= rest - 1 {
		if with := set | rest&-rest; with&^f.closers.of(with) == 0 {
			victims |= rest & -rest
		}
	}
	return victims
}
