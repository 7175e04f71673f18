package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Sweeper makes moves in whole sets of a field at once. It serves one thread.
//
// A move that takes nothing can be taken back, so one sweep gives both the positions
// to which a set leads and those that lead to it. Its result has illegal positions too.
type Sweeper struct {
	*Shape
	Index [MaxPieces + 1]Index // by the number of pieces
	// Share runs numbered tasks on this sweeper, and on those of any idle threads.
	Share func(count int, task func(s *Sweeper, i int))

	kings   *anchoring // for a run of cells
	scratch Set        // a run
	ones    Set        // a cell
	kingOn  [2][]Set   // by side and spot, once asked for
	lines   lineChoice
	sources []Spot
	listed  []uint32

	legality  legality
	reader    Reader
	patcher   bitvec.Patcher
	cellFlood cellFlood
	slabFlood slabFlood
	slabMoves slabMoves

	// These have a cell for each spot. Fields without pieces do not need them.
	allFree, free Set
}

// NewSweeper returns a sweeper for the fields of a board.
func NewSweeper(g *Geometry) *Sweeper {
	s := &Sweeper{Shape: g.Whole()}
	for pieces := range s.Index {
		s.Index[pieces] = g.FieldIndex(pieces)
	}
	s.kings = g.sweptKings()
	s.scratch = make(Set, len(s.kings.fromBelow))
	s.ones = make(Set, s.Words)
	fillOnes(s.ones)
	s.sources = make([]Spot, g.Spots)
	s.kingOn = [2][]Set{make([]Set, g.Spots), make([]Set, g.Spots)}
	return s
}

// SweeperRows is how many sets of one piece a sweeper holds, once it has met a field with pieces.
const SweeperRows = 4

func (s *Sweeper) makeRows() {
	s.allFree = make(Set, s.Len(1))
	for at := range s.Spots {
		s.fillFree(s.cell(s.allFree, at), Spot(at))
	}
	s.free = slices.Clone(s.allFree)
}

// Len returns the words of a set of a field with so many pieces.
func (s *Sweeper) Len(pieces int) int { return s.Index[pieces].Cells * s.Words }

func (s *Sweeper) cell(set Set, cell int) Set { return set[cell*s.Words:][:s.Words] }

// Everywhere returns the cell that has every place of the kings.
func (s *Sweeper) Everywhere() Set { return s.ones }

// KingOn returns the cell in which a side's king stands on a spot.
func (s *Sweeper) KingOn(side chess.Color, at Spot) Set {
	if s.kingOn[side][at] == nil {
		cell := make(Set, s.Words)
		if side == chess.White {
			copy(s.Lane(cell, Anchor(at)), s.Board)
		} else {
			for a := range s.Anchors {
				s.add(s.Lane(cell, Anchor(a)), at)
			}
		}
		s.kingOn[side][at] = cell
	}
	return s.kingOn[side][at]
}

// each runs numbered tasks about a field, on several threads if it is large enough to pay for waking them.
func (s *Sweeper) each(f *Field, count int, task func(s *Sweeper, i int)) {
	const sharedWords = 1 << 17
	if s.Share != nil && count > 1 && s.Len(len(f.Pieces)) >= sharedWords {
		s.Share(count, task)
		return
	}
	for i := range count {
		task(s, i)
	}
}

// placements returns the ways to put so many pieces on the board.
func (s *Sweeper) placements(pieces int) int {
	count := 1
	for range pieces {
		count *= s.Spots
	}
	return count
}

// row is the cells that differ only in one piece's square.
type row struct {
	bitvec.Row
	first, stride int // in cells
	others        []Spot
	buffer        [MaxPieces - 1]Spot
}

func (s *Sweeper) firstOfRow(pieces, axis, n int) (cell int) {
	for other, stride := range slices.Backward(s.Index[pieces].strides) {
		if other != axis {
			cell += stride * (n % s.Spots)
			n /= s.Spots
		}
	}
	return cell
}

// noSide is the side of no man.
const noSide chess.Color = 2

// enterRow sets r to an axis's nth row, and blocks the squares of the other men, but for those of
// one side. It fails if two men share a square. Otherwise leaveRow must follow.
func (s *Sweeper) enterRow(r *row, f *Field, axis, n int, unblocked chess.Color) bool {
	if s.free == nil {
		s.makeRows()
	}
	strides := s.Index[len(f.Pieces)].strides
	r.first = s.firstOfRow(len(strides), axis, n)
	r.stride = strides[axis]
	r.others = r.buffer[:0]
	for other := len(strides) - 1; other >= 0; other-- {
		if other == axis {
			continue
		}
		at := Spot(n % s.Spots)
		n /= s.Spots
		if slices.Contains(r.others, at) || f.FixedOn(at) >= 0 || !s.MayStand(f, other, at) {
			s.leaveRow(r, f)
			return false
		}
		r.others = append(r.others, at)
		if f.Pieces[other].Color() != unblocked {
			clear(s.cell(s.free, int(at)))
		}
	}
	for _, m := range f.Fixed {
		if m.Piece.Color() != unblocked {
			clear(s.cell(s.free, int(m.At)))
		}
	}
	r.Row = bitvec.Row{Words: s.Words, Cells: s.Index[len(f.Pieces)].rows[axis], Free: s.free}
	return true
}

func (s *Sweeper) leaveRow(r *row, f *Field) {
	for _, at := range r.others {
		copy(s.cell(s.free, int(at)), s.cell(s.allFree, int(at)))
	}
	for _, m := range f.Fixed {
		copy(s.cell(s.free, int(m.At)), s.cell(s.allFree, int(m.At)))
	}
}

// Step adds to dst the positions that one move of a side's king or pieces joins to those of src.
// Where that man shares its square with an enemy in src, the move is the capture, taken back.
func (s *Sweeper) Step(f *Field, side chess.Color, dst, src Set) { s.step(f, side, dst, src, noSide) }

// StepOnto is Step with no enemy in the way. So it plays the captures forward, and some moves that are none.
func (s *Sweeper) StepOnto(f *Field, side chess.Color, dst, src Set) {
	s.step(f, side, dst, src, side.Other())
}

func (s *Sweeper) step(f *Field, side chess.Color, dst, src Set, unblocked chess.Color) {
	first, end := f.axesOf(side)
	for axis := first; axis < end; axis++ {
		s.each(f, s.placements(len(f.Pieces)-1), func(s *Sweeper, n int) { s.stepRow(f, axis, n, dst, src, unblocked) })
	}
	s.stepKing(side, dst, src)
}

func (s *Sweeper) stepRow(f *Field, axis, n int, dst, src Set, unblocked chess.Color) {
	var r row
	if s.enterRow(&r, f, axis, n, unblocked) {
		s.movement(f.Pieces[axis]).sweep(&r.Row, dst[r.first*s.Words:], src[r.first*s.Words:])
		s.leaveRow(&r, f)
	}
}

// stepKing makes a king's steps in some whole cells.
func (s *Sweeper) stepKing(side chess.Color, dst, src Set) {
	for len(dst) > 0 {
		words := min(len(dst), len(s.scratch))
		if side == chess.White {
			s.kings.stepAnchors(dst[:words], src[:words], s.scratch[:words])
		} else {
			s.kings.stepLanes(dst[:words], src[:words])
		}
		dst = dst[words:]
		src = src[words:]
	}
}
