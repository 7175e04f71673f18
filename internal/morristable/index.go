package morristable

import (
	"iter"
	"math/bits"
	"sync"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// packed is a set of stones as bits over the free points alone, in their order.
type packed uint32

// lowest returns the number of the set's first point.
func (p packed) lowest() int { return bits.TrailingZeros32(uint32(p)) }

// lazily returns a function that makes its value for each number of stones once, when first asked.
func lazily[T any](create func(stones int) T) func(stones int) T {
	var values [morris.MaxStones + 1]func() T
	for stones := range values {
		values[stones] = sync.OnceValue(func() T { return create(stones) })
	}
	return func(stones int) T { return values[stones]() }
}

var rankerOf = lazily(bitvec.NewRanker)

// eachSet yields the sets of a number of stones, with their ranks.
func eachSet(stones int) iter.Seq2[int, packed] {
	return func(yield func(int, packed) bool) {
		set := packed(1)<<stones - 1
		for rank := 0; rank < bitvec.Binomials[morris.PointCount][stones] && yield(rank, set); rank++ {
			// The next set in order: the highest stone of the lowest run moves up a point, and the rest of that run go back to the first points.
			carried := set + set&-set
			set = carried | (set^carried)>>2>>bits.TrailingZeros32(uint32(set))
		}
	}
}

// setsOf lists the sets of a number of stones by rank. A look-up does without.
var setsOf = lazily(func(stones int) []packed {
	sets := make([]packed, bitvec.Binomials[morris.PointCount][stones])
	for rank, set := range eachSet(stones) {
		sets[rank] = set
	}
	return sets
})

// ringTables pack and unpack one ring, by its free points and then its stones.
type ringTables struct{ pack, unpack [256][256]uint8 }

var rings = sync.OnceValue(func() *ringTables {
	t := new(ringTables)
	for free := range 256 {
		// Subsets of the free points in rising order are the packed sets in rising order.
		// They start again after the last, so unpack ignores the bits of the next ring.
		for small, set := 0, 0; small < 256; small, set = small+1, (set-free)&free {
			t.pack[free][set] = uint8(small & (1<<bits.OnesCount(uint(free)) - 1))
			t.unpack[free][small] = uint8(set)
		}
	}
	return t
})

// frame is the points that a row leaves free, ready for packing.
type frame struct {
	free          morris.Stones
	middle, inner uint8 // where those rings start in a packed set
}

func frameOf(taken morris.Stones) frame {
	free := morris.AllPoints &^ taken
	return frame{free, uint8((free & 0xFF).Count()), uint8((free & 0xFFFF).Count())}
}

// indexOf returns a free point's bit in a packed set.
func (f frame) indexOf(point morris.Stones) int { return (f.free & (point - 1)).Count() }

// pack needs stones on free points only.
func (f frame) pack(t *ringTables, s morris.Stones) packed {
	return packed(t.pack[uint8(f.free)][uint8(s)]) |
		packed(t.pack[uint8(f.free>>8)][uint8(s>>8)])<<(f.middle&31) |
		packed(t.pack[uint8(f.free>>16)][uint8(s>>16)])<<(f.inner&31)
}

// packing turns sets of stones by a symmetry and packs them. It bars the points that are not free.
func (f frame) packing(sym int) (numbering bitvec.Numbering) {
	for point := range numbering {
		numbering[point] = bitvec.Barred
	}
	for bit, rest := uint32(1), f.free; rest != 0; bit, rest = bit<<1, rest&(rest-1) {
		numbering[turnedPoints[undoing[sym]][bitOf(rest)]] = bit
	}
	return numbering
}

// unpacking is the inverse of packing(0).
func (f frame) unpacking() (numbering bitvec.Numbering) {
	for point, rest := 0, f.free; rest != 0; point, rest = point+1, rest&(rest-1) {
		numbering[point] = uint32(rest & -rest)
	}
	return numbering
}

// bitOf returns the number of a set's first point.
func bitOf(s morris.Stones) int { return bits.TrailingZeros32(uint32(s)) }

func (f frame) unpack(t *ringTables, set packed) morris.Stones {
	return morris.Stones(t.unpack[uint8(f.free)][uint8(set)]) |
		morris.Stones(t.unpack[uint8(f.free>>8)][uint8(set>>(f.middle&31))])<<8 |
		morris.Stones(t.unpack[uint8(f.free>>16)][uint8(set>>(f.inner&31))])<<16
}

// unpackAll unpacks a list of sets, into the space of all.
func (f frame) unpackAll(all []morris.Stones, sets []packed) []morris.Stones {
	numbering := f.unpacking()
	return bitvec.Renumber(all[:0], sets, &numbering)
}
