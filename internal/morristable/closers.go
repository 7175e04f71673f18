package morristable

import (
	"math/bits"

	"github.com/verdict-solver/verdict/morris"
)

// closerFinder is [morris.Stones.Closers] for the packed sets of one row. Each thread needs a copy of its own.
//
// A point lies on a file and on a rank, and has a bit for each: its own, and one 32 higher. The first table
// sets that bit if the set has one of the line's other points, and the second if it has the other.
type closerFinder [2]pointTables[uint64]

// enter makes a row the current one.
func (c *closerFinder) enter(f frame) {
	var served [len(c)][morris.PointCount]uint64
	for _, mill := range allMills {
		if mill.Stones()&^f.free != 0 {
			continue
		}
		half := 0
		if mill[0].File() == mill[1].File() {
			half = 32
		}
		for i, closer := range mill {
			for table := range served {
				other := mill[(i+1+table)%len(mill)]
				served[table][bitOf(other.Stones())] |= 1 << (half + f.indexOf(closer.Stones()))
			}
		}
	}
	for table := range c {
		c[table].fill(f.free, func(point morris.Stones) uint64 { return served[table][bitOf(point)] })
	}
}

// of returns the free points, empty or not, whose line's other two points are in a set.
func (c *closerFinder) of(set packed) packed {
	both := c[0].of(set) & c[1].of(set)
	return packed(both | both>>32)
}

func bitOf(point morris.Stones) int { return bits.TrailingZeros32(uint32(point)) }
