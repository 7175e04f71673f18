package input

import (
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/input/pgn"
)

const (
	header   = "[Event \"a\"]\n[White \"b\"]\n"
	moves    = "1. e4 e5 2. Nf3"
	doubted  = "chess[e2e4 e7e5 g1f3] 1"
	italian  = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"
	castling = "chess[e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"
	shuffled = "[FEN \"1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq\"]\n"
)

// wildRecords holds games as other programs write them, by what played gives.
var wildRecords = map[string][]string{
	opening: {
		"1. e4\n1. e5\n2. Nf3", header + "\n1. e4\n\n1. e5\n2. Nf3 1-0 1-0\n1-0",
		"1. e4N e5 D 2. Nf3!TN", "1. e4!±→ e5 N (D) 2. Nf3+∞ ⩲", "1. e4 e5Δ 2. Nf3D!",
		"=====\n" + header + moves + " *\n\n-----\n* * *\n", "```pgn\n" + moves + "\n```", "[pgn]" + header + moves + "[/pgn]", "[PGN width=3]\n" + moves + " *\n[/PGN]",
		header + header + moves, header + "\n" + header + "\n" + moves, "[Event \"a\"]]\n[White \"b\"]\n" + moves,
		"1. e4 {sad :-{ } e5 2. Nf3 {happy :-} }", "1. e4 N± e5 [#] 2. Nf3 Black resigns 1-0.", moves + " 1-0\n-- \nBob", "1. e4 {a {b} c {d}\ne} e5 {{} 2. Nf3 {f}", "1. e4 [%clk 1:00] e5 2. Nf3",
		"1. e4 e5 2. Sf3", "1. e4 e5 2. Cf3", "1. е4 е5 2. Кf3", "1. e4 e5 2. Jf3N",
		"[Variant \"Odds Chess\"]\n" + moves, "[Variant \"From Position\"]\n" + moves, "[Variant \"Fischerandom\"]\n" + moves,
		"[Result \"0-0\"]\n" + moves + " 0-0",
	},
	doubted: {
		"[Round 4]\n" + moves, "[Time Control \"90\"] [Site \"x\"]\n" + moves, "[Event \"a]\n[White \"b\"]\n" + moves, "[Event \"a\"\n" + moves,
		"[Event \"two\nlines\"]\n" + moves, "[Event]\n" + moves, "Event \"a\"]\n" + moves, "[]\n" + moves, "[Event 'a']\n" + moves,
		"1. e4 {see\n\n[Event \"b\"]\n1. d4 {x} d5\n} e5 2. Nf3", "I won this one.\n12.03.2024\n2)\n" + header + moves, "Look: [pgn]" + moves + "[/pgn] Nice.",
		header + "White played well.\n" + moves, "[Result \"1-0\"]\n" + moves + " 0-1",
		"[Event \"a\"]\n[Event \"b\"]\n" + moves, "Round 2\nBoard 1: A - B\n" + header + moves, "1. Runde\n\n" + moves, "1. e4 [diagram] e5 2. Nf3",
	},
	opening + "|" + opening:       {"[pgn]" + moves + "[/pgn] [pgn]" + moves + "[/pgn]", moves + " *\n=====\n" + moves + " 1-0\nSent from my phone"},
	opening + "|" + doubted:       {moves + " 1-0 on time\n" + header + moves},
	"chess[e2e4 e7e5 g1f3] 2":     {"[White \"?\"]\n[Black \"?\"]\n[White \"a\"]\n[Black \"b\"]\n" + moves, "[A \"1\"]\n[B \"1\"]\n[A \"2\"]\n[B \"2\"]\n" + moves},
	"chess[a1a2] 1":               {"[SetUp \"1] [FEN \"k2/3/3/K2\"]\n1. Ka2", "[FEN=k2/3/3/K2 w]\n1. Ka2"},
	"chess[e2e4] 1|chess[d2d4] 0": {"1. e4\n\n1. d4 {Q} (1. Nf3)"},
	"chess[] 0|" + opening: {
		"[Result \"0-0\"]\n\n0-0\n\n" + header + moves, header + "\n0-0\n" + header + moves,
		"[Event \"a\"]\n[White \"c\"]\n\n" + header + moves, "[Event \"b\"]\n[White \"c\"]\n" + header + moves,
	},
	castling + "] 0":           {italian + " 0-0", "[Result \"*\"]\n" + italian + " 0-0", "[Result \"0-0\"]\n" + italian + " 0-0 *", "1. e4 e5 2. Kf3 Kf6 3. Cc4 Cc5", "[Result \"0-0\"]\n" + italian + " 0-0 {both left}"},
	castling + " e1g1] 0":      {italian + " 4. 0-0", italian + " 0-0 *", "[Result \"0-0\"]\n" + italian + " 4. 0-0 0-0", italian + " 4. Kxh1", italian + " 4. O-O1-0"},
	castling + " e1g1 e8g8] 0": {italian + " 4. 0-0 0-0", italian + " 4. e1h1 e8h8", "1. e4 e5 2. Кf3 Кf6 3. Сс4 Cc5 4. О-О 0-0"},
	"chess[e2e4 0000 g1f3] 0":  {"1. e4 -- 2. Nf3", "1. e4 Z0 2. Nf3", "e2e4 0000 g1f3", "1. e4 <> 2. Sf3"},
	"chess[f1g1 e8b8] 0":       {"[Variant \"Chess960\"]\n" + shuffled + "1. O-O O-O-O", shuffled + "[Variant \"chess 960\"]\nf1g1 e8b8"},
	"chess[d2d3 e4d3] 0":       {"[Variant \"Gardner\"]\n1. d3 exd3"},
	"morris[a7 b6 d7 f6 g7xb6] 0": {
		"1. a7 b6 2. d7 f6 3. g7!xb6", "1. a7 b6 2. d7 f6 3. g7 !xb6", "1. a7 b6 2. d7 f6 3. g7!± xb6?", "1. a7 b6 2. d7 f6 3. g7 $1 {mill} xb6", "1. 1 4 2. 2 6 3. 3!x4", "1. a7 b6 2. d7 f6 3. g7xb61-0",
	},
	"morris[b4 d6] 0":              {"[Site \"Sanmill-Android\"]\n 1.    b4    d6", "[Variant \"standard_9mm\"]\n1. b4 d6"},
	"chess[e2e4 e7e5 e1e2 d8e7] 0": {"1. e4 e5 2. Ke2 De7", "1. e4 e5 2. Кре2 Фe7", "1. e4 e5 2. Kpe2 Фe7"},
	"chess[e2e4 e7e5 e1e2 d8e7] 1": {"1. e4 e5 2. Re2 De7"},
	"chess[e2e4 e7e5 e1e2] 1":      {"1. e4 e5 2. Re2"},
	"chess[a7a8q h7g6] 0":          {"[FEN \"8/P6k/8/8/8/8/8/K7\"]\n1. a8=D Kg6", "[FEN \"8/P6k/8/8/8/8/8/K7\"]\n1. a8(D) Rg6", "[FEN \"8/P6k/8/8/8/8/8/K7\"]\n1. a8=QN Kg6"},
}

