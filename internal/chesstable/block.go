package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// block is the depths of a run of cells, as bit planes: plane j holds bit j of
// every position's depth. An illegal position's depth means nothing.
type block struct {
	words  int // in each plane
	bits   int
	planes []uint64
}

// undecided stands for any block in which every depth is 0.
var undecided block

func (b *block) plane(j int) []uint64 { return b.planes[j*b.words:][:b.words] }

func (b *block) bytes() int { return 8 * cap(b.planes) }

func (b *block) depth(word int, bit uint64) (d depth) {
	for j := range b.bits {
		if b.planes[j*b.words+word]&bit != 0 {
			d |= 1 << j
		}
	}
	return d
}

// resize gives the block a shape, with its planes' contents undefined.
func (b *block) resize(words, bits int) {
	b.words, b.bits, b.planes = words, bits, slices.Grow(b.planes[:0], words*bits)[:words*bits]
}

// trim drops the high planes that are empty.
func (b *block) trim() {
	for b.bits > 0 && !slices.ContainsFunc(b.plane(b.bits-1), func(word uint64) bool { return word != 0 }) {
		b.bits--
	}
	b.planes = b.planes[:b.bits*b.words]
}

// coder turns blocks into the bytes of a file, and back.
type coder struct {
	bytes []byte
}

var Experiment func(b []uint64, words, bits, cell int, legal []uint64)

func (c *coder) encode(b *block, legal []uint64, cellWords int) []byte {
	if Experiment != nil {
		Experiment(b.planes, b.words, b.bits, cellWords, legal)
	}
	positions := 64 * b.words
	size := 1 + positions*ceilDiv(b.bits, 8)
	c.bytes = slices.Grow(c.bytes[:0], size)[:size]
	clear(c.bytes)
	c.bytes[size-1] = byte(b.bits)
	for j := range b.bits {
		bitvec.Deposit(b.plane(j), c.bytes[j/8*positions:], j%8)
	}
	return c.bytes
}

func (c *coder) decode(words, cellWords int) (*block, bool) {
	if len(c.bytes) == 0 {
		return nil, false
	}
	positions, bits := 64*words, int(c.bytes[len(c.bytes)-1])
	if bits > maxDepthBits || len(c.bytes) != 1+positions*ceilDiv(bits, 8) {
		return nil, false
	}
	b := new(block)
	b.resize(words, bits)
	for j := range bits {
		bitvec.Extract(b.plane(j), c.bytes[j/8*positions:], j%8)
	}
	return b, true
}
