package morristable

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// packed is a set of stones as bits over the free points alone, in their order.
type packed uint32

// lowest returns the number of the set's first point.
func (p packed) lowest() int { return bits.TrailingZeros32(uint32(p)) }

// binomials has the number of ways to put some stones on some points, by points and then by stones.
var binomials = func() (ways [morris.PointCount + 1][morris.MaxStones + 1]int) {
	for points := range ways {
		ways[points][0] = 1
		for stones := 1; stones <= morris.MaxStones && points > 0; stones++ {
			ways[points][stones] = ways[points-1][stones] + ways[points-1][stones-1]
		}
	}
	return ways
}()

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

// rankEach ranks some sets with more stones added, into the space of ranks.
func (r *ranker) rankEach(ranks []uint32, sets []packed, added packed) []uint32 {
	ranks = slices.Grow(ranks[:0], len(sets))[:len(sets)]
	for i, set := range sets {
		ranks[i] = uint32(r.rank(set | added))
	}
	return ranks
}

// The i-th lowest stone, on point p, has binomials[p][i] sets below it.
var rankerOf = lazily(func(stones int) *ranker {
	r := new(ranker)
	for set := uint(1); set < uint(len(r.low)); set++ {
		highest := bits.Len(set) - 1
		r.low[set] = r.low[set^1<<highest] + uint32(binomials[highest][bits.OnesCount(set)])
	}
	for set := uint(1); set < uint(len(r.high)); set++ {
		if i := stones - bits.OnesCount(set) + 1; i > 0 {
			r.high[set] = r.high[set&(set-1)] + uint32(binomials[8+bits.TrailingZeros(set)][i])
		}
	}
	return r
})

// setsOf lists the sets of a number of stones by rank.
var setsOf = lazily(func(stones int) []packed {
	sets := make([]packed, binomials[morris.PointCount][stones])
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

// packFree packs those of some sets that lie on free points, into the space of list.
func (f frame) packFree(list []packed, sets []morris.Stones) []packed {
	numbering := f.packing(0)
	return bitvec.Renumber(list[:0], sets, &numbering)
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
