package kernel

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Shape says which places of the two kings a cell holds. With fixed men the attacker's king, the anchor, has the whole
// board. Without, symmetry keeps it in a corner: a triangle of a square board, a quarter of an oblong one.
//
//	      9       the ten anchors of 8×8
//	    7 8
//	  4 5 6
//	0 1 2 3
type Shape struct {
	*Geometry
	IsCorner   bool
	Words      int
	Anchors    []Spot
	AnchorAt   []Anchor   // by spot
	ToAnchor   []Symmetry // by spot: the symmetry that takes it to an anchor
	Diagonal   []Anchor   // those that transposing leaves in place
	apart      []uint64   // the cell in which the kings do not touch
	anchorWord uint64     // their squares, if a lane is one word
}

// Anchor is an index into anchors.
type Anchor int16

const noAnchor Anchor = -1

// InCorner reports whether symmetry keeps a square as an anchor.
func InCorner(size chess.Size, file, rank int) bool {
	return 2*file < size.Files && 2*rank < size.Ranks && (rank <= file || size.Files != size.Ranks)
}

// narrow returns a shape with only some anchors. It serves to derive losses, in which the anchor does not move.
func (g *Geometry) narrow(anchors []Spot) *Shape {
	return g.newCellShape(false, func(s Spot) bool { return slices.Contains(anchors, s) })
}

func (g *Geometry) newCellShape(isCorner bool, isAnchor func(Spot) bool) *Shape {
	c := &Shape{Geometry: g, IsCorner: isCorner, AnchorAt: slices.Repeat([]Anchor{noAnchor}, g.Spots)}
	for s := range Spot(g.Spots) {
		if !isAnchor(s) {
			continue
		}
		c.AnchorAt[s] = Anchor(len(c.Anchors))
		if isCorner && g.Size.Files == g.Size.Ranks && g.File(s) == g.Rank(s) {
			c.Diagonal = append(c.Diagonal, c.AnchorAt[s])
		}
		c.Anchors = append(c.Anchors, s)
		near := make([]uint64, g.LaneWords)
		for _, to := range append([]Spot{s}, c.kingSteps(s)...) {
			g.add(near, to)
		}
		for word := range near {
			c.apart = append(c.apart, g.Board[word]&^near[word])
		}
	}
	c.Words = len(c.apart)
	c.anchorWord = wordOf(c.Anchors)
	for s := range g.Spots {
		sym := slices.IndexFunc(g.Image, func(image []Spot) bool { return c.AnchorAt[image[s]] != noAnchor })
		c.ToAnchor = append(c.ToAnchor, Symmetry(sym))
	}
	return c
}

func (g *Geometry) kingSteps(from Spot) []Spot {
	return g.movement(chess.King.Of(chess.White)).leaps[from]
}

// Lane returns one anchor's words of a cell.
func (c *Shape) Lane(cell []uint64, a Anchor) []uint64 {
	return cell[int(a)*c.LaneWords:][:c.LaneWords]
}

// Orbit returns the squares that symmetry takes an anchor's square to.
func (c *Shape) Orbit(a Anchor) []Spot {
	if !c.IsCorner {
		return c.Anchors[a:][:1]
	}
	var orbit []Spot
	for _, image := range c.Image {
		if s := image[c.Anchors[a]]; !slices.Contains(orbit, s) {
			orbit = append(orbit, s)
		}
	}
	return orbit
}

// fillFree sets a cell to the placements in which neither king stands on a spot.
func (c *Shape) fillFree(cell []uint64, s Spot) {
	fillOnes(cell)
	c.keepKingsOff(cell, s)
}

func fillOnes(cell []uint64) {
	for i := range cell {
		cell[i] = ^uint64(0)
	}
}

// keepKingsOff takes out of a cell the placements in which a king stands on a spot.
func (c *Shape) keepKingsOff(cell []uint64, s Spot) {
	word, bit := c.Place(s)
	for i := word; i < len(cell); i += c.LaneWords {
		cell[i] &^= bit
	}
	if a := c.AnchorAt[s]; a != noAnchor {
		clear(c.Lane(cell, a))
	}
}
