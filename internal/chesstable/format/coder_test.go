package format

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/kernel"
)

func TestStoredDepthsComeBackFromTheCoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, cells := range []int{1, 2, 63, 64, 65, 200} {
		const cellWords = 3
		var b Block
		b.Resize(cells*cellWords, 1+random.IntN(kernel.MaxDepthBits-1))
		stored := make([]uint64, b.Words)
		for i := range b.Planes {
			b.Planes[i] = random.Uint64()
			stored[i%b.Words] = random.Uint64() | random.Uint64()
		}
		want := slices.Clone(b.Planes)
		var c Coder
		b.IsPartial = cells%2 == 0
		coded, ok := Parse(c.Encode(&b, stored, cellWords), cells, cellWords)
		got := c.Decode(coded)
		if !ok || len(got.Planes) != len(want) || got.IsPartial != b.IsPartial {
			t.Fatalf("%d cells do not decode", cells)
		}
		for i := range 64 * b.Words {
			if word, bit := i/64, uint64(1)<<(i%64); coded.Depth(word, bit) != got.Depth(word, bit) {
				t.Fatalf("%d cells: position %d differs before it is decoded", cells, i)
			}
		}
		for i := range want {
			if (got.Planes[i]^want[i])&stored[i%b.Words] != 0 {
				t.Fatalf("%d cells: word %d differs", cells, i)
			}
		}
	}
}
