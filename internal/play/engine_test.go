package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a solver with a folder of its own.
type bench struct {
	*testing.T
	solver *solve.Solver
}

func newBench(t *testing.T) bench {
	t.Parallel()
	b := bench{t, solve.New(supply.Config{Folder: t.TempDir()})}
	t.Cleanup(func() { b.must(b.solver.Close()) })
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) game(fen, moves string) *game.History {
	b.Helper()
	start, _, err := input.One(fen)
	b.must(err)
	h := game.NewHistory(start)
	for m := range strings.FieldsSeq(moves) {
		b.must(h.Play(m))
	}
	return h
}

func taskOf(h *game.History) Task {
	return Task{Game: h, Moves: game.BindAll(h.Last(), h.Last().Moves()), Lines: 1, Limits: solve.Limits{Fifty: solve.UnderFifty, ProofTime: time.Hour, BuildTime: time.Hour}, Tell: func(Opinion) {}}
}

func (b bench) think(task Task) Opinion {
	b.Helper()
	o, err := Think(b.Context(), b.solver, task)
	b.must(err)
	return o
}

// shuffled plays moves there and back, so that several positions stand twice, and none three times.
func (b bench) shuffled(fen string, random *rand.Rand) *game.History {
	var moves []string
	for range 12 {
		h := b.game(fen, strings.Join(moves, " "))
		var there, back []string
		for p := h.Last(); len(there) < 2 && len(p.Moves()) > 0; {
			m := game.Bind(p, p.Moves()[random.IntN(len(p.Moves()))])
			from, to := m.Places().From, m.Places().To
			there = append(there, from+to)
			back = append(back, to+from)
			p = m.After()
		}
		tried := slices.Concat(there, back, there)
		isBad := func(m string) bool {
			return h.Play(m) != nil || h.Ending(true) != game.Playing || h.Last().Clock() == 0
		}
		if len(there) == 2 && !slices.ContainsFunc(tried, isBad) {
			moves = append(moves, tried...)
		}
	}
	return b.game(fen, strings.Join(moves, " "))
}

// plainGame is minimax in the game in which the positions that have stood twice are draws. Tables value only captures and pawn moves.
type plainGame struct {
	bench
	fifty bool
	stood map[string]int
	known map[string]outcome.Value
}

func newPlainGame(b bench, h *game.History, fifty bool) plainGame {
	g := plainGame{b, fifty, map[string]int{h.Start().Identity(): 1}, map[string]outcome.Value{}}
	for ply := 1; ply <= h.Plies(); ply++ {
		g.stood[h.PositionAfter(ply).Identity()]++
	}
	return g
}

// value calls a game that goes on for more plies a draw.
func (g plainGame) value(p game.Position, plies int) outcome.Value {
	moves, identity := p.Moves(), p.Identity()
	key := fmt.Sprint(identity, plies)
	switch {
	case len(moves) == 0 || p.Clock() == 0:
		a, err := g.solver.Solve(g.Context(), p, solve.Request{Fifty: solve.FiftyIf(g.fifty), Sources: solve.NewTables, Budget: solve.Allow(time.Hour)})
		g.must(err)
		return a.Value
	case plies == 0 || g.stood[identity] >= 2:
		return outcome.Of(outcome.Draw)
	case !game.IsKnown(g.known[key]):
		best := outcome.LossIn(0)
		for _, m := range moves {
			if value := g.value(p.After(m), plies-1).Back(); value.Compare(best) > 0 {
				best = value
			}
		}
		g.known[key] = best
	}
	return g.known[key]
}

func TestWorthsInAGameAreThoseOfMinimax(t *testing.T) {
	b := newBench(t)
	random := rand.New(rand.NewPCG(1, 1))
	var settled, changed, doubted int
	for round := range 32 {
		fifty := round%2 == 0
		fen := fmt.Sprintf("%s - - %d 1", []string{"k3/4/2K1/3R w", "k3/4/2K1/3R b", "1k2/4/4/1KP1/4 w", "1k2/4/1K2/1P2/4 b"}[round/2%4], 50+random.IntN(30))
		task := taskOf(b.shuffled(fen, random))
		task.Fifty = solve.FiftyIf(fifty)
		task.Lines = len(task.Moves)
		horizon := 24
		if fifty {
			horizon = game.ClockLimit - task.Game.Last().Clock() - 1
		}
		plain := newPlainGame(b, task.Game, fifty)
		for _, c := range b.think(task).Candidates {
			want := plain.value(c.Move.After(), horizon).Back()
			_, hasLength := c.Value.Plies()
			if want.Result() < c.Possible.Worst || want.Result() > c.Possible.Best || hasLength && !fifty && c.Value != want {
				t.Errorf("%s: %s is %s %v, want %s", describe(task.Game), c.Move, c.Value, c.Possible, want)
			}
			switch {
			case !game.IsKnown(c.Value):
				doubted++
			case c.isTouched:
				changed++
			default:
				settled++
			}
		}
	}
	if changed < 25 || doubted > settled/5 {
		t.Errorf("repetitions changed %d moves, left %d as they were, and %d in doubt", changed, settled, doubted)
	}
}

