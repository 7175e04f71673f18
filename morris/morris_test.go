package morris

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Position {
	t.Helper()
	p, err := ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// The count is that of Gévay and Danner's Malom.
func TestPerft(t *testing.T) {
	if got := Start().Perft(5); got != 5140800 {
		t.Errorf("got %d", got)
	}
}

// plainLines is the board written out, for the twins of the bit tricks.
var plainLines = strings.Split("a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,"+
	"a1 a4 a7,b2 b4 b6,c3 c4 c5,d5 d6 d7,d1 d2 d3,e3 e4 e5,f2 f4 f6,g1 g4 g7", ",")

func TestBitTricksMatchTheWrittenBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		s := Stones(random.Uint32()) & AllPoints
		var mills, closers, neighbors Stones
		count := 0
		for _, line := range plainLines {
			var at [3]Stones
			for i, name := range strings.Fields(line) {
				point, _ := ParsePoint(name)
				at[i] = point.Stones()
			}
			all := at[0] | at[1] | at[2]
			if all&^s == 0 {
				mills |= all
				count++
			}
			for i, point := range at {
				if all&^point&^s == 0 {
					closers |= point
				}
				if i != 1 && s&at[1] != 0 || i == 1 && s&(at[0]|at[2]) != 0 {
					neighbors |= point
				}
			}
		}
		if s.InMills() != mills || s.Closers() != closers || s.Neighbors() != neighbors || len(s.Mills()) != count {
			t.Fatalf("%06x: got %06x %06x %06x, want %06x %06x %06x", s, s.InMills(), s.Closers(), s.Neighbors(), mills, closers, neighbors)
		}
	}
}

func TestCapturesAndFlying(t *testing.T) {
	for text, want := range map[string]string{
		"WW./.../.../....../..B/.../BBB w 1 1": "g7xe3",             // a mill is safe
		"WW./.../.../....../.../.../BBB w 1 1": "g7xa1 g7xd1 g7xg1", // unless all are in mills
		"WW./.../.../....../.../.../... w 3 3": "g7",                // nothing to take
		"WW./.../.../.....W/B../B../B.W w 1 1": "g7xa1 g7xb2 g7xc3", // two mills take one stone
		"WW./.../W../....../B../B../B.. w 0 0": "a7-g7 c5-g7xa1 c5-g7xb2 c5-g7xc3 d7-g7",
		"WW./W../W../....../B../B../B.. w 0 0": "d7-g7",
	} {
		var got []string
		for _, m := range mustParse(t, text).Moves() {
			if m.To.String() == "g7" {
				got = append(got, m.String())
			}
		}
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
	if moves := mustParse(t, "WW./.../.../....../B../B../B.. w").Moves(); len(moves) != 0 {
		t.Errorf("two stones can play %v", moves)
	}
}

func TestDoubleMills(t *testing.T) {
	p := mustParse(t, "WWW/W.W/.../.....W/.../.../...")
	if got := fmt.Sprint(p.DoubleMills(White), p.DoubleMills(Black)); got != "[{d7-d6 a7-d7-g7 b6-d6-f6}] []" {
		t.Errorf("got %s", got)
	}
}

func TestNotation(t *testing.T) {
	p := mustParse(t, "WW./W../.../.....W/B../B../B.. w")
	for _, form := range []string{"g4-g7xa1", "G4G7XA1", "15-3x22", "g4-g7xa1!"} {
		if m, err := p.ParseMove(form); m.String() != "g4-g7xa1" || err != nil {
			t.Errorf("%s: got %s, %v", form, m, err)
		}
	}
	for form, want := range map[string]error{"g4-g7": ErrAmbiguousMove, "g4-a4": ErrIllegalMove, "d4": ErrUnreadableMove, "25": ErrUnreadableMove} {
		if _, err := p.ParseMove(form); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", form, err, want)
		}
	}
	for _, bad := range []string{"", "WW", strings.Repeat(".", 24) + " w 1 2", strings.Repeat(".", 24) + " b 2 4", strings.Repeat(".", 24) + " w 10 10", strings.Repeat("X", 24)} {
		if _, err := ParsePosition(bad); err == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

func FuzzPosition(f *testing.F) {
	f.Add("WW./W../.../.....W/B../B../B.. w", "15-3x22")
	f.Add("........................ b 8 9", "d6")
	f.Fuzz(func(t *testing.T, text, move string) {
		p, err := ParsePosition(text)
		if err != nil {
			return
		}
		if again := mustParse(t, p.String()); again != p {
			t.Fatalf("%s came back as %s", p, again)
		}
		if m, err := p.ParseMove(move); err == nil {
			if again, err := p.ParseMove(m.String()); again != m || err != nil {
				t.Fatalf("%s came back as %s, %v", m, again, err)
			}
		}
	})
}

func TestAnIllegalMoveSaysWhy(t *testing.T) {
	p, err := ParsePosition("WW./BBB/.../W....W/.../.../..B w")
	if err != nil {
		t.Fatal(err)
	}
	for move, want := range map[string]string{
		"d1": "no stone in hand", "d6-d5": "white has no stone on d6", "d7-d6": "d6 is taken", "a4-c4": "c4 is not next to a4",
		"a4-a1xg1": "closes no mill", "g4-g7xa1": "black has no stone on a1", "g4-g7xd6": "stands in a mill",
	} {
		if _, err := p.ParseMove(move); !errors.Is(err, ErrIllegalMove) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", move, err, want)
		}
	}
}
