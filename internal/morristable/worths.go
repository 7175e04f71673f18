package morristable

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// worths is the positions of a sector as the side that has just moved sees them: a row fixes
// the stones of the side to move, and a score is that of the move which led there. So the
// moves from one row of the sector before all lead to one row here, unless they capture.
type worths struct {
	*layout
	scores []score
}

func (w *worths) row(row int) []score { return w.scores[row*w.columns:][:w.columns] }

// detail is how much some worths tell.
type detail bool

const (
	// winsOnly is enough to find the losses of the sector before. It may give a loss as a draw.
	winsOnly detail = false
	exact    detail = true
)

func (wk worker) findWorths(ctx context.Context, of Sector, wanted detail, arena *machine.Arena) (*worths, error) {
	s, err := wk.tables.find(of)
	if err != nil {
		return nil, err
	}
	w := &worths{layout: newLayout(Sector{of.Other, of.Mover})}
	w.scores = machine.Make[score](arena, w.rows()*w.columns)
	if s.table.hasWins() {
		fill(w.scores, drawScore)
		return w, wk.cross(ctx, s, w)
	}
	err = wk.findWins(ctx, of, w)
	if err == nil && wanted == exact {
		err = wk.cross(ctx, s, w)
	}
	return w, err
}

func fill(scores []score, with score) {
	scores[0] = with
	for filled := 1; filled < len(scores); filled *= 2 {
		copy(scores[filled:], scores[:filled])
	}
}

// crosser is one thread's space for a crossing.
type crosser struct {
	sets   []morris.Stones
	places []uint32
}

// cross copies the entries that a sector's file has to its worths.
func (wk worker) cross(ctx context.Context, s *sector, w *worths) error {
	crossers := repeat(crosser{}, wk.threads)
	return machine.Each(ctx, wk.threads, s.blocks(), func(thread, index int) error {
		b, err := s.read(index, &anyEntry)
		for row, end := s.rowsIn(index); row < end && b != nil; row++ {
			present, entries := b.row(row % s.rowsPerBlock)
			crossers[thread].crossRow(s.layout, row, present, entries, w)
		}
		return err
	})
}

// crossRow works in sweeps, each of whose cache misses can overlap.
func (c *crosser) crossRow(from *layout, row int, present []uint64, entries []entry, w *worths) {
	frame, columns := from.others.rows[row], from.sets()
	turned := imagesOf(from.others.stones(row))
	sets, places := c.sets[:0], c.places[:0]
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			sets = append(sets, frame.unpack(from.rings, columns[64*i+bits.TrailingZeros64(word)]))
		}
	}
	for _, set := range sets {
		places = append(places, uint32(w.others.of(set)))
	}
	for i, place := range places {
		class := class(place)
		places[i] = uint32(w.placeOf(class.row(), turned[class.symmetry()]))
		if !class.isSymmetric() {
			continue
		}
		// A row whose own stones are symmetric holds the position in several columns.
		for sym, image := range imagesOf(sets[i]) {
			if image == w.others.stones(class.row()) {
				w.scores[w.placeOf(class.row(), turned[sym])] = scoreAfter[entries[i]]
			}
		}
	}
	for i, place := range places {
		w.scores[place] = scoreAfter[entries[i]]
	}
	c.sets = sets
	c.places = places
}

func (w *worths) placeOf(row int, set morris.Stones) int {
	return row*w.columns + w.movers.rank(w.others.rows[row].pack(w.rings, set))
}
