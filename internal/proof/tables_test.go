package proof_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/proof"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

var proofTables = flag.String("proof-tables", "", "compare over 100,000 proofs on 8×8 with the tables in this folder, which are built if need be")

// audit compares proofs that read no table with the tables.
type audit struct {
	*testing.T
	tables   *solve.Solver
	prover   *proof.Prover
	deadline time.Time
	// method, if it is set, is the only one that the proofs use. Each of their candidates then gets so many turns, and they get at most so long.
	method proof.Method
	turns  int
	each   time.Duration
	// Of the positions that are asked about, some get a bound, and of those some a result.
	asked, bounded, proved int
}

func newAudit(t *testing.T, folder string) *audit {
	t.Helper()
	tables := solve.New(supply.Config{Folder: folder})
	a := &audit{T: t, tables: tables, prover: proof.New(machine.NewPool(0, 0)), deadline: time.Now().Add(time.Hour), each: time.Hour}
	t.Cleanup(func() {
		a.prover.Close()
		if err := tables.Close(); err != nil {
			t.Error(err)
		}
	})
	return a
}

func (a *audit) prove(p chess.Position, fifty bool) (outcome.Range, error) {
	q := proof.Question{Position: p, Task: game.Task{Known: outcome.Anything(), Fifty: fifty, Time: min(a.each, max(0, time.Until(a.deadline)))}}
	if a.method != "" {
		return a.prover.ProveBy(a.Context(), q, a.method, a.turns)
	}
	answer, err := a.prover.Prove(a.Context(), q)
	return answer.Range, err
}

// check asks the table only where the proof says something.
func (a *audit) check(p chess.Position, fifty bool) {
	got, err := a.prove(p, fifty)
	if err != nil {
		a.Fatal(p, err)
	}
	a.asked++
	if got == outcome.Anything() {
		return
	}
	stored, err := a.tables.Solve(a.Context(), adapter.FromChess(p), solve.Request{Fifty: solve.FiftyIf(fifty), Sources: solve.NewTables, Budget: solve.Allow(time.Hour)})
	if err != nil || stored.Source != game.Stored {
		a.Fatalf("%s is not from a table: %v", p, err)
	}
	if want := stored.Value.Result(); want < got.Worst || want > got.Best {
		a.Fatalf("%s, fifty %v: the proof has %v, and the table a %s", p, fifty, got.Results(), want)
	}
	a.bounded++
	if got.Result() != outcome.Unknown {
		a.proved++
	}
}

// sample checks random positions, each a move after a deal so that some have a right to take en passant.
func (a *audit) sample(size chess.Size, men string, count int, fifty bool) {
	random := rand.New(rand.NewPCG(12, uint64(a.asked)))
	for range count {
		p := naive.Wander(random, naive.Deal(random, size, men), 1)
		fields := strings.Fields(p.String())
		fields[4] = fmt.Sprint(random.IntN(chess.ClockLimit))
		if clocked, _, err := chess.ParseFEN(strings.Join(fields, " ")); err == nil && fifty && p.EnPassant() == chess.NoSquare {
			p = clocked
		}
		a.check(p, fifty)
	}
}

// sampleNear checks random games from some deals. Those share their slices, so one proof serves many positions.
func (a *audit) sampleNear(size chess.Size, men string, deals, each int) {
	random := rand.New(rand.NewPCG(14, uint64(a.asked)))
	for range deals {
		start := naive.Deal(random, size, men)
		a.check(start, false)
		deadline := a.deadline
		a.deadline = time.Time{}
		for range each {
			a.check(naive.Wander(random, start, 1+random.IntN(12)), false)
		}
		a.deadline = deadline
	}
}

func (a *audit) expectShare(percent int) {
	a.Logf("%d of %d are proved", a.proved, a.asked)
	if 100*a.proved < percent*a.asked {
		a.Errorf("only %d of %d are proved", a.proved, a.asked)
	}
}

func TestProofsAgreeWithTables(t *testing.T) {
	for _, c := range []struct {
		size  chess.Size
		men   string
		fifty bool
	}{
		{chess.Size{Files: 4, Ranks: 6}, "Pp", false},
		{chess.Size{Files: 4, Ranks: 6}, "Rp", true},
		{chess.Size{Files: 4, Ranks: 4}, "RPr", false},
		{chess.Size{Files: 11, Ranks: 7}, "P", false}, // a lane has two words
		{chess.Standard(), "R", true},
	} {
		t.Run(fmt.Sprint(c.men, "_", c.size), func(t *testing.T) {
			a := newAudit(t, t.TempDir())
			a.sample(c.size, c.men, 150, c.fifty)
			// The plies of a win are counted from above, so a clock that is just in time or just too late leaves the result open.
			a.expectShare(map[bool]int{false: 100, true: 93}[c.fifty])
		})
	}
}

