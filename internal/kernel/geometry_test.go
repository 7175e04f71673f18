package kernel

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

func TestTheStandardBoardTurnsAsAnyOther(t *testing.T) {
	for sym, image := range GeometryOf(chess.Standard(), chess.Rules{}).Image {
		for from, to := range image {
			if got := Image8x8(1<<from, Symmetry(sym)); got != 1<<to {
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
	for _, step := range newAnchoring(GeometryOf(chess.Standard(), chess.Rules{}).Corner(), 1).turns[Identity].steps {
		want[step.from] |= src[step.arrival]
	}
	stepInCorner8x8(&got, &src)
	if got != want {
		t.Errorf("got %b, want %b", got, want)
	}
}
