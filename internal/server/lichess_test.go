package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

type lichessAnswer struct {
	Category string
	Moves    []struct{ SAN, Category string }
}

func TestLichessCategoriesAndOrder(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Second}})
	for fen, want := range map[string]string{
		// The position has no table, but its best move is known.
		"r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4": "win: Qxf7# loss, Bxf7+ unknown, Qxe5+ unknown, Qxh7 unknown, a3 unknown",
		"7k/5ppp/8/8/8/8/5PPP/R5K1 w - - 99 80":                               "win: Ra8# loss",
		"7k/5ppp/8/8/8/8/5PPP/R5K1 w - - 100 80":                              "unknown: f3 unknown",
		"8/4P3/8/8/8/k7/8/K7 w - - 99 80":                                     "win: e8=Q loss, e8=R loss, Kb1 blessed-loss",
		"8/4P3/8/8/8/k7/8/K7 w - - 100 80":                                    "cursed-win: e8=Q blessed-loss",
		"7k/8/6K1/8/8/8/8/1Q6 w - - 100 1":                                    "cursed-win: Qb8# blessed-loss",
		"R6k/8/6K1/8/8/8/8/8 b - - 100 80":                                    "loss: ",
		"R6k/8/6K1/8/8/8/8/8 b - - 101 80":                                    "blessed-loss: ",
		"8/8/8/3k4/4P3/8/8/K7 b":                                              "draw: Kxe4 draw",
		"8/k1P5/8/1K6/8/8/8/8 w":                                              "win: Kc6 loss, c8=R loss, c8=Q draw, c8=B draw, c8=N+ draw, Ka4 draw",
		"k7/8/PK6/8/8/8/8/8 w":                                                "draw: a7 draw, Ka5 draw",
		"8/8/8/8/8/k7/7P/K7 w":                                                "win: h4 loss",
	} {
		var got lichessAnswer
		s.must(json.Unmarshal([]byte(s.ask("GET /standard?fen="+fen, "").body), &got))
		var moves []string
		for _, m := range got.Moves {
			moves = append(moves, m.SAN+" "+m.Category)
		}
		if summary := got.Category + ": " + strings.Join(moves, ", "); !strings.HasPrefix(summary, want) {
			t.Errorf("%s: got %s, want %s", fen, summary, want)
		}
	}
}

func TestEqualDrawsAreInLichessOrder(t *testing.T) {
	drawn := func(name string, set func(*lichessMove)) *lichessMove {
		m := &lichessMove{moveName: moveName{UCI: name}, lichessPosition: lichessPosition{Category: drawn, DTM: new(0), zeroing: zeroing{new(0), new(0)}}}
		set(m)
		return m
	}
	taking := func(taken, promotion chess.Role) func(*lichessMove) {
		return func(m *lichessMove) {
			m.taken = taken
			m.promotion = promotion
			m.Conversion = true
			m.Zeroing = true
		}
	}
	moves := []*lichessMove{
		drawn("a", func(*lichessMove) {}), drawn("b", func(m *lichessMove) { m.Zeroing = true }),
		drawn("c", taking(chess.NoRole, chess.Knight)), drawn("d", taking(chess.NoRole, chess.Queen)),
		drawn("e", taking(chess.Pawn, chess.NoRole)), drawn("f", taking(chess.Rook, chess.NoRole)),
		drawn("g", func(m *lichessMove) { m.InsufficientMaterial = true }), drawn("h", func(m *lichessMove) { m.Stalemate = true }),
	}
	sortMoves(moves, listOrder)
	var order string
	for _, m := range moves {
		order += m.UCI
	}
	if order != "hgfedcba" {
		t.Errorf("got %s", order)
	}
}

