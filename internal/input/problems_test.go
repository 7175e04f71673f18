package input

import (
	"reflect"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/game/adapter"
)

const (
	castles     = "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"
	popeyeInput = "BeginProblem\nAuthor A. Composer, at the end\nStipulation #2\nOption Variation Defence 1\nPieces\n White Ke1 Rh1\n Black Ke8 Ra8\nEndProblem\n"
)

// popeyeOutput draws the position castles as Popeye does.
func popeyeOutput(below string) string {
	const frame, gap = "+---a---b---c---d---e---f---g---h---+\n", "|                                   |\n"
	board := frame + gap + "8  -R   .   .   .  -K   .   .   .   8\n" + gap
	for _, rank := range "765432" {
		board += string(rank) + strings.Repeat("   .", 8) + "   " + string(rank) + "\n" + gap
	}
	return board + "1   .   .   .   .   K   .   .   R   1\n" + gap + frame + below
}

func TestProblemsAndLinksAreReadWhole(t *testing.T) {
	const link = "http://127.0.0.1:8080/?position="
	for text, want := range map[string]string{
		"White Ke1 Rh1 Black Ke8 Ra8": castles, popeyeInput: castles, popeyeOutput("  #2     2 + 2\n"): castles,
		"beg stip #2 forsyth r3k3/8/8/8/8/8/8/4K2R next pieces white ke1 rh1 black ke8 ra8 end": castles + "|" + castles,
		"r...k...\n" + strings.Repeat("........\n", 6) + "....K..R\n#2":                         castles,
		"#2\nr3k3/8/8/8/8/8/8/4K2R": castles, "r3k3/8/8/8/8/8/8/4K2R w #2 (2+2)": castles,
		"[Stipulation \"#2\"]\n[FEN \"r3k3/8/8/8/8/8/8/4K2R\"]":                               castles,
		"#2 of my list\nr3k3/8/8/8/8/8/8/4K2R":                                                "r3k3/8/8/8/8/8/8/4K2R w - - 0 1",
		castles + `; c0 "eval =0.00"; id "Loyd's#12"; c1 "Kamikaze rook, or a helpmate";`:     castles,
		popeyeOutput("") + popeyeOutput(""):                                                   castles + "|" + castles,
		"r3k3/8/8/8/8/8/8/4K2R #2":                                                            castles,
		"r3k3/8/8/8/8/8/8/4K2R w - - 0 1 #2":                                                  "r3k3/8/8/8/8/8/8/4K2R w - - 0 1",
		strings.Replace(popeyeInput, "Variation", "NoCastling a8", 1):                         "r3k3/8/8/8/8/8/8/4K2R w K - 0 1",
		"r3k3/8/8/8/8/8/8/4K2R w Kq 0 1|label":                                                castles,
		"r3k3/8/8/8/8/8/8/4K2Rw Kq - 0 1":                                                     castles,
		"r3k3/8/8/8/8/8/8/4K2R wKq- 0 1\x00\n":                                                castles,
		link + "r3k3/8/8/8/8/8/8/4K2R+w+Kq&moves=e1g1+e8c8":                                   "2kr4/8/8/8/8/8/8/5RK1 w - - 2 2",
		link + "startpos%0Ak3/4/1P2/3K+b&case=2&moves=a4b4":                                   "1k2/4/1P2/3K w - - 1 2",
		link + "8%0Ad5+h6+b6&moves=d5d6":                                                      "twopawns 8/8/1k1P3p/8/8/8/8/8 b - - 0 1",
		"********/********/******** w p p 0 9 0 9 moves (3,8) (1,1) (3,1) (1,2) (3,2) -(1,1)": "WWW/.../..B/....../.../.../... b 6 7",
	} {
		var got []string
		for entry, err := range Positions(strings.NewReader(text), Options{}) {
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			got = append(got, entry.Position.String())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOtherStipulationsAndConditionsAreRefusedByName(t *testing.T) {
	const list = "White Kg6 Ra1 Black Kh8"
	for text, want := range map[string]string{
		castles + " s#2": `"s#2"`, castles + " [h#3.5]": `"h#3.5"`, castles + " ; ser-h=7": `"ser-h=7"`, castles + " #2 Anticirce": `"Anticirce"`,
		`r3k3/8/8/8/8/8/8/4K2R w - - c0 "hs#4";`: `"hs#4"`, castles + " Helpmate in 2": `"Helpmate"`,
		castles + " {sh‡5}": `"sh‡5"`, castles + " #2 Take & Make": `"Take&Make"`, "7k/8/6K1/8/8/8/8/R7;h#2": `"h#2"`,
		"h#2\n" + castles: `"h#2"`, "#1 Circe\n" + list: `"Circe"`, "Stipulation #1\nCondition Norsk\nPieces " + list: `"Norsk"`,
		"[Black \"s#2\"]\n[FEN \"" + castles + "\"]": `"s#2"`, "[Condition \"Norsk\"]\n[FEN \"" + castles + "\"]": `"Norsk"`,
		list + " h#2": `"h#2"`, list + "\nr#2": `"r#2"`, list + "\n#2 Take&Make": `"Take&Make"`, "k..\n...\nKR.\n=2": `"=2"`,
		"[Stipulation \"h#2\"]\n[FEN \"" + castles + "\"]":             `"h#2"`,
		popeyeOutput("  h#2     2 + 2\n"):                              `"h#2"`,
		popeyeOutput("  #2     2 + 2\n   Norsk\n"):                     `"Norsk"`,
		strings.Replace(popeyeInput, "#2", "s#2", 1):                   `"s#2"`,
		strings.Replace(popeyeInput, "Pieces", "Cond Norsk Pieces", 1): `"Norsk"`,
		strings.Replace(popeyeInput, "Variation", "Duplex", 1):         `"duplex"`,
		strings.Replace(popeyeInput, "EndP", "Twin Mirror EndP", 1):    "a twin",
		strings.Replace(popeyeInput, "Rh1", "Nh1", 1):                  "N is a fairy piece",
		"startpos moves (4,1)":                                         "unreadable",
	} {
		if got := read(text, Options{}); !strings.Contains(got, want) || strings.Contains(got, "|") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRecordsWithLooseEndsAndOtherSpellings(t *testing.T) {
	const kings = "[FEN \"8/8/4k3/8/8/4K3/4P3/8 w\"]\n"
	for _, c := range []struct {
		text            string
		options         Options
		plies, warnings int
	}{
		{kings + "1. Ke4 Kd5 1-0", Options{}, 1, 1},
		{kings + "1. Kf2 Ke7 2. Ke4 Ke5 1/2-1/2", Options{}, 2, 1},
		{kings + "e3e4 e6d5 1-0", Options{}, 1, 1},
		{kings + "1. Ke4 Ke6-d5?? 1-0", Options{}, 1, 1},
		{"1. e4 e5 2. Nf3 Nc6 3. Re4 1-0", Options{}, -1, 0},
		{"1. e4 (1,5) e5 2. Nf3 (0,35) Nc6 0.5", Options{}, 4, 0},
		{kings + "1. Ke4 Kd5 *", Options{}, -1, 0},
		{kings + "1. Ke4 Ka1 1-0", Options{}, -1, 0},
		{kings + "1. Kd3 Ke5 2. e3!.", Options{}, 3, 0},
		{"1. e4 d5 2. ed c6 3. d:c Sb8*c6 1- 0", Options{}, 6, 0},
		{"1. e4 d5 2. dc *", Options{}, -1, 0},
		{"1. a7 b4 2. d7 d2 3. g7", Options{Game: adapter.Morris}, 4, 1},
		{"1. (2,1) (3,3) 2. (1,5)", Options{Game: adapter.Morris}, 3, 0},
		{"[Variant \"Custom\"]\n[FEN \"startpos\"]\n1. d6 f4", Options{Game: adapter.Morris}, 2, 1},
		{"[Variant \"Custom\"]\n1. d6 f4", Options{}, -1, 0},
		{"[Variant \"fairy\"]\n[VariantMen \"M:N0;K:KisO2\"]\n[FEN \"7k/8/8/8/8/8/8/M3K3 w\"]\n1. Mc5", Options{}, 1, 0},
	} {
		for r, err := range Records(strings.NewReader(c.text), c.options) {
			if (err != nil) != (c.plies < 0) || err == nil && (r.Plies != c.plies || len(r.Warnings) != c.warnings) {
				t.Errorf("%q: got %d plies, %q, %v", c.text, r.Plies, r.Warnings, err)
			}
		}
	}
}

func TestXBoardGetsItsOwnSpellingOfARider(t *testing.T) {
	p, _, err := adapter.Parse("7k/8/8/8/8/8/8/M3K3 w - - 0 1 M=NNW")
	if err != nil {
		t.Fatal(err)
	}
	if got := ruleTags(p)[1].Value; got != "M:WN0" {
		t.Errorf("got %s", got)
	}
}

func TestAProblemBringsItsLength(t *testing.T) {
	const fen, men = "7k/8/6K1/8/8/8/8/R7 w - -", "White Kg6 Ra1 Black Kh8"
	composed, stated := Problem{MateIn: 2, IsComposed: true}, Problem{MateIn: 2}
	for written, want := range map[string]Problem{
		fen + " #2":                        composed,
		fen + " 0 1 #2":                    composed,
		"#2\n" + fen:                       composed,
		fen + ` c0 "#2";`:                  composed,
		men + " #2":                        composed,
		men + "\n#2 (2+1)":                 composed,
		"Stip #2 Pieces " + men + " End":   composed,
		`[Black "#2"] [FEN "` + fen + `"]`: composed,

		fen + " dm 2;":                                  stated,
		fen + " bm #2;":                                 stated,
		fen + ` dm 2; id "Problem #7";`:                 stated,
		"# Mate in two\n" + fen:                         stated,
		"White to play and mate in 2\n" + men:           stated,
		`[Termination "mate in 2"] [FEN "` + fen + `"]`: stated,
		fen + " bm Ra8#, Rb1; dm 2":                     {MateIn: 2, Best: []string{"Ra8#", "Rb1"}},
		fen + ` id "Problem #7";`:                       {},
		fen + ` id "#12";`:                              {},
		fen + " #1.5":                                   {},
		"#12 Loyd\n" + fen:                              {},
		`[Event "Study #3"] [FEN "` + fen + `"]`:        {},
		"position fen " + fen + " 0 1 moves Ra2 #2":     {},
	} {
		for entry, err := range Positions(strings.NewReader(written), Options{}) {
			if err != nil || !reflect.DeepEqual(entry.Problem, want) {
				t.Errorf("%q: got %+v, %v; want %+v", written, entry.Problem, err, want)
			}
		}
	}
}
