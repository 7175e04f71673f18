package chess

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func mustParse(t testing.TB, fen string) Position {
	t.Helper()
	p, _, err := ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"

// The counts on 8×8 are those of the Chess Programming Wiki's perft positions; the others are Fairy-Stockfish's.
func TestPerft(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		paths uint64
	}{
		{Start().String(), 4, 197281},
		{kiwipete, 4, 4085603},
		{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
		{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333},
		{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62379},
		{"rnbqk/ppppp/5/PPPPP/RNBQK w", 5, 52512},
		{"rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w", 4, 805128},
		{Start().String() + " N=NN", 4, 419019},
		{"8/k4K2/7H/1p6/4E3/M2m2M1/6E1/2H1H2e w M=GW2A H=WC E=AWW promote=Q", 3, 90006},
		{"1e2M1/1N3k/6/3K2/1P4/2r1Eh b M=FFZ H=DCG E=WW promote=E", 3, 1144},
		{"11h/12/7e4/10r1/k11/12/12/12/1R2b7/6K5 b M=W2F H=GH E=W3HG promote=EHNR", 3, 39320},
	} {
		p := mustParse(t, c.fen)
		if got := p.Perft(c.depth); got != c.paths || p != mustParse(t, c.fen) {
			t.Errorf("%s to depth %d: got %d, want %d; afterwards %s", c.fen, c.depth, got, c.paths, p)
		}
	}
}

// randomPosition may have any number of kings, and either side in check.
func randomPosition(random *rand.Rand) Position {
	side := func() int { return MinSide + random.IntN(1+random.IntN(MaxSide-MinSide+1)) }
	rules := Rules{}
	if random.IntN(2) == 0 {
		rules = randomRules(random)
	}
	p, _ := rules.Empty(Size{side(), side()})
	for i := range 2 + random.IntN(14) {
		piece := (Pawn + Role(random.IntN(int(Amazon)))).Of(Color(random.IntN(2)))
		if defined := rules.Defined(); len(defined) > 0 && random.IntN(2) == 0 {
			piece = defined[random.IntN(len(defined))].Of(piece.Color())
		}
		if i < 2 {
			piece = King.Of(Color(i))
		}
		p.Put(SquareAt(random.IntN(p.size.Files), random.IntN(p.size.Ranks)), piece)
	}
	p.SetTurn(Color(random.IntN(2)))
	return p
}

// plainTargets returns the squares that a man attacks, from its role's data alone.
func plainTargets(p *Position, from Square) (targets []Square) {
	piece := p.At(from)
	rides := p.rules.Rides(piece.Role())
	if ranks := 1 - 2*int(piece.Color()); piece.Role() == Pawn {
		rides = []Ride{{Step{-1, ranks}, 1}, {Step{1, ranks}, 1}}
	}
	for _, ride := range rides {
		for to, steps := from, 0; steps == 0 || steps < ride.Reach && p.At(to) == NoPiece; steps++ {
			to = SquareAt(to.File()+ride.Files, to.Rank()+ride.Ranks)
			if !p.size.Contains(to) {
				break
			}
			targets = append(targets, to)
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

func plainInCheck(p *Position, c Color) bool {
	for from, piece := range p.Men() {
		if piece.Color() != c && slices.ContainsFunc(plainTargets(p, from), func(sq Square) bool { return p.At(sq) == King.Of(c) }) {
			return true
		}
	}
	return false
}

func plainPushes(p *Position, from Square) (targets []Square) {
	for steps := 1; steps == 1 || steps == 2 && p.ownRank(from, p.turn) == 1 && p.size.Ranks >= 6; steps++ {
		to := SquareAt(from.File(), from.Rank()+steps*(1-2*int(p.turn)))
		if !p.size.Contains(to) || p.At(to) != NoPiece {
			break
		}
		targets = append(targets, to)
	}
	return targets
}

// plainMoves is the generator's slow twin, without castling: it tries every move, and looks for a check afterwards.
func plainMoves(p Position) (moves []string) {
	for from, piece := range p.Men() {
		if piece.Color() != p.turn {
			continue
		}
		targets, isPawn := plainTargets(&p, from), piece.Role() == Pawn
		if isPawn {
			targets = slices.DeleteFunc(targets, func(to Square) bool { return p.At(to) == NoPiece && to != p.enPassant })
			targets = append(targets, plainPushes(&p, from)...)
		}
		for _, to := range targets {
			roles := []Role{NoRole}
			victim := p.At(to)
			after := p
			if isPawn && p.ownRank(to, p.turn) == p.size.Ranks-1 {
				roles = p.rules.Promotions()
			}
			if victim != NoPiece && (victim.Color() == p.turn || victim.Role() == King) {
				continue
			}
			after.Play(Move{From: from, To: to})
			if !plainInCheck(&after, p.turn) {
				for _, role := range roles {
					moves = append(moves, Move{from, to, role}.String())
				}
			}
		}
	}
	slices.Sort(moves)
	return moves
}

func sortedNames(moves []Move) (names []string) {
	for _, m := range moves {
		names = append(names, m.String())
	}
	slices.Sort(names)
	return names
}

// eachRandomPosition also plays on, so that it meets en passant and castling.
func eachRandomPosition(t *testing.T, count int, visit func(Position)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		p := randomPosition(random)
		if i%10 == 0 {
			p = mustParse(t, kiwipete)
		}
		for moves := p.Moves(); random.IntN(8) > 0 && len(moves) > 0; moves = p.Moves() {
			visit(p)
			p.Play(moves[random.IntN(len(moves))])
		}
		visit(p)
	}
}

func TestGeneratorMatchesItsPlainTwin(t *testing.T) {
	eachRandomPosition(t, suite.Pick(600, 3000), func(p Position) {
		p.rightHolders = rightHolders{}
		if !slices.Equal(sortedNames(p.Moves()), plainMoves(p)) {
			t.Fatalf("%s:\n got %v\nwant %v", p, sortedNames(p.Moves()), plainMoves(p))
		}
		if p.InCheck() != plainInCheck(&p, p.turn) {
			t.Fatalf("%s: InCheck is %v", p, p.InCheck())
		}
		king := p.King(p.turn)
		var attackers []Square
		for from, piece := range p.Men() {
			if piece.Color() != p.turn && slices.Contains(plainTargets(&p, from), king) {
				attackers = append(attackers, from)
			}
		}
		if got := p.Attackers(king, p.turn.Other()); !slices.Equal(got, attackers) {
			t.Fatalf("%s: the attackers are %v, want %v", p, got, attackers)
		}
	})
}

func TestChecksAreTheMovesThatGiveCheck(t *testing.T) {
	eachRandomPosition(t, 3000, func(p Position) {
		want := slices.DeleteFunc(p.Moves(), func(m Move) bool {
			after := p
			after.Play(m)
			return !after.InCheck()
		})
		if got := p.AppendChecks(nil); !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", p, got, want)
		}
	})
}

func TestMovesAllocateNothing(t *testing.T) {
	p := mustParse(t, kiwipete)
	if allocations := testing.AllocsPerRun(3, func() { p.Perft(3) }); allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestStatusAndOddities(t *testing.T) {
	for fen, want := range map[string]struct {
		status       Status
		oddities     int
		insufficient bool
	}{
		"R6k/8/6K1/8/8/8/8/8 b":          {Checkmate, 0, false},
		"7k/5Q2/8/8/8/8/8/K7 b":          {Stalemate, 0, false},
		"8/8/p7/k1K5/pP6/8/8/8 b - b3":   {Check, 0, false},
		"8/8/p7/k1K5/pP6/8/8/8 b - -":    {Checkmate, 0, false},
		"kK1/3/P2 w":                     {Check, 2, false},
		"k1b5/8/8/8/8/8/8/KB6 w":         {Normal, 0, true},
		"kb6/8/8/8/8/8/8/KB6 w":          {Normal, 0, false},
		"k7/8/8/8/8/8/8/1N6 w":           {Normal, 1, true},
		"k6R/8/8/8/8/8/8/K6K w":          {Normal, 2, false},
		"k7/8/8/8/8/8/8/KNN5 w - - 0 99": {Normal, 0, false},
	} {
		if p := mustParse(t, fen); p.Status() != want.status || len(p.Oddities()) != want.oddities || p.InsufficientMaterial() != want.insufficient {
			t.Errorf("%s: got %s, %q, %v; want %v", fen, p.Status(), p.Oddities(), p.InsufficientMaterial(), want)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	p, paths := Start(), uint64(0)
	for b.Loop() {
		paths += p.Perft(5)
	}
	b.ReportMetric(float64(paths)/b.Elapsed().Seconds(), "paths/s")
}
