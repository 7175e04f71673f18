package proof_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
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
	"github.com/verdict-solver/verdict/outcome"
)

var proofTables = flag.String("proof-tables", "", "compare 100,000 proofs on 8×8 with the tables in this folder, which are built if need be")

// audit compares proofs that read no table with the tables.
type audit struct {
	*testing.T
	tables        *solve.Solver
	prover        *proof.Prover
	deadline      time.Time
	asked, proved int
}

func newAudit(t *testing.T, folder string) *audit {
	t.Helper()
	tables := solve.New(supply.Config{Folder: folder})
	a := &audit{T: t, tables: tables, prover: proof.New(machine.NewPool(0, 0)), deadline: time.Now().Add(time.Hour)}
	t.Cleanup(func() {
		a.prover.Close()
		if err := tables.Close(); err != nil {
			t.Error(err)
		}
	})
	return a
}

func (a *audit) check(p chess.Position, fifty bool) {
	stored, err := a.tables.Solve(a.Context(), adapter.FromChess(p), solve.Request{Fifty: solve.FiftyIf(fifty), Sources: solve.NewTables, Budget: solve.Allow(time.Hour)})
	if err != nil || stored.Source != game.Stored {
		a.Fatalf("%s is not from a table: %v", p, err)
	}
	got, err := a.prover.Prove(a.Context(), proof.Question{Position: p, Task: game.Task{Known: outcome.Anything(), Fifty: fifty, Time: max(0, time.Until(a.deadline))}})
	if want := stored.Value.Result(); err != nil || want < got.Worst || want > got.Best {
		a.Fatalf("%s, fifty %v: the proof has %v, %v, and the table a %s", p, fifty, got.Results(), err, want)
	}
	a.asked++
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
			// A win that the clock spoils is a draw which no proof shows.
			a.expectShare(map[bool]int{false: 100, true: 60}[c.fifty])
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

// Each ending has its own time for new slices. After that its positions get what those prove.
func TestManyProofsAgreeWithTables(t *testing.T) {
	if *proofTables == "" {
		t.Skip("it takes minutes: pass -proof-tables DIR")
	}
	for _, group := range []struct {
		name, endings string
		time          time.Duration
	}{{"four men", "Pp PP Qp Rp Np Bp BP RP NP Qr Qq Rn Rb BN", 2 * time.Minute}, {"five men", "RPr BPb NNp RBr QRr BBn", 25 * time.Second}} {
		t.Run(group.name, func(t *testing.T) {
			a := newAudit(t, *proofTables)
			for _, men := range strings.Fields(group.endings) {
				a.deadline = time.Now().Add(group.time)
				a.sample(chess.Standard(), men, 5_000, false)
				t.Logf("%s: so far %d of %d are proved", men, a.proved, a.asked)
			}
			a.expectShare(10)
		})
	}
}
