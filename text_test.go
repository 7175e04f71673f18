package verdict

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/growth"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/outcome"
	"github.com/verdict-solver/verdict/pawnrace"
)

// readsBack holds a value to its JSON in both directions.
func readsBack[T any](t *testing.T, value T, want string) {
	t.Helper()
	written, err := json.Marshal(value)
	if string(written) != want || err != nil {
		t.Errorf("%v: got %s, %v, want %s", value, written, err, want)
	}
	reads(t, want, value)
}

func reads[T any](t *testing.T, written string, want T) {
	t.Helper()
	var got T
	if err := json.Unmarshal([]byte(written), &got); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("%s: got %v, %v, want %v", written, got, err, want)
	}
}

func refuses[T any](t *testing.T, texts ...string) {
	t.Helper()
	for _, written := range texts {
		var got T
		if json.Unmarshal([]byte(written), &got) == nil {
			t.Errorf("%s was read as %v", written, got)
		}
	}
}

func TestValuesAndRulesHaveTheCommandsJSON(t *testing.T) {
	readsBack(t, outcome.WinIn(69), `{"result":"win","plies":69}`)
	readsBack(t, []outcome.Value{outcome.LossIn(0), {}}, `[{"result":"loss","plies":0},{"result":"unknown","plies":null}]`)
	readsBack(t, map[outcome.Value]int{outcome.WinIn(1): 2, outcome.Of(outcome.Draw): 3}, `{"draw":3,"win in 1 ply":2}`)
	readsBack(t, outcome.Range{Worst: outcome.Draw, Best: outcome.Win}, `["draw","win"]`)
	readsBack(t, Worth{Value: outcome.Of(outcome.Win), Zeroing: outcome.WinIn(5)}, `{"result":"win","plies":null,"dtz":5}`)
	refuses[outcome.Value](t, `{"result":"draw","plies":3}`, `{"result":"win","plies":-1}`, `"win in 5 moves"`, `"won"`, `7`, `{"error":"x"}`)
	refuses[Worth](t, `{"result":"win","plies":99999999999}`, `{"result":"win","dtz":-3}`, `{"error":"x"}`)
	readsBack(t, History{}, `null`)
	refuses[outcome.Range](t, `["win","loss"]`, `["loss","win"]`)

	promotion := chess.Move{From: chess.SquareAt(0, 8), To: chess.SquareAt(1, 9), Promotion: chess.Queen}
	readsBack(t, []chess.Move{promotion, {}}, `["a9b10q","--"]`)
	readsBack(t, []chess.Position{chess.Start(), {}}, `["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",""]`)
	refuses[chess.Move](t, `"e2"`, `"e2e4x"`, `"Nf3"`, `"e2e4qq"`, `"e0e4"`, `""`, `{"move":"e2e4"}`)

	readsBack(t, []morris.Move{{From: 7, To: 8, Take: 15}, {To: 10}, {}}, `["a1-a4xb2","d6","-"]`)
	readsBack(t, morris.Start(), `".../.../.../....../.../.../... w 9 9"`)
	readsBack(t, map[morris.Point]morris.Mill{1: {1, 2, 3}}, `{"a7":["a7","d7","g7"]}`)
	refuses[morris.Move](t, `"d4"`, `"a1-"`, `{"move":"d6"}`)

	race, err := pawnrace.ParseStart("8 d5 h6 b6")
	if err != nil {
		t.Fatal(err)
	}
	readsBack(t, race, `"twopawns 8/8/1k5p/3P4/8/8/8/8 w - - 0 1"`)
	first := FromTwoPawns(race).Moves()[:1]
	if got, err := json.Marshal([]Mate{{}, {1, first}}); string(got) != `[{"mate_in":null,"keys":[]},{"mate_in":1,"keys":["d5d6"]}]` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAnAnalysisIsReadBack(t *testing.T) {
	b := newBench(t)
	for text, q := range map[string]Query{
		"k3/4/2K1/3R w": {}, "k3/4/2K1/3R b - - 97 1": {Fifty: true}, "1k2/4/4/1KP1/4 w - - 90 1": {Fifty: true}, "R2k/4/3K/4 b": {},
		"8 d5 h6 b6": {Brief: true}, "8 d5 h6 c6": {}, "WW./B../.BB/W...../.../.../... w": {}, "8/8/8/8/2k5/8/1R2K1P1/6r1 w": {StoredOnly: true},
	} {
		a, err := b.Solve(t.Context(), b.position(text), q)
		b.must(err)
		a.Warnings = []string{"a right was dropped"}
		written, err := json.Marshal(a)
		b.must(err)
		var read Analysis
		b.must(json.Unmarshal(written, &read))
		again, err := json.Marshal(read)
		b.must(err)
		if string(again) != string(written) || read.Worth != a.Worth || read.Possible != a.Possible || len(read.Line) != len(a.Line) {
			t.Errorf("%s\nbecame\n%s", written, again)
		}
	}
	refuses[Analysis](t, `{"error":"line 1: no king"}`, `{}`, `{"position":"k3/4/2K1/3R w","moves":[{"move":"a1a2"}]}`)
	refuses[History](t, `{"start":"startpos","moves":["e2e5"]}`, `{}`)
}

func TestParsePositionReadsWhatTheCommandDoes(t *testing.T) {
	const small = "k3/4/1P2/3K w - - 0 1"
	for text, want := range map[string]string{
		"startpos moves e4":                "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
		`k3/4/1P2/3K w - - bm b3; hmvc 7;`: "k3/4/1P2/3K w - - 7 1",
		"k...\r\n....\r\n.P..\r\n...K\r\n": small,
		"k3/4/1P2/3K\nw":                   small,
		"\ufeff " + small + "\n":           small,
		"8 d5 h6 b6":                       "twopawns 8/8/1k5p/3P4/8/8/8/8 w - - 0 1",
		"":                                 "the input holds no position",
		"startpos\nstartpos":               "line 2 has a second position, want only one",
		"startpos\nnonsense":               `line 2: "nonsense" is not a position`,
		"https://lichess.org/analysis/k7/8/8/8/8/8/8/7K_b": "k7/8/8/8/8/8/8/7K b - - 0 1",
	} {
		p, _, err := ParsePosition(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = p.String()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestReadersGoOnAfterABadItem(t *testing.T) {
	var got []string
	for r, err := range ReadRecords(strings.NewReader("[White \"a\"]\n1. e4 e4 *\n\n1. d6 f4 *\n{the end}"), ReadOptions{}) {
		got = append(got, fmt.Sprint(r.Number, r.Tag("white"), r.History.Plies(), r.History.Start().Game(), err != nil))
	}
	for r, err := range ReadRecords(strings.NewReader("1. e4 *"), ReadOptions{Language: "klingon"}) {
		got = append(got, fmt.Sprint(r.Number, r.Tag("White"), err != nil))
	}
	if want := "1a1chesstrue 22morrisfalse 0true"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// This covers the readers of the public packages: a position of each game, and a move in it.
func FuzzRulesGrowth(f *testing.F) {
	var starts []Position
	for _, text := range []string{"r3k3/1P6/8/8/8/8/8/R3K2R w KQq", "WW./B../.B./W....W/.../.../..B w", "twopawns 8/3P4/1k5p/8/8/8/8/8 w"} {
		p, _, err := ParsePosition(text)
		if err != nil {
			f.Fatal(err)
		}
		starts = append(starts, p)
	}
	seeds := []growth.Shape{
		{First: "1", Tail: "/3/3"}, {Head: "k2/3/2K w ", First: "KQ"}, {First: "8/"}, {First: ".", Second: "/", Tail: " w"}, {First: "twopawns "},
		{Head: "bxa8=Q", First: "+!"}, {First: "O-", Tail: "O"}, {Head: "g4-g7xb6", First: "?"},
	}
	growth.Fuzz(f, seeds, func(input string) {
		_, _, _ = ParsePosition(input)
		for _, p := range starts {
			_, _ = p.ParseMove(input)
		}
	})
}
