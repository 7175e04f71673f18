package input

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
)

// read returns each entry as its position or its error, joined by bars.
func read(text string, options Options) string {
	var all []string
	for e, err := range Positions(strings.NewReader(text), options) {
		if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, e.Position.String())
		}
	}
	return strings.Join(all, "|")
}

const (
	small     = "k3/4/1P2/3K b - - 0 1"
	stones    = "WW./.B./.../.....W/.../B../..B w 0 0"
	stonesBox = "W--W--.\n|.-B-.|\n||...||\n......W\n||...||\n|B-.-.|\n.--.--B\n"
	emptyRow  = "- - - - - - - -\n"
)

var forms = map[string][]string{
	small: {
		small, "k3/4/1P2/3K B", "'k3/4/1P2/3K b'", "“k3/4/1P2/3K b – –”", `[FEN "k3/4/1P2/3K b - - 0 1"]`, "FEN: k3/4/1P2/3K black",
		"position fen k3/4/1P2/3K b", "k3/4/1P2/3K_b_-_-_0_1/", "k111/1111/1P11/111K/ b", "# note\n\n  k3/4/1P2/3K\u00a0b # to move\n",
		"https://lichess.org/editor/k3/4/1P2/3K_b_-_-_0_1?color=white", "https://example.org/?x=1&fen=k3%2F4%2F1P2%2F3K+b",
		"https://example.org/club/#position=k3/4/1P2/3K+b&tab=map", "example.com/club/#position=k3%2F4%2F1P2%2F3K+b",
		`k3/4/1P2/3K b - - bm Kb4; c0 "a; b / c";`, `k3/4/1P2/3K b - - id "no semicolon"`,
		`k3/4/1P2/3K b - - c0 "Black moves: https://example.org/a";`, "k3/4/1P2/3K b # then moves Kb4", "https://example.org/?k3/4/1P2/3K_b",
		"[Event \"a\"]\n[FEN \"k3/4/1P2/3K b\"]\n[SetUp \"1\"]\n\n1... Kb4\n2. Kc1 *", "K...\n..P.\n....\n...k\nd c b a\nBlack to play and win",
		"k...\n....\n.P..\n...K\nBlack to move", "black to play\n4 ♚ · · ·\n3 · · · ·\n2 · ♙ · ·\n1 · · · ♔\n  a b c d",
		"1 K . . .\n2 . . P .\n3 . . . .\n4 . . . k\n  d c b a\nBlack to move",
		"+---+---+---+---+\n| k |   |   |   | 4\n|   |   |   |   | 3\n|   | P |   |   | 2\n|   |   |   | K | 1\n+---+---+---+---+\nBlack to move",
	},
	"k3/4/1P2/3K b - - 7 9": {"k3/4/1P2/3K b - - hmvc 7; fmvn 9;", "k3/4/1P2/3K b - - 7 9 bm Kb4;", "POSITION FEN k3/4/1P1K/4 w - - 6 9 MOVES d2d1"},
	stones: {
		stones, "ww..b.........w...b....b", stonesBox, strings.ToLower(strings.ReplaceAll(stonesBox, "--", "—")),
		"W - - W - - .\n| . - B - . |\n| | . . . | |\n. . . . . . W\n| | . . . | |\n| B - . - . |\n. - - . - - B",
	},
	strings.Replace(stones, " w", " b", 1) + "|" + stones: {"Black to move\n" + stonesBox + "White to move\n" + stonesBox},
	stones + "|" + stones:                                        {stonesBox + stonesBox, stones + "\n" + stonesBox},
	"twopawns 8/8/1k5p/3P4/8/8/8/8 w - - 0 1":                    {"8\nd5 h6 b6", "8 D5 H6 B6", "8\n\nd5\nh6\nb6\n", "TwoPawns 8/8/1k5p/3P4/8/8/8/8"},
	"k2/3/1RK w - - 0 1|twopawns 8/8/1k5p/3P4/8/8/8/8 w - - 0 1": {"k..\n...\n.RK\n8 d5 h6 b6", "k..\n...\n.RK\n8\nd5 h6 b6"},
	"k7/8/8/8/8/8/8/7N w - - 0 1":                                {"1\nBK - - - - - - -\n" + strings.Repeat(emptyRow, 6) + "- - - - - - - WH\n"},
	"k23/24/23K w - - 0 1":                                       {"k" + strings.Repeat(".", 23) + "\n" + strings.Repeat(".", 24) + "\n" + strings.Repeat(".", 23) + "K"},
	".../.../.../....../.../.../... w 0 0|" + small:              {strings.Repeat(".", 24) + "\n" + small},
}

