package kernel

import (
	"context"
	"math/bits"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// listedFrontier keeps the frontier as a list for each group. A set far larger than the cache is slow to sweep, and few of its words hold anything.
//
// An attacker's move takes a whole group to one other, and leaves the defender's men where they are. So a group's new wins come from the
// lists of the few groups that its moves lead to, and are gathered in scratch space that stays in the cache. It needs a corner and one-word lanes.
type listedFrontier struct {
	*Kernel
	lost, next *marks
	standing   standing
	turns      []listedTurn
}

// listedTurn is a turn, indexed for going from a listed loss back to the positions before the king's step.
type listedTurn struct {
	sym     Symmetry
	origins [][]Anchor // by arrival
	groups  []uint32   // by group: the one whose image it is
	cells   []uint32   // by cell of a group: its image
}

// canList reports whether a listedFrontier serves the kernel, and has lists of some length.
func (k *Kernel) canList() bool { return k.IsCorner && k.LaneWords == 1 && k.defenders > 0 }

func (k *Kernel) newListedFrontier() *listedFrontier {
	f := &listedFrontier{Kernel: k, lost: k.newMarks(k.groupWords), next: k.newMarks(k.groupWords), standing: k.newStanding()}
	for sym := range Symmetry(len(k.Image)) {
		steps := k.anchoring.turns[sym].steps
		if len(steps) == 0 {
			continue
		}
		t := listedTurn{sym, make([][]Anchor, k.Words), k.images(k.groups, k.Cells/k.groupCells, k.groupCells, sym.Inverse()), k.images(k.inGroup, k.groupCells, 1, sym)}
		for _, step := range steps {
			t.origins[step.arrival] = append(t.origins[step.arrival], step.from)
		}
		f.turns = append(f.turns, t)
	}
	return f
}

func (f *listedFrontier) isEmpty() bool { return f.lost.isEmpty() }

func (f *listedFrontier) add(g group, cells bitvec.Cells, positions []uint64) {
	f.next.addToGroup(g.number, cells, positions, 0)
}

func (f *listedFrontier) join(points []Point) { f.lost.addPoints(points) }

func (f *listedFrontier) replace(fill func(set []uint64)) {
	set := f.next.positions // idle between passes, and as long as a set
	clear(set)
	fill(set)
	clear(f.lost.counts)
	for word, positions := range set {
		if positions != 0 {
			f.lost.addPoints([]Point{{word, positions}})
		}
	}
}

func (f *listedFrontier) takeBack(ctx context.Context, settle func(*worker, reached)) error {
	err := f.eachGroup(ctx, func(w *worker, g group) error {
		w.groupSpace(&w.reachedInGroup)
		cells := bitvec.Cells{Words: f.Words}
		if f.reachGroup(w, g) > 0 {
			w.listed = append(w.listed[:0], f.inGroup...)
			cells.List = w.listed
			cells.DropEmpty(w.reachedInGroup)
		}
		settle(w, reached{g, 1, cells, w.reachedInGroup})
		return nil
	})
	f.lost, f.next = f.next, f.lost
	clear(f.next.counts)
	return err
}

// reachGroup fills the worker's scratch space, and returns how many marks it has read.
func (f *listedFrontier) reachGroup(w *worker, g group) (count int) {
	var buffer [MaxMen - 2]mover
	movers := appendMovers(buffer[:0], f.axes[:f.attackers], g.firstCell)
	own := squaresOf(movers)
	if bits.OnesCount64(own) < len(movers) {
		return 0
	}
	move := func(m *mover, to Spot, path uint64) {
		losses := f.lost.of(f.groupOf(m.cellAt(to)))
		f.standing.addUnblocked(w.reachedInGroup, losses, path)
		count += len(losses.words)
	}
	for i := range movers {
		m := &movers[i]
		for _, to := range m.movement.leaps[m.at] {
			move(m, to, own)
		}
		for _, ray := range m.movement.rays[m.at] {
			for j, path := 0, own; j < len(ray) && own>>ray[j]&1 == 0; j++ {
				move(m, ray[j], path)
				path |= 1 << ray[j]
			}
		}
	}
	for i := range f.turns {
		losses := f.lost.of(int(f.turns[i].groups[g.number]))
		f.addKingSteps(w, g, &f.turns[i], losses)
		count += len(losses.words)
	}
	return count
}

// standing gives the squares of the defender's pieces and of the anchor for each word of a group, to tell whether they block a move.
type standing struct {
	pieces     []uint64 // by cell
	anchors    [64]uint64
	words      uint64 // of a cell
	reciprocal uint64 // of that, in 40 bits
}

func (k *Kernel) newStanding() standing {
	s := standing{pieces: make([]uint64, k.groupCells), words: uint64(k.Words), reciprocal: 1<<40/uint64(k.Words) + 1}
	for _, cell := range k.inGroup {
		s.pieces[cell] = squaresOf(appendMovers(nil, k.axes[k.attackers:], int(cell)))
	}
	for a, anchor := range k.Anchors {
		s.anchors[a] = 1 << anchor
	}
	return s
}

// split divides a word into its cell and its anchor.
func (s *standing) split(word uint32) (cell, anchor uint64) {
	cell = uint64(word) * s.reciprocal >> 40
	return cell, (uint64(word) - cell*s.words) % 64
}

// addUnblocked adds to a group's set the marks' positions that have no man on a path.
func (s *standing) addUnblocked(set []uint64, from markList, path uint64) {
	positions := from.positions[:len(from.words)]
	for i, word := range from.words {
		cell, anchor := s.split(word)
		unblocked := positions[i] &^ path
		if (s.pieces[cell]|s.anchors[anchor])&path != 0 {
			unblocked = 0
		}
		set[word] |= unblocked
	}
}

// addKingSteps adds to the worker's scratch space one turn's steps into some losses.
func (f *listedFrontier) addKingSteps(w *worker, g group, t *listedTurn, losses markList) {
	isValid := f.isValid[g.firstCell:]
	set, words := w.reachedInGroup, uint32(f.Words)
	for i, word := range losses.words {
		from, anchor := f.standing.split(word)
		origins := t.origins[anchor]
		if len(origins) == 0 {
			continue
		}
		cell := t.cells[from]
		if !isValid[cell] {
			continue
		}
		var turned [1]uint64
		f.OrImage(turned[:], t.sym, 0, losses.positions[i])
		lanes := set[cell*words:]
		for _, from := range origins {
			lanes[from] |= turned[0]
		}
	}
}
