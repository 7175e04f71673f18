package adapter

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
)

func TestFixesLeadToALegalPosition(t *testing.T) {
	const side, mostFixes = 6, 8
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		board, err := chess.Empty(chess.Size{Files: side, Ranks: side})
		if err != nil {
			t.Fatal(err)
		}
		for range random.IntN(6) {
			piece, _ := chess.ParsePiece(rune("KkKkPpRr"[random.IntN(8)]))
			board.Put(chess.SquareAt(random.IntN(side), random.IntN(side)), piece)
		}
		p := FromChess(board)
		for made := 0; p.Validate() != nil; made++ {
			fault := game.EditorOf(p).Fault()
			if made > mostFixes || len(fault.Fixes) == 0 {
				t.Fatalf("%s comes to %s: %s", board, p, fault.Cause)
			}
			p = fault.Fixes[random.IntN(len(fault.Fixes))].Position
		}
	}
}

func TestARelocationKeepsTheRightsThatCanBeReal(t *testing.T) {
	p, _, err := Parse("4k3/8/8/3pP3/8/8/8/4K2R w K d6 12 40")
	if err != nil {
		t.Fatal(err)
	}
	for move, want := range map[string]string{"e8 g8": "K d6", "e5 c5": "K d6", "e5 e4": "K -", "e8 d7": "K -", "h1 g1": "- d6", "e1 e1": "K d6"} {
		from, to, _ := strings.Cut(move, " ")
		got := ""
		for _, moved := range game.Relocations(p, from) {
			if moved.Place == to {
				got = moved.Position.String()
			}
		}
		if !strings.HasSuffix(got, " w "+want+" 12 40") {
			t.Errorf("%s gives %q, want the rights %s", move, got, want)
		}
	}
}

func TestMovingAKingOutOfCheckKeepsEnPassant(t *testing.T) {
	p, _, err := Parse("7k/8/8/3pP3/8/8/8/K6R w - d6 12 40")
	if err != nil {
		t.Fatal(err)
	}
	fixes := game.EditorOf(p).Fault().Fixes
	if got := fixes[len(fixes)-1].Position.String(); got != "6k1/8/8/3pP3/8/8/8/K6R w - d6 12 40" {
		t.Errorf("the king's move gives %s", got)
	}
}
