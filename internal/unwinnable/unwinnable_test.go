package unwinnable

import (
	"math/rand/v2"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func TestKnownPositions(t *testing.T) {
	for fen, want := range map[string][2]bool{
		"8/8/8/4k3/8/8/8/KQ6 w":                         {false, true},
		"8/8/8/4k2p/8/8/8/KN6 w":                        {false, false},
		"8/8/8/4k2q/8/8/8/KN6 w":                        {true, false},
		"8/8/8/4k2r/8/8/8/KN6 w":                        {false, false},
		"8/8/8/4k2r/8/8/8/KB6 w":                        {true, false},
		"8/8/8/4k1b1/8/8/8/KB6 w":                       {false, false},
		"8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w":           {true, true},
		"8/1p6/4k3/1p1p1p1p/1P1P1P1P/4K3/1P6/8 w":       {true, true},
		"8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/2B5 w":         {true, true},
		"8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/1B6 w":         {false, false},
		"8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/P7/8 w":          {false, false},
		"8/8/4k3/3p1p1p/3P1P1P/4K3/8/8 w":               {false, false},
		"8/8/8/8/8/8/7r/5k1K w":                         {true, true},
		"8/8/8/8/8/8/3r4/5k1K b":                        {true, false},
		"7k/6Q1/6K1/8/8/8/8/8 b":                        {false, true},
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w": {false, false},
	} {
		p, _, err := chess.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]bool{For(chess.White, &p), For(chess.Black, &p)}; got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
	}
}

// canMate is the brute-force reference: it plays every series of moves.
func canMate(side chess.Color, start chess.Position) bool {
	seen := map[string]bool{}
	for stack := []chess.Position{start}; len(stack) > 0; {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if p.Status() == chess.Checkmate && p.Turn() != side {
			return true
		}
		for _, m := range p.Moves() {
			after := p
			after.Play(m)
			after.ResetCounters()
			if !seen[after.String()] {
				seen[after.String()] = true
				stack = append(stack, after)
			}
		}
	}
	return false
}

func TestNoProofIsFalse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var byMen, byPawns, byForce int
	for range suite.Pick(2500, 12_000) {
		size := chess.Size{Files: 3 + random.IntN(2), Ranks: 4 + random.IntN(3)}
		p, _ := chess.Empty(size)
		anywhere := func() chess.Square { return chess.SquareAt(random.IntN(size.Files), random.IntN(size.Ranks)) }
		for range random.IntN(3) {
			p.Put(anywhere(), (chess.Pawn + chess.Role(random.IntN(5))).Of(chess.Color(random.IntN(2))))
		}
		for file, rank := random.IntN(2*size.Files), 1+random.IntN(size.Ranks-3); file < size.Files; file += 1 + random.IntN(2) {
			p.Put(chess.SquareAt(file, rank), chess.Pawn.Of(chess.White))
			p.Put(chess.SquareAt(file, rank+1+random.IntN(5)/4), chess.Pawn.Of(chess.Black))
		}
		p.Put(anywhere(), chess.King.Of(chess.White))
		p.Put(anywhere(), chess.King.Of(chess.Black))
		side := chess.Color(random.IntN(2))
		if p.Validate() != nil || len(p.Moves()) == 0 || !For(side, &p) {
			continue
		}
		switch {
		case !lacksMen(side, &p) && isLockedOut(side, &p):
			byPawns++
		case !lacksMen(side, &p):
			byForce++
		case p.Count() == 4 && size.Files*size.Ranks <= 15:
			byMen++
		default:
			continue // these have too many series of moves, and are no different
		}
		if canMate(side, p) {
			t.Fatalf("%s can mate from %s", side, p)
		}
	}
	if min(byMen, byPawns, byForce) < suite.Pick(2, 10) {
		t.Errorf("only %d, %d and %d proofs by men, pawns and forced moves were tried", byMen, byPawns, byForce)
	}
}