func TestLichessRoutesSpeakCBOR(t *testing.T) {
	s := newSite(t, Config{Config: page.Config{Budget: time.Minute}})
	for _, route := range []string{"GET /standard?fen=" + mateInOne, "GET /standard/mainline?fen=" + mateInOne} {
		var fromJSON, fromCBOR any
		s.must(json.Unmarshal([]byte(s.ask(route, "", "Accept", "application/cbor;q=0.5, */*").body), &fromJSON))
		reply := s.ask(route, "", "Accept", "application/cbor")
		s.must(cbor.Unmarshal([]byte(reply.body), &fromCBOR))
		if fmt.Sprint(fromCBOR) != fmt.Sprint(fromJSON) || reply.header.Get("Content-Type") != "application/cbor" || !slices.Contains(reply.header.Values("Vary"), "Accept") {
			t.Errorf("%s: got %v with %v, want %v", route, fromCBOR, reply.header, fromJSON)
		}
	}
}

// store builds tables in the site's folder, behind the server's back.
func (s *site) store(set verdict.TableSet) {
	tables, err := verdict.OpenTables(verdict.WithTables(s.tables))
	s.must(err)
	s.must(tables.Build(s.Context(), set))
	s.must(tables.Close())
}

func TestALichessPositionIsWonByACaptureIntoATable(t *testing.T) {
	s := newSite(t, Config{})
	s.store(verdict.TableSet{Names: []string{"KRvK"}, Fifty: true})
	s.expect(s.ask("GET /standard?fen=7k/8/8/8/8/1K6/r7/R7 w", ""), 200, `"dtz":null,"precise_dtz":null,"dtm":null,"dtw":null,"dtc":null,"category":"win","moves":[{"uci":"a1a2"`)
}

func TestTheLichessRoutesUseATableOfMatesAlone(t *testing.T) {
	s := newSite(t, Config{})
	s.store(verdict.TableSet{Names: []string{"KQvKR"}})
	const lost = "8/8/2k5/1r6/8/8/8/2KQ4 b - - "
	for fen, want := range map[string]string{
		lost + "30 80":                    `"dtz":null,"precise_dtz":null,"dtm":-70,"dtw":null,"dtc":null,"category":"loss","moves"`,
		lost + "31 80":                    `"dtm":-70,"dtw":null,"dtc":null,"category":"maybe-loss","moves"`,
		lost + "100 80":                   `"dtm":-70,"dtw":null,"dtc":null,"category":"blessed-loss","moves"`,
		"7k/8/8/8/8/1K6/r7/8 w - - 90 80": `"dtz":0,"precise_dtz":0,"dtm":0,"dtw":null,"dtc":null,"category":"draw","moves":[{"uci":"b3a2"`,
		"7k/8/8/8/8/1K6/r7/8 b - - 90 80": `"category":"maybe-win","moves"`,
	} {
		s.expect(s.ask("GET /standard?fen="+fen, ""), 200, want)
	}
	s.expect(s.ask("GET /standard/mainline?fen="+lost+"0 1", ""), 404, "not found")
}

func TestTheLichessRoutesNameAMissingTable(t *testing.T) {
	s := newSite(t, Config{})
	for _, route := range []string{"GET /standard", "GET /standard/mainline"} {
		reply := s.ask(route+"?fen=6N1/5KR1/2n5/8/8/8/2n5/1k6 w", "")
		if got := reply.header.Get("Verdict-Missing"); !strings.Contains(got, "`verdict tables build KRNvKNN --fifty`") {
			t.Errorf("%s: got %q", route, got)
		}
	}
}

// No ending of four men has a win that is cursed from a clock of 0. The mate in 65 is the longest of this one, as Prophet's tables have it.
func TestACursedWinHasItsDistanceToZeroing(t *testing.T) {
	suite.SkipUnlessLong(t) // it builds two tables of five men
	t.Parallel()
	type answer struct {
		Category category
		DTM, DTZ int
		Moves    []answer
	}
	s := newSite(t, Config{Config: page.Config{Budget: time.Minute}})
	var got answer
	s.must(json.Unmarshal([]byte(s.ask("GET /standard?fen=8/4B3/8/6R1/r7/8/4K3/k7 w", "").body), &got))
	if got.Category != cursedWin || got.DTM != 129 || got.DTZ <= chess.ClockLimit {
		t.Fatalf("got %+v", got)
	}
	if best := got.Moves[0]; best.Category != blessedLoss || best.DTZ != 1-got.DTZ {
		t.Errorf("%d plies from zeroing, the best move is %+v", got.DTZ, best)
	}
}
