package verdict

import (
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/growth"
)

// This covers the readers of the public packages: a position of each game, and a move in it.
func FuzzRulesGrowth(f *testing.F) {
	var starts []Position
	for _, text := range []string{"r3k3/1P6/8/8/8/8/8/R3K2R w KQq", "WW./B../.B./W....W/.../.../..B w", "twopawns 8/3P4/1k5p/8/8/8/8/8 w"} {
		p, _, err := ParsePosition(text)
		if err != nil {
			f.Fatal(err)
		}
		starts = append(starts, p)
	}
	seeds := []growth.Shape{
		{First: "1", Tail: "/3/3"}, {Head: "k2/3/2K w ", First: "KQ"}, {First: "8/"}, {First: ".", Second: "/", Tail: " w"}, {First: "twopawns "},
		{Head: "bxa8=Q", First: "+!"}, {First: "O-", Tail: "O"}, {Head: "g4-g7xb6", First: "?"},
	}
	growth.Fuzz(f, seeds, func(input string) {
		_, _, _ = ParsePosition(input)
		for _, p := range starts {
			_, _ = p.ParseMove(input)
		}
	})
}
