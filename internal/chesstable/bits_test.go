package chesstable

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

func TestTheStandardBoardTurnsAsAnyOther(t *testing.T) {
	for sym, image := range geometryOf(chess.Standard()).image {
		for from, to := range image {
			if got := image8x8(1<<from, symmetry(sym)); got != 1<<to {
				t.Errorf("symmetry %d takes spot %d to %#x, want spot %d", sym, from, got, to)
			}
		}
	}
}

func TestTheStandardCornerStepsAsAnyOther(t *testing.T) {
	var src, got, want [10]uint64
	for a := range src {
		src[a] = 1 << a
	}
	for _, step := range newAnchoring(geometryOf(chess.Standard()).corner()).turns[identity].steps {
		want[step.from] |= src[step.arrival]
	}
	stepInCorner8x8(&got, &src)
	if got != want {
		t.Errorf("got %b, want %b", got, want)
	}
}

func TestStoredDepthsComeBackFromTheCoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, cells := range []int{1, 2, 63, 64, 65, 200} {
		const cellWords = 3
		var b block
		b.resize(cells*cellWords, 1+random.IntN(maxDepthBits-1))
		stored := make([]uint64, b.words)
		for i := range b.planes {
			b.planes[i] = random.Uint64()
			stored[i%b.words] = random.Uint64() | random.Uint64()
		}
		want := slices.Clone(b.planes)
		var c coder
		c.encode(&b, stored, cellWords)
		got, ok := c.decode(b.words, cellWords)
		if !ok || len(got.planes) != len(want) {
			t.Fatalf("%d cells do not decode", cells)
		}
		for i := range want {
			if (got.planes[i]^want[i])&stored[i%b.words] != 0 {
				t.Fatalf("%d cells: word %d differs", cells, i)
			}
		}
	}
}
