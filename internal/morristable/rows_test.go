package morristable

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/morris"
)

// The sectors that tests can solve have short rows. These tests take rows of every length.

func randomStones(random *rand.Rand, count int) (stones morris.Stones) {
	for _, point := range random.Perm(morris.PointCount)[:count] {
		stones |= 1 << point
	}
	return stones
}

// rowLayout has no rows, which take long to list.
func rowLayout(mover, other int) *layout {
	return &layout{Sector: moving(mover, other), movers: rankerOf(mover), columns: bitvec.Binomials[morris.PointCount-other][mover]}
}

func randomRow(random *rand.Rand, l *layout) []score {
	row := newRow(l)
	for column := range row {
		row[column] = score(random.IntN(int(drawScore) + 1))
	}
	return row
}

func TestATurnedRowHasEachPositionAtItsImage(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 10 * symmetries {
		l, sym := rowLayout(trial/symmetries, random.IntN(morris.MaxStones+1)), trial%symmetries
		stones := randomStones(random, l.Other.Board)
		from, to := frameOf(stones), frameOf(imagesOf(stones)[sym])
		src, dst := randomRow(random, l), newRow(l)
		(&turner{layout: l}).turn(dst, src, from, to, sym)
		for column, set := range from.unpackAll(nil, l.sets()) {
			if at := bitvec.Rank(l.movers, to.pack(rings(), imagesOf(set)[sym])); dst[at] != src[column] {
				t.Fatalf("symmetry %d with %b taken: %b has %d, want %d", sym, stones, set, dst[at], src[column])
			}
		}
	}
}

func TestStepsAreSplitAsTheRulesCloseMills(t *testing.T) {
	t.Parallel()
	random, l, closed := rand.New(rand.NewPCG(1, 2)), rowLayout(6, 8), 0
	splitter := millSplitter{columnSets: newColumnSets(l)}
	for range 50 {
		f := frameOf(randomStones(random, l.Other.Board))
		points := random.Perm(l.freePoints())
		from, to := points[0], points[1]
		splitter.enter(f)
		var want [2][]int // quiet, and closing
		sets := f.unpackAll(nil, l.sets())
		for column := range splitter.lacking[to].all {
			staying, target := sets[column]&^f.unpack(rings(), 1<<from), f.unpack(rings(), 1<<to)
			kind := ((staying | target).InMills() & target).Count()
			want[kind] = append(want[kind], column)
		}
		quiet, closing := splitter.split(splitter.lacking[to], to, 1<<from)
		if !slices.Equal(slices.Collect(quiet.all), want[0]) || !slices.Equal(slices.Collect(closing.all), want[1]) {
			t.Fatalf("the step from %d to %d of the free points %b is split wrongly", from, to, f.free)
		}
		closed += len(want[1])
	}
	if closed == 0 {
		t.Error("no step closed a mill")
	}
}

func TestAnAgendaGivesEachColumnAtItsScore(t *testing.T) {
	t.Parallel()
	l := rowLayout(9, 3)
	row := randomRow(rand.New(rand.NewPCG(1, 2)), l)
	clear(row[:1000]) // these start at the first column, and follow closely
	var maker agendaMaker
	defer maker.arena.Release()
	a := maker.sort(l.losing(nil, row), row)
	var got, want []uint32
	for column, s := range row[:l.columns] {
		if s < drawScore {
			want = append(want, uint32(column))
		}
	}
	slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(row[a], row[b]) })
	for s := range drawScore {
		got = a.take(got, s)
		if row[got[len(got)-1]] != s {
			t.Fatalf("no column came at %d", s)
		}
	}
	if !slices.Equal(got, want) || maker.latest != drawScore-1 {
		t.Errorf("got %d columns up to %d, want %d", len(got), maker.latest, len(want))
	}
}
