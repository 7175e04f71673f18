package kernel

import (
	"math/bits"

	"github.com/verdict-solver/verdict/chess"
)

// On a board whose lane is one word, a ray is one word too, and FillLegal needs no loop over its squares.

// rayMask is a ray, or the start of one, as a word.
type rayMask struct {
	squares  uint64
	isRising bool
}

// before returns the squares that come before one of its own, given as a bit.
func (b rayMask) before(square uint64) uint64 {
	if b.isRising {
		return b.squares & (square - 1)
	}
	return b.squares & -square &^ square
}

// cutAfter returns the rayMask up to the first of some squares, and with that.
func (b rayMask) cutAfter(men uint64) rayMask {
	men &= b.squares
	if b.isRising {
		return rayMask{b.squares & (men ^ (men - 1)), true}
	}
	return rayMask{b.squares & (^uint64(0) << (bits.Len64(men|1) - 1)), false}
}

func wordOf(spots []Spot) (squares uint64) {
	for _, s := range spots {
		squares |= 1 << s
	}
	return squares
}

// fillSafeWords is fillDefenderSafe or fillAnchorSafe.
func (c *Shape) fillSafeWords(cell []uint64, men []Man, h Half, empty uint64) {
	var attacked, twice uint64
	var buffer [8 * (MaxMen - 2)]rayMask
	sights := buffer[:0]
	var leaps uint64
	for _, m := range men {
		if m.Piece.Color() != h.Mover() {
			continue
		}
		movement := c.movement(m.Piece)
		leaps |= movement.leapWords[m.At]
		for _, ray := range movement.rayMasks[m.At] {
			sight := ray.cutAfter(^empty)
			twice |= attacked & sight.squares
			attacked |= sight.squares
			if sight.squares&c.anchorWord != 0 {
				sights = append(sights, sight)
			}
		}
	}
	if h.Mover() == chess.White {
		c.fillApart(cell, []uint64{empty &^ (attacked | leaps)})
		c.addShielded(cell, sights, empty&^(twice|leaps))
	} else {
		c.fillApart(cell, []uint64{empty})
		c.dropChecked(cell, sights, leaps)
	}
}

// addShielded lets the defender's king stand behind the anchor in a slider's sight, on squares that are otherwise safe.
func (c *Shape) addShielded(cell []uint64, sights []rayMask, safe uint64) {
	for _, sight := range sights {
		for rest := sight.squares & c.anchorWord; rest != 0; rest &= rest - 1 {
			a := c.AnchorAt[bits.TrailingZeros64(rest)]
			cell[a] |= sight.squares &^ sight.before(rest&-rest) & safe & c.apart[a]
		}
	}
}

// dropChecked keeps the anchor off the squares of some leaps, and out of a slider's sight unless the defender's king is in the way.
func (c *Shape) dropChecked(cell []uint64, sights []rayMask, leaps uint64) {
	for rest := leaps & c.anchorWord; rest != 0; rest &= rest - 1 {
		cell[c.AnchorAt[bits.TrailingZeros64(rest)]] = 0
	}
	for _, sight := range sights {
		for rest := sight.squares & c.anchorWord; rest != 0; rest &= rest - 1 {
			cell[c.AnchorAt[bits.TrailingZeros64(rest)]] &= sight.before(rest & -rest)
		}
	}
}