// Both sides queen, and White's spare pawn is then often of no use against the checks.
func TestProofsOfARaceAgreeWithTables(t *testing.T) {
	a := newAudit(t, t.TempDir())
	race, _, err := chess.ParseFEN("4/P3/4/1P1p/4")
	if err != nil {
		t.Fatal(err)
	}
	kings := []chess.Piece{chess.King.Of(chess.White), chess.King.Of(chess.Black)}
	naive.Placements(race.Size(), kings, func(p chess.Position) {
		for sq, piece := range race.Men() {
			p.Put(sq, piece)
		}
		if p.Validate() == nil && len(p.Moves()) > 0 {
			a.check(p, false)
		}
	})
	a.expectShare(100)
}

// The black king stands anywhere. Near a1 or h1, castling is what wins the rook, or saves White's own.
func TestProofsWithCastlingAgreeWithTables(t *testing.T) {
	a := newAudit(t, t.TempDir())
	for _, fen := range []string{"8/8/8/8/8/8/8/Rr2K3 w Q", "1r6/8/8/8/8/8/8/R3K3 w Q", "8/8/8/8/8/8/1r6/R3K3 w Q", "8/8/8/8/8/8/6r1/4K2R w K"} {
		start, _, err := chess.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 128 {
			p := start
			sq := chess.SquareAt(i%8, i/8%8)
			p.Put(sq, chess.King.Of(chess.Black))
			p.SetTurn(chess.Color(i / 64))
			if start.At(sq) == chess.NoPiece && p.Validate() == nil && len(p.Moves()) > 0 {
				a.check(p, false)
			}
		}
	}
	a.expectShare(99)
}

func TestEachMethodAloneAgreesWithTables(t *testing.T) {
	folder := t.TempDir()
	for _, method := range proof.Methods {
		t.Run(string(method), func(t *testing.T) {
			a := newAudit(t, folder)
			a.method = method
			a.turns = 6
			for i, men := range []string{"RPr", "NPb", "PPp", "BPn"} {
				a.sample(chess.Size{Files: 4, Ranks: 5}, men, suite.Pick(12, 100), i%2 == 1)
				a.prover.Close()
			}
			t.Logf("%d of %d have a bound", a.bounded, a.asked)
			if 10*a.bounded < a.asked {
				t.Fail()
			}
		})
	}
}

// No table has these, but only with so many men does forcing play end at leaves that still have a piece each and pawns about to promote.
func TestTheMethodsAgreeWithEachOther(t *testing.T) {
	a := newAudit(t, t.TempDir())
	random := rand.New(rand.NewPCG(15, 16))
	shared := 0
	for range suite.Pick(8, 16) {
		p := naive.Deal(random, chess.Size{Files: 4, Ranks: 4}, "RPPrpp")
		known := outcome.Anything()
		for _, a.method = range proof.Methods {
			// A turn of the slices is only one level of them.
			a.turns = map[bool]int{true: 4, false: 60}[a.method == "forcing"]
			got, err := a.prove(p, false)
			a.prover.Close()
			if got != outcome.Anything() && known != outcome.Anything() {
				shared++
			}
			known = known.Intersect(got)
			if err != nil || known.Worst > known.Best {
				t.Fatalf("%s: %s has %v, against the methods before it: %v", p, a.method, got.Results(), err)
			}
		}
	}
	if shared < 3 {
		t.Errorf("only %d bounds could be compared", shared)
	}
}

// Each ending has its own time for new slices. After that its positions get what those prove.
func TestManyProofsAgreeWithTables(t *testing.T) {
	if *proofTables == "" {
		t.Skip("it takes minutes: pass -proof-tables DIR")
	}
	for _, group := range []struct {
		name, endings string
		time          time.Duration
	}{
		{"four men", "Pp,PP,Qp,Rp,Np,Bp,BP,RP,NP,Qr,Qq,Rn,Rb,BN", time.Second},
		{"five men", "RPr,BPb,NPn,QPq,RPb,BPn,PPp,RPp,NNp,RBr", 4 * time.Second},
		{"six men", "RPrp promote=R", time.Minute},
	} {
		for _, method := range append(slices.Clone(proof.Methods), "") {
			t.Run(fmt.Sprint(group.name, " by ", cmp.Or(method, "all")), func(t *testing.T) {
				a := newAudit(t, *proofTables)
				a.method = method
				a.each = group.time / 10
				for _, men := range strings.Split(group.endings, ",") {
					a.deadline = time.Now().Add(group.time)
					a.sampleNear(chess.Standard(), men, 40, 50)
					a.prover.Close()
				}
				t.Logf("%d positions: %d have a bound, and %d a result", a.asked, a.bounded, a.proved)
				if a.bounded == 0 {
					t.Fail()
				}
			})
		}
	}
}
