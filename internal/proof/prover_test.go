package proof

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

var isLong = flag.Bool("long", false, "compare many more crowded positions with the plain solver")

// ample is a time that no proof here uses up, so that no answer depends on the speed of the machine.
const ample = 24 * time.Hour

const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"

func newProver(t *testing.T, memory int64) *Prover {
	t.Helper()
	p := New(machine.NewPool(memory, 3))
	t.Cleanup(p.Close)
	return p
}

func ask(t *testing.T, pr *Prover, p chess.Position, limit time.Duration) Answer {
	t.Helper()
	a, err := pr.Prove(t.Context(), Question{Position: p, Task: game.Task{Known: outcome.Anything(), Time: limit, LinePlies: game.WholeLine}})
	if err != nil {
		t.Fatal(p, err)
	}
	if result := a.Result(); result == outcome.Win || result == outcome.Loss {
		end := p
		for _, m := range a.Line {
			end.Play(m)
		}
		if end.Status() != chess.Checkmate || end.Turn() == p.Turn() != (result == outcome.Loss) {
			t.Fatalf("%s is a %s, but its line %v ends in %s", p, result, a.Line, end)
		}
	}
	return a
}

// recall asks with no time. The clock stands still meanwhile, so the short wait for the prover's turn cannot run out.
func recall(t *testing.T, pr *Prover, p chess.Position) (a Answer) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { a = ask(t, pr, p, 0) })
	return a
}

// withKingsAnywhere returns a valid position, not over, with the other men of a board.
func withKingsAnywhere(random *rand.Rand, men chess.Position) chess.Position {
	for {
		p := naive.Deal(random, men.Size(), " "+men.Rules().String())
		for sq, piece := range men.Men() {
			p.Put(sq, piece)
		}
		if p.Validate() == nil && len(p.Moves()) > 0 {
			return p
		}
	}
}

func TestCrowdedBoardsAgreeWithThePlainSolver(t *testing.T) {
	boards := []string{"3/p1p/P1P/3", "rb1/P1p/1NB", "1r1/pPp/N1B", "tb1/P1p/1HB w H=NN T=R2 promote=TB"}
	count, limit := suite.Pick(8, 25), ample
	if *isLong {
		boards = append(boards, "4/p2p/P2P/4", "3/p1p/P1P/1n1", "3/p1p/P1P/3/3")
		count, limit = 1000, time.Minute // some of these would take hours, and whatever is proved by then must be true
	}
	for _, board := range boards {
		t.Run(board, func(t *testing.T) {
			t.Parallel()
			men, _, err := chess.ParseFEN(board)
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(12, 6))
			pr := newProver(t, 0)
			var plain naive.Chess
			learnt := 0
			for range count {
				p := naive.Wander(random, withKingsAnywhere(random, men), random.IntN(3))
				a := ask(t, pr, p, limit)
				if want := plain.Value(p).Result(); want < a.Worst || want > a.Best {
					t.Fatalf("%s: the proof has %v, and the plain solver a %s", p, a.Results(), want)
				}
				if a.Range != outcome.Anything() {
					learnt++
				}
			}
			t.Logf("something is proved of %d of %d", learnt, count)
			if learnt < max(1, count/10) {
				t.Fail()
			}
		})
	}
}

func TestTraps(t *testing.T) {
	pr := newProver(t, 0)
	for _, c := range []struct {
		name, fen string
		result    outcome.Result
		// Good is the only move that keeps the result, and bad the one that tempts.
		good, bad string
	}{
		{"a win by under-promotion, as a queen allows stalemate", "8/2P5/8/8/3r4/8/2K5/k7 w", outcome.Win, "c8=R", "c8=Q"},
		{"a defence by under-promotion", "8/8/8/8/8/3K4/R3p3/3k4 b", outcome.Draw, "e1=N+", "e1=Q"},
		{"a spare pawn move", "8/8/7p/3pK3/2kP4/8/7P/8 w", outcome.Win, "h3", "h4"},
		{"Réti's study, in which both sides queen", "7K/8/k1P5/7p/8/8/8/8 w", outcome.Draw, "Kg7", "c7"},
		{"a capture en passant", "8/8/8/8/1pP5/1K6/8/k7 b - c3", outcome.Draw, "", ""},
		{"stalemate in the corner", "7k/8/6KP/7P/8/8/8/1B6 w", outcome.Draw, "", ""},
		{"a wall", "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 w", outcome.Draw, "", ""},
		{"Fine's position 70", fine70, outcome.Win, "Kb1", "Kb2"},
	} {
		p := naive.Parse(t, c.fen)
		if a := ask(t, pr, p, ample); a.Result() != c.result {
			t.Errorf("%s: %v, want %s", c.name, a.Results(), c.result)
		}
		for _, name := range []string{c.good, c.bad} {
			m, err := p.ParseMove(name)
			if err != nil {
				if name != "" {
					t.Fatal(err)
				}
				continue
			}
			after := p
			after.Play(m)
			got := ask(t, pr, after, ample).Result().Opposite()
			if got == outcome.Unknown || got == c.result != (name == c.good) {
				t.Errorf("%s: %s is a %s", c.name, name, got)
			}
		}
	}
}

