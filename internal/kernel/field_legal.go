package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Legal sets dst to the legal positions of a field with a side to move. It is FillLegal for a whole set.
func (s *Sweeper) Legal(f *Field, mover chess.Color, dst Set) {
	if len(f.Pieces) == 0 {
		s.fillBase(dst, f, mover)
	} else {
		clear(dst)
		s.each(f, s.placements(len(f.Pieces)-1), func(s *Sweeper, n int) { s.fillRow(f, mover, n, dst) })
	}
	first, end := f.axesOf(mover)
	for axis := first; axis < end; axis++ {
		s.each(f, s.placements(len(f.Pieces)-1), func(s *Sweeper, n int) { s.dropChecks(f, axis, n, dst) })
	}
	for _, m := range f.Fixed {
		if m.Piece.Color() == mover {
			for _, ray := range s.movement(m.Piece).rays[m.At] {
				s.dropChecksAlong(f, ray, mover.Other(), dst)
			}
		}
	}
}

// fillBase sets a cell to the kings apart and off the fixed men, with the waiting king out of their leaps.
func (s *Sweeper) fillBase(cell Set, f *Field, mover chess.Color) {
	var allowed [2]LaneBuffer
	for side := range allowed {
		copy(allowed[side][:], s.Board)
	}
	forbid := func(side chess.Color, at Spot) {
		word, bit := s.Place(at)
		allowed[side][word] &^= bit
	}
	for _, m := range f.Fixed {
		forbid(chess.White, m.At)
		forbid(chess.Black, m.At)
		if m.Piece.Color() == mover {
			for _, at := range s.movement(m.Piece).leaps[m.At] {
				forbid(mover.Other(), at)
			}
		}
	}
	s.fillApart(cell, allowed[chess.Black][:s.LaneWords])
	for word, board := range s.Board {
		for rest := board &^ allowed[chess.White][word]; rest != 0; rest &= rest - 1 {
			clear(s.Lane(cell, Anchor(s.LaneSpot(word, rest))))
		}
	}
}

// fillRow adds to the last axis's nth row the positions in which every man has a square to itself.
func (s *Sweeper) fillRow(f *Field, mover chess.Color, n int, dst Set) {
	var r row
	if !s.enterRow(&r, f, len(f.Pieces)-1, n, noSide) {
		return
	}
	base := s.cell(s.scratch, 0)
	s.fillBase(base, f, mover)
	for _, at := range r.others {
		base.And(s.cell(s.allFree, int(at)))
	}
	r.Scatter(dst[r.first*s.Words:], base, s.regionOf(f, len(f.Pieces)-1))
	s.leaveRow(&r, f)
}

// dropChecks takes out of an axis's nth row the positions in which its piece could take the king.
func (s *Sweeper) dropChecks(f *Field, axis, n int, dst Set) {
	var r row
	if !s.enterRow(&r, f, axis, n, noSide) {
		return
	}
	piece := f.Pieces[axis]
	r.Cells = s.Index[1].rows[0]
	clear(s.attacked)
	s.movement(piece).sweep(&r.Row, s.attacked, s.kingRows[piece.Color().Other()])
	for at := range s.Spots {
		s.cell(dst, r.first+r.stride*at).AndNot(s.cell(s.attacked, at))
	}
	s.leaveRow(&r, f)
}

// dropChecksAlong takes out the positions in which a fixed man's ray reaches a side's king.
func (s *Sweeper) dropChecksAlong(f *Field, ray []Spot, victim chess.Color, dst Set) {
	if end := slices.IndexFunc(ray, func(at Spot) bool { return f.FixedOn(at) >= 0 }); end >= 0 {
		ray = ray[:end]
	}
	// Cell i of checks is the checks on the first i squares.
	checks := s.rayChecks[:(len(ray)+1)*s.Words]
	seen := s.cell(s.scratch, 0)
	fillOnes(seen)
	for i, at := range ray {
		copy(s.cell(checks, i+1), s.cell(checks, i))
		s.cell(checks, i+1).OrAnd(seen, s.KingOn(victim, at))
		seen.AndNot(s.KingOn(victim.Other(), at))
	}
	s.cutAtPieces(s.Index[len(f.Pieces)].strides, ray, checks, dst)
}

// cutAtPieces takes the checks along a ray out of dst, up to the first piece that each cell has on it.
func (s *Sweeper) cutAtPieces(strides []int, ray []Spot, checks, dst Set) {
	if len(ray) == 0 {
		return
	}
	if len(strides) == 0 {
		s.cell(dst, 0).AndNot(s.cell(checks, len(ray)))
		return
	}
	for _, at := range s.spots {
		sight := ray
		if end := slices.Index(ray, at); end >= 0 {
			sight = ray[:end]
		}
		s.cutAtPieces(strides[1:], sight, checks, dst[strides[0]*int(at)*s.Words:])
	}
}
