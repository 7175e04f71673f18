package chesstable

import (
	"slices"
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
	b.words = words
	b.bits = bits
	b.planes = slices.Grow(b.planes[:0], words*bits)[:words*bits]
}

// trim drops the high planes that are empty.
func (b *block) trim() {
	for b.bits > 0 && !slices.ContainsFunc(b.plane(b.bits-1), func(word uint64) bool { return word != 0 }) {
		b.bits--
	}
	b.planes = b.planes[:b.bits*b.words]
}