func TestResultsInEverySpelling(t *testing.T) {
	for want, spellings := range map[pgn.Score][]string{
		pgn.WhiteWins:  {" 1:0", " 1 : 0", " 1–0", " +:-", "1-0", "+1-0", " 1.0-0.0"},
		pgn.BlackWins:  {" 0:1", " 0 - 1", " -:+", "0-1", "!0-1"},
		pgn.Drawn:      {" 0.5 - 0.5", " 0,5-0,5", " ½:½", " 1/2", " =-=", "1/2-1/2", "½-½", " 1/2:1/2"},
		pgn.Unfinished: {"*", " 0:0", " -:-"},
	} {
		for _, spelling := range spellings {
			for r, err := range Records(strings.NewReader(moves+spelling), Options{}) {
				if err != nil || r.Result != want || r.Played.Plies() != 3 {
					t.Errorf("%q: got %q, %v", spelling, r.Result, err)
				}
			}
		}
	}
}

func TestTwoLegalReadingsAreToldOf(t *testing.T) {
	const rookOrKing = "[FEN \"7k/8/8/8/8/8/8/R1K5\"]\n1. Rb1"
	for r, err := range Records(strings.NewReader(rookOrKing), Options{}) {
		if m := r.Played.At(0); err != nil || m.String() != "a1b1" || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "--language french") {
			t.Errorf("got %s, with %q", m.String(), r.Warnings)
		}
	}
	for _, c := range []struct {
		text     string
		language Language
		want     string
	}{
		{rookOrKing, Language{french}, "chess[c1b1] 0"},
		{rookOrKing, Language{english}, "chess[a1b1] 0"},
		{"1. e4 e5 2. Hf3", Language{}, "the moves are legal in Polish and in Hungarian, and differ: pass --language polish or --language hungarian"},
		{"1. e4 e5 2. Se2 De7", Language{german}, "chess[e2e4 e7e5 g1e2 d8e7] 0"},
		{"1. e4 e5 2. Nf3", Language{german}, "move 2, white: unreadable move"},
		{"1. Sf3 e5 2. Lc4", Language{}, "(the letters were read as German)"},
		{"1. Kf3", Language{}, "illegal move"},
		{"1. Rf3", Language{}, "illegal move"},
	} {
		if got := playedWith(c.text, Options{Language: c.language}); !strings.Contains(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestWhatCannotBeMendedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"[FEN \"k2/3/3/K2\"]\n[FEN \"k2/3/3/2K\"]\n1. Kb1": "two FEN tags",
		"[Variant Atomic]\n" + moves:                       `its variant is "Atomic"`,
		"[Variant: \"Three-check\"]\n" + moves:             `its variant is "Three-check"`,
		"1. e4 f6 2. Qh5+ --":                              "a side in check cannot pass",
		"1. e4 [e5 2. Nf3":                                 "is not a tag",
		"[Variant=Atomic]\n" + moves:                       `its variant is "Atomic"`,
		"Moves: e4 e5 Nf3 1-0":                             "unreadable move",
		"1. Êf3":                                           "needs --encoding",
		"Dear coach":                                       "holds no move",
		"Game one: 1. e4 e5":                               "unreadable move",
	} {
		if got := played(text); !strings.Contains(got, want) || strings.Contains(got, "|") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

const (
	study   = "7k/p7/6K1/8/8/8/8/R7 w - - 0 1"
	framed  = " +---+---+---+---+\n | k |   |   |   | 4\n |   |   |   |   | 3\n |   | P |   |   | 2\n |   |   |   | K | 1\n +---+---+---+---+\n   a   b   c   d\n"
	sanmill = "O*@*****/*OO*@@**/*@****O* b m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 30 ids:nodes"
)

var wildForms = map[string][]string{
	small: {
		small + " [0.5]", small + " | 12 | 0.5", small + ",1-0,e2e4", `"` + small + `",0.5`, small + "\t-0.35", small + " +120", small + " 1/2-1/2", small + " White wins",
		small + " - Philidor", small + " // note", small + " Black to move", small + " Oostende 1907", small + " +-",
		"k3/4/1P2/3K b - - 0.5", "k3/4/1P2/3K b [1.0]", "k3/4/1P2/3K b - - variant chess;",
		"[Event \"a\"] [FEN \"k3/4/1P2/3K b\"] [Variant \"Standard\"] 1... Kb4 *", "[pgn]\n[Event \"a\"]\n[Round 4]\n[FEN \"k3/4/1P2/3K b\"]\n\n1:0\n\n=====",
		"Stockfish 17 by its developers\n\n" + framed + "\nFen: " + small + "\nKey: 3E5F\nCheckers: \n", "https://lichess.org/analysis/standard/k3/4/1P2/3K_b?variant=fromPosition",
	},
	"k3/4/1P2/3K w - - 0 1|" + study: {framed + "\nFen: " + study},
	study: {
		"White Kg6 Ra1 Black Kh8 Pa7", "White: Kg6, Ra1 (2)\nBlack: Kh8, a7 (2)", "Black: Kh8, pawn a7.\nWhite: Kg6, Ra1. #2", "wKg6 wRa1 bKh8 bPa7", "W: ♔g6 ♖a1 / B: ♚h8 ♟a7",
		"Weiß: Kg6 Ta1\n\nSchwarz: Kh8 Ba7", "White:\nK g6, R a1\nBlack:\nKh8 a7\nMate in 2", "Kg6 Ra1 - Kh8 a7 +", "wKg6 wTa1 sKh8 sBa7", "Белые: Крg6, Лa1\nЧерные: Крh8, a7",
		"pieces white kg6 ra1\n black kh8 pa7", "Weiß: Kg6 Ta1; Schwarz: Kh8 Ba7", "Blancs : Rg6 Ta1 Noirs : Rh8 Pa7",
	},
	"7k/pp6/6K1/8/8/8/8/N7 b - - 0 1": {
		"White Kg6 Sa1 Black Kh8 Pa7b7\nBlack to move", "Black to move\nWhite Kg6 Na1\nBlack Kh8 a7 b7", "White Kg6 Sa1 Black Kh8 a7 b7, Black to play", "7k/pp6/6K1/8/8/8/8/S7 b",
	},
	"7k/p7/6K1/8/8/8/8/8 w - - 0 1":        {"Weiß: Kg6 Schwarz: Kh8 Ba7", "wKg6 bKh8 bpa7 (White to move)"},
	study + "|" + study:                    {"White Kg6 Ra1 Black Kh8 Pa7\nWhite Kg6 Ra1 Black Kh8 Pa7", "[FEN \"" + study + "\"] [FEN \"" + study + "\"]"},
	"..B/..W/.W./W..BW./.../BB./... b 0 0": {sanmill, "[FEN \"" + sanmill + "\"]"},
	"4k3/8/8/8/8/8/8/1R2K3 w B - 0 1": {
		"4k3/8/8/8/8/8/8/1R2K3 w B", "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/1R2K3 w Q\"]", "lichess.org/analysis/chess960/4k3/8/8/8/8/8/8/1R2K3_w_Q",
	},
}

func TestPositionsThatWouldBeMisreadAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"[FEN \"" + small + "\"]\n[Variant \"Atomic\"]":                             `its variant is "Atomic"`,
		"https://lichess.org/editor/k3/4/1P2/3K_b?variant=racingKings":              `its variant is "racingKings"`,
		"https://lichess.org/analysis/horde/k3/4/1P2/3K_b":                          `its variant is "horde"`,
		"https://example.org/antichess?fen=k3/4/1P2/3K_b":                           `its variant is "antichess"`,
		"k3/4/1P2/3K b - - variant atomic;":                                         `its variant is "atomic"`,
		small + ", moves Kb4":                                                       "is followed by",
		"[Variant \"Atomic\"]\n[Round]\n[White-Elo \"1\"]\n[FEN \"" + small + "\"]": `its variant is "Atomic"`,
		"https://www.pychess.org/analysis/knightmate?fen=k3/4/1P2/3K_b":             `its variant is "knightmate"`,
		"https://lichess.org/editor/k3/4/1P2/3K_b?color=white&amp;variant=atomic":   `its variant is "atomic"`,
		small + " +0+0":                                   "is followed by",
		small + " White to move":                          "is followed by",
		"White Kg6 Ra1 Black Kh8 Ra1":                     "two men on a1",
		"White Kg6 Ga1 Black Kh8":                         "G is no piece",
		"White Kg6 Sa1 Na2 Black Kh8":                     "nightrider",
		"White Kg6 Ra9 Black Kh8":                         "the list of men has",
		strings.Replace(sanmill, " m s ", " m r ", 1):     "in the middle of a move",
		strings.Replace(sanmill, " 4 0 4 ", " 5 0 4 ", 1): "but counts",
	} {
		if got := read(text, Options{}); !strings.Contains(got, want) || strings.Contains(got, "|") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}
