package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// shuffle carries packed sets from one row to another, which may be of another sector. It
// is a table for each half of a set's bits, so it pays only for a row with many sets to carry.
type shuffle struct {
	low, high []packed
	lowBits   uint
}

// blocked marks the image of a set that has a stone on a point which the new row takes.
const blocked packed = 1 << 31

// pointImages gives each point's bit under every symmetry.
var pointImages = func() (all [morris.PointCount]images) {
	for bit := range all {
		all[bit] = imagesOf(1 << bit)
	}
	return all
}()

// aim readies the shuffle to take the sets of one frame, under a symmetry, to another.
func (s *shuffle) aim(from frame, sym int, to frame) {
	s.lowBits = uint(from.free.Count()+1) / 2
	s.low = append(s.low[:0], 0)
	s.high = append(s.high[:0], 0)
	for rest := from.free; rest != 0; rest &= rest - 1 {
		point, image := pointImages[bits.TrailingZeros32(uint32(rest))][sym], blocked
		if to.free&point != 0 {
			image = 1 << (to.free & (point - 1)).Count()
		}
		if len(s.low) < 1<<s.lowBits {
			s.low = withPoint(s.low, image)
		} else {
			s.high = withPoint(s.high, image)
		}
	}
}

// withPoint doubles a table of images, for one more bit.
func withPoint(table []packed, image packed) []packed {
	count := len(table)
	table = slices.Grow(table, count)[:2*count]
	doubled := table[count:]
	for i, set := range table[:count] {
		doubled[i] = set | image
	}
	return table
}

func (s *shuffle) of(set packed) packed {
	return s.low[int(set)&(len(s.low)-1)] | s.high[set>>(s.lowBits&31)]
}
