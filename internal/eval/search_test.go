package eval

import (
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

func TestASearchSaysWhoIsAhead(t *testing.T) {
	for _, c := range []struct {
		why, fen    string
		least, most Centipawns // for the side to move
	}{
		{"a rook less", "4k3/8/8/8/8/8/8/R3K3 b", -Mated, -400},
		{"a queen that is taken at once", "4k3/8/8/8/8/1p6/Q7/7K b", 500, Mated},
		{"a lone bishop, which cannot win", "4k3/8/8/8/8/8/8/B3K3 w", 0, 50},
		{"a mate with less material", "6k1/5ppp/8/8/8/7K/qq6/4R3 w", Mated, Mated},
		{"stalemate", "7k/5Q2/8/8/8/8/8/K7 b", 0, 0},
		{"perpetual check", "6k1/6p1/8/7Q/8/7K/qq6/8 w", 0, 0},
		{"a breakthrough", "7k/ppp5/8/PPP5/8/8/8/7K w", 300, Mated},
		{"Fine's position 70", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", 200, Mated},
	} {
		p := naive.Parse(t, c.fen)
		if lead := NewSearch(p.Rules(), 16).Guess(&p, 100_000); lead < c.least || lead > c.most {
			t.Errorf("%s: got %v", c.why, lead)
		}
	}
}

func TestQuiescenceSeesACaptureAndItsAnswer(t *testing.T) {
	for fen, settled := range map[string]string{
		"4k3/p7/8/3r4/8/8/8/3QK3 w": "4k3/p7/8/3Q4/8/8/8/4K3 b",  // the rook hangs
		"8/p7/4k3/3r4/8/8/8/3QK3 w": "8/p7/4k3/3r4/8/8/8/3QK3 w", // the king guards it
	} {
		s := NewSearch(chess.Rules{}, 1)
		s.board = naive.Parse(t, fen)
		s.nodesLeft = 1000
		end := naive.Parse(t, settled)
		want := s.Lead(&end)
		if end.Turn() != s.board.Turn() {
			want = -want
		}
		if got := s.quiesce(-Mated, Mated); got != want {
			t.Errorf("%s: got %d, want %d as in %s", fen, got, want, settled)
		}
	}
}
