package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// maxLaneWords is the length of a lane on the largest board.
const maxLaneWords = chess.MaxSide / 2

// LaneBuffer has room for a lane of any board.
type LaneBuffer [maxLaneWords]uint64

// FillLegal sets a cell to the places of the kings that make a legal position
// with the given men: every man on a square of its own, and the king of the
// side that is not to move unattacked. A king that may castle is at home.
func (c *Shape) FillLegal(cell []uint64, p *Placement, h Half) {
	if !p.IsValid() {
		clear(cell)
		return
	}
	c.fillLegal(cell, p.Men(), h)
}

// fillLegal is FillLegal for any number of men, each on a square of its own.
func (c *Shape) fillLegal(cell []uint64, men []Man, h Half) {
	var emptyBuffer LaneBuffer
	empty := emptyBuffer[:c.LaneWords]
	copy(empty, c.Board)
	for _, m := range men {
		word, bit := c.Place(m.At)
		empty[word] &^= bit
	}
	switch {
	case h == Wins && c.hasSkipper(men):
		c.fillDefenderSafeByAnchor(cell, men, empty)
	case c.LaneWords == 1:
		c.fillSafeWords(cell, men, h, empty[0])
	case h == Wins:
		c.fillDefenderSafe(cell, men, empty)
	default:
		c.fillAnchorSafe(cell, men, empty)
	}
	for _, m := range men {
		if a := c.AnchorAt[m.At]; a != noAnchor {
			clear(c.Lane(cell, a))
		}
		if m.Right != NoRight {
			m.HeldKing().keepHome(cell)
		}
	}
}

// fillApart sets a cell to the kings apart, with the defender's in the given lane.
func (c *Shape) fillApart(cell, lane []uint64) {
	apart := c.apart[:len(cell)]
	for word, squares := range lane {
		for i := word; i < len(cell); i += len(lane) {
			cell[i] = apart[i] & squares
		}
	}
}

// sightAlong cuts a ray after the first man on it.
func sightAlong(ray []Spot, men []Man) []Spot {
	for _, m := range men {
		if i := slices.Index(ray, m.At); i >= 0 {
			ray = ray[:i+1]
		}
	}
	return ray
}

// fillDefenderSafe keeps the defender's king off attacked squares. An anchor
// on a slider's ray shields the squares behind it, unless a second man attacks them.
func (c *Shape) fillDefenderSafe(cell []uint64, men []Man, empty []uint64) {
	var safe, twice LaneBuffer
	copy(safe[:], empty)
	attack := func(squares []Spot) {
		for _, s := range squares {
			word, bit := c.Place(s)
			twice[word] |= bit &^ safe[word]
			safe[word] &^= bit
		}
	}
	var buffer [8 * (MaxMen - 2)][]Spot
	sights := buffer[:0]
	for _, m := range men {
		if m.Piece.Color() != chess.White {
			continue
		}
		movement := c.movement(m.Piece)
		attack(movement.leaps[m.At])
		for _, ray := range movement.rays[m.At] {
			sights = append(sights, sightAlong(ray, men))
			attack(sights[len(sights)-1])
		}
	}
	c.fillApart(cell, safe[:c.LaneWords])
	for _, sight := range sights {
		var behind LaneBuffer
		for _, s := range slices.Backward(sight) {
			if a := c.AnchorAt[s]; a != noAnchor {
				first := int(a) * c.LaneWords
				for word := range c.LaneWords {
					cell[first+word] |= behind[word] & c.apart[first+word] &^ twice[word]
				}
			}
			c.add(behind[:], s)
		}
	}
}

// hasSkipper reports whether the attacker has a piece whose rays skip.
func (c *Shape) hasSkipper(men []Man) bool {
	return c.canSkip && slices.ContainsFunc(men, func(m Man) bool { return m.Piece.Color() == chess.White && c.movement(m.Piece).skips })
}

// fillDefenderSafeByAnchor is fillDefenderSafe where an anchor may shield a square from two rays at once.
func (c *Shape) fillDefenderSafeByAnchor(cell []uint64, men []Man, empty []uint64) {
	var beyondLeaps LaneBuffer
	copy(beyondLeaps[:], empty)
	var buffer [8 * (MaxMen - 2)][]Spot
	sights := buffer[:0]
	for _, m := range men {
		if m.Piece.Color() == chess.White {
			c.remove(beyondLeaps[:], c.movement(m.Piece).leaps[m.At])
			for _, ray := range c.movement(m.Piece).rays[m.At] {
				sights = append(sights, sightAlong(ray, men))
			}
		}
	}
	safeBeside := func(anchor Spot) LaneBuffer {
		safe := beyondLeaps
		for _, sight := range sights {
			if i := slices.Index(sight, anchor); i >= 0 {
				sight = sight[:i]
			}
			c.remove(safe[:], sight)
		}
		return safe
	}
	unshielded := safeBeside(Spot(c.Spots))
	c.fillApart(cell, unshielded[:c.LaneWords])
	for _, sight := range sights {
		for _, s := range sight[:len(sight)-1] {
			if a := c.AnchorAt[s]; a != noAnchor {
				safe := safeBeside(s)
				for word, apart := range c.Lane(c.apart, a) {
					c.Lane(cell, a)[word] = apart & safe[word]
				}
			}
		}
	}
}

// fillAnchorSafe keeps the anchor off attacked squares, unless the defender's own king is in the way.
func (c *Shape) fillAnchorSafe(cell []uint64, men []Man, empty []uint64) {
	c.fillApart(cell, empty)
	for _, m := range men {
		if m.Piece.Color() != chess.Black {
			continue
		}
		movement := c.movement(m.Piece)
		for _, s := range movement.leaps[m.At] {
			if a := c.AnchorAt[s]; a != noAnchor {
				clear(c.Lane(cell, a))
			}
		}
		for _, ray := range movement.rays[m.At] {
			var between LaneBuffer
			for _, s := range sightAlong(ray, men) {
				if a := c.AnchorAt[s]; a != noAnchor {
					lane := c.Lane(cell, a)
					for word := range lane {
						lane[word] &= between[word]
					}
				}
				c.add(between[:], s)
			}
		}
	}
}
