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

func (w *moveScores) row(row int) []score { return w.scores[row*w.stride():][:w.stride()] }

// newMoveScores returns those of a sector that is all drawn.
func (wk worker) newMoveScores(ctx context.Context, of Sector, arena *machine.Arena) (*moveScores, error) {
	w := &moveScores{layout: newLayout(Sector{of.Other, of.Mover})}
	w.scores = machine.MakeUnset(arena, w.rows()*w.stride())
	const share = 4 << 20
	return w, machine.Each(ctx, wk.threads, ceilDiv(len(w.scores), share), func(_, i int) error {
		fill(w.scores[i*share:min(len(w.scores), (i+1)*share)], drawScore)
		return nil
	})
}

// findWins returns a sector's move scores, but with its losses as draws. They are enough to find the losses of the sector before.
func (wk worker) findWins(ctx context.Context, of Sector, arena *machine.Arena) (*moveScores, error) {
	s, err := wk.tables.find(of)
	if err != nil {
		return nil, err
	}
	w, err := wk.newMoveScores(ctx, of, arena)
	if err != nil {
		return nil, err
	}
	if s.table.hasWins() {
		return w, wk.cross(ctx, s, w, &onlyWin)
	}
	quiet, err := wk.tables.find(of.afterQuiet())
	if err != nil {
		return nil, err
	}
	return w, wk.takeMovesBack(ctx, of, quiet, w)
}

func (wk worker) findMoveScores(ctx context.Context, of Sector, arena *machine.Arena) (*moveScores, error) {
	s, err := wk.tables.find(of)
	if err != nil {
		return nil, err
	}
	w, err := wk.findWins(ctx, of, arena)
	if err != nil {
		return nil, err
	}
	return w, wk.cross(ctx, s, w, &onlyLoss)
}

// crosser is one thread's space for a crossing.
type crosser struct {
	block   block
	sets    []morris.Stones
	classes []class
	places  []uint32
}

// cross copies the entries of a sector's file into its move scores, one at a time, since the two have the sides' roles exchanged.
func (wk worker) cross(ctx context.Context, s *sector, w *moveScores, filter *[256]entry) error {
	crossers := repeat(crosser{}, wk.threads)
	return machine.Each(ctx, wk.threads, s.blocks(), func(thread, index int) error {
		b := &crossers[thread].block
		err := s.read(b, index, filter)
		for row, end := s.rowsIn(index); row < end && err == nil; row++ {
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
	return row*w.stride() + w.columnOf(row, set)
}
