package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/review"
)

// rewritten returns the good games of a text as --pgn writes them, and a summary of what they hold.
func rewritten(games string) (written, summary string) {
	var out, held strings.Builder
	for r, err := range input.Records(strings.NewReader(games), input.Options{}) {
		// A result with no tag and no move is taken to repeat that of the game before it.
		if err == nil && r.Played != nil && r.Plies+len(r.Tags) > 0 {
			Game{review.NewFindings(r, review.Unjudged(r.Played), review.Player{}, "")}.WritePGN(&out)
			fmt.Fprintln(&held, r.Played.Start(), text.Printable(r.Tag("Event")))
			for n := range r.Tree().Root.Replies.All() {
				fmt.Fprintf(&held, "%s%s %d %d\n", n.Move, n.Mark, n.NAGs, len(n.Replies))
			}
		}
	}
	return out.String(), held.String()
}

func TestWritingBackKeepsWhatWasThere(t *testing.T) {
	got, _ := rewritten("{before}\n[White \"a \\\"b\\\" \x1b\"]\n{first} 1.e2e4!? $20 ; brace } [Event \"x\"]\n(1.♘f3 (1.d4 --) d5 +- ) e5 (2.Ke2) 0-1")
	const want = "{ before }\n[White \"a \\\"b\\\" \uFFFD\"]\n\n" +
		"{ first } 1. e4 $5 $20 { brace ) [Event \"x\"] } { Cannot be played: 2.Ke2 } (\n1. Nf3 d5 $18 ) ( 1. d4 -- ) 1... e5 0-1\n\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatOtherProgramsRefuseIsWrittenInStandardForm(t *testing.T) {
	got, _ := rewritten("[fen \"7k/8/6K1/8/8/8/8/R7_w\"]\n1. Ra7 ($142 1. Ra8#) $2 Kg8")
	const want = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n\n1. Ra7 $2 ( 1. Ra8# $142 ) 1... Kg8 *\n\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestVariationsMayShowTheLanguage(t *testing.T) {
	got, _ := rewritten("[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n1. Kf7 (1. Ta8# 1-0)")
	if want := "1. Kf7 ( 1. Ra8# { 1-0 } ) *"; !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant %s", got, want)
	}
}

// A game that is written back reads as the same tree, and is written back the same again.
func FuzzWritePGN(f *testing.F) {
	f.Add("[Event \"a\"]\n1. e4 {x} (1. d4 d5 (1... c5)) e5 $1 2. Nf3 ; y\n1-0")
	f.Add("{a} (1. c4) 1. e4 D $2 ({b} 1. d4 Ke3 (1... d5 =) e4) {c} ({d}) e5!? (1... -- 2. Nf3N) {e}")
	f.Add("1. d7 0:0")
	f.Add("[Variant \"Chess960\"] [Round \"1\"] 1. e4 -:+")
	f.Add("1. 1 4 2. 2 6 3. 3 x4")
	f.Add("[FEN \"k2/3/3/K2 b\"]\n1... Kb4!")
	f.Fuzz(func(t *testing.T, text string) {
		written, want := rewritten(text)
		if again, got := rewritten(written); got != want || again != written {
			t.Fatalf("%q came back as %q, with\n%swant\n%s", written, again, got, want)
		}
	})
}
