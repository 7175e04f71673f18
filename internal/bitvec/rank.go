package bitvec

import (
	"math/bits"
	"slices"
)

// A Ranker serves sets of up to so many members, on up to so many points.
const maxMembers, maxPoints = 9, 24

// Binomials has the number of sets, by their points and then their members.
var Binomials = func() (ways [maxPoints + 1][maxMembers + 1]int) {
	for points := range ways {
		ways[points][0] = 1
		for members := 1; members <= maxMembers && points > 0; members++ {
			ways[points][members] = ways[points-1][members] + ways[points-1][members-1]
		}
	}
	return ways
}()

// Ranker numbers the sets of one size in rising order of their bits. The sets on the first n points come first, so it serves any n.
// The assembly reads its first field by position.
type Ranker struct {
	members uint64
	low     [1 << 8]uint32  // by a set's lowest byte
	high    [1 << 16]uint32 // by the next two
}

// NewRanker returns the ranker of the sets with so many members. The i-th lowest, on point p, has Binomials[p][i] sets below it.
func NewRanker(members int) *Ranker {
	r := &Ranker{members: uint64(members)}
	for set := uint(1); set < uint(len(r.low)); set++ {
		highest := bits.Len(set) - 1
		r.low[set] = r.low[set^1<<highest] + uint32(Binomials[highest][bits.OnesCount(set)])
	}
	for set := uint(1); set < uint(len(r.high)); set++ {
		if i := members - bits.OnesCount(set) + 1; i > 0 {
			r.high[set] = r.high[set&(set-1)] + uint32(Binomials[8+bits.TrailingZeros(set)][i])
		}
	}
	return r
}

// Rank returns a set's number. One that lies in the lowest byte is numbered among those of its own size.
func Rank[T ~uint32](r *Ranker, set T) int { return int(r.low[uint8(set)] + r.high[uint16(set>>8)]) }

// RankEach appends the numbers of some sets, each with the same points added.
func RankEach[T ~uint32](dst []uint32, r *Ranker, sets []T, added T) []uint32 {
	dst = slices.Grow(dst, len(sets)+listSlack)
	active.rank(dst[len(dst):][:len(sets)], words(sets), uint64(added), r)
	return dst[:len(dst)+len(sets)]
}

func rankGo(dst, sets []uint32, added uint64, r *Ranker) {
	dst = dst[:len(sets)]
	more := uint32(added)
	for ; len(sets) >= 4 && len(dst) >= 4; sets, dst = sets[4:], dst[4:] {
		a, b, c, d := Rank(r, sets[0]|more), Rank(r, sets[1]|more), Rank(r, sets[2]|more), Rank(r, sets[3]|more)
		dst[0], dst[1], dst[2], dst[3] = uint32(a), uint32(b), uint32(c), uint32(d)
	}
	for i, set := range sets {
		dst[i] = uint32(Rank(r, set|more))
	}
}
