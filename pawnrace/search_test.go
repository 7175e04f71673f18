package pawnrace

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

func eachLegalStart(n int, visit func(Position)) {
	square := func(i int) chess.Square { return chess.SquareAt(i%n, i/n%n) }
	for i := range n * n * n * n * n * n {
		if p, err := Start(n, square(i), square(i/(n*n)), square(i/(n*n*n*n))); err == nil && len(p.Oddities()) == 0 {
			visit(p)
		}
	}
}

// A published accepted solution of Timus 1216 gives the same counts.
func TestCountsOfWhiteWins(t *testing.T) {
	for n, want := range map[int][2]int{6: {17878, 11736}, 7: {53938, 32089}, 8: {135994, 75622}} {
		if n == 8 && !suite.IsLong {
			continue
		}
		var search Search
		var got [2]int
		eachLegalStart(n, func(p Position) {
			got[0]++
			if winner(t, &search, p) == chess.White {
				got[1]++
			}
		})
		if got != want {
			t.Errorf("N=%d: got %d starts and %d wins, want %v", n, got[0], got[1], want)
		}
	}
}

func winner(t *testing.T, search *Search, p Position) chess.Color {
	t.Helper()
	side, err := search.Winner(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return side
}

// plainValue is the search's twin: minimax with no cut-offs.
func plainValue(p Position, known map[stateKey]outcome.Value) outcome.Value {
	best, ok := known[keyOf(&p.board)]
	if !ok {
		best = outcome.LossIn(0)
		for _, m := range p.Moves() {
			if value := plainValue(p.After(m), known).Back(); value.Compare(best) > 0 {
				best = value
			}
		}
		known[keyOf(&p.board)] = best
	}
	return best
}

func TestDistancesMatchPlainMinimax(t *testing.T) {
	var search Search
	known := map[stateKey]outcome.Value{}
	eachLegalStart(6, func(p Position) {
		if got, err := search.Value(t.Context(), p); got != plainValue(p, known) || err != nil {
			t.Fatalf("%s: got %s, %v; want %s", p, got, err, plainValue(p, known))
		}
	})
}

// Small boards have every case but a long chase, so this takes seeded games on larger ones, with either side to move.
func TestKingMapsMatchTheSearch(t *testing.T) {
	var kingMaps, search Search
	random, knights := rand.New(rand.NewPCG(1, 2)), 0
	for range suite.Pick(800, 2500) {
		n := 7 + random.IntN(1+random.IntN(8))
		square := func(ranks int) chess.Square { return chess.SquareAt(random.IntN(n), 1+random.IntN(ranks)) }
		p, err := Start(n, square(n-2), square(1+random.IntN(n-2)), square(n-1))
		for ; err == nil && p.Ending() == Running; p = p.After(p.Moves()[random.IntN(len(p.Moves()))]) {
			f, ok := arrangementOf(&p.board)
			if !ok {
				break
			}
			if f.isKnight {
				knights++
			}
			got, errMaps := kingMaps.fromKingMap(t.Context(), f, pointOf(p.board.King(chess.Black)))
			if want, err := search.searched(t.Context(), p); got != want || errors.Join(err, errMaps) != nil {
				t.Fatalf("%s: got %s, %v; want %s, %v", p, got, errMaps, want, err)
			}
		}
	}
	if knights == 0 {
		t.Error("Black never had a knight")
	}
}

func TestAMapSolvesEachArrangementOfThePawnsOnce(t *testing.T) {
	var search Search
	solved := 0
	for i := range MaxSide * MaxSide {
		p, err := Start(MaxSide, chess.SquareAt(0, 1), chess.SquareAt(20, 24), chess.SquareAt(i%MaxSide, i/MaxSide))
		if err != nil {
			continue
		}
		_, err = search.Value(t.Context(), p)
		solved = cmp.Or(solved, len(search.kingMaps))
		if len(search.kingMaps) != solved || solved == 0 || err != nil {
			t.Fatalf("%s: there are %d kingMaps, and after the first square there were %d: %v", p, len(search.kingMaps), solved, err)
		}
	}
}

func TestACancelledSearchLeavesNoFalseProof(t *testing.T) {
	p, err := ParseStart("26 a2 u25 y13")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var search Search
	if _, err := search.Winner(ctx, p); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got := winner(t, &search, p); got != chess.White {
		t.Errorf("got %s", got)
	}
}
