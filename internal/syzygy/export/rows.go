package export

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// cursor is an index, as the digits of an ordering.
type cursor struct {
	*ordering
	place int
	// ranks has, for each free man, which of the squares it has that the groups before its own leave. Those of a group rise.
	ranks [format.MaxMen + 1]uint8
	// open is the squares that the leading men leave, and letters those of the grid that have the pawns where they are.
	open    [64]format.Square
	letters []byte
}

// readRows is read where the lead and the pawns are the highest digits.
func (o *ordering) readRows(first int64, letters []byte) {
	c := cursor{ordering: o}
	c.enter(int(c.setRanks(first)))
	for len(letters) > 0 {
		letters = letters[c.readRow(letters):]
		c.nextRow()
	}
}

// setRanks takes the free groups' digits from the low end of a number, and returns the rest.
func (c *cursor) setRanks(digits int64) int64 {
	for _, g := range c.free {
		number := digits % g.Count
		digits /= g.Count
		for i := g.End - 1; i >= g.First; i-- {
			rank := 63
			for format.Choose(rank, i-g.First+1) > number {
				rank--
			}
			number -= format.Choose(rank, i-g.First+1)
			c.ranks[i] = uint8(rank)
		}
	}
	return digits
}

// spread turns the ranks in the free groups from one on into ranks among the squares that the earlier groups leave. It also returns their set.
func (c *cursor) spread(firstGroup int) (ranks [format.MaxMen]uint8, taken uint64) {
	for number := firstGroup; number < len(c.free); number++ {
		before := taken
		for i := c.free[number].First; i < c.free[number].End; i++ {
			ranks[i] = skipping(c.ranks[i], before)
			taken |= 1 << (ranks[i] & 63)
		}
	}
	return ranks, taken
}

func (c *cursor) enter(place int) {
	c.place = place % len(c.places)
	open := ^c.places[c.place].Set(0, c.leading)
	for i := 0; open != 0; i++ {
		c.open[i] = format.Square(bits.TrailingZeros64(open))
		open &= open - 1
	}
	c.letters = c.grid.letters
	if len(c.pawns) > 0 {
		c.letters = c.letters[c.place*c.leadStride:]
	}
}

// limit returns what the rank of man i, in a group, stays below.
func (c *cursor) limit(g *format.Group, i int) uint8 {
	if i+1 < g.End {
		return c.ranks[i+1]
	}
	return uint8(64 - g.First)
}

// nextRow goes on to where the first free man starts anew.
func (c *cursor) nextRow() {
	c.ranks[c.leading] = 0
	for number := range c.free {
		g := &c.free[number]
		for i := max(g.First, c.leading+1); i < g.End; i++ {
			c.ranks[i]++
			if c.ranks[i] < c.limit(g, i) {
				return
			}
			c.ranks[i] = uint8(i - g.First)
		}
	}
	c.enter(c.place + 1)
}

// skipping returns the number that has some rank among those that are not taken.
func skipping(rank uint8, taken uint64) uint8 {
	for ; taken != 0 && uint8(bits.TrailingZeros64(taken)) <= rank; taken &= taken - 1 {
		rank++
	}
	return rank
}

// readRow reads on as the first free man, the runner, goes over its squares, and returns how many letters that gives.
// The men of the later groups do not count the runner's square, so each steps back a square as the runner passes it.
func (c *cursor) readRow(letters []byte) int {
	runner, squares := c.leading, c.places[c.place]
	var mates uint64 // the ranks of the runner's like
	for i := runner + 1; i < c.free[0].End; i++ {
		mates |= 1 << (c.ranks[i] & 63)
		squares = squares.With(i, c.open[c.ranks[i]&63])
	}
	ranks, passed := c.spread(1)
	first := int(c.ranks[runner])
	end := min(int(c.limit(&c.free[0], runner)), first+len(letters))
	for from := first; from < end; {
		to := min(end, from+bits.TrailingZeros64(passed>>from)+1)
		for i := c.free[0].End; i < len(c.layout.Men); i++ {
			rank := ranks[i]
			if int(rank) >= from {
				rank++
			}
			squares = squares.With(i, c.open[skipping(rank, mates)&63])
		}
		c.readPath(letters[from-first:to-first], c.open[from:to], squares)
		from = to
	}
	return end - first
}

// readPath reads the letters for some squares of the runner, while the other men stand still.
func (c *cursor) readPath(letters []byte, path []format.Square, squares format.Squares) {
	letters = letters[:len(path)]
	white, black := squares.At(c.kingAt[0]), squares.At(c.kingAt[1])
	image, piece := &c.images[c.slots[white][black].sym()], c.runner
	switch {
	case c.free[0].End == c.leading+1 && piece >= 0:
		stride := c.strides[piece]
		from := c.letters[c.offsetOf(squares.With(c.leading, 0))-stride*int(image[0]):]
		for i, sq := range path {
			letters[i] = from[stride*int(image[sq&63])]
		}
	case c.leading == c.kingAt[0]:
		c.readKingPath(letters, path, squares, &c.slotsByBlack[black])
	case c.leading == c.kingAt[1]:
		c.readKingPath(letters, path, squares, &c.slots[white])
	default:
		from, pieces := c.letters[c.slots[white][black].start():], c.piecesOf(squares)
		for i, sq := range path {
			letters[i] = from[c.cellOf(pieces.With(piece, sq), image)]
		}
	}
}

// readKingPath is readPath for a king, whose square may decide how the board is turned.
func (c *cursor) readKingPath(letters []byte, path []format.Square, squares format.Squares, slots *[64]slot) {
	cells, from := c.cellsOf(c.piecesOf(squares)), c.letters
	for i, sq := range path {
		at := slots[sq&63]
		letters[i] = from[cells[at.sym()]+at.start()]
	}
}
