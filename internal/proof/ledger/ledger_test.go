package ledger

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// trial is a ledger with a thread to work on it.
type trial struct {
	*testing.T
	*Ledger
	thread *workers.Thread
}

func newTrial(t *testing.T, claim Claim) *trial {
	t.Helper()
	account := machine.NewPool(0, 0).NewAccount()
	tr := &trial{t, New(claim, account), workers.Start(t.Context(), kernel.GeometryOf(claim.Size, claim.Rules), 2, account)}
	t.Cleanup(tr.end)
	return tr
}

func (tr *trial) end() {
	tr.thread.Stop()
	tr.Release()
}

// solveFrom solves the slices that a position leads to through those that are chosen, each after those that it leads to.
func (tr *trial) solveFrom(p chess.Position, chosen func(*Slice) bool) {
	seen := map[*Slice]bool{}
	var visit func(s *Slice)
	visit = func(s *Slice) {
		if seen[s] || len(s.Pieces) > kernel.MaxPieces {
			return
		}
		seen[s] = true
		if !chosen(s) {
			return
		}
		for _, e := range tr.Exits(s) {
			visit(e.To)
			for _, to := range e.EnPassant() {
				visit(to)
			}
		}
		if err := tr.Prove(tr.thread, s); err != nil {
			tr.Fatal(err)
		}
	}
	for _, place := range tr.places(tr.thread, &p, true) {
		visit(place.Slice)
	}
}

func (tr *trial) shows(p chess.Position) bool {
	shown, err := tr.Shows(tr.thread, &p, nil)
	if err != nil {
		tr.Fatal(err)
	}
	return shown
}

// isTrue reports whether a claim holds of a position with the given result.
func isTrue(c Claim, p chess.Position, result outcome.Result) bool {
	if p.Turn() != c.Side {
		result = result.Opposite()
	}
	return result == outcome.Win || result == outcome.Draw && !c.Wins
}

func claims(size chess.Size) []Claim {
	return []Claim{{Size: size, Side: chess.White, Wins: true}, {Size: size, Side: chess.White}, {Size: size, Side: chess.Black, Wins: true}, {Size: size, Side: chess.Black}}
}

var endings = []struct {
	size chess.Size
	men  string
}{
	{chess.Size{Files: 3, Ranks: 4}, "Pp"},
	{chess.Size{Files: 4, Ranks: 3}, "Pn"},
	{chess.Size{Files: 3, Ranks: 4}, "RPb"},
	{chess.Size{Files: 3, Ranks: 3}, "Npp"},
	{chess.Size{Files: 4, Ranks: 3}, "ABq"},
	{chess.Size{Files: 5, Ranks: 3}, "Ed E=RDD D=DDF"},
	{chess.Size{Files: 3, Ranks: 4}, "TPh T=R2 H=NN promote=TH"},
	{chess.Size{Files: 3, Ranks: 4}, "Pp M=WF Q=FD promote=QM"},
}

// With every slice solved, the ledger is the plain solver's twin. With any of them left out, it proves less, and nothing false.
func TestAnySetOfSlicesProvesOnlyWhatIsTrue(t *testing.T) {
	for i, ending := range endings {
		t.Run(fmt.Sprint(ending.men, "_", ending.size), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(12, uint64(i)))
			var plain naive.Chess
			shown := 0
			for round := range suite.Pick(4, 12) {
				start := naive.Deal(random, ending.size, ending.men)
				share := []float64{1, 0.95, 0.8, 0.6}[round%4]
				for _, claim := range claims(ending.size) {
					claim.Rules = start.Rules()
					tr := newTrial(t, claim)
					tr.solveFrom(start, func(*Slice) bool { return random.Float64() < share })
					shown += tr.compare(random, &plain, start, share == 1)
				}
			}
			if shown < 1000 {
				t.Errorf("only %d positions were proved", shown)
			}
		})
	}
}

// compare holds the ledger to the plain solver on games from a position, and returns how many positions it proves.
func (tr *trial) compare(random *rand.Rand, plain *naive.Chess, start chess.Position, isWhole bool) (count int) {
	for range 300 {
		p := naive.Wander(random, start, random.IntN(12))
		shown := tr.shows(p)
		if want := isTrue(tr.Claim, p, plain.Value(p).Result()); shown != want && (shown || isWhole) {
			tr.Fatalf("%s from %s: %+v is shown: %v, but the plain solver has a %s", p, start, tr.Claim, shown, plain.Value(p))
		}
		if shown {
			count++
		}
	}
	return count
}

func TestAParkedPieceProvesOnlyWhatIsTrue(t *testing.T) {
	size := chess.Size{Files: 3, Ranks: 4}
	random := rand.New(rand.NewPCG(12, 0))
	var plain naive.Chess
	shown := 0
	for round := range suite.Pick(9, 40) {
		start := naive.Deal(random, size, []string{"RNb", "QBb", "RPb"}[round%3])
		for _, claim := range claims(size)[:2] {
			tr := newTrial(t, claim)
			tr.solveFrom(start, func(s *Slice) bool { return s.Movers(tr.Claimant) < 2 })
			shown += tr.compare(random, &plain, start, false)
		}
	}
	if shown < 1000 {
		t.Errorf("only %d positions were proved", shown)
	}
}

