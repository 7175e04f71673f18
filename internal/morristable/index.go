package morristable

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/morris"
)

// packed is a set of stones as bits over the free points alone, in their order.
type packed uint32

// binomial returns the number of ways to put k stones on n points.
func binomial(n, k int) int {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}

// lazily returns a function that makes its value for each number of stones once, when first asked.
func lazily[T any](create func(stones int) T) func(stones int) T {
	var values [morris.MaxStones + 1]func() T
	for stones := range values {
		values[stones] = sync.OnceValue(func() T { return create(stones) })
	}
	return func(stones int) T { return values[stones]() }
}

// ranker numbers the sets of some number of stones in rising order of their
// bits. The sets on the first n points come first, so it serves any n.
type ranker struct {
	low  [1 << 8]uint32  // by a set's lowest byte
	high [1 << 16]uint32 // by the next two
}

// rank ignores the top byte.
func (r *ranker) rank(set packed) int { return int(r.low[uint8(set)] + r.high[uint16(set>>8)]) }

// The i-th lowest stone, on point p, has binomial(p, i) sets below it.
var rankerOf = lazily(func(stones int) *ranker {
	var below [morris.PointCount][morris.MaxStones + 1]uint32
	for point := range below {
		for i := range below[point] {
			below[point][i] = uint32(binomial(point, i))
		}
	}
	r := new(ranker)
	for set := uint(1); set < uint(len(r.low)); set++ {
		highest := bits.Len(set) - 1
		r.low[set] = r.low[set^1<<highest] + below[highest][bits.OnesCount(set)]
	}
	for set := uint(1); set < uint(len(r.high)); set++ {
		if i := stones - bits.OnesCount(set) + 1; i > 0 {
			r.high[set] = r.high[set&(set-1)] + below[8+bits.TrailingZeros(set)][i]
		}
	}
	return r
})

// setsOf lists the sets of a number of stones by rank.
var setsOf = lazily(func(stones int) []packed {
	sets := make([]packed, binomial(morris.PointCount, stones))
	set := packed(1)<<stones - 1
	for i := 0; i < len(sets) && stones > 0; i++ {
		// The next set in order: the highest stone of the lowest run moves up a point, and the rest of that run go back to the first points.
		carried := set + set&-set
		sets[i] = set
		set = carried | (set^carried)>>2>>bits.TrailingZeros32(uint32(set))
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

func (f frame) unpack(t *ringTables, set packed) morris.Stones {
	return morris.Stones(t.unpack[uint8(f.free)][uint8(set)]) |
		morris.Stones(t.unpack[uint8(f.free>>8)][uint8(set>>(f.middle&31))])<<8 |
		morris.Stones(t.unpack[uint8(f.free>>16)][uint8(set>>(f.inner&31))])<<16
}

// unpackAll unpacks a list of sets, into the space of all if that has room.
func (f frame) unpackAll(all []morris.Stones, t *ringTables, sets []packed) []morris.Stones {
	outer := &t.unpack[uint8(f.free)]
	middle := &t.unpack[uint8(f.free>>8)]
	inner := &t.unpack[uint8(f.free>>16)]
	all = slices.Grow(all[:0], len(sets))[:len(sets)]
	for i, set := range sets {
		all[i] = morris.Stones(outer[uint8(set)]) |
			morris.Stones(middle[uint8(set>>(f.middle&31))])<<8 | morris.Stones(inner[uint8(set>>(f.inner&31))])<<16
	}
	return all
}
