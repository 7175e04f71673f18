package input_test

import (
	"os"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/judge"
)

func example(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func answersOf(t *testing.T, text string) (string, error) {
	t.Helper()
	boards, err := input.JudgeBoards(text)
	var answers strings.Builder
	for _, board := range boards {
		e, err := board(t.Context())
		if err != nil || len(e.Reasons) == 0 {
			t.Fatalf("%.200q has the reasons %q: %v", text, e.Reasons, err)
		}
		answers.WriteString(e.Answer + "\n")
	}
	return answers.String(), err
}

func TestAJudgesInputIsRecognised(t *testing.T) {
	for _, problem := range judge.Problems() {
		inputs := []string{example(t, problem.Name()+".txt")}
		traps := problem.Traps(1)
		for _, c := range append(suite.Pick(traps[:1], traps), problem.Random(1, 0), problem.Random(1, 1)) {
			inputs = append(inputs, c.Input())
		}
		for _, text := range inputs {
			var want strings.Builder
			if err := problem.Answer(t.Context(), strings.NewReader(text), &want, judge.Options{}); err != nil {
				t.Fatal(err)
			}
			for _, typed := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n"), "\n\n" + strings.TrimSpace(text), "Sample Input 1\n" + text + "Output:\n" + want.String()} {
				if got, err := answersOf(t, typed); got != want.String() || err != nil || input.HoldsGames(typed) {
					t.Fatalf("%s, %.200q: got %.200q, %v, want %.200q", problem.Name(), typed, got, err, want.String())
				}
			}
		}
	}
}

func TestAFaultyJudgesInputIsNamed(t *testing.T) {
	grids, states := example(t, "kngcheck.txt"), example(t, "cstate2.txt")
	for text, want := range map[string]string{
		"4" + grids[1:]:                                               "the input ends after 3 boards",
		strings.Replace(grids, "WH", "WX", 1):                         `"WX"`,
		strings.Replace(states, " q", " x", 1):                        `piece is "x"`,
		strings.Replace(example(t, "cstate1.txt"), "...h", "...x", 1): `holds "x"`,
	} {
		if _, err := answersOf(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestASampleMayLackItsCountOrHaveItsAnswer(t *testing.T) {
	for text, want := range map[string]string{
		example(t, "kngcheck.txt")[2:]:             "Case #3: Check\n",
		example(t, "cstate2.txt")[2:]:              "Plausible Moves\n",
		example(t, "cowboy.txt") + "double mill\n": "double mill\n",
		"8\nc2 d4 h3\nWHITE WINS":                  "BLACK WINS\n",
	} {
		if got, err := answersOf(t, text); err != nil || !strings.HasSuffix(got, want) {
			t.Errorf("%.40q: got %q, %v", text, got, err)
		}
	}
}

func TestGamesAreToldFromPositions(t *testing.T) {
	const fen = "8/8/2k5/1r6/8/8/8/2KQ4 b - - 0 1"
	for text, isGames := range map[string]bool{
		example(t, "rook-endings.pgn"): true, example(t, "morris-game.txt"): true, "e4 e5 Nf3": true, "1. e4 e5 2. Ke3": true,
		"1. d2 d6 2. b4": true, "[White \"A\"]\n\n1. e5": true,
		fen: false, fen + " moves Rb8": false, "[FEN \"" + fen + "\"]\n\n*": false, example(t, "endings.epd"): false,
		"startpos moves e2e4": false, "White: Ke1, Ra1\nBlack: Ke8": false, "Ke1 Ra1": false, "nonsense": false, "": false, "8\nc2 d4 z3": false,
		"8": false, "1\n": false, "8\nc2 d4": false,
	} {
		if input.HoldsGames(text) != isGames {
			t.Errorf("%.40q holds games: want %v", text, isGames)
		}
		if boards, err := input.JudgeBoards(text); len(boards) > 0 || err != nil {
			t.Errorf("%.40q is taken for a judge's input: %v", text, err)
		}
	}
}

func TestEverySampleOfAPasteIsAnswered(t *testing.T) {
	board := example(t, "cowboy.txt")
	empty := strings.NewReplacer("W", ".", "B", ".").Replace(board)
	for text, want := range map[string]string{
		"Sample Input 1 Sample Output 1\n" + board + "double mill\nSample Input 2\tSample Output 2\n" + empty + "no double mill\n\nPlease log in": "double mill\nno double mill\n",
		"Примеры\n\nисходные данныерезультат\n8\nc2 d4 h3\nBLACK WINS\n6\na2 f2 e2\nWHITE WINS\nАвтор задачи":                                     "BLACK WINS\nWHITE WINS\n",
		"```\n8 c2 d4 h3 BLACK WINS\n6 a2 f2 e2 WHITE WINS\n```":                                                                                  "BLACK WINS\nWHITE WINS\n",
		"8\r\nc2 d4 h3\r\nBLACK WINS\r\n6\r\na2 f2 e2":                                                                                            "BLACK WINS\nWHITE WINS\n",
		"8\nc2 d4 h3\tBLACK WINS\n6\na2 f2 e2\tWHITE WINS\n":                                                                                      "BLACK WINS\nWHITE WINS\n",
		"The board is 8 by 8.\nExample\n\nInput:\n" + example(t, "kngcheck.txt") + "\nOutput:\nCase #1: Check\n2013-02-07 Added":                  "Case #1: Check\nCase #2: Not Check\nCase #3: Check\n",
	} {
		if got, err := answersOf(t, text); got != want || err != nil || input.HoldsGames(text) {
			t.Errorf("%.60q: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"8\nc2 d4 h3\nBLACK WINS\n6\na2 f2\n", "8\nc2 d4 h3\nBLACK WINS\nWhite Kg6 Ra1 Black Kh8\n", "8\nc2 d4 h3\nBLACK WINS\n8/8/2k5/1r6/8/8/8/2KQ4 b\n"} {
		if _, err := answersOf(t, text); err == nil || !strings.HasPrefix(err.Error(), "line 4: ") {
			t.Errorf("%q: got %v, want the second sample named", text, err)
		}
	}
}
