package kernel

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// The losses so far are all that a kernel needs to go on after a kill, since the wins follow from them in one sweep.

// OpenJournal returns a journal of losses that is kept at a path. If an earlier kernel with the same
// pieces and exits left one there, it has that one's passes, but for the last, which may not be whole.
func (k *Kernel) OpenJournal(path string) (*Journal, error) {
	j := k.NewJournal(nil)
	j.kept = Only(Losses)
	var last page // the first of the last pass
	var err error
	j.spool, err = spool.Open(path, func(at spool.Ref, data []byte) bool {
		var h heading
		if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.Half != Losses || int(h.Tile) >= j.Tiles() {
			return false
		}
		if h.Depth != last.depth {
			last = page{at, h.Depth}
		}
		j.list(h, at)
		return true
	})
	if err != nil {
		return nil, err
	}
	for tile, pages := range j.pages[Losses] {
		j.pages[Losses][tile] = slices.DeleteFunc(pages, func(p page) bool { return p.depth == last.depth })
	}
	j.passes = max(0, int(last.depth)-1)
	if err := j.spool.Cut(last.at); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Resume is Solve, for a slice with no fixed men, from the pass at which a journal was opened.
// The recorder must pass its records on to that journal.
func (k *Kernel) Resume(ctx context.Context, from *Journal, into Recorder) error {
	if err := k.seed(ctx, Placement{}, Halves{}); err != nil {
		return err
	}
	if err := k.catchUp(ctx, from); err != nil {
		return err
	}
	return k.run(ctx, from.passes, into)
}

// catchUp takes a kernel that is seeded to the state in which a journal's passes left it.
func (k *Kernel) catchUp(ctx context.Context, j *Journal) error {
	if j.passes == 0 {
		return nil
	}
	k.recorder = new(Planes) // which keeps no half
	// No journal has the stalemates, which the first pass takes out of the open set.
	if err := k.pass(ctx, 0); err != nil {
		return err
	}
	for pass := 1; pass < j.passes; pass++ {
		if err := k.applyDue(pass); err != nil {
			return err
		}
	}
	last := j.passes - 1
	if err := k.restoreFrontier(ctx, j, 0, last); err != nil {
		return err
	}
	if err := k.frontier.takeBack(ctx, func(w *worker, r reached) { w.decideWins(r, last) }); err != nil {
		return err
	}
	k.changeAll()
	return k.restoreFrontier(ctx, j, last, j.passes)
}

// restoreFrontier makes the frontier all that some passes added to it.
func (k *Kernel) restoreFrontier(ctx context.Context, j *Journal, from, to int) (err error) {
	spaces := make([]Tile, len(k.workers))
	k.frontier.replace(func(lost []uint64) {
		err = k.each(ctx, j.Tiles(), func(w *worker, tile int) error {
			return j.addLosses(lost, tile, Depth(from+1), Depth(to+1), &spaces[w.thread])
		})
		bitvec.AndNot(k.open[Losses], lost)
		for pass := from; pass < to && err == nil; pass++ {
			err = k.eachDue(pass, attackerCaptures, func(due []Point) { addPoints(lost, due) })
		}
	})
	return err
}

// addLosses adds to a set a tile's losses whose depths are in a range.
func (j *Journal) addLosses(set []uint64, tile int, from, end Depth, space *Tile) error {
	for _, p := range j.pages[Losses][tile] {
		if p.depth < from || p.depth >= end {
			continue
		}
		points, err := j.read(p, space)
		if err != nil {
			return err
		}
		addPoints(set[j.FirstOf(tile)*j.words:], points)
	}
	return nil
}
