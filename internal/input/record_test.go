package input

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/input/pgn"
)

// played returns each game as its kind and moves, or its error, joined by bars.
func played(text string) string { return playedWith(text, Options{}) }

func playedWith(text string, options Options) string {
	var all []string
	for r, err := range Records(strings.NewReader(text), options) {
		if err != nil {
			all = append(all, err.Error())
		} else if r.Start != nil {
			var moves []string
			for ply := range r.Played.Plies() {
				moves = append(moves, r.Played.At(ply).String())
			}
			all = append(all, fmt.Sprintf("%s%v %d", r.Start.Game().Name, moves, len(r.Warnings)))
		}
	}
	return strings.Join(all, "|")
}

const opening = "chess[e2e4 e7e5 g1f3] 0"

var records = map[string][]string{
	opening: {
		"1. e4 e5 2. Nf3 *", "1. e4±\n1. … e5!+- 2. Ng1 - f3 1/2 - 1/2", "1.e4 1...e5 2.♘f3", "e2e4 e7e5 g1f3 1/2-1/2 {agreed}", "1 e2-e4 e7-e5 2 Ng1-f3+ ½–½",
		"% escape\n[Event \"A \"quoted\" one\"] [Site \"C:\\\"]\n\n[Round “1”]\n1. e4! {[%clk 0:03:00]\n[%eval 0.2]} e5 $1 (1... c5 (1... -- 2. d4) 2. Nf3) 2. Nf3 += ; rest } 1-0",
	},
	opening + "|" + opening:        {"1. e4 e5 2. Nf3\n\n1. e4 e5 2. Nf3", "1. e4 e5 2. Nf3 1-0 1. e4 e5 2. Nf3", "[A \"\"]\ne4 e5 Nf3\n[A \"\"]\ne4 e5 Nf3"},
	"morris[a7 b6 d7 f6 g7xb6] 0":  {"1. a7 b6 2. d7 f6 3. g7xb6", "1. A7 B6 2. D7 F6 3. G7 xB6", "[White \"a\"]\n1. 1 4 2. 2 6 3. 3x4 1-0", "1. 1 4 2. 2 6 3. 3 x4", "1 a7 b6 2 d7 f6 3 g7 x b6"},
	"morris[d6 f4 b4 g4] 0":        {"1. 5 14 2. 11 15 0-1"},
	"morris[e4 e5 d5] 1":           {"1. e4 e5 2. d5"},
	"chess[] 0|" + opening:         {"[White \"a\"]\n\n[White \"b\"]\n1. e4 e5 2. Nf3"},
	"chess[a1a2 h8h7 a2a7 h7g6] 0": {"[FEN \"7k/p7/8/8/8/8/6PP/R6K w\"]\n1 Ra2 Kh7 2 Rxa7+ Kg6"},
	"chess[b2b4 d7d6] 1":           {"1. b4 d6"},
	"chess[] 0|chess[a1a2] 0":      {"[Event \"a\"]\n\n[Event \"b\"]\n[FEN \"k2/3/3/K2\"]\n1. Ka2"},
}

func TestRecordsAsProgramsWriteThem(t *testing.T) {
	expectAll(t, records, played)
	expectAll(t, wildRecords, played)
}

func TestABadGameIsReportedAndTheRestGoOn(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 e5\n2. Ke3":                     "line 2: game 1: move 2, white: illegal move",
		"1. Nf3 e5 2. d4 e4 3. Nd2":            "line 1: game 1: move 3, white: ambiguous move",
		"1. e5 Nf6":                            "line 1: game 1: move 1, white: illegal move",
		"1. e4 e5 2. 5254":                     "line 1: game 1: move 2, white: unreadable move",
		"1. 5 14 2. 11 5":                      "line 1: game 1: move 2, black: illegal move",
		"1. e4 e5 2. Nf3 what":                 "line 1: game 1: move 2, black: unreadable move",
		"[Variant \"Atomic\"]\n1. e4":          "line 1: game 1: its variant is",
		"[FEN \"8/8/8\"]":                      "line 1: game 1: its FEN tag: there is no white king",
		"1. e4 {never closed\nat all":          "line 1: game 1: the comment that starts here is not closed",
		"1. e4\n(1. d4":                        "line 2: game 1: the variation that starts here is not closed",
		"1. e4" + strings.Repeat("(", 1e6):     "line 1: game 1: variations lie more than",
		strings.Repeat("e4 ", pgn.MaxTokens+1): "line 1: game 1: the game has more than",
	} {
		if got := played(text + " *\n[Event \"next\"]\n1. e4 e5 2. Nf3"); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "|"+opening) {
			t.Errorf("%.40q:\n got %.200s\nwant %s", text, got, want)
		}
	}
}