func describe(h *game.History) string {
	return fmt.Sprint(h.Start(), " moves ", h.Moves())
}

// playOut has the engine play the side to move against a defender that repeats whenever it can, and returns the ending.
func (b bench) playOut(h *game.History, build time.Duration, random *rand.Rand) game.Ending {
	winner := h.Last().Turn()
	for h.Ending(true) == game.Playing {
		task := taskOf(h)
		task.BuildTime = build
		stood := newPlainGame(b, h, true).stood
		random.Shuffle(len(task.Moves), func(i, j int) { task.Moves[i], task.Moves[j] = task.Moves[j], task.Moves[i] })
		m := slices.MaxFunc(task.Moves, func(x, y game.BoundMove) int {
			return stood[x.After().Identity()] - stood[y.After().Identity()]
		})
		if h.Last().Turn() == winner {
			m = b.think(task).Candidates[0].Move
		}
		b.must(h.Play(m.String()))
	}
	return h.Ending(true)
}

func TestAWonGameIsNotRepeatedIntoADraw(t *testing.T) {
	b := newBench(t)
	random := rand.New(rand.NewPCG(2, 2))
	for range 12 {
		h := b.shuffled("k5/6/6/3K2/6/5R w", random)
		if b.think(taskOf(h)).WorthAt(0).Value.Result() != outcome.Win || b.playOut(h, time.Hour, random) != game.Lost {
			t.Errorf("it did not win %s", describe(h))
		}
	}
}

func TestAProvedWinIsPlayedToMate(t *testing.T) {
	b := newBench(t)
	h := b.game("1k4/6/p4p/P1K2P/6/6 w", "")
	task := taskOf(h)
	task.BuildTime = 0
	if o := b.think(task); o.Source != game.Proved || o.WorthAt(0).Value != outcome.Of(outcome.Win) {
		t.Fatalf("got %s from %q", o.WorthAt(0).Value, o.Source)
	}
	if ending := b.playOut(h, 0, rand.New(rand.NewPCG(3, 3))); ending != game.Lost {
		t.Errorf("%s ends in %s", describe(h), ending)
	}
	if missing, err := b.solver.Missing(t.Context(), b.game("k5/6/6/3K2/6/5Q w", "").Last(), false); missing == nil || err != nil {
		t.Errorf("it built a table: %v", err)
	}
}

func TestWhatIsProvedIsPlayedWithNoTimeLeft(t *testing.T) {
	b := newBench(t)
	task := taskOf(b.game("1k4/6/p4p/P1K2P/6/6 w", ""))
	task.BuildTime = 0
	b.think(task)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	o, err := Think(ended, b.solver, task)
	if err != nil || o.Candidates[0].Value.Result() != outcome.Win {
		t.Errorf("got %v, %v", o.Candidates, err)
	}
}

func TestALostGameIsSavedByRepetition(t *testing.T) {
	b := newBench(t)
	o := b.think(taskOf(b.game("k5/6/6/3K2/6/5R w", "Rf2 Kb6 Rf1 Ka6 Rf2 Kb6 Rf1")))
	if got := fmt.Sprint(o.Candidates[0].Move, " ", o.WorthAt(0).Value); got != "b6a6 draw" {
		t.Errorf("got %s", got)
	}
}

func TestAMoveIsMadeWhenNoTimeIsLeft(t *testing.T) {
	b := newBench(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	o, err := Think(ended, b.solver, taskOf(b.game("startpos", "")))
	if err != nil || len(o.Candidates) != 20 || game.IsKnown(o.WorthAt(0).Value) {
		t.Errorf("got %v, %v", o.Candidates, err)
	}
}

func TestAnUnknownMoveComesBeforeOneThatLoses(t *testing.T) {
	b := newBench(t)
	o := b.think(taskOf(b.game("startpos", "e4 e5 Bc4 Nc6 Qh5")))
	last := o.Candidates[len(o.Candidates)-1]
	if o.Candidates[0].Possible != outcome.Anything() || last.Value != outcome.LossIn(2) {
		t.Errorf("the first is %v, and the last %v", o.Candidates[0], last)
	}
}
