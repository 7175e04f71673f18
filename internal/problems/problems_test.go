package problems

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func named(name string) *Problem {
	return registered[slices.IndexFunc(registered, func(p *Problem) bool { return p.Name == name })]
}

// answer returns the lines of output for an input, or its fault.
func answer(t *testing.T, p *Problem, input string) string {
	t.Helper()
	var out strings.Builder
	number := 0
	err := p.ReadAll(strings.NewReader(input), func(b Board, _ int) error {
		number++
		answer, err := b.Answer(t.Context())
		out.WriteString(p.OutputLine(number, answer) + "\n")
		return err
	})
	if err != nil {
		return "error: " + err.Error()
	}
	return out.String()
}

func TestSamples(t *testing.T) {
	counted := "Safe\n|White Check - 2 Plausible Moves\n|White Checkmate\n|Impossible\n"
	for name, want := range map[string]string{
		"kngcheck": "Case #1: Check\nCase #2: Not Check\nCase #3: Check\n",
		"twopawns": "WHITE WINS\n|BLACK WINS\n",
		"cowboy":   "double mill\n|no double mill\n|double mill\n|no double mill\n",
		"cstate1":  "Safe\nWhite Check\nWhite Checkmate\nImpossible\n",
		"cstate2":  strings.ReplaceAll(counted, "|", ""),
		"cstate3":  strings.ReplaceAll(counted, "|", ""),
	} {
		p := named(name)
		var got []string
		for _, sample := range p.Samples {
			got = append(got, answer(t, p, p.Input(sample())))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestVariedTrapsKeepTheirAnswers(t *testing.T) {
	for _, p := range All() {
		random := rand.New(rand.NewPCG(1, 2))
		for _, trap := range p.Traps {
			for _, b := range trap.Boards() {
				want := answer(t, p, p.Input([]Board{b}))
				for range suite.Pick(2, 8) {
					varied := p.Input([]Board{b.Varied(random)})
					if got := answer(t, p, varied); got != want || strings.HasPrefix(got, "error") {
						t.Errorf("%s, %s:\n%sgot %q, want %q", p.Name, trap.Name, varied, got, want)
					}
				}
			}
		}
	}
}

const (
	emptyRow  = "- - - - - - - -\n"
	loneKing  = "BK - - - - - - -\n" + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow
	noStones  = ".--.--.\n|.-.-.|\n||...||\n.......\n||...||\n|.-.-.|\n.--.--.\n"
	firstRace = "10\nh5 i5 b3\n"
)

func TestBadInputNamesItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"kngcheck", "2\n" + loneKing, "line 9: the input ends after 1 board, but line 1 announces 2"},
		{"kngcheck", "1\n" + loneKing + loneKing, "line 10: the input goes on after the 1 board"},
		{"kngcheck", "2\n" + loneKing + strings.Replace(loneKing, " -", "", 1) + loneKing, "line 10: row has 7 squares, want 8"},
		{"kngcheck", "1\n" + strings.Replace(loneKing, "BK", "WK", 1), "line 2: the board has 0 black kings"},
		{"kngcheck", "99999999999999999999\n", "line 1: the number of boards"},
		{"twopawns", firstRace + "8\nd5 h6\n", "line 4: the input ends, want the square of the black king"},
		{"twopawns", "8\nd1 h6 b6\n", "line 2: the white pawn is on d1, want ranks 2 to 7"},
		{"twopawns", "8\nd5 i6 b6\n", "line 2: the black pawn on i6 is off the 8x8 board"},
		{"cowboy", strings.Replace(noStones, ".......", "...W...", 1), "line 4: d4 is not a point"},
		{"cowboy", noStones + noStones[:16], "line 9: the input ends, want 5 more rows"},
		{"cowboy", "", "line 1: the input is empty"},
		{"cstate3", "1\n8 2\n1 1 k\n1 1 K\n", "line 2: the board has two men on (1,1)"},
		{"cstate3", "1\n8 9999999\n1 1 k\n9 1 K\n", "line 4: x is \"9\", want a number from 1 to 8"},
	} {
		if got := answer(t, named(c[0]), c[1]); !strings.HasPrefix(got, "error: "+c[2]) {
			t.Errorf("%s on %q:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

// What a problem reads, it writes in a form that has the same answers.
func FuzzInput(f *testing.F) {
	for i, p := range All() {
		f.Add(uint8(i), p.Input(p.Samples[0]()))
	}
	f.Fuzz(func(t *testing.T, index uint8, input string) {
		p := All()[int(index)%len(registered)]
		var boards []Board
		if p.ReadAll(strings.NewReader(input), func(b Board, _ int) error {
			boards = append(boards, b)
			return nil
		}) != nil {
			return
		}
		if got, want := answer(t, p, p.Input(boards)), answer(t, p, input); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
