package input

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/testkit/growth"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// In the long run hugeInput is so large that a reader which went over it again for each item would outlast the tests' time limit.
var hugeInput = suite.Pick(256<<10, 8<<20)

var positionShapes = map[string]struct {
	growth.Shape
	entries int // in a run of 88,000 bytes
	first   string
}{
	"a FEN with many fields":    {growth.Shape{Head: "k2/3/2K w - - 0 1", First: " 1"}, 1, `FEN has "1" after its six fields`},
	"many races on a line":      {growth.Shape{First: "8 d5 h6 b6" + strings.Repeat(" ", 45)}, 1600, "twopawns 8/8/1k5p/3P4"},
	"a repeated game name":      {growth.Shape{First: "twopawns ", Tail: "8/8/1k5p/3P4/8/8/8/8 w"}, 1, "no counter and no EPD operation"},
	"many EPD operations":       {growth.Shape{Head: "k2/3/2K w - -", First: ` c0 "` + strings.Repeat("a", 500) + `";`, Tail: " hmvc 3;"}, 1, "k2/3/2K w - - 3 1"},
	"notes above one long line": {growth.Shape{Head: strings.Repeat("note\n", 100), First: "x"}, 101, `"note" is not a position`},
}

func TestHugeInputIsReadOnce(t *testing.T) {
	t.Parallel()
	for name, c := range positionShapes {
		if got := strings.Count(read(c.Text(88_000), Options{}), "|") + 1; got != c.entries {
			t.Errorf("%s: got %d entries, want %d", name, got, c.entries)
		}
		if got, _, _ := strings.Cut(read(c.Text(hugeInput), Options{}), "|"); !strings.Contains(got, c.first) {
			t.Errorf("%s: got %.200s, want %s", name, got, c.first)
		}
	}
}

func TestALongLineMayComeAByteAtATime(t *testing.T) {
	t.Parallel()
	line := strings.Repeat(" ", hugeInput) + small
	for e, err := range Positions(iotest.OneByteReader(strings.NewReader(line)), Options{}) {
		if err != nil || e.Position.String() != small {
			t.Errorf("got %v, %v", e.Position, err)
		}
	}
}

func FuzzPositionsGrowth(f *testing.F) {
	seeds := []growth.Shape{
		{First: "note\n"}, {First: stonesBox}, {First: emptyRow, Second: "BK "}, {First: "8\n", Second: "d5\n"}, {First: "White to move\n"},
		{Head: "https://example.org/analysis/", First: "8/", Second: "%2F", Tail: "?fen=k2/3/2K"}, {First: "[FEN \"k2/3/2K\"]\n", Second: "1. Kb1\n"},
		{Head: "k2/3/2K w moves", First: " Kb1 Kb3 Kc1 Ka3"}, {Head: stones, First: " ;", Second: "\u00a0"}, {First: "| k | . |\n+---+\n"}, {First: ".", Second: "W"},
	}
	for _, c := range positionShapes {
		seeds = append(seeds, c.Shape)
	}
	growth.Fuzz(f, seeds, func(input string) {
		for _, rules := range []*game.Game{nil, adapter.Race} {
			read(input, Options{Game: rules})
		}
	})
}
