package judge

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func answer(name, input string, options Options) string {
	var out strings.Builder
	p, _ := Lookup(name)
	if err := p.Answer(context.Background(), strings.NewReader(input), &out, options); err != nil {
		return out.String() + "error: " + err.Error()
	}
	return out.String()
}

func TestEveryCaseIsValidAndShrinksToAnEnd(t *testing.T) {
	for _, p := range Problems() {
		cases := append(p.Samples(), p.Traps(7)...)
		for n := range suite.Pick(8, 30) {
			cases = append(cases, p.Random(7, n))
		}
		for _, c := range cases {
			if c.Name == "largest-search" && !suite.IsLong {
				continue // it shrinks through twenty large boards
			}
			for simpler := []Case{c}; len(simpler) > 0; simpler = slices.Collect(simpler[len(simpler)-1].Simpler()) {
				last := simpler[len(simpler)-1]
				want, err := last.Output(t.Context(), Options{})
				if got := answer(p.Name(), last.Input(), Options{Strict: true}); got != want || err != nil || !last.IsWellFormed(got) {
					t.Fatalf("%s, %s:\n%sgot %q, want %q, %v", p.Name(), c.Name, last.Input(), got, want, err)
				}
			}
		}
	}
}

func TestBalancedCases(t *testing.T) {
	for _, p := range Problems() {
		cases, err := p.Balanced(t.Context(), 3, 30)
		if err != nil || len(cases) < 30 {
			t.Fatalf("%s: got %d cases, %v", p.Name(), len(cases), err)
		}
		tally := make([]int, len(p.definition.Answers))
		for _, c := range cases {
			for _, b := range c.boards {
				got, _ := b.Answer(t.Context())
				tally[slices.Index(p.definition.Answers, moveCount.ReplaceAllString(got, ""))]++
			}
		}
		if slices.Max(tally)-slices.Min(tally) > 1 {
			t.Errorf("%s: the answers come %v times", p.Name(), tally)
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

func TestBadInputAnswersNothing(t *testing.T) {
	if got := answer("twopawns", firstRace+"8\nd5 h6\n", Options{}); !strings.HasPrefix(got, "error: line 4: ") {
		t.Errorf("got %q", got)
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

// What the strict reading accepts, the lenient one answers in the same way.
func FuzzAnswer(f *testing.F) {
	for i, p := range all {
		f.Add(uint8(i), p.Samples()[0].Input())
	}
	f.Fuzz(func(t *testing.T, index uint8, input string) {
		name := all[int(index)%len(all)].Name()
		if strict := answer(name, input, Options{Strict: true}); !strings.HasPrefix(strict, "error: ") && strict != answer(name, input, Options{}) {
			t.Fatalf("got %q, and without Strict %q", strict, answer(name, input, Options{}))
		}
	})
}
