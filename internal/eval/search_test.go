package eval

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

func TestLeadsSaysWhoIsAhead(t *testing.T) {
	for _, c := range []struct {
		why, fen    string
		least, most Centipawns // White's lead
	}{
		{"a rook more", "4k3/8/8/8/8/8/8/R3K3 b", 500, 500},
		{"a queen that is taken at once", "4k3/8/8/8/8/1p6/Q7/7K b", -mated, -100},
		{"a lone bishop, which cannot win", "4k3/8/8/8/8/8/8/B3K3 w", 1, 50},
		{"a mate with less material", "6k1/5ppp/8/8/8/7K/qq6/4R3 w", mated, mated},
		{"stalemate", "7k/5Q2/8/8/8/8/8/K7 b", 0, 0},
	} {
		p := naive.Parse(t, c.fen)
		if lead := Leads(&p); lead[chess.White] < c.least || lead[chess.White] > c.most || lead[chess.Black] != -lead[chess.White] {
			t.Errorf("%s: got %v", c.why, lead)
		}
	}
}

func TestQuiescenceSeesACaptureAndItsAnswer(t *testing.T) {
	for fen, want := range map[string]Centipawns{
		"4k3/8/8/3r4/8/8/8/3QK3 w": 900, // the rook hangs
		"8/8/4k3/3r4/8/8/8/3QK3 w": 400, // the king guards it
	} {
		s := alphaBeta{board: naive.Parse(t, fen), queen: chess.Queen, nodes: 1000}
		if got := s.search(0, -mated, mated); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}
