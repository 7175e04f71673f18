package ledger

import (
	"math/rand/v2"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

func (tr *trial) certifies(p chess.Position, guide Guide) bool {
	gaps, err := tr.Certify(tr.thread, &p, guide)
	if err != nil {
		tr.Fatal(err)
	}
	return len(gaps) == 0
}

// erringGuide mostly plays a move that keeps the claim true, though it may go round in circles, and sometimes any other.
func (tr *trial) erringGuide(random *rand.Rand, plain *naive.Chess) Guide {
	return func(p *chess.Position) (m chess.Move, ok bool) {
		moves := p.Moves()
		random.Shuffle(len(moves), func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
		for _, m = range moves {
			after := *p
			after.Play(m)
			if isTrue(tr.Claim, after, plain.Value(after).Result()) || random.IntN(40) == 0 {
				break
			}
		}
		return m, true
	}
}

// certifyNear tries some positions of games from a start, plays out the wins, and returns how many it has certified.
func (tr *trial) certifyNear(random *rand.Rand, plain *naive.Chess, start chess.Position) (certified int) {
	for plies := range 6 {
		p := naive.Wander(random, start, plies)
		if tr.shows(p) || !tr.certifies(p, tr.erringGuide(random, plain)) {
			continue
		}
		certified++
		if len(p.Moves()) > 0 && !tr.shows(p) {
			tr.Fatalf("%s is certified, but not shown", p)
		}
		if tr.Wins {
			tr.playOut(p, random, plies%2 == 0)
		}
	}
	return certified
}

func TestAnyGuideCertifiesOnlyWhatIsTrue(t *testing.T) {
	t.Parallel()
	certified := 0
	for i, ending := range endings[:5] {
		random := rand.New(rand.NewPCG(15, uint64(i)))
		var plain naive.Chess
		for round := range suite.Pick(2, 4) {
			start := naive.Deal(random, ending.size, ending.men)
			for _, claim := range claims(ending.size) {
				tr := newTrial(t, claim)
				tr.solveFrom(start, func(*Slice) bool { return round%2 == 0 && random.IntN(4) > 0 })
				certified += tr.certifyNear(random, &plain, start)
				tr.compare(random, &plain, start, false)
			}
		}
	}
	if certified < 20 {
		t.Errorf("only %d positions were certified", certified)
	}
}

func TestPerpetualCheckHoldsAndDoesNotWin(t *testing.T) {
	p := naive.Parse(t, "6k1/6p1/8/7Q/8/7K/qq6/8 w")
	checks := func(p *chess.Position) (chess.Move, bool) {
		for _, m := range p.AppendChecks(nil) {
			if to := m.To.String(); to == "e8" || to == "h5" {
				return m, true
			}
		}
		return chess.Move{}, false
	}
	for _, claim := range claims(p.Size())[:2] {
		if tr := newTrial(t, claim); tr.certifies(p, checks) == claim.Wins || tr.shows(p) == claim.Wins {
			t.Errorf("%+v is wrongly judged", claim)
		}
	}
}

func TestACertifiedWinKeepsToTheClock(t *testing.T) {
	const mateInTwo = "k7/8/2K5/8/8/8/8/7R w - - "
	tr := newTrial(t, Claim{Size: chess.Standard(), Side: chess.White, Wins: true, Fifty: true})
	guide := func(p *chess.Position) (chess.Move, bool) {
		for _, name := range []string{"Kb6", "Rh8"} {
			if m, err := p.ParseMove(name); err == nil {
				return m, true
			}
		}
		return chess.Move{}, false
	}
	inTime, late := naive.Parse(t, mateInTwo+"97 90"), naive.Parse(t, mateInTwo+"98 90")
	if !tr.certifies(inTime, guide) || tr.shows(late) || tr.certifies(late, guide) {
		t.Error("the mate must come by the hundredth ply")
	}
}

func TestWhatRestsOnAForgottenSliceStaysTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 0))
	var plain naive.Chess
	ending, shown := endings[2], 0
	for _, claim := range claims(ending.size) {
		start := naive.Deal(random, ending.size, ending.men)
		tr := newTrial(t, claim)
		for range 3 {
			tr.solveFrom(start, func(s *Slice) bool {
				if random.IntN(5) == 0 {
					tr.Forget(s)
					return false
				}
				return true
			})
			shown += tr.compare(random, &plain, start, false)
		}
		tr.solveFrom(start, func(*Slice) bool { return true })
		tr.compare(random, &plain, start, true)
	}
	if shown == 0 {
		t.Error("nothing was proved")
	}
}

// plainTables holds every slice, by the plain solver.
type plainTables struct {
	Tables
	naive.Chess
}

func (pt *plainTables) Holds(*kernel.Field) bool { return true }

func (pt *plainTables) Value(p *chess.Position) (outcome.Value, error) {
	return pt.Chess.Value(*p), nil
}

func TestALookUpProvesJustWhatItsTableSays(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 0))
	tables, ending := &plainTables{}, endings[1]
	for _, claim := range claims(ending.size) {
		tr := newTrial(t, claim)
		tr.Tables = tables
		for range 50 {
			p := naive.Deal(random, ending.size, ending.men)
			isProved, err := tr.LookUp(&p)
			if want := isTrue(claim, p, tables.Chess.Value(p).Result()); err != nil || isProved != want || tr.shows(p) != want {
				t.Fatalf("%s: %+v is looked up as %v, %v", p, claim, isProved, err)
			}
		}
	}
}
