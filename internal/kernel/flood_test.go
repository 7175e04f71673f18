package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// randomField returns a field with some pieces of any kind, which keep to their regions, and three pawns.
func randomField(random *rand.Rand, s *Sweeper, sides ...chess.Color) *Field {
	roles := append(s.Rules.Defined(), chess.Knight, chess.Bishop, chess.Rook, chess.Queen, chess.Amazon)
	f := &Field{}
	for _, side := range sides {
		m := Man{Piece: roles[random.IntN(len(roles))].Of(side), At: Spot(random.IntN(s.Spots))}
		f.Pieces = append(f.Pieces, m.Piece)
		f.Regions = append(f.Regions, s.RegionOf(m))
	}
	for _, at := range random.Perm(s.Spots - 2*s.Size.Files)[:3] {
		f.Fixed = append(f.Fixed, Man{Piece: chess.Pawn.Of(chess.Color(random.IntN(2))), At: Spot(s.Size.Files + at)})
	}
	return f
}

func fairySweeper(t *testing.T, size chess.Size) *Sweeper {
	t.Helper()
	rules, err := chess.ParseRules("D=DD H=NN T=R3HH U=Q2C")
	if err != nil {
		t.Fatal(err)
	}
	return NewSweeper(GeometryOf(size, rules))
}

// someLegal returns about one in 2^halvings of a field's legal positions.
func someLegal(random *rand.Rand, s *Sweeper, f *Field, mover chess.Color, halvings int) Set {
	set := make(Set, s.Len(len(f.Pieces)))
	s.Legal(f, mover, set)
	for i := range set {
		for n := 0; n < halvings && set[i] != 0; n++ {
			set[i] &= random.Uint64()
		}
	}
	return set
}

// floodTrial is a field in which the attacker wins by bringing its king to a square, or by chance.
type floodTrial struct {
	*Sweeper
	field *Field
	open  [2]Set
	wins  Set
}

func newFloodTrial(random *rand.Rand, s *Sweeper) floodTrial {
	f := randomField(random, s, chess.White, chess.Black)
	tr := floodTrial{s, f, [2]Set{someLegal(random, s, f, chess.White, 0), someLegal(random, s, f, chess.Black, 0)}, someLegal(random, s, f, chess.White, 7)}
	tr.open[chess.Black].AndNot(someLegal(random, s, f, chess.Black, 6))
	goal := s.KingOn(chess.White, Spot(random.IntN(s.Spots)))
	for cell := range slices.Chunk(tr.wins, s.Words) {
		cell.Or(goal)
	}
	return tr
}

// run floods for at most some passes, by slabs or by cells.
func (tr floodTrial) run(bySlabs bool, order Order, passes int) ([2]Set, Trail) {
	start := Flooding{Field: tr.field, Order: order, NewPage: func() Set { return make(Set, tr.Len(1)) }}
	for mover, set := range tr.open {
		start.Open[mover] = slices.Clone(set)
	}
	for i := range start.Spare {
		start.Spare[i] = slices.Repeat(Set{0xDEADBEEF}, len(tr.wins))
	}
	var flood Flood
	if bySlabs {
		if passes%2 == 0 {
			start.NewPage = nil
		}
		flood = tr.startSlabFlood(start)
	} else {
		flood = tr.startCellFlood(start)
	}
	flood.Win(slices.Clone(tr.wins))
	for pass := 0; pass < passes && flood.Pass(); {
		pass++
	}
	return start.Open, flood.End()
}

func sameSets(a, b [2]Set) bool { return slices.Equal(a[0], b[0]) && slices.Equal(a[1], b[1]) }

func TestTheFloodBySlabsIsTheFloodByCells(t *testing.T) {
	const toTheEnd = 1000
	random := rand.New(rand.NewPCG(32, 1))
	s := fairySweeper(t, chess.Standard())
	for round := range suite.Pick(8, 60) {
		tr := newFloodTrial(random, s)
		want, _ := tr.run(false, InLayers, toTheEnd)
		if got, _ := tr.run(true, InPlace, toTheEnd+round); !sameSets(got, want) || got[chess.Black].IsEmpty() {
			t.Fatalf("%+v differs in place, or nothing is lost", tr.field)
		}
		passes := 1 + round%7
		want, plainTrail := tr.run(false, InLayers, passes)
		got, trail := tr.run(true, InLayers, passes)
		if !sameSets(got, want) {
			t.Fatalf("%+v differs after %d layers", tr.field, passes)
		}
		for i := 0; i < 300 && trail != nil; i++ {
			mover, p := chess.Color(i%2), Point{random.IntN(len(tr.wins)), 1 << random.IntN(64)}
			if got, want := trail.LayerOf(mover, p), plainTrail.LayerOf(mover, p); got != want {
				t.Fatalf("%+v: %v is in layer %d, not %d", tr.field, p, got, want)
			}
		}
	}
}

// The exits that Follow reaches must be enough to win its start again, though the defender escapes wherever play has not gone.
func TestFollowingATrailReachesAllThatAWinNeeds(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 2))
	s := fairySweeper(t, chess.Standard())
	for round := range suite.Pick(4, 24) {
		tr := newFloodTrial(random, s)
		left, trail := tr.run(round%4 != 0, Order(round%2 == 0), 1001)
		need := someLegal(random, s, tr.field, chess.White, 10)
		need.AndNot(left[chess.White])
		met := [2]Set{slices.Clone(need), make(Set, len(need))}
		narrow := floodTrial{s, tr.field, [2]Set{tr.open[chess.White], met[chess.Black]}, make(Set, len(need))}
		trail.Follow(s, met, tr.open, make(Set, len(need)), func(_ int, positions Set) { narrow.wins.Or(positions) })
		again, _ := narrow.run(false, InLayers, 1000)
		again[chess.White].And(need)
		if need.IsEmpty() || !again[chess.White].IsEmpty() || sameSets([2]Set{narrow.wins}, [2]Set{tr.wins}) {
			t.Fatalf("%+v, round %d: what is followed does not win", tr.field, round)
		}
	}
}

func TestSpreadingBySlabsIsSpreadingByCells(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 3))
	s := fairySweeper(t, chess.Standard())
	for range suite.Pick(3, 20) {
		f := randomField(random, s, chess.White, chess.Black)
		seed := random.Uint64()
		run := func(spread func(Spreading)) [2]Set {
			random := rand.New(rand.NewPCG(seed, 0))
			some := func(mover chess.Color, halvings int) Set { return someLegal(random, s, f, mover, halvings) }
			sp := Spreading{Field: f, Stops: some(chess.Black, 2), GoesOn: func() bool { return true }}
			sp.Met = [2]Set{some(chess.White, 16), some(chess.Black, 16)}
			sp.Safe = [2]Set{some(chess.White, 2), some(chess.Black, 2)}
			sp.Spare = [3]Set{some(chess.White, 0), some(chess.White, 0), some(chess.White, 0)}
			spread(sp)
			return sp.Met
		}
		if got := run(s.spreadBySlabs); !sameSets(got, run(s.spreadByCells)) || got[chess.White].IsEmpty() {
			t.Fatalf("%+v differs", f)
		}
	}
}
