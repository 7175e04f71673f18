package morristable

import "github.com/verdict-solver/verdict/morris"

// pointTables maps a packed set to the XOR of a value for each of its points. It is one table for the set's
// lowest byte and one for the rest, which take time to fill, so it pays only for a row with many sets to look up.
type pointTables[T ~uint32 | ~uint64] struct {
	low  [1 << 8]T
	high [1 << 16]T
}

// fill readies the tables for the sets on some free points.
func (t *pointTables[T]) fill(free morris.Stones, valueOf func(point morris.Stones) T) {
	table, filled := t.low[:], 1
	for rest := free; rest != 0; rest &= rest - 1 {
		if filled == len(table) {
			table = t.high[:]
			filled = 1
		}
		value, added := valueOf(rest&-rest), table[filled:][:filled]
		for i, without := range table[:len(added)] {
			added[i] = without ^ value
		}
		filled *= 2
	}
}

// of ignores the top byte.
func (t *pointTables[T]) of(set packed) T { return t.low[uint8(set)] ^ t.high[uint16(set>>8)] }

// shuffle carries packed sets from one row to another, which may be of another sector.
type shuffle struct{ pointTables[packed] }

// pointImages gives each point's bit under every symmetry.
var pointImages = func() (all [morris.PointCount]images) {
	for bit := range all {
		all[bit] = imagesOf(1 << bit)
	}
	return all
}()

// aim readies the shuffle to take the sets of one frame, under a symmetry, to another, if they fit there.
func (s *shuffle) aim(from frame, sym int, to frame) {
	s.fill(from.free, func(point morris.Stones) packed {
		return 1 << to.indexOf(pointImages[bitOf(point)][sym])
	})
}
