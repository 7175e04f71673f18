package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// halfTables takes a packed set to the exclusive or of something about each of its points. It is
// a table for each half of the set's bits, so it pays only for a row with many sets to look up.
type halfTables[T ~uint32] struct {
	low, high []T
	lowBits   uint
}

// fill readies the tables for the sets on some free points.
func (t *halfTables[T]) fill(free morris.Stones, valueOf func(point morris.Stones) T) {
	t.lowBits = uint(free.Count()+1) / 2
	t.low = append(t.low[:0], 0)
	t.high = append(t.high[:0], 0)
	for rest := free; rest != 0; rest &= rest - 1 {
		if len(t.low) < 1<<t.lowBits {
			t.low = doubled(t.low, valueOf(rest&-rest))
		} else {
			t.high = doubled(t.high, valueOf(rest&-rest))
		}
	}
}

// doubled extends a table by one more point.
func doubled[T ~uint32](table []T, value T) []T {
	count := len(table)
	table = slices.Grow(table, count)[:2*count]
	added := table[count:]
	for i, without := range table[:count] {
		added[i] = without ^ value
	}
	return table
}

func (t *halfTables[T]) of(set packed) T {
	return t.low[int(set)&(len(t.low)-1)] ^ t.high[set>>(t.lowBits&31)]
}

// shuffle carries packed sets from one row to another, which may be of another sector.
type shuffle struct{ halfTables[packed] }

// blocked marks the image of a set that has a stone on the one point, if any, that only the new row takes.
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
	s.fill(from.free, func(point morris.Stones) packed {
		image := pointImages[bits.TrailingZeros32(uint32(point))][sym]
		if to.free&image == 0 {
			return blocked
		}
		return 1 << to.indexOf(image)
	})
}
