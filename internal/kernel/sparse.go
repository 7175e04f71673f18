package kernel

import (
	"iter"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Most of a frontier is empty, so a flag for each cell says where a sweep need look.

// stepFlagged is Step for a source that is empty but for its flagged cells.
func (s *Sweeper) stepFlagged(f *Field, side chess.Color, dst, src Set, inDst, inSrc []bool) {
	first, end := f.axesOf(side)
	for axis := first; axis < end; axis++ {
		for n := range s.placements(len(f.Pieces) - 1) {
			s.reachRow(f, axis, n, dst, src, inDst, inSrc)
		}
	}
	for from, to := range runs(s.flaggedCells(&s.listed, inSrc)) {
		s.stepKing(side, dst[from:to], src[from:to])
	}
}

// reachRow is stepRow for a source that is empty but for its flagged cells. It flags the cells that it may have added to.
func (s *Sweeper) reachRow(f *Field, axis, n int, dst, src Set, inDst, inSrc []bool) {
	first := s.firstOfRow(len(f.Pieces), axis, n)
	sources := flagged(s.sources, inSrc[first:], s.Index[len(f.Pieces)].rows[axis])
	var r row
	if len(sources) > 0 && s.enterRow(&r, f, axis, n, noSide) {
		s.movement(f.Pieces[axis]).reach(&r.Row, dst[first*s.Words:], src[first*s.Words:], sources, inDst[first:], &s.lines)
		s.leaveRow(&r, f)
	}
}

func flags(old []bool, count int, value bool) []bool {
	all := slices.Grow(old[:0], count)[:count]
	for i := range all {
		all[i] = value
	}
	return all
}

func (s *Sweeper) allCells(count int) bitvec.Cells {
	s.listed = slices.Grow(s.listed[:0], count)[:count]
	for cell := range s.listed {
		s.listed[cell] = uint32(cell)
	}
	return bitvec.Cells{Words: s.Words, List: s.listed}
}

// runs yields the first word of each run of neighbouring cells, and the word after its last.
func runs(cells bitvec.Cells) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for list := cells.List; len(list) > 0; {
			count := 1
			for count < len(list) && list[count] == list[0]+uint32(count) {
				count++
			}
			if !yield(int(list[0])*cells.Words, (int(list[0])+count)*cells.Words) {
				return
			}
			list = list[count:]
		}
	}
}
