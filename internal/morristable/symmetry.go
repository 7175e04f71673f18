package morristable

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// symmetries counts four turns, with or without a mirror, with or without the inner and outer rings exchanged.
const symmetries = 16

// images is a set of stones under each symmetry. The first is the set itself.
type images [symmetries]morris.Stones

func imagesOf(s morris.Stones) (all images) {
	// Reversing a ring's bits and turning it by one point mirrors it in a diagonal.
	reversed := morris.Stones(bits.ReverseBytes32(bits.Reverse32(uint32(s))))
	mirrored := reversed<<1&0xFEFEFE | reversed>>7&0x010101
	for turn := range 4 {
		all[turn] = s
		all[4+turn] = mirrored
		s = quarterTurn(s)
		mirrored = quarterTurn(mirrored)
	}
	for i, image := range all[:8] {
		all[8+i] = image>>16 | image&0xFF00 | image&0xFF<<16
	}
	return all
}

func exchangesRings(sym int) bool { return sym >= symmetries/2 }

func quarterTurn(s morris.Stones) morris.Stones { return s<<2&0xFCFCFC | s>>6&0x030303 }

// turnedPoints has, by symmetry, the bit to which each bit goes.
var turnedPoints = func() (all [symmetries][morris.PointCount]uint8) {
	for bit := range morris.PointCount {
		for sym, image := range imagesOf(1 << bit) {
			all[sym][bit] = uint8(bitOf(image))
		}
	}
	return all
}()

// turned returns the image of one point.
func turned(point morris.Stones, sym int) morris.Stones { return 1 << turnedPoints[sym][bitOf(point)] }

// class says which row a set of stones belongs to.
//
//	row << 5 | the set is symmetric << 4 | a symmetry that takes it to the row's own set
type class uint32

func (c class) row() int          { return int(c >> 5) }
func (c class) symmetry() int     { return int(c % symmetries) }
func (c class) isSymmetric() bool { return c&symmetries != 0 }

// classes sorts the sets of one number of stones by symmetry. A row's own set is the least of its class.
type classes struct {
	ranker *bitvec.Ranker
	byRank []class
	rows   []frame
}

func (c *classes) of(s morris.Stones) class { return c.byRank[bitvec.Rank(c.ranker, s)] }

// ofEach finds the classes of many sets, in a loop so plain that its cache misses overlap.
func (c *classes) ofEach(found []class, sets []morris.Stones) {
	found = found[:len(sets)]
	ranker, byRank := c.ranker, c.byRank
	for i, set := range sets {
		found[i] = class(bitvec.Rank(ranker, set))
	}
	for i, rank := range found {
		found[i] = byRank[rank]
	}
}

func (c *classes) stones(row int) morris.Stones { return morris.AllPoints &^ c.rows[row].free }

// size returns how many sets a row stands for.
func (c *classes) size(row int) uint64 {
	stones, fixed := c.stones(row), uint64(0)
	for _, image := range imagesOf(stones) {
		if image == stones {
			fixed++
		}
	}
	return symmetries / fixed
}

// undoing is each symmetry's inverse.
var undoing = func() (inverse [symmetries]int) {
	const lopsided morris.Stones = 0b11
	for sym, image := range imagesOf(lopsided) {
		for back, restored := range imagesOf(image) {
			if restored == lopsided {
				inverse[sym] = back
			}
		}
	}
	return inverse
}()

var classesOf = lazily(func(stones int) *classes {
	count := bitvec.Binomials[morris.PointCount][stones]
	// These are read at random, and kept for good. An arena gives them large pages.
	c := &classes{ranker: rankerOf(stones), byRank: machine.Make[class](new(machine.Arena), count)}
	seen := make([]bool, count)
	for rank, set := range eachSet(stones) {
		if seen[rank] {
			continue
		}
		row := class(len(c.rows)) << 5
		c.rows = append(c.rows, frameOf(morris.Stones(set)))
		if c.size(row.row()) < symmetries {
			row |= symmetries
		}
		for sym, image := range imagesOf(morris.Stones(set)) {
			if at := bitvec.Rank(c.ranker, image); !seen[at] {
				c.byRank[at] = row | class(undoing[sym])
				seen[at] = true
			}
		}
	}
	return c
})
