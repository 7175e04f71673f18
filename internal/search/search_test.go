package search

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/morris"
)

func TestChessMatchesTheNaiveSolver(t *testing.T) {
	// So small a table is overwritten all the time.
	search := NewChess(6)
	oracle := naive.Chess{}
	n := 0
	mates := 0
	men := []chess.Piece{chess.King.Of(chess.White), chess.Rook.Of(chess.White), chess.King.Of(chess.Black), chess.Pawn.Of(chess.Black)}
	naive.Placements(chess.Size{Files: 3, Ranks: 4}, men, func(p chess.Position) {
		n++
		distance, decided := oracle.Value(p).Plies()
		plies := n % 7
		want := decided && distance <= plies && distance%2 == plies%2
		if got := search.Within(newEffort(t.Context(), math.MaxInt), p, plies); got != want {
			t.Fatalf("%s within %d: got %v, and its value is %s", p, plies, got, oracle.Value(p))
		} else if got {
			mates++
		}
	})
	if mates == 0 {
		t.Error("no mate was met")
	}
}

func plainWithin(p morris.Position, plies int) bool {
	attacks := plies%2 == 1
	for _, m := range p.Moves() {
		if plies == 0 || plainWithin(p.After(m), plies-1) == attacks {
			return attacks
		}
	}
	return !attacks
}

func TestMorrisMatchesPlainSearch(t *testing.T) {
	var search Morris
	random, wins := rand.New(rand.NewPCG(1, 1)), 0
	for range 30 {
		for p := morris.Start(); len(p.Moves()) > 0; p = p.After(p.Moves()[random.IntN(len(p.Moves()))]) {
			plies := random.IntN(4)
			if got := search.Within(newEffort(t.Context(), math.MaxInt), p, plies); got != plainWithin(p, plies) {
				t.Fatalf("%s within %d: got %v", p, plies, got)
			} else if got {
				wins++
			}
		}
	}
	if wins == 0 {
		t.Error("no win was met")
	}
}

func TestASpentSearchLeavesNoFalseProof(t *testing.T) {
	p, _, _ := chess.ParseFEN("kbK5/pp6/1P6/8/8/8/8/R7 w")
	search := NewChess(10)
	for nodes := range 30 {
		search.Within(newEffort(t.Context(), nodes), p, 3)
	}
	if !search.Within(newEffort(t.Context(), math.MaxInt), p, 3) {
		t.Error("the mate in two was lost")
	}
}

func TestAWidePositionCountsForMore(t *testing.T) {
	units := func(fen string) int {
		p, _, err := chess.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		effort := newEffort(t.Context(), 1000)
		NewChess(4).Within(effort, p, 1)
		return 1000 - effort.left
	}
	// Neither has a check to try, so each is one visit.
	narrow := units(chess.Start().String())
	wide := units("23nnk/23nnn/23nnn/" + strings.Repeat("26/", 8) + "Q2Q2Q2Q2Q2Q10/" + strings.Repeat("26/", 13) + "K25 w")
	if narrow != 1 || wide < 4 {
		t.Errorf("the start takes %d units, and six queens on a large board %d", narrow, wide)
	}
}

func TestTheKeyIsAMoveThatWins(t *testing.T) {
	board, _, _ := chess.ParseFEN("kbK5/pp6/1P6/8/8/8/8/R7 w")
	mates := NewChess(10)
	if !mates.Within(newEffort(t.Context(), math.MaxInt), board, 3) || mates.Key(3).String() != "a1a6" {
		t.Errorf("the key of the mate is %s", mates.Key(3))
	}
	stones, _ := morris.ParsePosition("WW./B../.B./.....W/.../.../..B w")
	var mills Morris
	if !mills.Within(newEffort(t.Context(), math.MaxInt), stones, 1) || mills.Key(1).Take == morris.NoPoint {
		t.Errorf("the key of the mill is %s", mills.Key(1))
	}
}
