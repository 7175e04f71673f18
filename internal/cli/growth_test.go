package cli

import (
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/growth"
)

var splitMoves = growth.Shape{Head: "k2/3/2K w moves", First: " Kb1 Kb3 Kc1 Ka3", Tail: " 2k/3/K2"}

func TestAPositionInManyArgumentsIsJoinedOnce(t *testing.T) {
	t.Parallel()
	line := splitMoves.Text(2 << 20)
	sources := sourcesOf(strings.Fields(line))
	if len(sources) != 2 || sources[0].typed+splitMoves.Tail != line {
		t.Errorf("got %d sources, of which the first has %d bytes", len(sources), len(sources[0].typed))
	}
}

func FuzzArgumentsGrowth(f *testing.F) {
	seeds := []growth.Shape{splitMoves, {First: "8 d5 h6 b6 "}, {Head: "position fen ", First: "8/", Second: " - 0"}, {Head: "1", First: "1", Second: " w"}}
	growth.Fuzz(f, seeds, func(input string) { sourcesOf(strings.Split(input, " ")) })
}
