package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// turner puts a row's bytes in the order that they have when the board is turned by a symmetry. Each thread needs its own.
//
// The columns that have the same stones on the inner ring are a run, and so are those that have the same on the middle ring too.
// A symmetry takes rings to rings, so the runs of one number of stones on the inner ring are all reordered alike.
// Where the inner ring comes from the outer one, that is a transposition. Else it is two.
type turner struct {
	*layout
	back  bitvec.Numbering // from the target's points to the source's
	sets  []packed
	inner [morris.MaxStones + 1][]innerRun // by their number of stones

	dstRuns, srcRuns, order, tileRuns []uint32
	tile                              []score
}

// innerRun is the columns of the target that have the same stones on the inner ring.
type innerRun struct {
	first  uint32
	stones packed // in the source
}

// turn fills a row for the frame to, from one for the frame that a symmetry takes there.
func (t *turner) turn(dst, src []score, from, to frame, sym int) {
	stones, outside := t.Mover.Board, int(to.inner)
	packing := from.packing(undoing[sym])
	for point, rest := 0, to.free; rest != 0; point, rest = point+1, rest&(rest-1) {
		t.back[point] = packing[bitOf(rest)]
	}
	t.findInnerRuns(outside)
	for inside := max(0, stones-outside); inside <= min(stones, t.freePoints()-outside); inside++ {
		t.sets = bitvec.Renumber(t.sets[:0], setsOf(stones - inside)[:bitvec.Binomials[outside][stones-inside]], &t.back)
		if exchangesRings(sym) {
			t.turnAcross(dst, src, inside)
		} else {
			t.turnAlong(dst, src, inside)
		}
	}
}

// findInnerRuns sets t.inner for a target with so many free points on the other two rings.
func (t *turner) findInnerRuns(outside int) {
	for inside := range t.inner {
		t.inner[inside] = t.inner[inside][:0]
	}
	t.sets = append(t.sets[:0], 0)
	for _, point := range t.back[outside:t.freePoints()] {
		for _, without := range t.sets {
			t.sets = append(t.sets, without|packed(point))
		}
	}
	first := 0
	for _, set := range t.sets {
		if inside := bits.OnesCount32(uint32(set)); inside <= t.Mover.Board {
			t.inner[inside] = append(t.inner[inside], innerRun{uint32(first), set})
			first += bitvec.Binomials[outside][t.Mover.Board-inside]
		}
	}
}

// turnAcross fills the runs with so many stones on the inner ring, which has the source's outer one. Their other stones are t.sets.
func (t *turner) turnAcross(dst, src []score, inside int) {
	t.srcRuns = bitvec.RankEach(t.srcRuns[:0], t.movers, t.sets, 1<<inside-1)
	t.dstRuns = slices.Grow(t.dstRuns[:0], len(t.inner[inside]))[:len(t.inner[inside])]
	for _, run := range t.inner[inside] {
		t.dstRuns[bitvec.Rank(t.movers, run.stones)] = run.first
	}
	bitvec.Transpose(dst, t.dstRuns, src, t.srcRuns)
}

// turnAlong is turnAcross for an inner ring that stays. It lays some runs side by side, so that their bytes move together.
func (t *turner) turnAlong(dst, src []score, inside int) {
	others := t.Mover.Board - inside
	t.order = bitvec.RankEach(t.order[:0], rankerOf(others), t.sets, 0)
	for i := range t.order {
		t.order[i] *= bitvec.TileRuns
	}
	for len(t.tileRuns) < len(t.sets) {
		t.tileRuns = append(t.tileRuns, uint32(len(t.tileRuns)*bitvec.TileRuns))
	}
	t.tile = slices.Grow(t.tile, len(t.sets)*bitvec.TileRuns)
	tile := t.tile[:cap(t.tile)]
	t.srcRuns = slices.Grow(t.srcRuns[:0], bitvec.TileRuns)[:bitvec.TileRuns]
	clear(t.srcRuns)
	for runs := range slices.Chunk(t.inner[inside], bitvec.TileRuns) {
		t.dstRuns = t.dstRuns[:0]
		for i, run := range runs {
			t.srcRuns[i] = uint32(bitvec.Rank(t.movers, run.stones|(1<<others-1)))
			t.dstRuns = append(t.dstRuns, run.first)
		}
		bitvec.Transpose(tile, t.tileRuns[:len(t.sets)], src, t.srcRuns)
		bitvec.Transpose(dst, t.dstRuns, tile, t.order)
	}
}
