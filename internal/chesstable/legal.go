package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// maxLaneWords is the length of a lane on the largest board.
const maxLaneWords = chess.MaxSide / 2

type laneBuffer [maxLaneWords]uint64

// fillLegal sets a cell to the places of the kings that make a legal position
// with the given men: every man on a square of its own, and the king of the
// side that is not to move unattacked.
func (c *cellShape) fillLegal(cell []uint64, p *placement, h half) {
	if !p.sound() {
		clear(cell)
		return
	}
	var emptyBuffer laneBuffer
	empty := emptyBuffer[:c.laneWords]
	copy(empty, c.board)
	for _, m := range p.men() {
		word, bit := c.place(m.at)
		empty[word] &^= bit
	}
	if h == wins {
		c.fillDefenderSafe(cell, p, empty)
	} else {
		c.fillAnchorSafe(cell, p, empty)
	}
	for _, m := range p.men() {
		if a := c.anchorAt[m.at]; a != noAnchor {
			clear(c.lane(cell, a))
		}
	}
}

// fillApart sets a cell to the kings apart, with the defender's in the given lane.
func (c *cellShape) fillApart(cell, lane []uint64) {
	apart := c.apart[:len(cell)]
	for word, squares := range lane {
		for i := word; i < len(cell); i += len(lane) {
			cell[i] = apart[i] & squares
		}
	}
}

// sight cuts a ray after the first man on it.
func (p *placement) sight(ray []spot) []spot {
	for _, m := range p.men() {
		if i := slices.Index(ray, m.at); i >= 0 {
			ray = ray[:i+1]
		}
	}
	return ray
}

// fillDefenderSafe keeps the defender's king off attacked squares. An anchor
// on a slider's ray shields the squares behind it, unless a second man attacks them.
func (c *cellShape) fillDefenderSafe(cell []uint64, p *placement, empty []uint64) {
	var safe, twice laneBuffer
	copy(safe[:], empty)
	attack := func(squares []spot) {
		for _, s := range squares {
			word, bit := c.place(s)
			twice[word] |= bit &^ safe[word]
			safe[word] &^= bit
		}
	}
	var buffer [8 * (MaxMen - 2)][]spot
	sights := buffer[:0]
	for _, m := range p.men() {
		if m.piece.Color() != chess.White {
			continue
		}
		gait := c.gait(m.piece)
		attack(gait.leaps[m.at])
		for _, ray := range gait.rays[m.at] {
			sights = append(sights, p.sight(ray))
			attack(sights[len(sights)-1])
		}
	}
	c.fillApart(cell, safe[:c.laneWords])
	for _, sight := range sights {
		var behind laneBuffer
		for _, s := range slices.Backward(sight) {
			if a := c.anchorAt[s]; a != noAnchor {
				first := int(a) * c.laneWords
				for word := range c.laneWords {
					cell[first+word] |= behind[word] & c.apart[first+word] &^ twice[word]
				}
			}
			c.add(behind[:], s)
		}
	}
}

// fillAnchorSafe keeps the anchor off attacked squares, unless the defender's own king is in the way.
func (c *cellShape) fillAnchorSafe(cell []uint64, p *placement, empty []uint64) {
	c.fillApart(cell, empty)
	for _, m := range p.men() {
		if m.piece.Color() != chess.Black {
			continue
		}
		gait := c.gait(m.piece)
		for _, s := range gait.leaps[m.at] {
			if a := c.anchorAt[s]; a != noAnchor {
				clear(c.lane(cell, a))
			}
		}
		for _, ray := range gait.rays[m.at] {
			var between laneBuffer
			for _, s := range p.sight(ray) {
				if a := c.anchorAt[s]; a != noAnchor {
					lane := c.lane(cell, a)
					for word := range lane {
						lane[word] &= between[word]
					}
				}
				c.add(between[:], s)
			}
		}
	}
}
