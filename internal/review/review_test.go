package review

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a solver with a folder of its own.
type bench struct {
	*testing.T
	solver *solve.Solver
}

func newBench(t *testing.T) *bench {
	b := &bench{t, solve.New(supply.Config{Folder: t.TempDir()})}
	t.Cleanup(func() { b.must(b.solver.Close()) })
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) history(start, moves string) *game.History {
	b.Helper()
	p, _, err := adapter.Parse(start)
	b.must(err)
	h := game.NewHistory(p)
	for move := range strings.FieldsSeq(moves) {
		b.must(h.Play(move))
	}
	return h
}

func (b *bench) randomGame(random *rand.Rand, start string, plies int) *game.History {
	h := b.history(start, "")
	for legal := h.Last().Moves(); h.Plies() < plies && len(legal) > 0; legal = h.Last().Moves() {
		h.Add(legal[random.IntN(len(legal))])
	}
	return h
}

// allowing returns a request for some sources, with time to spare.
func allowing(sources solve.Sources, fifty solve.Fifty) solve.Request {
	return solve.Request{Detail: solve.FullLine, Fifty: fifty, Sources: sources, Budget: solve.Allow(time.Minute)}
}

func (b *bench) solve(p game.Position, detail solve.Detail, fifty bool) solve.Analysis {
	b.Helper()
	r := allowing(solve.Anything, solve.FiftyIf(fifty))
	r.Detail = detail
	a, err := b.solver.Solve(b.Context(), p, r)
	b.must(err)
	return a
}

func (b *bench) review(request solve.Request, games ...*game.History) []Review {
	return Games(b.Context(), b.solver, games, Request{Request: request})
}

// Tables are the plain twin of a review by proofs.
func TestProofsJudgeAsTablesDo(t *testing.T) {
	t.Parallel()
	b, random := newBench(t), rand.New(rand.NewPCG(1, 2))
	var games []*game.History
	for i := range suite.Pick(4, 12) {
		games = append(games, b.randomGame(random, []string{"k3/1p2/4/4/P1P1/3K w", "k3/pp2/4/4/2R1/3K b", "1k2/p3/4/4/1PN1/K3 w"}[i%3], 10))
	}
	proved := newBench(t).review(allowing(solve.Search|solve.NewProofs, solve.NoFifty), games...)
	mistakes := 0
	for i, want := range b.review(allowing(solve.Anything, solve.NoFifty), games...) {
		b.must(errors.Join(want.Err, proved[i].Err))
		mistakes += b.holdToTables(proved[i], want)
	}
	if mistakes < suite.Pick(2, 5) {
		t.Errorf("the proofs found only %d mistakes", mistakes)
	}
}

// holdToTables fails unless all that a review claims is in the tables' review too. It returns the number of its mistakes.
func (b *bench) holdToTables(got, want Review) (mistakes int) {
	b.Helper()
	plyOf := func(r Review, number int) Ply {
		i := slices.IndexFunc(r.Plies, func(p Ply) bool { return p.Number == number })
		if i < 0 {
			return Ply{}
		}
		return r.Plies[i]
	}
	for i, s := range got.Standings {
		exact := want.Standings[i].Possible
		ply, wanted := plyOf(got, i+1), plyOf(want, i+1)
		if exact.Result() == outcome.Unknown || s.Possible.Intersect(exact) != exact || s.Judged && ply.IsMistake() != wanted.IsMistake() || ply.IsOnlyMove() && !wanted.IsOnlyMove() {
			b.Fatalf("ply %d before %s: got %v and %v, want %v and %v", i+1, got.Final, s, ply, exact, wanted)
		}
		for _, m := range ply.Best {
			if value := b.solve(m.Move.After(), solve.ValueOnly, got.Fifty).Value; value.Result().Opposite() < ply.Possible.Worst {
				b.Errorf("ply %d before %s: %s does not hold", i+1, got.Final, m.Move)
			}
		}
		if ply.IsMistake() {
			mistakes++
		}
	}
	return mistakes
}

