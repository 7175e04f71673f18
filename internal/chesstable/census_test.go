package chesstable

import (
	"errors"
	"reflect"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func TestCensusMatchesAPlainCount(t *testing.T) {
	t.Parallel()
	s := newFileShelf(t)
	for _, c := range [][2]string{{"KRvKN", "4x4"}, {"KRvK", "5x5"}, {"KvKQ", "3x5"}, {"KRvKR", "3x4"}, {"KRRvK", "4x4"}, {"KPvKP", "3x5"}, {"KPPvK", "4x4"}, {"KRRvKNN", "3x3"}, {"KRRvKNP", "3x3"}} {
		material := s.material(c[0], c[1])
		if c[0] == "KRRvKNP" && !suite.IsLong {
			continue
		}
		s.spillsAll = material.Men() == kernel.MaxMen
		solved := s.table(SpecOf(material, kernel.DTM))
		seen := map[string]bool{}
		var want [2]table.Side
		naive.Placements(material.Size, append(material.pieces(), chess.King.Of(chess.White), chess.King.Of(chess.Black)), func(p chess.Position) {
			if value, err := s.proberOf(solved).value(solved, &p); err == nil && !seen[p.String()] {
				seen[p.String()] = true
				want[p.Turn()].AddValue(value, 1)
			}
		})
		got, err := solved.Census(t.Context(), s.work(), material != material.canonical())
		got[chess.White].LongestPosition = ""
		got[chess.Black].LongestPosition = ""
		s.must(err)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", c, got, want)
		}
	}
}

// A full check reads the derived half in no order, from tiles that the cache keeps or has dropped.
func TestVerifyReadsASpilledHalfWhateverTheCache(t *testing.T) {
	t.Parallel()
	for _, limit := range []int64{suite.Pick[int64](1e3, 100e3), 100e6} {
		s := newFileShelf(t)
		s.cache = store.NewCache(limit)
		s.spillsAll = true
		solved := s.table(SpecOf(s.material(suite.Pick("KRvKB", "KRNvKB"), "3x4"), kernel.DTM))
		if checked, err := solved.Verify(t.Context(), s.work(), 0, func(float64) {}); checked == 0 || err != nil {
			t.Errorf("with a cache of %d bytes, checked %d: %v", limit, checked, err)
		}
	}
}

func TestVerifyFindsAWrongValue(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 1)
	solved := s.table(SpecOf(s.material("KRvK", "5x5"), kernel.DTM))
	if checked, err := solved.Verify(t.Context(), s.work(), 0, func(float64) {}); checked == 0 || err != nil {
		t.Fatalf("checked %d: %v", checked, err)
	}
	b, err := solved.chains[0].block(address{half: kernel.Losses})
	s.must(err)
	clear(b.Plane(0))
	for _, sample := range []int{0, 500} {
		if _, err := solved.Verify(t.Context(), s.work(), sample, func(float64) {}); !errors.As(err, new(*table.MismatchError)) {
			t.Errorf("a sample of %d: got %v", sample, err)
		}
	}
}

func TestCensusTakesCursedWinsForDraws(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 2)
	spec := SpecOf(s.material("KRvKB", "4x14"), kernel.DTZ)
	sides, err := s.table(spec).Census(t.Context(), s.work(), false)
	s.must(err)
	// Wins in 101 plies would follow from these losses.
	if white, black := sides[chess.White].Depths, sides[chess.Black].Depths; len(white) != chess.ClockLimit || len(black) != chess.ClockLimit+1 {
		t.Errorf("the longest distances are %d and %d plies", len(white)-1, len(black)-1)
	}
}
