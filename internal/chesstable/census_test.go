package chesstable

import (
	"errors"
	"reflect"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/census"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
)

func TestCensusMatchesAPlainCount(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 2)
	for _, c := range [][2]string{{"KRvKN", "4x4"}, {"KRvK", "5x5"}, {"KvKQ", "3x5"}, {"KRvKR", "3x4"}, {"KRRvK", "4x4"}, {"KPvKP", "3x5"}, {"KPPvK", "4x4"}} {
		material := s.material(c[0], c[1])
		table, seen := s.table(SpecOf(material, ToMate)), map[string]bool{}
		var want [2]census.Side
		naive.Placements(material.Size, append(material.pieces(), chess.King.Of(chess.White), chess.King.Of(chess.Black)), func(p chess.Position) {
			if value, err := table.Probe(&p); err == nil && !seen[p.String()] {
				seen[p.String()] = true
				want[p.Turn()].AddValue(value, 1)
			}
		})
		got, err := table.Census(t.Context(), 2, material != material.Canonical())
		got[chess.White].LongestPosition = ""
		got[chess.Black].LongestPosition = ""
		s.must(err)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", c, got, want)
		}
	}
}

func TestVerifyFindsAWrongValue(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 1)
	table := s.table(SpecOf(s.material("KRvK", "5x5"), ToMate))
	if checked, err := table.Verify(t.Context(), nil, 2, 0); checked == 0 || err != nil {
		t.Fatalf("checked %d: %v", checked, err)
	}
	b, err := table.chains[0].block(address{half: losses})
	s.must(err)
	clear(b.plane(0))
	for _, sample := range []int{0, 500} {
		if _, err := table.Verify(t.Context(), nil, 2, sample); !errors.As(err, new(*census.MismatchError)) {
			t.Errorf("a sample of %d: got %v", sample, err)
		}
	}
}

func TestDistanceToZeroingStopsAtTheClockLimit(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 2)
	spec := SpecOf(s.material("KRvKB", "4x14"), ToZeroing)
	sides, err := s.table(spec).Census(t.Context(), 2, false)
	s.must(err)
	// Wins in 101 plies would follow from these losses.
	if white, black := sides[chess.White].Depths, sides[chess.Black].Depths; len(white) != chess.ClockLimit || len(black) != chess.ClockLimit+1 {
		t.Errorf("the longest distances are %d and %d plies", len(white)-1, len(black)-1)
	}
}
