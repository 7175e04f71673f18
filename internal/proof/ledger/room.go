package ledger

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// room is where a ledger's slices come from. A pawn ending has millions, and the collector goes through a few large arrays far faster than through as many objects.
type room struct {
	slices  chunks[Slice]
	bounds  chunks[Bound]
	exits   chunks[Exit]
	pieces  chunks[chess.Piece]
	regions chunks[kernel.Region]
	fixed   chunks[kernel.Man]
}

// chunks hands out parts of arrays, which grow to a limit.
type chunks[T Slice | Bound | Exit | chess.Piece | kernel.Region | kernel.Man] struct {
	left []T
	size int
}

// take returns so many zeros, or nil for none.
func (c *chunks[T]) take(count int) []T {
	const largest = 1 << 14
	if count == 0 {
		return nil
	}
	if len(c.left) < count {
		c.size = max(count, min(c.size+c.size/4+16, largest))
		c.left = make([]T, c.size)
	}
	part := c.left[:count:count]
	c.left = c.left[count:]
	return part
}

func (c *chunks[T]) clone(from []T) []T {
	part := c.take(len(from))
	copy(part, from)
	return part
}
