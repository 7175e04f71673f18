package slice

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/verdict-solver/verdict/internal/spool"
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

// Resume is Solve from the pass at which a journal was opened. The recorder must pass its records on to that journal.
func (k *Kernel) Resume(ctx context.Context, fixed Placement, from *Journal, into Recorder) error {
	k.isGiven = Halves{}
	if err := k.seed(ctx, fixed); err != nil {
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
	last := j.passes - 1
	k.recorder = new(Planes) // which keeps no half
	for pass := range j.passes {
		if err := k.applyDue(pass); err != nil {
			return err
		}
	}
	if err := k.restoreFrontier(ctx, j, 0, last); err != nil {
		return err
	}
	if err := k.crossSlabs(ctx); err != nil {
		return err
	}
	err := k.each(ctx, k.slabs, func(w *worker, slab int) error {
		w.reachInSlab(slab)
		w.claimWins(slab, last)
		return nil
	})
	if err != nil {
		return err
	}
	return k.restoreFrontier(ctx, j, last, j.passes)
}

// restoreFrontier adds to the frontier all that some passes did.
func (k *Kernel) restoreFrontier(ctx context.Context, j *Journal, from, to int) error {
	for pass := from; pass < to; pass++ {
		if err := k.joinDue(pass); err != nil {
			return err
		}
	}
	var space Tile
	for tile, pages := range j.pages[Losses] {
		for _, p := range pages {
			if pass := int(p.depth) - 1; pass < from || pass >= to {
				continue
			}
			entries, err := j.read(p, &space)
			if err != nil {
				return err
			}
			for i := range entries {
				entries[i].word += tile * j.tileCells * j.words
				k.open[Losses][entries[i].word] &^= entries[i].positions
			}
			k.joinFrontier(entries)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
