package format

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/chesstable/slice"
)

func TestStoredDepthsComeBackFromTheCoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, cells := range []int{1, 2, 63, 64, 65, 200} {
		const cellWords = 3
		var b Block
		b.Resize(cells*cellWords, 1+random.IntN(slice.MaxDepthBits-1))
		stored := make([]uint64, b.Words)
		for i := range b.Planes {
			b.Planes[i] = random.Uint64()
			stored[i%b.Words] = random.Uint64() | random.Uint64()
		}
		want := slices.Clone(b.Planes)
		var c Coder
		c.Encode(&b, stored, cellWords)
		got, ok := c.Decode(b.Words, cellWords)
		if !ok || len(got.Planes) != len(want) {
			t.Fatalf("%d cells do not decode", cells)
		}
		for i := range want {
			if (got.Planes[i]^want[i])&stored[i%b.Words] != 0 {
				t.Fatalf("%d cells: word %d differs", cells, i)
			}
		}
	}
}
