package solve

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/outcome"
)

// The proofs read the smaller tables, which know the pieces by other letters: one of them is a rook, and one has the knight's.
func TestProofsWithDefinedPiecesAgreeWithTheirTables(t *testing.T) {
	const definitions = "N=NN T=R X=WF promote=XN"
	size := chess.Size{Files: 5, Ranks: 5}
	rules, _ := chess.ParseRules(definitions)
	open := func(names ...string) *bench {
		b := newBench(t, 0)
		for _, name := range names {
			named, err := adapter.Tables(table.Request{Name: name, Board: size.String()}, rules)
			b.must(err)
			b.must(b.Supplier.Complete(t.Context(), named[0].Parts[0].Spec))
		}
		return b
	}
	whole, smaller := open("KXPvKT"), open("KPvKT", "KXPvK")
	random := rand.New(rand.NewPCG(18, 3))
	seen := map[outcome.Result]bool{}
	for range 100 {
		p := adapter.FromChess(naive.Deal(random, size, "XPt "+definitions))
		want, err := whole.Solve(t.Context(), p, Request{})
		if err != nil || want.Source != game.Stored {
			t.Fatal(p, want.Source, err)
		}
		got, err := smaller.Solve(t.Context(), p, Request{Sources: NewProofs, Budget: Allow(time.Minute)})
		if err != nil || got.Value.Result() != want.Value.Result() {
			t.Fatalf("%s: the proof has %s, %v, and the table %s", p, got.Value, err, want.Value)
		}
		seen[got.Value.Result()] = true
	}
	if len(seen) != 3 {
		t.Errorf("the results were only %v", seen)
	}
}

func TestAPlanWithManyPromotionsEndsWithTheBudgetOrTheContext(t *testing.T) {
	t.Parallel()
	b := newBench(t, time.Minute)
	p := b.position("k3/pp2/2PP/3K w - - 0 1 D=W E=F F=D G=A H=H I=C J=Z L=G M=WF promote=QRBNDEFGHIJLM")
	missing, err := b.Missing(t.Context(), p, false)
	if err != nil || missing.Buildable || !strings.Contains(missing.Reason, "a build of more than") {
		t.Errorf("got %+v, %v", missing, err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newBench(t, time.Minute).Missing(ended, p, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context has ended", err)
	}
}
