package judge

import (
	"context"
	"slices"
	"strings"
	"testing"
)

func answer(name, input string, options Options) string {
	var out strings.Builder
	p, _ := Lookup(name)
	if err := p.Answer(context.Background(), strings.NewReader(input), &out, options); err != nil {
		return out.String() + "error: " + err.Error()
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
		p, _ := Lookup(name)
		var got []string
		for _, c := range p.Samples() {
			got = append(got, answer(name, c.Input(), Options{}))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestEveryCaseIsValidAndShrinksToAnEnd(t *testing.T) {
	for _, p := range Problems() {
		cases := append(p.Samples(), p.Traps(7)...)
		for n := range 30 {
			cases = append(cases, p.Random(7, n))
		}
		for _, c := range cases {
			for simpler := []Case{c}; len(simpler) > 0; simpler = slices.Collect(simpler[len(simpler)-1].Simpler()) {
				last := simpler[len(simpler)-1]
				want, err := last.Output(t.Context(), Options{})
				if got := answer(p.name, last.Input(), Options{Strict: true}); got != want || err != nil || !last.IsWellFormed(got) {
					t.Fatalf("%s, %s:\n%sgot %q, want %q, %v", p.name, c.Name, last.Input(), got, want, err)
				}
			}
		}
	}
}

func TestVariedTrapsKeepTheirAnswers(t *testing.T) {
	for _, p := range Problems() {
		first := p.Traps(0)
		for seed := range uint64(4) {
			for i, c := range p.Traps(seed) {
				if got, want := answer(p.name, c.Input(), Options{}), answer(p.name, first[i].Input(), Options{}); got != want {
					t.Errorf("%s, %s, seed %d: got %q, want %q", p.name, c.Name, seed, got, want)
				}
			}
		}
	}
}

func TestBalancedCases(t *testing.T) {
	for _, p := range Problems() {
		cases, err := p.Balanced(t.Context(), 3, 30)
		if err != nil || len(cases) < 30 {
			t.Fatalf("%s: got %d cases, %v", p.name, len(cases), err)
		}
		tally := make([]int, len(p.answers))
		for _, c := range cases {
			for _, b := range c.boards {
				got, _ := b.answer(t.Context())
				tally[slices.Index(p.answers, moveCount.ReplaceAllString(got, ""))]++
			}
		}
		if slices.Max(tally)-slices.Min(tally) > 1 {
			t.Errorf("%s: the answers come %v times", p.name, tally)
		}
	}
}

const (
	emptyRow  = "- - - - - - - -\n"
	loneKing  = "BK - - - - - - -\n" + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow + emptyRow
	noStones  = ".--.--.\n|.-.-.|\n||...||\n.......\n||...||\n|.-.-.|\n.--.--.\n"
	twoKings  = "8 2\n1 1 k\n8 8 K\n"
	firstRace = "10\nh5 i5 b3\n"
)

func TestBadInputNamesItsLineAndAnswersNothing(t *testing.T) {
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
		if got := answer(c[0], c[1], Options{}); !strings.HasPrefix(got, "error: "+c[2]) {
			t.Errorf("%s on %q:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestStrictNamesTheFirstViolation(t *testing.T) {
	for _, c := range [][3]string{
		{"twopawns", "10\nh5   i5 b3\n", "WHITE WINS"},
		{"twopawns", "10\r\nh5 i5 b3\r\n", "line 1: column 3 has a carriage return"},
		{"twopawns", "10\nh5 i5 b3", "line 2: column 9 has the end of the input"},
		{"twopawns", "010\nh5 i5 b3\n", "line 1: column 1 has '0'"},
		{"twopawns", firstRace + "\n", "line 3: column 1 has the end of the line, want the end of the input"},
		{"twopawns", firstRace + firstRace, "line 3: board 2 is one more"},
		{"twopawns", "8\nd5 h6 e6\n", "line 1: the statement does not allow this: the king on e6 is attacked"},
		{"kngcheck", "2\n" + loneKing + loneKing, "line 10: column 1 has 'B', want the end of the line"},
		{"kngcheck", "2\n" + strings.ToLower(loneKing) + "\nx", "line 2: column 1 has 'b', want 'B'"},
		{"cowboy", "\uFEFF" + noStones, "line 1: column 1 has a byte order mark"},
		{"cstate2", "1\n" + twoKings + "\n", "Safe"},
		{"cstate2", "1\n100001" + twoKings[1:], "line 2: n is 100001"},
	} {
		if got := answer(c[0], c[1], Options{Strict: true}); !strings.Contains(got, c[2]) {
			t.Errorf("%s on %q:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
		if got := answer(c[0], c[1], Options{}); strings.Contains(got, "error") && !strings.HasSuffix(c[1], "x") {
			t.Errorf("%s on %q without strict: %s", c[0], c[1], got)
		}
	}
}

// What a problem reads, it writes in a form that its validator takes, with the same answers.
func FuzzAnswer(f *testing.F) {
	for i, p := range Problems() {
		f.Add(uint8(i), p.Samples()[0].Input())
	}
	f.Fuzz(func(t *testing.T, index uint8, input string) {
		p := Problems()[int(index)%len(problems)]
		answer(p.name, input, Options{Strict: true})
		var boards []board
		if p.readAll(strings.NewReader(input), func(b board, _ int) error {
			boards = append(boards, b)
			return nil
		}) != nil {
			return
		}
		if got, want := answer(p.name, p.input(boards), Options{}), answer(p.name, input, Options{}); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
