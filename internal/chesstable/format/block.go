// Package format codes the blocks of a chess table as bytes, which docs/table-format.md describes.
package format

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/kernel"
)

// Block is the depths of a run of cells, as bit planes: plane j holds bit j of
// every position's depth. An illegal position's depth means nothing.
type Block struct {
	Words  int // in each plane
	Bits   int
	Planes []uint64
	// IsPartial is set if only the cells that may follow a promotion mean anything.
	IsPartial bool
}

// Plane returns bit j of every depth.
func (b *Block) Plane(j int) []uint64 { return b.Planes[j*b.Words:][:b.Words] }

// Clone returns a copy with no room to spare.
func (b *Block) Clone() *Block { return &Block{b.Words, b.Bits, slices.Clone(b.Planes), b.IsPartial} }

// Bytes returns the memory that the block takes.
func (b *Block) Bytes() int { return 8 * cap(b.Planes) }

// Depth returns the depth of one position.
func (b *Block) Depth(word int, bit uint64) (d kernel.Depth) {
	for j := range b.Bits {
		if b.Planes[j*b.Words+word]&bit != 0 {
			d |= 1 << j
		}
	}
	return d
}

// Resize makes the block a whole one of some shape, with its planes' contents undefined.
func (b *Block) Resize(words, bits int) {
	b.IsPartial = false
	b.Words = words
	b.Bits = bits
	b.Planes = slices.Grow(b.Planes[:0], words*bits)[:words*bits]
}

// Widen adds empty planes, if the block has fewer than so many.
func (b *Block) Widen(bits int) {
	if bits > b.Bits {
		b.Planes = append(b.Planes, make([]uint64, (bits-b.Bits)*b.Words)...)
		b.Bits = bits
	}
}

// Trim drops the high planes that are empty.
func (b *Block) Trim() {
	for b.Bits > 0 && kernel.Set(b.Plane(b.Bits-1)).IsEmpty() {
		b.Bits--
	}
	b.Planes = b.Planes[:b.Bits*b.Words]
}
