package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// cellShape is the places of the two kings that a cell holds. With pawns the
// anchor has the whole board. Without, symmetry keeps it in a corner: a triangle
// of a square board, a quarter of an oblong one.
//
//	      9       the ten anchors of 8×8
//	    7 8
//	  4 5 6
//	0 1 2 3
type cellShape struct {
	*geometry
	isCorner bool
	words    int
	anchors  []spot
	anchorAt []anchor   // by spot
	toAnchor []symmetry // by spot: the symmetry that takes it to an anchor
	diagonal []anchor   // those that transposing leaves in place
	apart    []uint64   // the cell in which the kings do not touch
}

// anchor is an index into anchors.
type anchor int16

const noAnchor anchor = -1

// inCorner reports whether symmetry keeps a square as an anchor.
func inCorner(size chess.Size, file, rank int) bool {
	return 2*file < size.Files && 2*rank < size.Ranks && (rank <= file || size.Files != size.Ranks)
}

func (g *geometry) newCellShape(isCorner bool) *cellShape {
	c := &cellShape{geometry: g, isCorner: isCorner, anchorAt: slices.Repeat([]anchor{noAnchor}, g.spots)}
	for s := range spot(g.spots) {
		if isCorner && !inCorner(g.size, g.file(s), g.rank(s)) {
			continue
		}
		c.anchorAt[s] = anchor(len(c.anchors))
		if isCorner && g.size.Files == g.size.Ranks && g.file(s) == g.rank(s) {
			c.diagonal = append(c.diagonal, c.anchorAt[s])
		}
		c.anchors = append(c.anchors, s)
		near := make([]uint64, g.laneWords)
		for _, to := range append([]spot{s}, c.kingSteps(s)...) {
			g.add(near, to)
		}
		for word := range near {
			c.apart = append(c.apart, g.board[word]&^near[word])
		}
	}
	c.words = len(c.apart)
	for s := range g.spots {
		sym := slices.IndexFunc(g.image, func(image []spot) bool { return c.anchorAt[image[s]] != noAnchor })
		c.toAnchor = append(c.toAnchor, symmetry(sym))
	}
	return c
}

func (g *geometry) kingSteps(from spot) []spot { return g.gait(chess.King.Of(chess.White)).leaps[from] }

// lane returns one anchor's words of a cell.
func (c *cellShape) lane(cell []uint64, a anchor) []uint64 {
	return cell[int(a)*c.laneWords:][:c.laneWords]
}

// orbit returns the squares that symmetry takes an anchor's square to.
func (c *cellShape) orbit(a anchor) []spot {
	if !c.isCorner {
		return c.anchors[a:][:1]
	}
	var orbit []spot
	for _, image := range c.image {
		if s := image[c.anchors[a]]; !slices.Contains(orbit, s) {
			orbit = append(orbit, s)
		}
	}
	return orbit
}

// fillFree sets a cell to the placements in which neither king stands on a spot.
func (c *cellShape) fillFree(cell []uint64, s spot) {
	word, bit := c.place(s)
	for i := range cell {
		cell[i] = ^uint64(0)
	}
	for i := word; i < len(cell); i += c.laneWords {
		cell[i] = ^bit
	}
	if a := c.anchorAt[s]; a != noAnchor {
		clear(c.lane(cell, a))
	}
}
