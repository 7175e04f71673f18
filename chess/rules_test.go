package chess

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomRules may take the letters of built-in pieces.
func randomRules(random *rand.Rand) Rules {
	const letters = "ABCDEFGHIJLMNOQRSTUWXYZ"
	var text, promotions string
	for _, i := range random.Perm(len(letters))[:3] {
		text += letters[i:i+1] + "="
		promotions += letters[i : i+1]
		for range 1 + random.IntN(3) {
			text += fmt.Sprintf("%c%d", atomLetters[random.IntN(len(atomLetters))], []int{1, 1, 2, 3, unlimited}[random.IntN(5)])
		}
		text += " "
	}
	rules, _ := ParseRules(text + "promote=Q" + promotions[:random.IntN(4)])
	return rules
}

func TestOnePieceHasOneSpelling(t *testing.T) {
	for want, spellings := range map[string]string{
		"WF": "K FW W1F1 WFW", "R": "WW W25 W99999999999999999999 RR R3R", "Q": "WWFF RB KK", "Q2": "K2 W2F2", "R3": "W3 WW3",
		"BW": "WFF", "RF": "FWW", "NN": "N30", "N2": "NN2 NN2N", "WD": "W2D", "WDDH": "W4DDH", "R3DD": "W4DD", "FAG": "F3GA", "RDD": "DDR",
	} {
		for spelling := range strings.FieldsSeq(spellings + " " + want) {
			if rules, err := ParseRules("m=" + spelling); err != nil || rules.String() != "M="+want {
				t.Errorf("%s: got %q, %v; want %s", spelling, rules, err, want)
			}
		}
	}
	if rules, err := ParseRules("R=WW A=NB promote=nbrq"); rules != (Rules{}) || err != nil {
		t.Errorf("ordinary chess is %q, %v", rules, err)
	}
}

func TestRulesThatAreNotPlayedAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"X=mRcpR": `cannot read "mR": Verdict plays no moves that differ`, "X=WpR": `cannot read "pR": Verdict plays no hoppers`,
		"X=FfsW": `"fsW": Verdict plays no one-way`, "X=nN": `"nN": Verdict plays no leaps that depend`, "X=WL": `cannot read "L": want the capitals`,
		"X=wf": `cannot read "wf"`, "X=W(4,1)": `cannot read "(4,1)"`, "X=3W": `cannot read "3W"`, "X=NÉ": `cannot read "É"`, "X=": "no moves",
		"K=Q": "K, P and V are taken", "v=Q": "K, P and V are taken", "MM=W": "want a letter", "WF": "want a letter", "M=W M=F": "M is already W",
		"promote=QK": "cannot become a king", "promote=M": "no piece has that letter", "promote=": "want one list", "N=NN promote=S": "no piece has",
		strings.Join(strings.Split("ABCDEFGHIJLMNOQRS", ""), "=W ") + "=W": "17 pieces are defined",
	} {
		if _, err := ParseRules(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAPositionKeepsItsRules(t *testing.T) {
	flags, _ := ParseRules("M=W R=R4")
	p, warnings, err := flags.ParseFEN("r3k3/1P6/8/8/8/8/8/M3K2R w K M=WF promote=MR")
	if want := "r3k3/1P6/8/8/8/8/8/M3K2R w - - 0 1 M=WF R=R4 promote=MR"; err != nil || p.String() != want || p != mustParse(t, want) {
		t.Fatalf("got %s, %v", p, err)
	}
	if len(warnings) != 2 || !strings.Contains(warnings[0], "M=WF takes the place of M=W") || !strings.Contains(warnings[1], "R is defined as another piece") {
		t.Errorf("got warnings %q", warnings)
	}
	m, err := p.ParseMove("bxa8=M")
	var back Move
	if err != nil || back.UnmarshalText([]byte(m.String())) != nil || back != m || m.String() != "b7a8m" {
		t.Errorf("got %s, %v, and back %s", m, err, back)
	}
	p.Put(SquareAt(3, 3), Rook.Of(White))
	if p.Count() != 6 {
		t.Errorf("a rook stands where R is another piece: %s", p)
	}
}

func TestBuiltInPiecesRideAsInChess(t *testing.T) {
	// A step is named by the square of its length: 1 is straight, 2 diagonal and 5 the knight's.
	for role, reach := range map[Role]map[int]int{
		Pawn: {}, Knight: {5: 1}, Bishop: {2: unlimited}, Rook: {1: unlimited}, Queen: {1: unlimited, 2: unlimited}, King: {1: 1, 2: 1},
		Archbishop: {2: unlimited, 5: 1}, Chancellor: {1: unlimited, 5: 1}, Amazon: {1: unlimited, 2: unlimited, 5: 1},
	} {
		var want []Ride
		for i := range 25 {
			step := Step{i%5 - 2, i/5 - 2}
			if most := reach[step.Files*step.Files+step.Ranks*step.Ranks]; most > 0 {
				want = append(want, Ride{step, most})
			}
		}
		got := Rules{}.Rides(role)
		if len(got) != len(want) || slices.ContainsFunc(want, func(r Ride) bool { return !slices.Contains(got, r) }) {
			t.Errorf("the %s rides %v, want %v", role, got, want)
		}
	}
}
