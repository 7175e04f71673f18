package morristable

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/morris"
)

// send crosses positions that have just got an entry to the mirror, where they arrive in the next ply.
func (m *mover) send(f *movingSector, decided []place, e entry) {
	to := f.mirror
	sets := slices.Grow(m.sets[:0], len(decided))[:len(decided)]
	classes := slices.Grow(m.classes[:0], len(decided))[:len(decided)]
	m.sets = sets
	m.classes = classes
	for i, p := range decided {
		sets[i] = m.steppers[p.row()].unpack(f.rings, p.set())
	}
	to.others.ofEach(classes, sets)
	outboxes := to.arrivals[(e+1)%2][m.thread]
	shift := bits.TrailingZeros(uint(to.rowsPerChunk)) & 31
	for i, p := range decided {
		from, class := &m.steppers[p.row()], classes[i]
		outbox := &outboxes[class.row()>>shift]
		inChunk := arrival(class.row()&(1<<shift-1)) << morris.PointCount
		switch {
		case from.isSymmetric && hasLesserTwin(new(imagesOf(sets[i])), &from.other):
		case class.isSymmetric():
			m.sendTwins(outbox, inChunk, sets[i], &from.other)
		default:
			m.post.add(outbox, inChunk|arrival(from.other[class.symmetry()]))
		}
	}
}

// A row whose own stones are symmetric holds each position in several columns.
// Moves are counted, so each column must be told of each move exactly once:
// only the least of such twins is sent, and it arrives as all of them.

func hasLesserTwin(set, other *images) bool {
	for sym, image := range set {
		if other[sym] == other[0] && image < set[0] {
			return true
		}
	}
	return false
}

func (m *mover) sendTwins(outbox *mailbox, inChunk arrival, set morris.Stones, other *images) {
	all, sent := imagesOf(set), make([]morris.Stones, 0, symmetries)
	least := slices.Min(all[:])
	for sym, image := range all {
		if image == least && !slices.Contains(sent, other[sym]) {
			sent = append(sent, other[sym])
			m.post.add(outbox, inChunk|arrival(other[sym]))
		}
	}
}
