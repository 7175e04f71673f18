package report

import (
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/growth"
)

var gameShapes = map[string]struct {
	growth.Shape
	bytes int // so many that going over them again for each item would outlast the tests' time limit
	want  string
}{
	"a long tag":                 {growth.Shape{Head: `[Event "a`, First: " ", Tail: "b\"]\n\n1. e4 *"}, 8 << 20, "1. e4 *"},
	"escapes, then spaces":       {growth.Shape{Head: `[Event "`, First: `\\`, Second: "  ", Tail: "\"]  \n1. e4 *"}, 8 << 20, "1. e4 *"},
	"a long command in a remark": {growth.Shape{Head: "1. e4 {[%", First: " a", Tail: "]} *"}, 8 << 20, "a a] } *"},
	"many games on a line":       {growth.Shape{First: "1. e4" + strings.Repeat(" ", 100) + "* ", Tail: "1. d4 *"}, 15 << 20, "1. d4 *"},
	"tags without quotes":        {growth.Shape{First: "[a b]" + strings.Repeat(" ", 100), Tail: "\n*\n[Event \"next\"]\n1. d4 *"}, 8 << 20, "1. d4 *"},
	"braces in a comment":        {growth.Shape{Head: "1. e4 {", First: " {a}", Tail: " b} *"}, 8 << 20, "(a) b } *"},
	"comments that open a brace": {growth.Shape{Head: "1. e4 ", First: "{{" + strings.Repeat(" ", 100) + "}", Tail: " e5 *"}, 15 << 20, "e5 *"},
	"comments, then broken tags": {growth.Shape{First: "{a}", Second: "[ \n", Tail: "*\n[Event \"next\"]\n1. d4 *"}, 4 << 20, "1. d4 *"},
}

func TestHugeGamesAreReadAndWrittenOnce(t *testing.T) {
	t.Parallel()
	for name, c := range gameShapes {
		written, _ := rewritten(c.Text(c.bytes))
		if got := strings.Fields(written[max(0, len(written)-40):]); !strings.Contains(strings.Join(got, " "), c.want) {
			t.Errorf("%s: it ends in %q, want %s", name, got, c.want)
		}
	}
}

func FuzzGamesGrowth(f *testing.F) {
	seeds := []growth.Shape{
		{First: "Nf3 Nf6 Ng1 Ng8 "}, {Head: "1. e4 ", First: "(1. d4 ", Second: ") "}, {Head: "1. e4 ", First: "(1. d4) $1 !? {a} "},
		{Head: "1. e4 {", First: "a\n", Tail: "}"}, {First: "[White “a”]"}, {First: "1. d6 f4\n"}, {Head: "1. 5 14", First: " x4"}, {First: "* {a} ; b\n"},
		{Head: "[FEN \"WW./B../.B./W....W/.../.../..B w\"]", First: " g4-f4 b6-d6 f4-g4 d6-b6"}, {Head: "1. e4 (", First: "-- e.p. ", Tail: ")"},
	}
	for _, c := range gameShapes {
		seeds = append(seeds, c.Shape)
	}
	growth.Fuzz(f, seeds, func(input string) { rewritten(input) })
}
