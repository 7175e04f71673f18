package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

func TestASetsLegalPositionsAreThoseOfEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 1))
	rules, err := chess.ParseRules("D=DD E=RAA H=NN T=R3HH U=Q2C")
	if err != nil {
		t.Fatal(err)
	}
	roles := append(rules.Defined(), chess.Knight, chess.Bishop, chess.Rook, chess.Queen, chess.Archbishop, chess.Chancellor, chess.Amazon)
	for _, size := range []chess.Size{{Files: 3, Ranks: 5}, chess.Standard(), {Files: 11, Ranks: 6}} {
		s := NewSweeper(GeometryOf(size, rules))
		for round := range 48 {
			// The first men move about, and the others are parked.
			var men Placement
			for _, at := range random.Perm(s.Spots)[:len(men.List)] {
				men = men.With(Man{Piece: roles[random.IntN(len(roles))].Of(chess.Color(random.IntN(2))), At: Spot(at)})
			}
			pieces := men.Men()[:round%3]
			slices.SortFunc(pieces, func(a, b Man) int { return int(a.Piece.Color()) - int(b.Piece.Color()) })
			f := &Field{Fixed: men.Men()[len(pieces):]}
			for _, m := range pieces {
				f.Pieces = append(f.Pieces, m.Piece)
				f.Regions = append(f.Regions, 0)
			}
			half := Half(random.IntN(2))
			got := make(Set, s.Len(len(pieces)))
			s.Legal(f, half.Mover(), got)
			want := make(Set, s.Words)
			for range 200 {
				for i := range pieces {
					pieces[i].At = Spot(random.IntN(s.Spots))
				}
				s.FillLegal(want, &men, half)
				if !slices.Equal(s.cell(got, s.Index[len(pieces)].CellOf(&men)), want) {
					t.Fatalf("%s: %v differs with %s to move", size, men.Men(), half.Mover())
				}
			}
		}
	}
}
