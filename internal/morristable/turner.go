package morristable

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// turner puts a row's bytes in the order that they have when the board is turned by a symmetry. Each thread needs its own.
//
// A symmetry takes rings to rings, and a set's rank is a sum over its stones. So once it is known how many stones are on the
// inner ring, the column that a byte comes from is the sum of a part for that ring and a part for the other two.
type turner struct {
	sets  []packed
	parts [morris.MaxStones + 1][]uint32 // by the stones on the other two rings: the parts for their sets
}

// turn fills a row of a layout for the frame to, from one for the frame that a symmetry takes there.
func (t *turner) turn(dst, src []score, l *layout, from, to frame, sym int) {
	stones, outside, inside := l.Mover.Board, int(to.inner), l.freePoints()-int(to.inner)
	packing, back := from.packing(undoing[sym]), bitvec.Numbering{}
	for point, rest := 0, to.free; rest != 0; point, rest = point+1, rest&(rest-1) {
		back[point] = packing[bitOf(rest)]
	}
	// firsts has, by the stones on the other two rings, the first set that they can have, turned back.
	var firsts [morris.MaxStones + 1]packed
	for count := max(0, stones-inside); count <= min(stones, outside); count++ {
		var innerFirst packed
		for _, bit := range back[outside:][:stones-count] {
			innerFirst |= packed(bit)
		}
		t.sets = bitvec.Renumber(t.sets[:0], setsOf(count)[:binomials[outside][count]], &back)
		t.parts[count] = l.movers.rankEach(t.parts[count], t.sets, innerFirst)
		firsts[count] = t.sets[0]
	}
	copy(back[:], back[outside:][:inside])
	t.sets = bitvec.Renumber(t.sets[:0], ringSets[:1<<inside], &back)
	for _, inner := range t.sets {
		count := stones - bits.OnesCount32(uint32(inner))
		if count < 0 || count > outside {
			continue
		}
		parts := t.parts[count]
		pick(dst, src, parts, uint32(l.movers.rank(inner|firsts[count]))-parts[0])
		dst = dst[len(parts):]
	}
}

// ringSets is every set of a ring, in order.
var ringSets = func() (all [256]packed) {
	for set := range all {
		all[set] = packed(set)
	}
	return all
}()

// pick copies the bytes at some places, each moved on by an offset that may wrap around.
//
//go:noinline
func pick(dst, src []byte, places []uint32, offset uint32) {
	dst = dst[:len(places)]
	for ; len(places) >= 4 && len(dst) >= 4; places, dst = places[4:], dst[4:] {
		dst[0] = src[places[0]+offset]
		dst[1] = src[places[1]+offset]
		dst[2] = src[places[2]+offset]
		dst[3] = src[places[3]+offset]
	}
	for i, place := range places {
		dst[i] = src[place+offset]
	}
}