// expectAll holds some texts to the summaries that they stand under.
func expectAll(t *testing.T, texts map[string][]string, summary func(string) string) {
	t.Helper()
	for want, alike := range texts {
		for _, text := range alike {
			if got := summary(text); got != want {
				t.Errorf("%q:\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestEveryFormGivesTheCleanPosition(t *testing.T) {
	plainly := func(text string) string { return read(text, Options{}) }
	expectAll(t, forms, plainly)
	expectAll(t, wildForms, plainly)
}

func TestOptionsFillWhatTheInputLeavesOpen(t *testing.T) {
	if got := read("k3/4/1P2/3K\nk3/4/1P2/3K w", Options{Turn: game.Black}); got != small+"|k3/4/1P2/3K w - - 0 1" {
		t.Errorf("--turn: got %s", got)
	}
	if got := read("k5/6/6/6/P5/6\n"+stones, Options{Game: adapter.Race}); !strings.HasPrefix(got, "twopawns k5/") || !strings.Contains(got, "line 2: this is a position of morris") {
		t.Errorf("--game: got %s", got)
	}
}

func TestABadEntryNamesItsLineAndTheRestGoOn(t *testing.T) {
	for text, want := range map[string]string{
		"hello\nthere":                              `line 1: "hello" is not a position`,
		"k...\n...\n.P..\n...K\n":                   "line 2: row has 3 squares, want 4",
		"WW.B\n" + strings.Repeat(".", 24):          `line 1: "WW.B" is not a position`,
		stones + " junk":                            "line 1: the position is followed by",
		"8\nd5 h6":                                  "line 1: a pawn race needs N and three squares",
		"k3/4/1P2/3K b - - zero":                    "line 1: the position is followed by",
		"k3/4/1P2/3K b - - 0 1 Kb4 Kc1":             "line 1: the position is followed by",
		"https://lichess.org/abcdefgh":              "line 1: the link holds no FEN",
		"[Event \"x\"]\n\n1. e4 e5":                 "line 1: this is a game",
		strings.Replace(stonesBox, "W--", "WW-", 1): "line 1: b7 is not a point",
	} {
		if got := read(text+"\n"+small, Options{}); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "|"+small) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestAFENThatIsARankOffGetsAWarning(t *testing.T) {
	for e, err := range Positions(strings.NewReader("8/8/2k5/1r6/8/8/2KQ4 b"), Options{}) {
		if len(e.Warnings) != 1 || !strings.Contains(e.Warnings[0], "8x7") {
			t.Errorf("got %q, %v", e.Warnings, err)
		}
	}
}

// What is read can be read again from its one line, and from its drawing.
func FuzzPositions(f *testing.F) {
	for _, texts := range slices.Concat(slices.Collect(maps.Values(forms)), slices.Collect(maps.Values(wildForms))) {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for e, err := range Positions(strings.NewReader(text), Options{}) {
			if err != nil {
				continue
			}
			want := e.Position.String()
			if got := read(want, Options{}); got != want {
				t.Fatalf("%s came back as %s", want, got)
			}
			var drawing string
			if board, ok := adapter.AsMorris(e.Position); ok {
				drawing = draw.Morris(board, nil, draw.Plain)
			} else if board, _ := adapter.AsChess(e.Position); e.Position.Game() == adapter.Chess {
				drawing = draw.Chess(&board, nil, draw.Plain)
			}
			if board, _, _ := strings.Cut(want, " "); drawing != "" && !strings.HasPrefix(read(drawing, Options{}), board+" ") {
				t.Fatalf("%s came back as %s", drawing, read(drawing, Options{}))
			}
		}
	})
}