func TestAnEndedContextKeepsThePlaceOfEveryGame(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	games := []*game.History{b.history("7k/8/6K1/8/8/8/8/R7 w", "Ra8"), b.history("r3k3/pp6/8/8/8/8/5PPP/4K2R w", "Kd2 Kd7")}
	reviews := Games(ctx, b.solver, games, Request{Request: allowing(solve.Anything, solve.AlsoFifty), OnProgress: func(Progress) { cancel() }})
	if len(reviews) != 2 || reviews[0].Judged != 1 || !errors.Is(reviews[1].Err, context.Canceled) || reviews[1].Unknown != 3 {
		t.Errorf("got %+v", reviews)
	}
}

// plainWins is the twin of search.BarredGame: the positions from which White mates, where it may not stand in a barred one.
// A capture or a pawn's move leaves those behind, so there the tables say who wins.
func (b *bench) plainWins(start game.Position, barred map[string]bool) map[string]bool {
	id := func(p game.Position) string { return p.Identity() }
	all, wins := []game.Position{start}, map[string]bool{}
	next := map[string][]string{id(start): nil}
	for i := 0; i < len(all); i++ {
		p := all[i]
		if i > 0 && p.Clock() == 0 || len(p.Moves()) == 0 {
			wins[id(p)] = b.solve(p, solve.ValueOnly, false).Value.Result() == map[game.Side]outcome.Result{game.White: outcome.Win, game.Black: outcome.Loss}[p.Turn()]
			continue
		}
		for _, m := range p.Moves() {
			after := p.After(m)
			next[id(p)] = append(next[id(p)], id(after))
			if _, isMet := next[id(after)]; !isMet {
				next[id(after)] = nil
				all = append(all, after)
			}
		}
	}
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for _, p := range all {
			isWon := slices.ContainsFunc(next[id(p)], func(after string) bool { return wins[after] })
			if p.Turn() == game.Black {
				isWon = len(next[id(p)]) > 0 && !slices.ContainsFunc(next[id(p)], func(after string) bool { return !wins[after] })
			}
			if isWon && !barred[id(p)] && !wins[id(p)] {
				wins[id(p)] = true
				hasGrown = true
			}
		}
	}
	return wins
}

func TestDetoursAgreeWithTheirPlainTwin(t *testing.T) {
	t.Parallel()
	b, kinds := newBench(t), map[DualKind]int{}
	for _, start := range []string{"1k2/4/1K2/1P2/4 b - - 1 1", "1k2/4/4/KR2 b - - 1 1", "k3/4/4/KP2/4 w - - 1 1"} {
		h := b.history(start, "")
		for _, m := range b.solve(h.Start(), solve.FullLine, false).Line {
			h.Add(m.Code)
		}
		for _, ply := range Games(t.Context(), b.solver, []*game.History{h}, Request{Request: allowing(solve.Anything, solve.AlsoFifty), Duals: true})[0].Plies {
			barred := map[string]bool{}
			for plies := 0; plies <= ply.Number; plies++ {
				barred[h.PositionAfter(plies).Identity()] = true
			}
			wins := b.plainWins(ply.Played.Move.From(), barred)
			for _, d := range ply.Duals {
				if d.Kind != map[bool]DualKind{true: RealDual, false: Detour}[wins[d.Move.After().Identity()]] {
					t.Errorf("%s, ply %d: %s is called %q", start, ply.Number, d.Move, d.Kind)
				}
				kinds[d.Kind]++
			}
		}
	}
	if kinds[Detour] < 3 || kinds[RealDual] < 3 {
		t.Errorf("there were too few of a kind: %v", kinds)
	}
}

