package format

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/kernel"
)

// Coded is a block as a Coder wrote it. For a few positions it is quicker to read than to decode.
type Coded struct {
	matrix
	bytes []byte
	bits  int
	// IsPartial is as in a Block.
	IsPartial bool
}

// Parse takes some bytes for a block of the given size. It fails if they are not whole planes, with one byte more for a partial block.
func Parse(bytes []byte, cells, cellWords int) (c *Coded, ok bool) {
	m := matrix{cells, cellWords}
	planeBytes := 8 * m.transposedWords()
	c = &Coded{m, bytes, len(bytes) / planeBytes, len(bytes)%planeBytes == 1}
	return c, len(bytes)%planeBytes <= 1 && c.bits < kernel.MaxDepthBits
}

// Bytes returns the memory that the block takes.
func (c *Coded) Bytes() int { return cap(c.bytes) }

// Depth returns the depth of one position.
func (c *Coded) Depth(word int, bit uint64) (d kernel.Depth) {
	at := 64*(word%c.cellWords) + bits.TrailingZeros64(bit)
	if c.cells > 1 {
		at = 64*at*c.rowWords() + word/c.cellWords
	}
	planeBytes := 8 * c.transposedWords()
	for j := c.bits - 1; j >= 0; j-- {
		gray := kernel.Depth(c.bytes[j*planeBytes+at/8] >> (at % 8))
		d = d<<1 | (d^gray)&1
	}
	return d
}
