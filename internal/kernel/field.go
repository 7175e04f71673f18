package kernel

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// MaxPieces is the most pieces that move about in a field.
const MaxPieces = 3

// Field is the men of a slice that is solved without depths. It may have any number of fixed men.
type Field struct {
	// Pieces move about, the attacker's first. Each is an axis of the sets.
	Pieces []chess.Piece
	// Regions has, for each piece, the region that it keeps to: for a bishop, the squares of one colour.
	Regions []Region
	// Fixed men stand in the way and attack. A Sweeper does not move them.
	Fixed []Man
}

// Region numbers the parts of a board that a piece cannot leave, from 1. The zero Region is the whole board.
type Region uint16

// RegionOf returns the region of a piece on a spot.
func (g *Geometry) RegionOf(m Man) Region { return g.movement(m.Piece).regionAt[m.At] }

// MayStand reports whether a spot is in the region of one axis.
func (g *Geometry) MayStand(f *Field, axis int, at Spot) bool {
	return f.Regions[axis] == 0 || f.Regions[axis] == g.RegionOf(Man{Piece: f.Pieces[axis], At: at})
}

// axesOf returns the range of a side's axes.
func (f *Field) axesOf(side chess.Color) (first, end int) {
	attackers := 0
	for _, piece := range f.Pieces {
		attackers += one(piece.Color() == chess.White)
	}
	if side == chess.White {
		return 0, attackers
	}
	return attackers, len(f.Pieces)
}

// FixedOn returns the index of the fixed man on a spot, or -1.
func (f *Field) FixedOn(s Spot) int {
	return slices.IndexFunc(f.Fixed, func(m Man) bool { return m.At == s })
}

// Set is some positions of a field, all with one side to move.
type Set []uint64

// Or adds the positions of another set.
func (s Set) Or(other Set) { bitvec.Or(s, other) }

// OrAnd adds the positions that two other sets share.
func (s Set) OrAnd(a, b Set) { bitvec.OrAnd(s, a, b) }

// And keeps the positions that another set has too.
func (s Set) And(other Set) { bitvec.And(s, other) }

// AndNot takes out the positions of another set.
func (s Set) AndNot(other Set) { bitvec.AndNot(s, other) }

// IsEmpty reports whether the set has no position.
func (s Set) IsEmpty() bool {
	for ; len(s) >= 8; s = s[8:] {
		if s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

// Point is some positions in one word of a set.
type Point struct {
	Word int
	Bits uint64
}

// Has reports whether the set has any of a point's positions.
func (s Set) Has(p Point) bool { return s[p.Word]&p.Bits != 0 }

// Stalemates returns the positions that are legal with either side to move, but that another set lacks.
func (s *Sweeper) Stalemates(legal [2]Set, movable Set) (list []Point) {
	stuck := s.cell(s.scratch, 0)
	for first := 0; first < len(movable); first += s.Words {
		bitvec.Meet(stuck, legal[chess.White][first:], legal[chess.Black][first:], 0)
		stuck.AndNot(movable[first:])
		if stuck.IsEmpty() {
			continue
		}
		for word, bits := range stuck {
			if bits != 0 {
				list = append(list, Point{first + word, bits})
			}
		}
	}
	return list
}

// Index numbers the cells of a field. Some numbers are not used.
type Index struct {
	Cells   int        // one more than the greatest number
	strides []int      // by axis
	rows    [][]uint32 // by axis and spot: the multiples of its stride
}

// CellOf returns the number of a placement that starts with the pieces, in the order of the axes.
func (x Index) CellOf(p *Placement) (cell int) {
	for axis, stride := range x.strides {
		cell += stride * int(p.List[axis].At)
	}
	return cell
}

// FieldIndex numbers the cells of the fields with so many pieces. Each axis but the
// last has a gap after each step, so that a row's cells fall on different cache sets.
func (g *Geometry) FieldIndex(pieces int) Index {
	x := Index{Cells: 1, strides: make([]int, pieces), rows: make([][]uint32, pieces)}
	for axis := pieces - 1; axis >= 0; axis-- {
		x.strides[axis] = x.Cells + one(x.Cells > 1)
		x.Cells = x.strides[axis] * g.Spots
		for s := range g.Spots {
			x.rows[axis] = append(x.rows[axis], uint32(s*x.strides[axis]))
		}
	}
	return x
}

// Stride returns the cells from one square of an axis to the next.
func (x Index) Stride(axis int) int { return x.strides[axis] }

// PointOf returns the position with a field's pieces on some spots, and with the kings, White's first, on others.
func (s *Sweeper) PointOf(pieces []Spot, kings [2]Spot) Point {
	cell := 0
	for axis, at := range pieces {
		cell += s.Index[len(pieces)].strides[axis] * int(at)
	}
	word, bit := s.Place(kings[chess.Black])
	return Point{cell*s.Words + int(kings[chess.White])*s.LaneWords + word, bit}
}

// SpotOf returns a square's spot.
func (g *Geometry) SpotOf(sq chess.Square) Spot { return g.SpotAt(sq.File(), sq.Rank()) }

// PawnTargets returns the spots that a pawn attacks.
func (g *Geometry) PawnTargets(pawn Man) []Spot { return g.movement(pawn.Piece).leaps[pawn.At] }

// Reaches reports whether a man attacks a spot on an empty board.
func (g *Geometry) Reaches(m Man, to Spot) bool {
	return slices.Contains(g.movement(m.Piece).targets[m.At], to)
}

// Ahead returns the spot in front of a pawn that is not on its last rank.
func (g *Geometry) Ahead(pawn Man) Spot {
	return Spot(int(pawn.At) + forward(pawn.Piece.Color())*g.Size.Files)
}

// Count returns the number of positions.
func (s Set) Count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}
