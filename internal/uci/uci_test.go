package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// gui is the other end of a running engine.
type gui struct {
	*testing.T
	input  io.Writer
	output *bufio.Scanner
	opened []Resources
}

func newGUI(t *testing.T) *gui {
	t.Parallel()
	commands, input, errIn := os.Pipe()
	output, answers, errOut := os.Pipe()
	if errIn != nil || errOut != nil {
		t.Fatal(errIn, errOut)
	}
	g := &gui{T: t, input: input, output: bufio.NewScanner(output)}
	config := Config{Name: "Verdict", Budget: time.Hour, Resources: Resources{Tables: t.TempDir()}}
	config.Open = func(r Resources, _ func(string)) *solve.Solver {
		g.opened = append(g.opened, r)
		return solve.New(supply.Config{Folder: r.Tables, Memory: r.Memory, Threads: r.Threads})
	}
	ended := make(chan error)
	go func() { ended <- Run(context.WithoutCancel(t.Context()), commands, answers, config) }()
	t.Cleanup(func() {
		fmt.Fprintln(input, "quit")
		if err := errors.Join(<-ended, input.Close(), commands.Close(), answers.Close(), output.Close()); err != nil {
			t.Error(err)
		}
	})
	return g
}

// ask sends some commands, and returns the answers up to the first line that starts in a way.
func (g *gui) ask(commands, last string) string {
	fmt.Fprintln(g.input, commands)
	var answers strings.Builder
	for g.output.Scan() {
		fmt.Fprintln(&answers, g.output.Text())
		if strings.HasPrefix(g.output.Text(), last) {
			break
		}
	}
	return answers.String()
}

// expect holds the answers up to bestmove to some patterns. One that starts with ! must not match.
func (g *gui) expect(commands string, patterns ...string) {
	g.Helper()
	answers := g.ask(commands, "bestmove")
	for _, pattern := range patterns {
		bare, isBarred := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?m)"+bare).MatchString(answers) == isBarred {
			g.Errorf("%s\ngot\n%swant %s", commands, answers, pattern)
		}
	}
}

const (
	pawnEnding = "position fen 8/8/8/1k6/8/8/K5P1/8 w - - 0 1"
	rookEnding = "position fen 8/8/8/8/2k5/8/1R2K1P1/6r1 w"
	noScore    = `!score (cp|mate)`
)

func TestScoresAreExact(t *testing.T) {
	g := newGUI(t)
	g.expect(pawnEnding+"\ngo", `score mate 28 wdl 1000 0 0 .* pv a2b3 `, `^bestmove a2b3$`, `!score cp`)
	g.expect(pawnEnding+" moves a2b3\ngo depth 1", `score mate -27 wdl 0 0 1000`)
	g.expect(pawnEnding+" moves g2g4\ngo wtime 600000 btime 600000", `score cp 0 wdl 0 1000 0`)
	g.expect(pawnEnding+" moves a2b3 b5c5 b3a2 c5b5 a2b3 b5c5 b3a2 c5b5\ngo", `score cp 0`)
	g.expect("position fen 8/8/8/1k6/8/8/K5P1/8 w - - 80 1\ngo", `score cp 19981 wdl 1000 0 0`, `^bestmove a2b3$`)
	g.expect("position fen 8/8/8/1k6/8/8/K5P1/8 w - - 90 1\ngo", `score cp 0`, `^bestmove a2b3$`)
	g.expect("setoption name fiftymoverule value false\nsetoption name UCI_ShowWDL value false\ngo", `score mate 28 time`)
	g.expect("position fen R6k/8/6K1/8/8/8/8/8 b\ngo", `^info depth 0 score mate 0$`, `^bestmove \(none\)$`)
	g.expect("position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo", `^info depth 0 score cp 0$`, `^bestmove \(none\)$`)
}

func TestProofsAndSearchesScoreToo(t *testing.T) {
	g := newGUI(t)
	g.expect("position fen 8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w\ngo", `score cp 20000 wdl 1000 0 0 .* pv a1b1 `, `^bestmove a1b1$`)
	g.expect("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo depth 1", `score mate 2 .* pv a1a6 `)
	const mateInFive = "position fen 2q1nk1r/4Rp2/1ppp1P2/6Pp/3p1B2/3P3P/PPP1Q3/6K1 w"
	g.expect(mateInFive+"\ngo depth 1", noScore)
	g.expect("go mate 5", `score mate 5 `, `^bestmove e7e8$`)
}

func TestWhatIsUnknownGetsAMoveAndNoScore(t *testing.T) {
	g := newGUI(t)
	for _, limit := range []string{"depth 9", "nodes 1", "movetime 0", "movetime 150", "wtime -5 btime 0", "wtime 900 btime 900 winc 10 binc 10 movestogo 1", "infinite\nstop"} {
		g.expect("position startpos\ngo "+limit, noScore, `^info string The result is unknown\.`, `^bestmove [a-h][12][a-h][34]$`)
	}
	g.expect(rookEnding+"\ngo movetime 200", noScore, "`verdict tables build KRPvKR --fifty` builds")
}

