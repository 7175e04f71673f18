// Package morris is the rules of Nine Men's Morris, as Gasser and as Gévay and
// Danner solved it.
//
// Each side has nine stones, and White places first. A side with stones in hand
// places one; after that it steps to an adjacent empty point, or with exactly
// three stones flies to any. Closing a mill, or two at once, takes one stone,
// which may stand in a mill only if all that side's stones do. A side loses
// with fewer than three stones or with no move. Endless play is a draw.
package morris

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// Point is one of the 24 places for a stone. Point n+1 is bit n of [Stones].
type Point uint8

// NoPoint is the zero Point, which is not on the board.
const NoPoint Point = 0

// PointCount is the number of points on the board.
const PointCount = 24

var pointNames = strings.Fields(`-
	a7 d7 g7 g4 g1 d1 a1 a4
	b6 d6 f6 f4 f2 d2 b2 b4
	c5 d5 e5 e4 e3 d3 c3 c4`)

var readingOrder = [PointCount]Point{1, 2, 3, 9, 10, 11, 17, 18, 19, 8, 16, 24, 20, 12, 4, 23, 22, 21, 15, 14, 13, 7, 6, 5}

// Points returns the points in reading order, a7 d7 g7 b6 … g1, which PlayOK numbers 1 to 24.
func Points() [PointCount]Point { return readingOrder }

// ParsePoint reads such a name as "d6", in either letter case.
func ParsePoint(name string) (Point, error) {
	if i := slices.Index(pointNames, strings.ToLower(name)); i > 0 {
		return Point(i), nil
	}
	return NoPoint, fmt.Errorf("%.20q is not a point of the board", name)
}

// String returns the point's name, or "-" for NoPoint.
func (p Point) String() string {
	if p > PointCount {
		p = NoPoint
	}
	return pointNames[p]
}

// File returns the point's column in the 7×7 grid, 0 for a.
func (p Point) File() int { return int(p.String()[0]) - 'a' }

// Rank returns the point's row in the 7×7 grid, 0 for the bottom one.
func (p Point) Rank() int {
	name := p.String()
	return int(name[len(name)-1]) - '1'
}

// Stones returns the set that holds just this point. It is empty for NoPoint.
func (p Point) Stones() Stones { return (1 << p >> 1) & AllPoints }

// Stones is a set of points. Each byte is one ring, outermost first,
// clockwise from the top left, so turning the board rotates each byte.
//
//	0--1--2
//	7     3
//	6--5--4
type Stones uint32

// AllPoints is the whole board.
const AllPoints Stones = 1<<PointCount - 1

const (
	corners  Stones = 0x555555
	middles  Stones = 0xAAAAAA
	eachRing Stones = 0x010101
)

// Count returns the number of points in the set.
func (s Stones) Count() int { return bits.OnesCount32(uint32(s)) }

// Has reports whether the set holds the point.
func (s Stones) Has(p Point) bool { return s&p.Stones() != 0 }

// All yields the points of the set.
func (s Stones) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Point(bits.TrailingZeros32(uint32(rest)) + 1)) {
				return
			}
		}
	}
}

func (s Stones) clockwise() Stones     { return s<<1&(0xFE*eachRing) | s>>7&eachRing }
func (s Stones) anticlockwise() Stones { return s>>1&(0x7F*eachRing) | s&eachRing<<7 }

// Neighbors returns the points that are one step from a point of the set.
func (s Stones) Neighbors() Stones {
	return s.clockwise() | s.anticlockwise() | (s<<8|s>>8)&middles
}

// InMills returns those of the stones that stand in a mill.
func (s Stones) InMills() Stones {
	// A mill along a ring is found at its middle point, and one across the rings, a spoke, at its outer end.
	sides := s & (s << 1) & (s>>1&0x2A2A2A | s<<7&0x808080)
	spokes := s & (s >> 8) & (s >> 16) & middles
	return sides | sides>>1 | sides<<1&0x545454 | sides>>7&eachRing | spokes*eachRing
}

// Closers returns the points, empty or not, on which one more stone would close a mill with two of the set.
func (s Stones) Closers() Stones {
	before, after := s.clockwise(), s.anticlockwise()
	sideEnds := (before&before.clockwise() | after&after.anticlockwise()) & corners
	spokes := (s>>8 | s<<16) & (s>>16 | s<<8)
	return sideEnds | (before&after|spokes)&middles
}

// Mill is three points in a line, sorted by name.
type Mill [3]Point

// String returns such text as "e3-e4-e5".
func (m Mill) String() string { return m[0].String() + "-" + m[1].String() + "-" + m[2].String() }

// Stones returns the mill's points as a set.
func (m Mill) Stones() Stones { return m[0].Stones() | m[1].Stones() | m[2].Stones() }

// lines is the sixteen possible mills, sorted by name.
var lines = func() (all []Mill) {
	for middle := Point(2); middle <= 8; middle += 2 {
		all = append(all, Mill{middle, middle + 8, middle + 16})
		for ring := Point(0); ring < PointCount; ring += 8 {
			all = append(all, Mill{ring + middle - 1, ring + middle, ring + middle%8 + 1})
		}
	}
	for i := range all {
		slices.SortFunc(all[i][:], byName)
	}
	slices.SortFunc(all, byName)
	return all
}()

func byName[T fmt.Stringer](a, b T) int { return strings.Compare(a.String(), b.String()) }

// Mills returns the mills that the stones form, sorted by name.
func (s Stones) Mills() []Mill {
	var mills []Mill
	for _, line := range lines {
		if line.Stones()&^s == 0 {
			mills = append(mills, line)
		}
	}
	return mills
}
