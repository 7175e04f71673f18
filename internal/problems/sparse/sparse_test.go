package sparse

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func squareOf(p Point) chess.Square { return chess.SquareAt(int(p.X-1), int(p.Y-1)) }

// plainEscapes asks package chess, and leaves out the double steps and all but one promotion.
func plainEscapes(p chess.Position) (moves []string) {
	for _, m := range p.Moves() {
		if ranks := m.To.Rank() - m.From.Rank(); (p.At(m.From).Role() != chess.Pawn || ranks*ranks == 1) && (m.Promotion == chess.NoRole || m.Promotion == chess.Queen) {
			moves = append(moves, m.From.String()+m.To.String())
		}
	}
	slices.Sort(moves)
	return moves
}

func TestAgreesWithPackageChess(t *testing.T) {
	random, checks := rand.New(rand.NewPCG(5, 6)), 0
	boards := suite.Pick(15_000, 60_000)
	for range boards {
		side := 3 + random.IntN(12)
		b, squares := Board{Side: int64(side)}, random.Perm(side*side)
		p, _ := chess.Empty(chess.Size{Files: side, Ranks: side})
		for i, square := range squares[:2+random.IntN(min(len(squares)-1, 24))] {
			m := Man{Point{int64(square%side + 1), int64(square/side + 1)}, (chess.Pawn + chess.Role(random.IntN(5))).Of(chess.Color(random.IntN(2)))}
			if i < 2 {
				m.Piece = chess.King.Of(chess.Color(i))
			}
			b.Men = append(b.Men, m)
			p.Put(squareOf(m.At), m.Piece)
		}
		for c := chess.White; c <= chess.Black; c++ {
			if got, want := len(b.Checkers(c)), len(p.Attackers(p.King(c), c.Other())); got != want {
				t.Fatalf("%s: %d men check %s, want %d", p, got, c, want)
			}
			p.SetTurn(c)
			if !p.InCheck() || len(b.Checkers(c.Other())) > 0 {
				continue
			}
			var got []string
			for _, m := range b.Escapes(c) {
				got = append(got, squareOf(m.Man.At).String()+squareOf(m.To).String())
			}
			slices.Sort(got)
			if !slices.Equal(got, plainEscapes(p)) {
				t.Fatalf("%s:\n got %v\nwant %v", p, got, plainEscapes(p))
			}
			checks++
		}
	}
	if checks < boards/6 {
		t.Errorf("only %d boards had one check", checks)
	}
}

// longCheck has a rook check along the whole first rank, above which stand men that could block it.
// A king has eight lines, so at most that many men are pinned: here two are, each with a long queue behind it.
func longCheck(men int, role chess.Role) *Board {
	b := &Board{MaxSide, []Man{
		{Point{1, 1}, chess.King.Of(chess.White)}, {Point{2, MaxSide}, chess.King.Of(chess.Black)}, {Point{MaxSide, 1}, chess.Rook.Of(chess.Black)},
		{Point{1, 3}, chess.Queen.Of(chess.White)}, {Point{3, 3}, chess.Queen.Of(chess.White)},
	}}
	for i := int64(1); len(b.Men) < men; i++ {
		b.Men = append(b.Men, Man{Point{1, 3 + i}, chess.Rook.Of(chess.Black)}, Man{Point{3 + i, 3 + i}, chess.Bishop.Of(chess.Black)},
			Man{Point{MaxSide/2 + 1000*i, 3}, role.Of(chess.White)})
	}
	return b
}

func TestTheLargestBoard(t *testing.T) {
	// The king has two steps, and each free man its moves to the first rank.
	for role, each := range map[chess.Role]int{chess.Queen: 3, chess.Rook: 1, chess.Knight: 2} {
		if got, want := len(longCheck(35, role).Escapes(chess.White)), 2+10*each; got != want {
			t.Errorf("ten of %s: got %d escapes, want %d", role, got, want)
		}
	}
}

func BenchmarkLongCheck(b *testing.B) {
	for _, role := range []chess.Role{chess.Queen, chess.Knight} {
		board := longCheck(200_000, role)
		b.Run(fmt.Sprint(role), func(b *testing.B) {
			for b.Loop() {
				board.Escapes(chess.White)
			}
		})
	}
}