func TestKeptSlicesAnswerTheNextMoveWithNoTime(t *testing.T) {
	pr := newProver(t, 0)
	p := naive.Parse(t, fine70)
	if a := recall(t, pr, p); a.Range != outcome.Anything() || a.Limit != game.OutOfTime {
		t.Fatalf("with no time: %+v", a)
	}
	for _, m := range ask(t, pr, p, ample).Line[:10] {
		p.Play(m)
		if a := recall(t, pr, p); a.Result() == outcome.Unknown {
			t.Fatalf("%s is not kept", p)
		}
	}
}

func TestAProofKeepsToItsMemory(t *testing.T) {
	const memory = 64 << 20
	pr := newProver(t, memory)
	var peak int64
	task := game.Task{Known: outcome.Anything(), Time: ample, Progress: func(outcome.Range) { peak = max(peak, pr.account.Used()) }}
	a, err := pr.Prove(t.Context(), Question{Position: naive.Parse(t, "8/5p2/1p2k3/p4p1p/2PK1P2/PP5P/8/8 b"), Task: task})
	if err != nil || a.Limit != game.OutOfMemory || peak == 0 || peak > memory {
		t.Errorf("%+v, %v, with a peak of %d bytes", a, err, peak)
	}
}

func TestKeptSlicesGiveWayToOtherWork(t *testing.T) {
	pr := newProver(t, 1<<30)
	ask(t, pr, naive.Parse(t, fine70), ample)
	if pr.account.Used() == 0 {
		t.Fatal("nothing is kept")
	}
	release, err := pr.pool.Reserve(t.Context(), pr.pool.WorkMemory(), 1)
	if err != nil || pr.account.Used() != 0 {
		t.Fatal(err, pr.account.Used())
	}
	release()
}

// Wherever a proof is cancelled, what it has kept must still be true.
func TestACancelledProofLeavesNothingFalse(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 7))
	var plain naive.Chess
	cancelled := 0
	for range 12 {
		pr := newProver(t, 0)
		start := naive.Deal(random, chess.Size{Files: 3, Ranks: 4}, "Pp")
		for asked := range int64(100) {
			fuse := &suite.Fuse{Context: t.Context()}
			fuse.Left.Store(3 * asked)
			_, err := pr.ProveBy(fuse, Question{Position: start, Task: game.Task{Known: outcome.Anything(), Time: Endless}}, Methods[asked%2*3], 0)
			if errors.Is(err, context.Canceled) {
				cancelled++
			} else if err != nil {
				t.Fatal(err)
			}
		}
		for plies := range 60 {
			p := naive.Wander(random, start, plies%8)
			if a, want := ask(t, pr, p, ample), plain.Value(p).Result(); a.Result() != want {
				t.Fatalf("%s, after proofs of %s: got %v, want a %s", p, start, a.Results(), want)
			}
		}
	}
	if cancelled < 100 {
		t.Errorf("only %d proofs were cancelled", cancelled)
	}
}

func TestMiddlegamesAreRefused(t *testing.T) {
	pr := newProver(t, 0)
	for _, fen := range []string{
		chess.Start().String(),
		"r4rk1/ppp2ppp/8/8/8/8/PPP2PPP/R4RK1 w",
		"3r2k1/ppp2ppp/8/8/8/8/PPP2PPP/4R1K1 w",
	} {
		if a := ask(t, pr, naive.Parse(t, fen), ample); a.Limit != game.OutOfReach || pr.account.Used() != 0 {
			t.Errorf("%s: %+v", fen, a)
		}
	}
}

func TestForcingPlayAloneProves(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		want      outcome.Range
	}{
		{"a breakthrough", "7k/ppp5/8/PPP5/8/8/8/7K w", outcome.Range{Worst: outcome.Win, Best: outcome.Win}},
		{"a mate with four pieces", "1r4k1/5ppp/8/q7/8/8/4Q3/4R1K1 w", outcome.Range{Worst: outcome.Win, Best: outcome.Win}},
		{"perpetual check against two queens", "6k1/6p1/8/7Q/8/7K/qq6/8 w", outcome.Range{Worst: outcome.Draw, Best: outcome.Win}},
	} {
		q := Question{Position: naive.Parse(t, c.fen), Task: game.Task{Known: outcome.Anything(), Only: c.want, Time: ample}}
		if got, err := newProver(t, 0).ProveBy(t.Context(), q, "forcing", 0); got != c.want || err != nil {
			t.Errorf("%s: %v, %v", c.name, got.Results(), err)
		}
	}
}

func TestADrawThatOnlyTheRuleMakesIsProved(t *testing.T) {
	for fen, want := range map[string]outcome.Result{fine70 + " - - 90 60": outcome.Draw, fine70 + " - - 60 60": outcome.Win} {
		a, err := newProver(t, 0).Prove(t.Context(), Question{Position: naive.Parse(t, fen), Task: game.Task{Known: outcome.Anything(), Fifty: true, Time: ample}})
		if a.Result() != want || err != nil {
			t.Errorf("%s: %v, %v", fen, a.Results(), err)
		}
	}
}
