package chess

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// The counts are those of the Chess Programming Wiki's Chess960 perft results.
func TestChess960Perft(t *testing.T) {
	for fen, want := range map[string]uint64{
		"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9":   326672,
		"2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9":      667366,
		"b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9":         273318,
		"qbbnnrkr/2pp2pp/p7/1p2pp2/8/P3PP2/1PPP1KPP/QBBNNR1R w hf - 0 9":      382958,
		"1nbbnrkr/p1p1ppp1/3p4/1p3P1p/3Pq2P/8/PPP1P1P1/QNBBNRKR w HFhf - 0 9": 1171749,
	} {
		p := mustParse(t, fen)
		if got := p.Perft(4); got != want || p.String() != fen {
			t.Errorf("%s: got %d, want %d; afterwards %s", fen, got, want, p)
		}
	}
}

// plainCastled is castling's slow twin, for White. It returns the board after castling with a rook, if that is legal.
func plainCastled(p Position, rook Square) (Position, bool) {
	king := p.King(White)
	kingTo, rookTo := SquareAt(6, 0), SquareAt(5, 0)
	if rook < king {
		kingTo = SquareAt(2, 0)
		rookTo = SquareAt(3, 0)
	}
	isLegal := !plainInCheck(&p, White)
	p.Put(king, NoPiece)
	p.Put(rook, NoPiece)
	for file := range 8 {
		sq := SquareAt(file, 0)
		isKings := sq >= min(king, kingTo) && sq <= max(king, kingTo)
		isRooks := sq >= min(rook, rookTo) && sq <= max(rook, rookTo)
		passing := p
		passing.Put(sq, King.Of(White))
		if (isKings || isRooks) && p.At(sq) != NoPiece || isKings && plainInCheck(&passing, White) {
			isLegal = false
		}
	}
	p.Put(kingTo, King.Of(White))
	p.Put(rookTo, Rook.Of(White))
	return p, isLegal
}

func menOf(p Position) string { return strings.Fields(p.String())[0] }

func TestCastlingAgreesWithItsPlainTwin(t *testing.T) {
	random, castled := rand.New(rand.NewPCG(1, 3)), 0
	positions := suite.Pick(5000, 20_000)
	for range positions {
		p, _ := Empty(Standard())
		for range 4 {
			p.Put(SquareAt(random.IntN(8), random.IntN(3)), (Knight + Role(random.IntN(4))).Of(Color(random.IntN(2))))
		}
		files := random.Perm(8)
		rook := SquareAt(files[0], 0)
		p.Put(rook, Rook.Of(White))
		p.Put(SquareAt(files[1], 0), King.Of(White))
		p.Put(SquareAt(0, 7), King.Of(Black))
		p = mustParse960(t, menOf(p)+" w "+string(rune('A'+files[0])))

		var got, want []string
		if after, ok := plainCastled(p, rook); ok {
			want = append(want, menOf(after))
		}
		for _, m := range p.Moves() {
			if san := p.SAN(m); strings.HasPrefix(san, "O-O") {
				after := p
				after.Play(m)
				got = append(got, menOf(after))
				for _, written := range []string{san, m.String()} {
					if read, err := p.ParseMove(written); read != m {
						t.Fatalf("%s: %s is read as %s, %v", p, written, read, err)
					}
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s: castling gives %q, want %q", p, got, want)
		}
		castled += len(got)
	}
	if castled < positions/20 {
		t.Errorf("only %d positions could castle", castled)
	}
}

func mustParse960(t *testing.T, fen string) Position {
	t.Helper()
	p, warnings, err := ParseChess960(fen)
	if err != nil || len(warnings) > 0 {
		t.Fatal(fen, warnings, err)
	}
	return p
}

func TestRightsInShredderFENAndXFEN(t *testing.T) {
	const board = "rr2k1r1/8/8/8/8/8/8/RR2K1R1 w "
	for written, want := range map[string]string{"KQkq": "GAga", "KBkb": "GBgb", "Ag": "Ag", "Q": "Q"} {
		if got := mustParse960(t, board+written).String(); got != board+want+" - 0 1" {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}
