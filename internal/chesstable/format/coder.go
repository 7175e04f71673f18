package format

import (
	"encoding/binary"
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Coder turns blocks into the bytes of a file, and back. The bytes are laid out
// to compress well.
//
// Depths are Gray-coded, so near depths differ in one plane. Each plane is
// transposed, so a run of bits keeps both kings still and moves the last piece,
// which matters least. A bit that is never read repeats the one before it.
type Coder struct {
	Bytes       []byte
	plane, mask []uint64
	tile        [64]uint64
}

// matrix is a plane with a row of words for each cell. Its transpose has a row
// for each bit of a cell, padded to whole words. A single cell is not transposed.
type matrix struct{ cells, cellWords int }

func (m matrix) transposedWords() int {
	if m.cells == 1 {
		return m.cellWords
	}
	return 64 * m.cellWords * m.rowWords()
}

// transpose fills dst from a plane, or with back set fills the plane from dst. It spoils the tile.
func (m matrix) transpose(tile *[64]uint64, dst, plane []uint64, back bool) {
	if m.cells == 1 {
		if back {
			dst, plane = plane, dst
		}
		copy(dst, plane)
		return
	}
	rowWords := m.rowWords()
	for word := range m.cellWords {
		for column := range rowWords {
			plain := plane[64*column*m.cellWords+word:]
			turned := dst[64*word*rowWords+column:]
			cells := min(64, m.cells-64*column)
			if back {
				loadTile(tile, turned, rowWords, 64)
				storeTile(tile, plain, m.cellWords, cells)
			} else {
				loadTile(tile, plain, m.cellWords, cells)
				storeTile(tile, turned, rowWords, 64)
			}
		}
	}
}

// loadTile reads words at a stride, and transposes them as a square of 64×64 bits.
func loadTile(tile *[64]uint64, from []uint64, stride, count int) {
	var all uint64
	for i := range tile[:count] {
		tile[i] = from[i*stride]
		all |= tile[i]
	}
	clear(tile[count:])
	if all != 0 {
		bitvec.TransposeBits(tile)
	}
}

func storeTile(tile *[64]uint64, to []uint64, stride, count int) {
	for i, word := range tile[:count] {
		to[i*stride] = word
	}
}

func (c *Coder) resize(words int) {
	c.plane = slices.Grow(c.plane[:0], words)[:words]
	c.mask = slices.Grow(c.mask[:0], words)[:words]
}

// Encode returns a block's bytes, until the next call. It spoils the block.
// Only the positions in the plane stored need come back from Decode.
func (c *Coder) Encode(b *Block, stored []uint64, cellWords int) []byte {
	m := matrix{b.Words / cellWords, cellWords}
	c.resize(m.transposedWords())
	m.transpose(&c.tile, c.mask, stored, false)
	c.Bytes = slices.Grow(c.Bytes[:0], 8*b.Bits*len(c.plane))
	for j := range b.Bits {
		gray := b.Plane(j)
		if j+1 < b.Bits {
			xorInto(gray, b.Plane(j+1))
		}
		m.transpose(&c.tile, c.plane, gray, false)
		var last uint64
		for i, word := range c.plane {
			// A gap is a bit that is never read, and takes the value of the bit below it. Adding that bit
			// to a run of gaps carries through the run, so the sum shows which runs follow a one.
			word, gaps := word&c.mask[i], ^c.mask[i]
			word |= gaps &^ (gaps + (word<<1|last)&gaps)
			c.Bytes = binary.LittleEndian.AppendUint64(c.Bytes, word)
			last = word >> 63
		}
	}
	if b.IsPartial {
		c.Bytes = append(c.Bytes, 0)
	}
	return c.Bytes
}

// Decode returns a coded block's planes.
func (c *Coder) Decode(coded *Coded) *Block {
	c.resize(coded.transposedWords())
	b := new(Block)
	b.Resize(coded.cells*coded.cellWords, coded.bits)
	b.IsPartial = coded.IsPartial
	for j := b.Bits - 1; j >= 0; j-- {
		for i := range c.plane {
			c.plane[i] = binary.LittleEndian.Uint64(coded.bytes[8*(j*len(c.plane)+i):])
		}
		coded.transpose(&c.tile, c.plane, b.Plane(j), true)
		if j+1 < b.Bits {
			xorInto(b.Plane(j), b.Plane(j+1))
		}
	}
	return b
}

func xorInto(dst, src []uint64) {
	for i, word := range src[:len(dst)] {
		dst[i] ^= word
	}
}

// rowWords returns the length of a row of the transpose.
func (m matrix) rowWords() int { return (m.cells + 63) / 64 }