func TestSearchMovesAndMultiPV(t *testing.T) {
	g := newGUI(t)
	g.expect(pawnEnding+"\ngo searchmoves g2g3 g2g3 e2e4 movetime 600000", `error: searchmoves: illegal move "e2e4"`, `score cp 0`, `^bestmove g2g3$`)
	g.expect("setoption name MultiPV value 2\ngo", `multipv 1 score mate 28`, `multipv 2 score cp 0`, `!multipv 3`)
	g.expect("setoption name MultiPV value 500\nposition fen 7k/8/6K1/8/8/8/8/R7 w\ngo", `multipv 1 score mate 1 `, `multipv 19 `, `multipv 2 score mate 2 .* pv \w+ \w+ \w+$`)
}

func TestItAnswersWhileItWorks(t *testing.T) {
	g := newGUI(t)
	for _, c := range []struct{ start, sign string }{
		{rookEnding + "\ngo infinite", "info string building KRPvKR"},
		{"setoption name Budget value 0\nposition fen 8/5pk1/r5p1/7p/R6P/6P1/5PK1/8 w\ngo infinite", "info depth"},
		{"position fen 7k/8/6K1/8/8/8/8/R7 w\ngo infinite", "info depth"},
	} {
		if answers := g.ask(c.start, c.sign) + g.ask("isready", "readyok"); strings.Contains(answers, "bestmove") {
			t.Fatalf("it did not wait for stop:\n%s", answers)
		}
		g.expect("stop", `^bestmove \w{4}$`)
	}
	if answers := g.ask("go ponder wtime 900 btime 900", "info depth") + g.ask("isready", "readyok"); strings.Contains(answers, "bestmove") {
		t.Fatalf("it did not wait for ponderhit:\n%s", answers)
	}
	g.expect("ponderhit", `^bestmove a1a8$`)
	g.expect("setoption name Ponder value true\nposition fen k7/8/2K5/8/8/8/8/7R w\ngo", `^bestmove \w{4} ponder a8\w\w$`)
}

func TestCastlingIsWrittenAsTheGUIWants(t *testing.T) {
	g := newGUI(t)
	const open = "position fen r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
	g.expect(open+"\ngo depth 1 searchmoves e1g1", `^bestmove e1g1$`)
	g.expect("setoption name UCI_Chess960 value true\ngo depth 1 searchmoves e1h1", `^bestmove e1h1$`)
	g.expect(open+" moves e1h1\ngo depth 1 searchmoves e8a8", `^bestmove e8a8$`)
	g.expect("position fen 1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w KQkq - 0 1\ngo depth 1 searchmoves e1g1", `!error`, `^bestmove e1g1$`)
}

func TestOptionsReachTheSolver(t *testing.T) {
	g := newGUI(t)
	if answers := g.ask("\ufeffuci\r", "uciok"); !strings.Contains(answers, "option name Tables type string default /") && os.PathSeparator == '/' {
		t.Errorf("got %s", answers)
	}
	folder := filepath.Join(t.TempDir(), "my  value tables")
	g.expect("setoption name Tables value "+folder+"\r\nsetoption name Threads value 1\nsetoption name Hash value 16\n"+pawnEnding+"\ngo", `score mate 28`)
	g.expect("ucinewgame\ngo", `score mate 28`)
	if files, _ := filepath.Glob(filepath.Join(folder, "*.vtb")); len(files) == 0 || fmt.Sprint(g.opened) != fmt.Sprint([]Resources{{folder, "", 128 << 20, 1}}) {
		t.Errorf("it opened %v, and wrote %v", g.opened, files)
	}
}

func TestBadCommandsAreNamed(t *testing.T) {
	g := newGUI(t)
	for command, says := range map[string]string{
		"setoption name Threads value many": `Threads is "many", want a number`,
		"setoption name Contempt value 1":   `"Contempt" is no option`,
		"setoption":                         "want: setoption name",
		"xboard":                            `"xboard" is no command`,
		"position":                          "position: want startpos, or fen",
		"position fen 8/8/8 w":              "position: there is no white king",
		"position startpos moves e2e4 e2e4": "position: ply 2: illegal move",
	} {
		if answers := g.ask(command+"\nanyway isready", "readyok"); !strings.Contains(answers, "info string error: "+says) {
			t.Errorf("%s: got %s", command, answers)
		}
	}
	g.expect("go", "the last position was refused", `^bestmove \(none\)$`)
	g.expect("position startpos\ngo movetime soon depth", `movetime is "soon"`, `"depth" is no limit, or lacks its number`, `^bestmove \w{4}$`)
}

func TestTheClockIsNeverSpent(t *testing.T) {
	s := newSettings(Config{Budget: time.Minute})
	for command, want := range map[string]string{
		"movetime 1000":                      "970ms 970ms 970ms",
		"movetime 20":                        "15ms 15ms 15ms",
		"wtime 1 btime 40030":                "1s 5s 20s",
		"btime 40030 binc 4000 winc 1":       "3s 7s 20s",
		"btime 1030 binc 60000":              "500ms 500ms 500ms",
		"btime 10030 movestogo 1":            "5s 5s 5s",
		"btime 10030 movestogo 5 movetime 0": "0s 0s 0s",
		"wtime 0 btime 0 movetime 1000":      "970ms 970ms 970ms",
		"btime -400":                         "0s 0s 0s",
		"depth 3":                            fmt.Sprint(forever, time.Minute, forever),
	} {
		l, faults := readLimits(strings.Fields(command))
		if a := l.allow(game.Black, s); fmt.Sprint(a.search, a.proof, a.most) != want || faults != nil {
			t.Errorf("%s: got %v, %v, want %s", command, a, faults, want)
		}
	}
}
