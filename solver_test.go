package verdict

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a solver with a folder of its own.
type bench struct {
	*testing.T
	*Solver
	folder string
}

func newBench(t *testing.T, options ...Option) *bench {
	t.Helper()
	b := &bench{T: t, folder: t.TempDir()}
	var err error
	b.Solver, err = Open(append([]Option{WithTables(b.folder)}, options...)...)
	b.must(err)
	t.Cleanup(func() { b.must(b.Close()) })
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) position(text string) Position {
	b.Helper()
	p, _, err := ParsePosition(text)
	b.must(err)
	return p
}

// solve also holds the answer to itself: the first move has its value, and the line is best play to the end.
func (b *bench) solve(text string, q Query) Analysis {
	b.Helper()
	a, err := b.Solve(b.Context(), b.position(text), q)
	b.must(err)
	result := a.Value.Result()
	if q.Brief || result == outcome.Unknown {
		return a
	}
	if len(a.Moves) > 0 && a.Moves[0].Value != a.Value {
		b.Errorf("%s is a %s, but its first move a %s", text, a.Value, a.Moves[0].Value)
	}
	end := a.Position
	for _, m := range a.Line {
		if board, _ := end.Chess(); q.Fifty && board.Clock() >= chess.ClockLimit {
			b.Errorf("%s: the line runs past the 50-move rule", text)
		}
		end = m.After()
	}
	board, _ := end.Chess()
	isLost := len(end.Moves()) == 0 && (end.Game() != Chess || board.InCheck())
	if plies, ok := a.Value.Plies(); ok && plies != len(a.Line) || isLost == (result == outcome.Draw) || result != outcome.Draw && len(a.Line)%2 == 1 != (result == outcome.Win) {
		b.Errorf("%s is a %s, but its line of %d plies ends in %s", text, a.Value, len(a.Line), end)
	}
	return a
}

