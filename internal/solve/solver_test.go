package solve

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a solver with a folder of its own.
type bench struct {
	*testing.T
	*Solver
	folder string
	budget time.Duration // of each request
}

func newBench(t *testing.T, budget time.Duration) *bench {
	return newLimitedBench(t, budget, supply.Config{})
}

func newLimitedBench(t *testing.T, budget time.Duration, config supply.Config) *bench {
	config.Folder = t.TempDir()
	b := &bench{t, New(config), config.Folder, budget}
	t.Cleanup(func() { b.must(b.Close()) })
	return b
}

func (b *bench) request(detail Detail, fifty Fifty) Request {
	return Request{Detail: detail, Fifty: fifty, Sources: Anything, Budget: Allow(b.budget)}
}

func (b *bench) solve(text string, detail Detail, fifty Fifty) Analysis {
	b.Helper()
	return b.solveBy(text, b.request(detail, fifty))
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) position(text string) game.Position {
	b.Helper()
	p, _, err := input.One(text)
	b.must(err)
	return p
}

// solveBy also holds the answer to itself: the first move has its value, and the line is best play to the end.
func (b *bench) solveBy(text string, r Request) Analysis {
	b.Helper()
	a, err := b.Solve(b.Context(), b.position(text), r)
	b.must(err)
	result := a.Value.Result()
	if r.Detail < FullLine || result == outcome.Unknown {
		return a
	}
	if len(a.Moves) > 0 && a.Moves[0].Value != a.Value {
		b.Errorf("%s is a %s, but its first move a %s", text, a.Value, a.Moves[0].Value)
	}
	end := a.Position
	for _, m := range a.Line {
		if r.Fifty.Applies() && end.Clock() >= chess.ClockLimit {
			b.Errorf("%s: the line runs past the 50-move rule", text)
		}
		end = m.After()
	}
	isLost := end.Ending() == game.Lost
	if plies, ok := a.Value.Plies(); ok && plies != len(a.Line) || isLost == (result == outcome.Draw) || result != outcome.Draw && len(a.Line)%2 == 1 != (result == outcome.Win) {
		b.Errorf("%s is a %s, but its line of %d plies ends in %s", text, a.Value, len(a.Line), end)
	}
	return a
}

