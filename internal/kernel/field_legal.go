package kernel

import (
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// legality finds the legal positions of one field with one side to move, a row of the last axis at a time.
type legality struct {
	*Sweeper
	field *Field
	mover chess.Color
	// men is the pieces, where the row or the cell has them, and then the fixed men.
	men []Man

	// isByPatterns is set if a lane is one word, and none of the mover's men can reach a square in two ways. Then a cell is
	// the patterns of the men, but for the squares that are hidden from each by another. Otherwise fillLegal finds each.
	isByPatterns bool
	// base is the cell without the pieces and the fixed men that slide, and outer that with the pieces that the row leaves where they are.
	base, outer Set
	sliders     []int // of men: those of the mover's whose attacks depend on the pieces
}

// Legal sets dst to the legal positions of a field with a side to move. It is FillLegal for a whole set.
func (s *Sweeper) Legal(f *Field, mover chess.Color, dst Set) {
	if len(f.Pieces) == 0 && s.LaneWords == 1 {
		s.fillLegal(dst, f.Fixed, Half(mover))
		return
	}
	s.fill(f, dst, s.legalityOf(f, mover).fillRow)
}

// legalityOf returns the sweeper's legality, set for a field.
func (s *Sweeper) legalityOf(f *Field, mover chess.Color) *legality {
	l := &s.legality
	if l.Sweeper == nil {
		*l = legality{Sweeper: s, base: make(Set, s.Words), outer: make(Set, s.Words)}
	}
	l.field = f
	l.mover = mover
	l.men = l.men[:0]
	for _, piece := range f.Pieces {
		l.men = append(l.men, Man{Piece: piece})
	}
	l.isByPatterns = s.LaneWords == 1 && len(f.Pieces) > 0
	l.sliders = l.sliders[:0]
	l.men = append(l.men, f.Fixed...)
	var forbidden [2]uint64
	for i, m := range l.men {
		isFixed, moves := i >= len(f.Pieces), s.movement(m.Piece)
		switch {
		case m.Piece.Color() != mover || !l.isByPatterns:
		case moves.overlaps:
			l.isByPatterns = false
		case moves.slides:
			l.sliders = append(l.sliders, i)
		case isFixed:
			forbidden[mover.Other()] |= moves.leapWords[m.At]
		}
		if isFixed {
			forbidden[chess.White] |= 1 << m.At
			forbidden[chess.Black] |= 1 << m.At
		}
	}
	if l.isByPatterns {
		s.fillApart(l.base, []uint64{^forbidden[chess.Black]})
		for rest := forbidden[chess.White]; rest != 0; rest &= rest - 1 {
			l.base[bits.TrailingZeros64(rest)] = 0
		}
	}
	return l
}

// fillRow sets dst to the nth row.
func (l *legality) fillRow(dst Set, n int) {
	f, last := l.field, len(l.field.Pieces)-1
	if last < 0 {
		l.fillLegal(dst, l.men, Half(l.mover))
		return
	}
	var taken LaneBuffer
	for _, m := range f.Fixed {
		l.add(taken[:], m.At)
	}
	isFree := func(axis int, at Spot) bool {
		word, bit := l.Place(at)
		return taken[word]&bit == 0 && l.MayStand(f, axis, at)
	}
	for axis := last - 1; axis >= 0; axis-- {
		l.men[axis].At = Spot(n % l.Spots)
		n /= l.Spots
		if !isFree(axis, l.men[axis].At) {
			clear(dst)
			return
		}
		l.add(taken[:], l.men[axis].At)
	}
	if l.isByPatterns {
		l.fillByPatterns(dst, taken[0])
		return
	}
	for at := range Spot(l.Spots) {
		l.men[last].At = at
		if cell := l.cell(dst, int(at)); isFree(last, at) {
			l.fillLegal(cell, l.men, Half(l.mover))
		} else {
			clear(cell)
		}
	}
}

// plainPattern returns the pattern of a piece without the attacks that a man in the way can stop.
func (l *legality) plainPattern(piece chess.Piece) Set {
	if moves := l.movement(piece); !moves.slides {
		return moves.patterns[l.mover]()
	}
	return l.movement(piece).patterns[piece.Color().Other()]()
}

// fillByPatterns is fillRow, given the squares of all men but the last piece.
func (l *legality) fillByPatterns(dst Set, taken uint64) {
	last := len(l.field.Pieces) - 1
	copy(l.outer, l.base)
	for _, m := range l.men[:last] {
		l.outer.And(l.cell(l.plainPattern(m.Piece), int(m.At)))
	}
	pattern := l.plainPattern(l.men[last].Piece)
	free := l.movement(l.men[last].Piece).regionWords[l.field.Regions[last]] &^ taken
	for at := range l.Spots {
		cell := l.cell(dst, at)
		if free>>at&1 == 0 {
			clear(cell)
			continue
		}
		l.men[last].At = Spot(at)
		bitvec.Meet(cell, l.outer, l.cell(pattern, at), 0)
		for _, i := range l.sliders {
			l.dropChecks(cell, l.men[i], taken|1<<at)
		}
	}
}

// dropChecks takes out of a cell the positions in which a man that slides could take the king.
func (l *legality) dropChecks(cell Set, m Man, taken uint64) {
	moves := l.movement(m.Piece)
	var hidden uint64
	for blockers := moves.rayWords[m.At] & taken; blockers != 0; blockers &= blockers - 1 {
		hidden |= moves.hiddenBy[m.At][bits.TrailingZeros64(blockers)%64]
	}
	pattern := l.cell(moves.patterns[l.mover](), int(m.At))
	if l.mover == chess.White {
		bitvec.Meet(cell, cell, pattern, hidden)
		return
	}
	for rest := (moves.rayWords[m.At] | moves.leapWords[m.At]) &^ hidden; rest != 0; rest &= rest - 1 {
		anchor := bits.TrailingZeros64(rest)
		cell[anchor] &= pattern[anchor]
	}
}
