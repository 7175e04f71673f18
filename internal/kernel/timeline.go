package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/table/spool"
)

// timeline holds the exits that wait for their pass: for each pass, the positions whose exit it would have decided.
type timeline struct {
	passes []dueList
	spool  *spool.Spool // takes the long lists; nil to keep them in memory
	packed []byte
	read   []Point
}

type dueList struct {
	points  []Point
	spooled []spool.Ref
}

// spooledPoints is how many points of a timeline go to the spool at once.
const spooledPoints = 2048

func (t *timeline) clear() { t.passes = t.passes[:0] }

func (t *timeline) add(pass Depth, word int, positions uint64) {
	if len(t.passes) <= int(pass) {
		t.extend(pass)
	}
	list := &t.passes[pass]
	if len(list.points) == cap(list.points) {
		t.makeRoom(list)
	}
	list.points = append(list.points, Point{word, positions})
}

// extend adds empty lists up to a pass, in the space of those that were cleared.
func (t *timeline) extend(pass Depth) {
	had := len(t.passes)
	t.passes = slices.Grow(t.passes, int(pass)+1-had)[:pass+1]
	for i, list := range t.passes[had:] {
		t.passes[had+i] = dueList{list.points[:0], list.spooled[:0]}
	}
}

func (t *timeline) makeRoom(list *dueList) {
	if t.spool == nil || len(list.points) < spooledPoints {
		// Long lists would otherwise grow by a quarter at a time.
		list.points = slices.Grow(list.points, len(list.points))
		return
	}
	t.packed = pack(t.packed[:0], list.points)
	list.spooled = append(list.spooled, t.spool.Append(t.packed))
	list.points = list.points[:0]
}

// eachDue gives apply the points of a pass, some at a time.
func (t *timeline) eachDue(pass int, apply func([]Point)) error {
	if pass >= len(t.passes) {
		return nil
	}
	for _, at := range t.passes[pass].spooled {
		packed, err := t.spool.Read(at, &t.packed)
		if err != nil {
			return err
		}
		t.read = unpack(t.read[:0], packed)
		apply(t.read)
	}
	apply(t.passes[pass].points)
	return nil
}
