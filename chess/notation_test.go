package chess

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func TestNotationRoundTrips(t *testing.T) {
	eachRandomPosition(t, 600, func(p Position) {
		if again := mustParse(t, p.String()); again != p {
			t.Fatalf("%s came back as %s", p, again)
		}
		for _, m := range p.Moves() {
			for _, text := range []string{p.SAN(m), m.String()} {
				if got, err := p.ParseMove(text); got != m || err != nil {
					t.Fatalf("%s: %s came back as %s, %v", p, text, got, err)
				}
			}
		}
	})
}

func TestFEN(t *testing.T) {
	for fen, want := range map[string]string{
		"k2/3/2K":                               "k2/3/2K w - - 0 1",
		"k11/111/11K/ B":                        "k2/3/2K b - - 0 1",
		"k11/12/11K":                            "k11/12/11K w - - 0 1",
		"4k3/8/8/8/4P3/8/8/4K3 b - e3":          "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1",
		"4k3/8/8/8/3pP3/8/8/4K3 b - e3":         "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1",
		"8/8/8/8/k2pP2R/8/8/4K3 b - e3":         "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1",
		"r3k3/8/8/8/8/8/8/4K2R w Ha":            "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1",
		"4k3/8/8/8/8/8/8/4K2R w KQ":             "castling right Q dropped",
		"4k3/8/8/8/8/8/8/4K3 b - e3":            "en passant square e3 dropped",
		"k7/8/7/8/8/8/8/7K":                     "rank 6 has 7 squares, want 8",
		"k26/27/26K":                            "board is 27x3",
		"k2/3/2K w - - -1":                      "halfmove clock",
		"k2/3/2X":                               "rank 1 has 'X'",
		"k2/03/2K":                              "run of 0",
		"k99999999999999999999999999999/3/2K w": "rank 3",
	} {
		p, warnings, err := ParseFEN(fen)
		got := p.String() + strings.Join(warnings, "")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", fen, got, want)
		}
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	p := mustParse(t, "4k3/1P6/8/3pP3/8/1N3N2/8/R3K2R w KQ d6")
	for want, forms := range map[string][]string{
		"O-O":   {"0-0", "o-o", "OO", "e1g1", "Ke1-g1"},
		"O-O-O": {"0-0-0+", "e1c1"},
		"exd6":  {"ed6", "exd6e.p.", "exd6 ep", "e5xd6", "e5:d6", "E5D6"},
		"b8=Q+": {"b8Q", "b8(Q)", "b7b8q", "b8=♕#!?", "b7-b8=q"},
		"Nbd2":  {"♘bd2", "Nb3-d2", "Nbxd2", "nbd2", "NBD2", "b3d2"},
		"Rh8+":  {"Rh8", "Rxh8#", "rh8"},
	} {
		for _, form := range forms {
			if m, err := p.ParseMove(form); err != nil || p.SAN(m) != want {
				t.Errorf("%s: got %s, %v; want %s", form, m, err, want)
			}
		}
	}
	for want, forms := range map[error][]string{
		ErrAmbiguousMove:  {"Nd2", "b8", "b7b8"},
		ErrIllegalMove:    {"Nd3", "Kg1", "e7", "Qd1", "b8=K", "d6"},
		ErrUnreadableMove: {"", "Nz99", "hello", "O", "--", "e0"},
	} {
		for _, form := range forms {
			if _, err := p.ParseMove(form); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", form, err, want)
			}
		}
	}
}

func FuzzFEN(f *testing.F) {
	f.Add(kiwipete, "O-O")
	f.Add("k24R/26/R24K w", "Rxa1")
	f.Add("4k3/1P6/8/3pP3/8/8/8/4K3 w - d6 3 9", "exd6e.p.")
	f.Fuzz(func(t *testing.T, fen, move string) {
		p, _, err := ParseFEN(fen)
		if err != nil {
			return
		}
		if again := mustParse(t, p.String()); again != p {
			t.Fatalf("%s came back as %s", p, again)
		}
		if m, err := p.ParseMove(move); err == nil {
			if again, err := p.ParseMove(p.SAN(m)); again != m || err != nil {
				t.Fatalf("%s came back as %s, %v", p.SAN(m), again, err)
			}
		}
	})
}

// ParseMove has short cuts, so it is held to the list of all moves.
func TestAMoveIsReadOnlyIfItIsTheOneLegalMatch(t *testing.T) {
	eachRandomPosition(t, suite.Pick(25, 150), func(p Position) {
		moves := p.Moves()
		for from, piece := range p.Men() {
			for _, to := range append(plainTargets(&p, from), plainPushes(&p, from)...) {
				file, rank := from.String()[:1], from.String()[1:]
				for _, infix := range []string{"", "x", file + "x", rank + "x"} {
					text := string(piece.Role().Letter()) + infix + to.String()
					origin := strings.TrimSuffix(infix, "x")
					// On a board that has an x-file, the x of a quiet move is that file.
					if infix == "x" && p.size.Files > 'x'-'a' && p.At(to) == NoPiece {
						origin = "x"
					}
					matches := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool {
						isFromOrigin := slices.Contains([]string{"", m.From.String()[:1], m.From.String()[1:]}, origin)
						return m.To != to || p.At(m.From).Role() != piece.Role() || p.isCastling(m) || !isFromOrigin
					})
					expectOnlyMatch(t, &p, text, matches)
				}
				pushes := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool {
					return m.To != to || p.At(m.From).Role() != Pawn || m.From.File() != to.File()
				})
				expectOnlyMatch(t, &p, to.String(), pushes)
			}
		}
	})
}

func expectOnlyMatch(t *testing.T, p *Position, text string, matches []Move) {
	t.Helper()
	got, err := p.ParseMove(text)
	if (err == nil) != (len(matches) == 1) || err == nil && got != matches[0] {
		t.Fatalf("%s: %s is read as %s, %v; want one of %s", p, text, got, err, matches)
	}
}