// Every position before a double step is compared, as few of them turn on the capture en passant.
func TestDoubleStepsAreValuedAsThePlainSolverDoes(t *testing.T) {
	t.Parallel()
	var plain naive.Chess
	for _, fen := range []string{"k2/3/1p1/3/P2/2K w", "k2/1p1/3/P2/3/2K b"}[:suite.Pick(1, 2)] {
		start := naive.Parse(t, fen)
		for _, claim := range claims(start.Size()) {
			tr := newTrial(t, claim)
			tr.solveFrom(start, func(*Slice) bool { return true })
			eachPlaceOfTheKings(start, func(p chess.Position) {
				if shown := tr.shows(p); shown != isTrue(claim, p, plain.Value(p).Result()) {
					t.Fatalf("%s: %+v is shown: %v, but the plain solver has a %s", p, claim, shown, plain.Value(p))
				}
			})
		}
	}
}

func eachPlaceOfTheKings(start chess.Position, visit func(chess.Position)) {
	kings := []chess.Piece{chess.King.Of(chess.White), chess.King.Of(chess.Black)}
	naive.Placements(start.Size(), kings, func(p chess.Position) {
		for sq, piece := range start.Men() {
			if piece.Role() != chess.King {
				p.Put(sq, piece)
			}
		}
		if p.Validate() == nil && p.Count() == start.Count() {
			visit(p)
		}
	})
}

// Whatever the loser plays, the strategy must mate without meeting a position twice.
func TestTheStrategyMatesAgainstAnyDefence(t *testing.T) {
	games := 0
	for i, ending := range endings {
		random := rand.New(rand.NewPCG(13, uint64(i)))
		for range 10 {
			start := naive.Deal(random, ending.size, ending.men)
			tr := newTrial(t, Claim{Size: ending.size, Rules: start.Rules(), Side: start.Turn(), Wins: true})
			tr.solveFrom(start, func(*Slice) bool { return random.Float64() < 0.9 })
			for game := range 40 {
				if p := naive.Wander(random, start, game%5); tr.shows(p) {
					tr.playOut(p, random, game%2 == 0)
					games++
				}
			}
		}
	}
	if games < 200 {
		t.Errorf("only %d games were played", games)
	}
}

func (tr *trial) playOut(start chess.Position, random *rand.Rand, isStubborn bool) {
	strategy := tr.NewStrategy()
	seen := map[chess.Position]bool{}
	p := start
	for len(p.Moves()) > 0 {
		key := p
		key.ResetCounters()
		if seen[key] {
			tr.Fatalf("%s comes back in a game from %s", p, start)
		}
		seen[key] = true
		if p.Turn() != tr.Side && !isStubborn {
			p.Play(p.Moves()[random.IntN(len(p.Moves()))])
			continue
		}
		m, ok, err := strategy.Move(tr.thread, &p)
		if !ok {
			tr.Fatalf("no move in %s, from %s: %v", p, start, err)
		}
		p.Play(m)
	}
	if p.Status() != chess.Checkmate || p.Turn() == tr.Side {
		tr.Fatalf("a game from %s ends in %s", start, p)
	}
}

// After d2-d4 Black has no move but the capture en passant, and that loses.
func TestAStalemateThatOnlyEnPassantLiftsIsNone(t *testing.T) {
	before := naive.Parse(t, "k3/2Q1/4/4/2p1/2K1/3P/4 w")
	for _, claim := range claims(before.Size()) {
		if claim.Wins != (claim.Side == chess.White) {
			continue
		}
		tr := newTrial(t, claim)
		tr.solveFrom(before, func(s *Slice) bool { return len(s.Pieces) < 2 })
		place := tr.places(tr.thread, &before, false)[0]
		gains := tr.Gains(tr.thread, place.Slice, chess.White, func(e *Exit, to *Slice) Outlook {
			if e.Kind != DoubleStep {
				return Outlook{Favours: chess.Black}
			}
			return tr.ByProof(e, to)
		})
		if !gains.Has(place.Point) {
			t.Errorf("%+v: the double step is not seen to win", claim)
		}
		if shown := tr.shows(naive.Parse(t, "k3/2Q1/4/4/2pP/2K1/4/4 b - d3")); shown != claim.Wins {
			t.Errorf("%+v is shown after the double step: %v", claim, shown)
		}
		if shown := tr.shows(naive.Parse(t, "k3/2Q1/4/4/2pP/2K1/4/4 b - -")); shown == claim.Wins {
			t.Errorf("%+v is shown in the stalemate: %v", claim, shown)
		}
	}
}