func TestTheLastUpdateIsEachGamesReview(t *testing.T) {
	b := newBench(t)
	games := []*game.History{b.history("8/8/8/1k6/8/8/K5P1/8 w", "g4"), b.history("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "Kb2")}
	told := make([]string, len(games))
	summary := func(r Review) string { return fmt.Sprint(r.Judged, r.Standings, len(r.Plies)) }
	reviews := Games(t.Context(), b.solver, games, Request{
		Request:  allowing(solve.Anything, solve.AlsoFifty),
		OnUpdate: func(index int, soFar Review) { told[index] = summary(soFar) },
	})
	for i, r := range reviews {
		if len(r.Plies) != 1 || !r.Plies[0].IsMistake() || told[i] != summary(r) {
			t.Errorf("game %d: the review is %s, and the last news %s", i, summary(r), told[i])
		}
		a, err := b.solver.Solve(t.Context(), games[i].Start(), solve.Request{Detail: solve.EveryMove, Sources: solve.KeptProofs})
		if err != nil || a.Value.Result() != outcome.Win || len(a.Moves) == 0 || a.Line != nil {
			t.Errorf("%s with no time and no line: got %v, %v, %v", a.Position, a.Value, a.Line, err)
		}
	}
}

func TestTablesOfMatesJudgeUnderTheRuleAsBothKindsDo(t *testing.T) {
	t.Parallel()
	both, mates, random := newBench(t), newBench(t), rand.New(rand.NewPCG(3, 4))
	cursed, passedOver := 0, 0
	for i := range 60 {
		start := fmt.Sprintf("%s - - %d 1", []string{"4k/5/5/1P3/K4 w", "2k2/5/5/5/KR3 b", "2k2/p4/5/5/K2R1 w"}[i%3], 70+random.IntN(30))
		h := both.randomGame(random, start, 8)
		want, err := Line(t.Context(), both.solver, h.Start(), h.Moves(), allowing(solve.Anything, solve.UnderFifty))
		both.must(err)
		got := both.review(allowing(solve.Anything, solve.UnderFifty), h)[0]
		if both.holdToTables(got, want); got.Judged != want.Judged {
			t.Errorf("%s: %d moves are judged, want %d", start, got.Judged, want.Judged)
		}
		for _, ply := range got.Plies {
			if !ply.IsCursed {
				continue
			}
			cursed++
			for _, m := range ply.Refutation.Moves() {
				if m.From().Clock() >= game.ClockLimit || m.After().Ending() == game.Lost {
					t.Errorf("%s: the draw after ply %d is played on by %s", start, ply.Number, ply.Refutation.Moves())
				}
			}
		}
		mates.must(mates.solver.Prepare(t.Context(), h.Start(), false, nil))
		partial := mates.review(solve.Request{Fifty: solve.UnderFifty}, h)[0]
		both.holdToTables(partial, want)
		passedOver += want.Judged - partial.Judged
	}
	if cursed == 0 || passedOver == 0 {
		t.Errorf("%d wins were lost to the clock, and %d moves needed the second kind of table", cursed, passedOver)
	}
}

// It does not run beside other tests, since it weighs the heap.
func TestALongGameTakesAFewBytesAMove(t *testing.T) {
	const plies = 20_000
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	b, before := newBench(t), heap()
	// The kings go round along two ranks each, in 52 and in 51 steps, so that no position stands five times.
	h := b.history("k25/"+strings.Repeat("26/", 24)+"K25 w", "")
	for move := 1; h.Plies() < plies; move++ {
		white, black := move%52, move%51
		b.must(h.Play(fmt.Sprintf("K%c%d", 'a'+min(white, 51-white), 1+white/26)))
		b.must(h.Play(fmt.Sprintf("K%c%d", 'a'+min(black, 50-black), 26-black/26)))
	}
	review := b.review(allowing(solve.Anything, solve.AlsoFifty), h)[0]
	b.must(review.Err)
	if each := (heap() - before) / plies; review.Judged != h.Plies() || each > 40 {
		t.Errorf("%d moves are judged, and each takes %d bytes", review.Judged, each)
	}
}

// The capture leads to a table that is not there, but the clock has drawn the game whatever that holds.
func TestAMoveAfterTheClockHasRunOutIsJudgedWithoutItsTable(t *testing.T) {
	b := newBench(t)
	if r := b.review(solve.Request{Fifty: solve.UnderFifty}, b.history("k3/4/1r2/KQ2 w - - 100 90", "Qxb2"))[0]; r.Judged != 1 || r.Mistakes() != 0 {
		t.Errorf("got %+v", r)
	}
}
