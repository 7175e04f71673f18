package morristable

import (
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// moveScores has, for each position of a sector, the score of a move that leads to it. Its rows fix the
// stones of the side that is then to move, which is the reverse of a file's layout. So the moves from
// one row of the sector before all lead to one row here, unless they capture.
type moveScores struct {
	*layout
	scores []score
}

func (w *moveScores) row(row int) []score { return w.scores[row*w.columns:][:w.columns] }

// detail says which move scores a caller needs. The others may be given as draws.
type detail struct {
	// isOnlyWins is enough to find the losses of the sector before.
	isOnlyWins bool
	// isOnlyAfterMills is for the positions in which the side that has just moved has a mill, as it does after a capture.
	isOnlyAfterMills bool
}

var exact detail

func (wk worker) findMoveScores(ctx context.Context, of Sector, wanted detail, arena *machine.Arena) (*moveScores, error) {
	s, err := wk.tables.find(of)
	if err != nil {
		return nil, err
	}
	w := &moveScores{layout: newLayout(Sector{of.Other, of.Mover})}
	w.scores = machine.Make[score](arena, w.rows()*w.columns)
	fill(w.scores, drawScore)
	if !s.table.hasWins() {
		err = wk.findWins(ctx, of, w, wanted)
	}
	if err == nil && (s.table.hasWins() || !wanted.isOnlyWins) {
		err = wk.cross(ctx, s, w, wanted)
	}
	return w, err
}

// fill sets some bytes, of which there is one at least, to a value.
func fill(all []byte, value byte) {
	const cached = 16 << 10
	all[0] = value
	for filled := 1; filled < len(all); {
		filled += copy(all[filled:], all[:min(filled, cached)])
	}
}

// entriesPerTouch says when it pays to touch some entries first: if one in so many is to be visited at random.
const entriesPerTouch = 256

// touch reads some bytes into the cache in order. Its result must be kept, or the compiler drops the loads.
func touch(all []byte) (sum byte) {
	const cacheLine = 64
	for i := 0; i < len(all); i += cacheLine {
		sum |= all[i]
	}
	return sum
}

// crosser is one thread's space for a crossing.
type crosser struct {
	sets    []morris.Stones
	classes []class
	places  []uint32
}

// cross copies the entries of a sector's file into its move scores.
func (wk worker) cross(ctx context.Context, s *sector, w *moveScores, wanted detail) error {
	crossers := repeat(crosser{}, wk.threads)
	return machine.Each(ctx, wk.threads, s.blocks(), func(thread, index int) error {
		b, err := s.read(index, &anyEntry)
		for row, end := s.rowsIn(index); row < end && err == nil; row++ {
			if wanted.isOnlyAfterMills && s.others.stones(row).InMills() == 0 {
				continue
			}
			crossers[thread].crossRow(s.layout, row, b.row(row%s.rowsPerBlock), w)
		}
		return err
	})
}

// crossRow works in sweeps, each of whose cache misses can overlap.
func (c *crosser) crossRow(from *layout, row int, stored sparseRow, w *moveScores) {
	frame, columns := from.others.rows[row], from.sets()
	turned := imagesOf(from.others.stones(row))
	sets := c.sets[:0]
	for i, word := range stored.present {
		for ; word != 0; word &= word - 1 {
			sets = append(sets, frame.unpack(from.rings, columns[64*i+bits.TrailingZeros64(word)]))
		}
	}
	classes := slices.Grow(c.classes[:0], len(sets))[:len(sets)]
	places := slices.Grow(c.places[:0], len(sets))[:len(sets)]
	w.others.ofEach(classes, sets)
	for i, class := range classes {
		places[i] = uint32(w.placeOf(class.row(), turned[class.symmetry()]))
		if !class.isSymmetric() {
			continue
		}
		// A row whose own stones are symmetric holds the position in several columns.
		for sym, image := range imagesOf(sets[i]) {
			if image == w.others.stones(class.row()) {
				w.scores[w.placeOf(class.row(), turned[sym])] = scoreAfter[stored.entries[i]]
			}
		}
	}
	for i, place := range places {
		w.scores[place] = scoreAfter[stored.entries[i]]
	}
	c.sets = sets
	c.classes = classes
	c.places = places
}

func (w *moveScores) placeOf(row int, set morris.Stones) int {
	return row*w.columns + w.columnOf(row, set)
}
