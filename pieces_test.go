package verdict

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// The proofs read the smaller tables, which know the pieces by other letters: one of them is a rook, and one has the knight's.
func TestProofsWithDefinedPiecesAgreeWithTheirTables(t *testing.T) {
	const definitions = "N=NN T=R X=WF promote=XN"
	size := chess.Size{Files: 5, Ranks: 5}
	rules, _ := chess.ParseRules(definitions)
	open := func(names ...string) *Solver {
		folder := t.TempDir()
		tables, err := OpenTables(WithTables(folder))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = tables.Close() }()
		if err := tables.Build(t.Context(), TableSet{Names: names, Boards: []chess.Size{size}, Rules: rules}); err != nil {
			t.Fatal(err)
		}
		solver, err := Open(WithTables(folder))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = solver.Close() })
		return solver
	}
	whole, smaller := open("KXPvKT"), open("KPvKT", "KXPvK")
	random := rand.New(rand.NewPCG(18, 3))
	seen := map[outcome.Result]bool{}
	for range 100 {
		p := FromChess(naive.Deal(random, size, "XPt "+definitions))
		want, err := whole.Solve(t.Context(), p, Query{Brief: true, StoredOnly: true})
		if err != nil || want.Source != SourceTable {
			t.Fatal(p, want.Source, err)
		}
		got, err := smaller.Solve(t.Context(), p, Query{Brief: true, ProofOnly: true, Budget: time.Minute})
		if err != nil || got.Value.Result() != want.Value.Result() {
			t.Fatalf("%s: the proof has %s, %v, and the table %s", p, got.Value, err, want.Value)
		}
		seen[got.Value.Result()] = true
	}
	if len(seen) != 3 {
		t.Errorf("the results were only %v", seen)
	}
}
