package export

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// exchangeStrides gives a piece the stride of 1, and the piece that had it the other's, which it returns. Like pieces stay inside, if there are any, and it then returns 1.
func (g *grid) exchangeStrides(man format.Man) int {
	piece := slices.Index(g.pieces, man)
	if piece < 0 || len(g.runs) < len(g.pieces) {
		return 1
	}
	stride := g.strides[piece]
	g.strides[slices.Index(g.strides[:], 1)] = stride
	g.strides[piece] = 1
	return stride
}

// bringInside is exchangeStrides that also moves the letters. To read or write a large grid while the piece inside seldom changes would fetch a line of the cache for every letter.
func (g *grid) bringInside(ctx context.Context, threads int, man format.Man) error {
	stride := g.exchangeStrides(man)
	if stride == 1 {
		return nil
	}
	// Each place of the other pieces has a square of letters in which only those two move.
	starts := []int{0}
	for _, other := range g.strides[:len(g.pieces)] {
		if other == 1 || other == stride {
			continue
		}
		for i := range 63 * len(starts) {
			starts = append(starts, starts[i]+other)
		}
	}
	return machine.Each(ctx, threads, g.size()/g.slotStride, func(_, slot int) error {
		for _, start := range starts {
			transpose(g.letters[slot*g.slotStride+start:], stride)
		}
		return nil
	})
}

// transpose mirrors 64 rows of 64 letters in their diagonal, a tile of eight by eight at a time.
func transpose(letters []byte, stride int) {
	for row := 0; row < 64; row += 8 {
		for column := row; column < 64; column += 8 {
			upper, lower := letters[row*stride+column:], letters[column*stride+row:]
			fromUpper, fromLower := transposedTile(upper, stride), transposedTile(lower, stride)
			for i := range 8 {
				binary.LittleEndian.PutUint64(upper[i*stride:], fromLower[i])
				binary.LittleEndian.PutUint64(lower[i*stride:], fromUpper[i])
			}
		}
	}
}

func transposedTile(letters []byte, stride int) [8]uint64 {
	row := func(i int) uint64 { return binary.LittleEndian.Uint64(letters[i*stride:]) }
	// exchange swaps the high halves of one row's fields with the low halves of another's.
	exchange := func(a, b uint64, bits uint, low uint64) (uint64, uint64) {
		differ := (a>>bits ^ b) & low
		return a ^ differ<<bits, b ^ differ
	}
	const bytes, pairs, quads = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	a, b := exchange(row(0), row(1), 8, bytes)
	c, d := exchange(row(2), row(3), 8, bytes)
	e, f := exchange(row(4), row(5), 8, bytes)
	g, h := exchange(row(6), row(7), 8, bytes)
	a, c = exchange(a, c, 16, pairs)
	b, d = exchange(b, d, 16, pairs)
	e, g = exchange(e, g, 16, pairs)
	f, h = exchange(f, h, 16, pairs)
	a, e = exchange(a, e, 32, quads)
	b, f = exchange(b, f, 32, quads)
	c, g = exchange(c, g, 32, quads)
	d, h = exchange(d, h, 32, quads)
	return [8]uint64{a, b, c, d, e, f, g, h}
}