// The values on 8×8 are those of Ballicora's Gaviota tables, or of a plain search that ends in them.
func TestKnownValues(t *testing.T) {
	t.Parallel()
	b := newBench(t, time.Hour)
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
		if got := b.solve(text, FullLine, AlsoFifty).Value; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestCastlingMatchesTheNaiveSolver(t *testing.T) {
	suite.SkipUnlessLong(t)
	t.Parallel()
	for _, fifty := range []bool{false, true} {
		b := newBench(t, time.Minute)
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
				board, _ := adapter.AsChess(p)
				a := b.solve(p.String(), ValueOnly, FiftyIf(fifty))
				if got := map[bool]outcome.Value{false: a.Value, true: a.Zeroing}[fifty]; got != oracle.Value(board) {
					t.Fatalf("%s: got %s, want %s", p, got, oracle.Value(board))
				}
				if a.Value != b.solve(string(rows)+turn[:2], ValueOnly, FiftyIf(fifty)).Value {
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
	b, draw := newBench(t, time.Minute), outcome.Of(outcome.Draw)
	for text, want := range map[string]Worth{
		"3K4/8/1R6/8/8/5k2/8/8 w - - 75 90": {Value: outcome.WinIn(25), Zeroing: outcome.WinIn(25)},
		"3K4/8/1R6/8/8/5k2/8/8 w - - 76 90": {Value: draw, Zeroing: draw},
		"7k/8/6K1/8/8/8/8/R7 w - - 99 90":   {Value: outcome.WinIn(1), Zeroing: outcome.WinIn(1)},
		"7k/8/6K1/8/8/8/8/R7 w - - 100 90":  {Value: draw, Zeroing: draw},
		"R6k/8/6K1/8/8/8/8/8 b - - 100 90":  {Value: outcome.LossIn(0), Zeroing: outcome.LossIn(0)},
		"7k/8/8/P7/8/8/8/K7 w - - 99 90":    {Value: outcome.Of(outcome.Win), Zeroing: outcome.WinIn(1)},
		"7k/8/8/P7/8/8/8/K7 b - - 98 90":    {Value: outcome.Of(outcome.Loss), Zeroing: outcome.LossIn(2)},
		"7k/8/8/P7/8/8/8/K7 b - - 99 90":    {Value: draw, Zeroing: draw},
	} {
		if got := b.solve(text, FullLine, UnderFifty).Worth; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	// On a long board the rook's mate takes over 50 moves, even from a clock of 0.
	if a := b.solve(strings.Repeat("26/", 12)+"13k12/"+strings.Repeat("26/", 12)+"KR24 w", ValueOnly, UnderFifty); a.Worth != (Worth{Value: draw, Zeroing: draw}) || a.WithoutFifty != outcome.WinIn(113) || a.CursedZeroing != outcome.WinIn(113) {
		t.Errorf("got %s, and without the rule %s and %s to zeroing", a.Value, a.WithoutFifty, a.CursedZeroing)
	}
}

func TestEqualMovesAreOrderedByTheRepliesThatHold(t *testing.T) {
	t.Parallel()
	b, last, distinct := newBench(t, time.Minute), 0.0, 0
	for _, m := range b.solve("8/8/8/4k3/8/8/4P3/4K3 w", FullLine, AlsoFifty).Moves {
		replies, holding := b.solve(m.Move.After().String(), FullLine, AlsoFifty).Moves, 0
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
	b := newBench(t, 0)
	for text, want := range map[string]outcome.Value{
		"kbK5/pp6/1P6/8/8/8/8/R7 w":            outcome.WinIn(3),
		"kbK5/pp6/RP6/8/8/8/8/8 b":             outcome.LossIn(2),
		"WW./B../.B./.....W/.../.../..B w 0 0": outcome.WinIn(1),
		"8/8/2k5/1r6/8/8/8/2KQ4 b":             {},
		"........................ w 9 9":       {},
		chess.Start().String():                 {},
	} {
		if a := b.solve(text, FullLine, AlsoFifty); a.Value != want || (a.Missing != nil) != (want == outcome.Value{}) || len(a.Moves) != len(a.Position.Moves()) {
			t.Errorf("%s: got %s with %d moves and %v, want %s", text, a.Value, len(a.Moves), a.Missing, want)
		}
	}
	if a := b.solve("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 1", FullLine, UnderFifty); a.Value.Result() == outcome.Win {
		t.Error("a mate past the clock was called a win")
	}
	if a := b.solveBy("kbK5/pp6/1P6/8/8/8/8/R7 w", Request{Detail: FullLine}); a.Value.Result() != outcome.Unknown || a.Missing == nil {
		t.Errorf("with no search: got %s, %v", a.Value, a.Missing)
	}
	if a := b.solve("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", FullLine, UnderFifty); a.Zeroing != outcome.WinIn(1) || a.Moves[0].Worth != a.Worth || a.WithoutFifty != a.Value {
		t.Errorf("a mate in one under the rule: got %+v", a)
	}
	if moves := b.solve("WW./B../.B./....../.W./.../B.B w", FullLine, AlsoFifty).Moves; moves[len(moves)-1].Value != outcome.LossIn(2) {
		t.Errorf("the worst move is a %s", moves[len(moves)-1].Value)
	}
	if files, err := os.ReadDir(b.folder); len(files) != 0 || err != nil {
		t.Errorf("a budget of 0 wrote %v, %v", files, err)
	}
}

func TestATableThatOnlyTheValueWithoutTheRuleLacksIsNotCalledMissing(t *testing.T) {
	t.Parallel()
	a := newBench(t, 0).solve("2r5/5R2/8/8/5R2/7K/8/1k6 b - - 99 1", FullLine, UnderFifty)
	if a.Value != outcome.Of(outcome.Draw) || a.Missing != nil || a.WithoutFifty.Result() != outcome.Unknown {
		t.Errorf("got a %s, without the rule %s, and %+v", a.Value, a.WithoutFifty, a.Missing)
	}
}

func TestMovesIntoStoredTablesDecideAPosition(t *testing.T) {
	t.Parallel()
	b := newBench(t, 0)
	b.must(b.Prepare(t.Context(), b.position("7k/8/8/8/8/8/8/K6n w"), false, nil))
	if a := b.solve("7k/8/8/8/8/8/1r6/K6n w", FullLine, AlsoFifty); a.Value != outcome.Of(outcome.Draw) || a.Missing != nil {
		t.Errorf("got %s, %v", a.Value, a.Missing)
	}
}

func TestLimitsRefuseABuildBeforeItStarts(t *testing.T) {
	t.Parallel()
	const fiveMen = "8/8/8/8/2k5/8/1R2K1P1/6r1 w"
	for want, b := range map[string]*bench{
		"verdict tables build KRPvKR": newBench(t, time.Millisecond), "of memory": newLimitedBench(t, time.Minute, supply.Config{Memory: 100 << 20}),
	} {
		if missing := b.solveBy(fiveMen, Request{Sources: NewTables, Budget: Allow(b.budget)}).Missing; missing == nil || !strings.Contains(missing.Reason, want) {
			t.Errorf("got %+v, want %s", missing, want)
		}
		if files, err := os.ReadDir(b.folder); len(files) != 0 || err != nil {
			t.Errorf("it wrote %v, %v", files, err)
		}
	}
}

func TestConcurrentQuestionsInASmallCache(t *testing.T) {
	t.Parallel()
	b := newLimitedBench(t, time.Minute, supply.Config{Memory: 80 << 20, Threads: 3})
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			text := []string{"k4/5/1p3/3P1/4K w", "k4/5/1r3/3Q1/4K b", "8/8/8/8/8/2k5/8/4K2R w K"}[i%3]
			if b.solve(text, FullLine, FiftyIf(i%2 == 0)).Missing != nil {
				t.Errorf("%s is unknown", text)
			}
		})
	}
	group.Wait()
}

func TestACancelledBuildCanBeResumed(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	b := newBench(t, time.Minute)
	cancelled := b.request(FullLine, AlsoFifty)
	cancelled.OnBuild = func(p supply.Progress) {
		if p.Done > 0 {
			cancel()
		}
	}
	const text = "k4/5/1p3/3P1/4K w"
	if _, err := b.Solve(ctx, b.position(text), cancelled); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if b.solve(text, FullLine, AlsoFifty).Missing != nil {
		t.Error("the build did not resume")
	}
}

// One request's build is held up until the other, which waits for the same table, has heard of it.
func TestEveryRequestHearsOfTheBuildThatItWaitsFor(t *testing.T) {
	t.Parallel()
	b := newBench(t, 0)
	p := b.position("8/8/8/4k3/8/8/8/KR6 w")
	pool := b.Supplier.Pool
	release, err := pool.Reserve(t.Context(), 0, pool.Threads)
	b.must(err)
	var reports [2]atomic.Int32
	var group sync.WaitGroup
	releaseOnce := sync.OnceFunc(release)
	for i := range reports {
		group.Go(func() {
			// Each hears once at the start. The one that builds hears no more until it has a thread.
			err := b.Prepare(t.Context(), p, false, func(supply.Progress) {
				if reports[i].Add(1) > 1 {
					releaseOnce()
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if reports[0].Load() < 2 || reports[1].Load() < 2 {
		t.Errorf("the requests had %d and %d reports", reports[0].Load(), reports[1].Load())
	}
}
