package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
)

func TestAnySetComesBackFromPacking(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 4))
	for _, c := range []struct {
		size   chess.Size
		pieces int
	}{{chess.Standard(), 0}, {chess.Standard(), 1}, {chess.Standard(), 2}, {chess.Size{Files: 3, Ranks: 5}, 3}, {chess.Size{Files: 11, Ranks: 7}, 1}} {
		s := fairySweeper(t, c.size)
		shortened := 0
		for round := range 12 {
			f, mover := randomField(random, s, []chess.Color{chess.White, chess.Black, chess.Black}[:c.pieces]...), chess.Color(round%2)
			set := someLegal(random, s, f, chess.Color(round/2%2), []int{0, 1, 6, 20}[round/3])
			packed := s.Pack(f, mover, set, slices.Repeat(Set{0xDEADBEEF}, len(set)))
			shortened += one(2*len(packed) < len(set))
			got := make(Set, len(set))
			s.Read(f, mover, slices.Clip(packed)).Each(got, Set.Or)
			if !slices.Equal(got, set) {
				t.Fatalf("%s: %+v comes back changed", c.size, f)
			}
			for range 2000 {
				spot := func() Spot { return Spot(random.IntN(s.Spots)) }
				p := s.PointOf([]Spot{spot(), spot(), spot()}[:c.pieces], [2]Spot{spot(), spot()})
				if s.Has(f, mover, packed, p) != set.Has(p) {
					t.Fatalf("%s: %+v is misread at %v", c.size, f, p)
				}
			}
		}
		if c.pieces > 0 && shortened < 3 {
			t.Errorf("%s: only %d sets of %d pieces are halved", c.size, shortened, c.pieces)
		}
	}
}
