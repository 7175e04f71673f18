package proof

import (
	"errors"
	"slices"

	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

var errTooLarge = errors.New("the plan has too many slices")

// open estimates the eager slices that follow a slice, each after those that it leads to. Only the caller of pursue may pause, and no task within it.
func (sel *selector) open(t *workers.Thread, s *ledger.Slice, mayPause bool) error {
	if sel.is(s, opened) {
		return nil
	}
	l := listing{selector: sel, t: t}
	l.below(s)
	if l.err != nil {
		return l.err
	}
	for height, level := range l.levels {
		err := sel.inBatches(t, level, mayPause, func(t *workers.Thread, s *ledger.Slice) error {
			if err := sel.estimate(t, s); err != nil {
				return err
			}
			sel.note(s, opened)
			return nil
		})
		if err != nil {
			return err
		}
		if sel.isScripted && mayPause && t.IsMemoryShort() {
			l.forgetBelow(s, height)
		}
	}
	sel.note(s, opened)
	return nil
}

// listing sorts the eager slices that wait for an estimate by their height: the longest chain of such slices that follows them.
type listing struct {
	*selector
	t       *workers.Thread
	levels  [][]*ledger.Slice
	heights map[*ledger.Slice]int
	err     error
}

// forgetBelow frees the large slices up to some height, but for those that a higher one or the top still has to read.
func (l *listing) forgetBelow(top *ledger.Slice, height int) {
	isWanted := map[*ledger.Slice]bool{}
	for _, s := range append(slices.Concat(l.levels[height+1:]...), top) {
		l.eachSuccessor(s, func(_ *ledger.Exit, to *ledger.Slice) { isWanted[to] = true })
	}
	for _, s := range slices.Concat(l.levels[:height+1]...) {
		if isLarge(s) && !isWanted[s] {
			l.Forget(s)
		}
	}
}

// below lists what follows a slice, and returns its height.
func (l *listing) below(s *ledger.Slice) (height int) {
	l.eachSuccessor(s, func(e *ledger.Exit, to *ledger.Slice) {
		if m := l.marks(to); l.err == nil && m&eager != 0 && m&(estimated|exact) == 0 && (e.Kind != ledger.Promotion || l.isScripted && !l.isTrial()) {
			height = max(height, l.add(to)+1)
		}
	})
	return height
}

func (l *listing) add(s *ledger.Slice) int {
	const mostSlices = 100_000
	height, ok := l.heights[s]
	if ok {
		return height
	}
	l.err = l.t.Check()
	if len(l.heights) > mostSlices {
		l.err = errTooLarge
	}
	height = l.below(s)
	if l.heights == nil {
		l.heights = map[*ledger.Slice]int{}
	}
	l.heights[s] = height
	if height == len(l.levels) {
		l.levels = append(l.levels, nil)
	}
	l.levels[height] = append(l.levels[height], s)
	return height
}