// The values on 8×8 are those of Ballicora's Gaviota tables, or of a plain search that ends in them.
func TestKnownValues(t *testing.T) {
	t.Parallel()
	b := newBench(t, WithBudget(time.Hour))
	for text, want := range map[string]outcome.Value{
		"8/8/2k5/1r6/8/8/8/2KQ4 b":                                    outcome.LossIn(70),
		"7K/8/k1P5/7p/8/8/8/8 w":                                      outcome.Of(outcome.Draw),
		"8/5K2/8/4pP2/8/8/7k/8 w - e6":                                outcome.WinIn(19),
		"8/4K2k/8/8/Pp6/8/8/8 b - a3":                                 outcome.WinIn(21),
		"4k2r/3b4/8/7K/8/8/8/8 w k":                                   outcome.LossIn(12),
		"8/5kB1/8/8/8/8/8/4K2R b K":                                   outcome.LossIn(20),
		"k2/3/2K w":                                                   outcome.Of(outcome.Draw),
		"BB./.../.../W....W/.../.../WB. w":                            outcome.WinIn(25),
		"...................B..W. w 2 2":                              outcome.WinIn(21),
		"twopawns 8/8/1k5p/3P4/8/8/8/8 w":                             outcome.LossIn(4),
		"3/3/3/3/2k/K2/" + strings.Repeat("3/", 15) + "1P1/3/3/3/3 b": outcome.LossIn(416),
	} {
		if got := b.solve(text, Query{}).Value; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestCastlingMatchesTheNaiveSolver(t *testing.T) {
	if testing.Short() {
		t.Skip("the naive solver takes a while")
	}
	t.Parallel()
	for _, fifty := range []bool{false, true} {
		b := newBench(t)
		oracle := naive.Chess{Fifty: fifty}
		matters := 0
		// The oracle lists all of KRvK from here, which it needs anyway.
		for sq := range 64 {
			for _, turn := range []string{" w K", " b K"} {
				rows := []byte(strings.Repeat("11111111/", 7) + "1111K11R")
				if at := sq/8*9 + sq%8; rows[at] == '1' {
					rows[at] = 'k'
				}
				p := b.position(string(rows) + turn)
				if p.Validate() != nil {
					continue
				}
				board, _ := p.Chess()
				a := b.solve(p.String(), Query{Fifty: fifty, Brief: true})
				if got := map[bool]outcome.Value{false: a.Value, true: a.Zeroing}[fifty]; got != oracle.Value(board) {
					t.Fatalf("%s: got %s, want %s", p, got, oracle.Value(board))
				}
				if a.Value != b.solve(string(rows)+turn[:2], Query{Fifty: fifty, Brief: true}).Value {
					matters++
				}
			}
		}
		if matters == 0 {
			t.Error("the right to castle never changed a value")
		}
	}
}

func TestTheFiftyMoveRule(t *testing.T) {
	t.Parallel()
	b, draw := newBench(t), outcome.Of(outcome.Draw)
	for text, want := range map[string]Worth{
		"3K4/8/1R6/8/8/5k2/8/8 w - - 75 90": {outcome.WinIn(25), outcome.WinIn(25)},
		"3K4/8/1R6/8/8/5k2/8/8 w - - 76 90": {draw, draw},
		"7k/8/6K1/8/8/8/8/R7 w - - 99 90":   {outcome.WinIn(1), outcome.WinIn(1)},
		"7k/8/6K1/8/8/8/8/R7 w - - 100 90":  {draw, draw},
		"R6k/8/6K1/8/8/8/8/8 b - - 100 90":  {outcome.LossIn(0), outcome.LossIn(0)},
		"7k/8/8/P7/8/8/8/K7 w - - 99 90":    {outcome.Of(outcome.Win), outcome.WinIn(1)},
		"7k/8/8/P7/8/8/8/K7 b - - 98 90":    {outcome.Of(outcome.Loss), outcome.LossIn(2)},
		"7k/8/8/P7/8/8/8/K7 b - - 99 90":    {draw, draw},
	} {
		if got := b.solve(text, Query{Fifty: true}).Worth; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	// On a long board the rook's mate takes over 50 moves, even from a clock of 0.
	if a := b.solve(strings.Repeat("26/", 12)+"13k12/"+strings.Repeat("26/", 12)+"KR24 w", Query{Fifty: true, Brief: true}); a.Worth != (Worth{draw, draw}) || a.WithoutFifty != outcome.WinIn(113) || a.CursedZeroing != outcome.WinIn(113) {
		t.Errorf("got %s, and without the rule %s and %s to zeroing", a.Value, a.WithoutFifty, a.CursedZeroing)
	}
}

func TestEqualMovesAreOrderedByTheRepliesThatHold(t *testing.T) {
	t.Parallel()
	b, last, distinct := newBench(t), 0.0, 0
	for _, m := range b.solve("8/8/8/4k3/8/8/4P3/4K3 w", Query{}).Moves {
		replies, holding := b.solve(m.Move.After().String(), Query{}).Moves, 0
		for _, reply := range replies {
			if reply.Value.Result() == outcome.Draw {
				holding++
			}
		}
		share := float64(holding) / float64(len(replies))
		if share < last {
			t.Errorf("%s leaves a share of %.2f, after a move that leaves %.2f", m.Move, share, last)
		} else if share > last {
			distinct++
		}
		last = share
	}
	if distinct < 2 {
		t.Error("all shares are the same")
	}
}

func TestWithoutTablesOnlyWhatIsProvedIsSaid(t *testing.T) {
	t.Parallel()
	b := newBench(t, WithBudget(0))
	for text, want := range map[string]outcome.Value{
		"kbK5/pp6/1P6/8/8/8/8/R7 w":            outcome.WinIn(3),
		"kbK5/pp6/RP6/8/8/8/8/8 b":             outcome.LossIn(2),
		"WW./B../.B./.....W/.../.../..B w 0 0": outcome.WinIn(1),
		"8/8/2k5/1r6/8/8/8/2KQ4 b":             {},
		"........................ w 9 9":       {},
		chess.Start().String():                 {},
	} {
		if a := b.solve(text, Query{}); a.Value != want || (a.Missing != nil) != (want == outcome.Value{}) || len(a.Moves) != len(a.Position.Moves()) {
			t.Errorf("%s: got %s with %d moves and %v, want %s", text, a.Value, len(a.Moves), a.Missing, want)
		}
	}
	if a := b.solve("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 1", Query{Fifty: true}); a.Value.Result() == outcome.Win {
		t.Error("a mate past the clock was called a win")
	}
	if a := b.solve("kbK5/pp6/1P6/8/8/8/8/R7 w", Query{NoSearch: true}); a.Value.Result() != outcome.Unknown || a.Missing == nil {
		t.Errorf("with no search: got %s, %v", a.Value, a.Missing)
	}
	if a := b.solve("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", Query{Fifty: true}); a.Zeroing != outcome.WinIn(1) || a.Moves[0].Worth != a.Worth || a.WithoutFifty != a.Value {
		t.Errorf("a mate in one under the rule: got %+v", a)
	}
	if moves := b.solve("WW./B../.B./....../.W./.../B.B w", Query{}).Moves; moves[len(moves)-1].Value != outcome.LossIn(2) {
		t.Errorf("the worst move is a %s", moves[len(moves)-1].Value)
	}
	if files, err := os.ReadDir(b.folder); len(files) != 0 || err != nil {
		t.Errorf("a budget of 0 wrote %v, %v", files, err)
	}
}

func TestATableThatOnlyTheValueWithoutTheRuleLacksIsNotCalledMissing(t *testing.T) {
	t.Parallel()
	a := newBench(t, WithBudget(0)).solve("2r5/5R2/8/8/5R2/7K/8/1k6 b - - 99 1", Query{Fifty: true})
	if a.Value != outcome.Of(outcome.Draw) || a.Missing != nil || a.WithoutFifty.Result() != outcome.Unknown {
		t.Errorf("got a %s, without the rule %s, and %+v", a.Value, a.WithoutFifty, a.Missing)
	}
}

func TestMovesIntoStoredTablesDecideAPosition(t *testing.T) {
	t.Parallel()
	b := newBench(t, WithBudget(0))
	b.must(b.Prepare(t.Context(), b.position("7k/8/8/8/8/8/8/K6n w"), Query{}))
	if a := b.solve("7k/8/8/8/8/8/1r6/K6n w", Query{}); a.Value != outcome.Of(outcome.Draw) || a.Missing != nil {
		t.Errorf("got %s, %v", a.Value, a.Missing)
	}
}

func TestLimitsRefuseABuildBeforeItStarts(t *testing.T) {
	t.Parallel()
	const fiveMen = "8/8/8/8/2k5/8/1R2K1P1/6r1 w"
	for want, option := range map[string]Option{"verdict tables build KRPvKR": WithBudget(time.Millisecond), "of memory": WithMemory(100 << 20)} {
		b := newBench(t, option)
		if missing := b.solve(fiveMen, Query{Brief: true}).Missing; missing == nil || !strings.Contains(missing.Reason, want) {
			t.Errorf("got %+v, want %s", missing, want)
		}
		if files, err := os.ReadDir(b.folder); len(files) != 0 || err != nil {
			t.Errorf("it wrote %v, %v", files, err)
		}
	}
}

func TestATotalBudgetRunsOut(t *testing.T) {
	t.Parallel()
	const queen, rook = "7k/8/8/8/8/8/8/K1Q5 b", "7k/8/8/8/8/8/8/K1R5 b"
	estimate := newBench(t, WithBudget(0)).solve(queen, Query{}).Missing.Time
	b := newBench(t, WithTotalBudget(estimate*11/10))
	if b.solve(queen, Query{}).Missing != nil || b.solve(rook, Query{}).Missing == nil {
		t.Error("the budget should cover the first table alone")
	}
	b.must(b.Prepare(t.Context(), b.position(rook), Query{}))
	if b.solve(rook, Query{}).Missing != nil {
		t.Error("a prepared table is missing")
	}
}

func TestConcurrentQuestionsInASmallCache(t *testing.T) {
	t.Parallel()
	b := newBench(t, WithMemory(80<<20), WithThreads(3))
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			text := []string{"k4/5/1p3/3P1/4K w", "k4/5/1r3/3Q1/4K b", "8/8/8/8/8/2k5/8/4K2R w K"}[i%3]
			if b.solve(text, Query{Fifty: i%2 == 0}).Missing != nil {
				t.Errorf("%s is unknown", text)
			}
		})
	}
	group.Wait()
}

func TestACancelledBuildCanBeResumed(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	b := newBench(t, WithProgress(func(p Progress) {
		if p.Done > 0 {
			cancel()
		}
	}))
	const text = "k4/5/1p3/3P1/4K w"
	if _, err := b.Solve(ctx, b.position(text), Query{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if b.solve(text, Query{}).Missing != nil {
		t.Error("the build did not resume")
	}
}

func TestReviewRefusesAMoveOfAnotherPosition(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	start := b.position("k2/3/2K w")
	if _, err := b.Review(t.Context(), start, start.Moves()[:2], Query{}); err == nil {
		t.Error("two moves of one position were taken as a game")
	}
}
