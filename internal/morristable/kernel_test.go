package morristable

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/morris"
)

// shelf solves tables into files, with all that they need.
type shelf struct {
	testing.TB
	folder  store.Folder
	threads int
	tables  map[Spec]*Table
}

func newShelf(t testing.TB, threads int) *shelf {
	s := &shelf{t, store.Folder(t.TempDir()), threads, map[Spec]*Table{}}
	s.must(s.folder.Prepare())
	return s
}

func (s *shelf) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shelf) solveNeeds(spec Spec) {
	for _, next := range spec.Needs() {
		s.table(next.(Spec))
	}
}

// work finds the tables that are solved already.
func (s *shelf) work() store.Work {
	return store.Work{Threads: s.threads, Find: func(spec store.Spec) (store.Contents, error) { return s.tables[spec.(Spec)], nil }}
}

func (s *shelf) table(spec Spec) *Table {
	if s.tables[spec] != nil {
		return s.tables[spec]
	}
	s.solveNeeds(spec)
	table := newTable(spec, store.NewCache(1<<28))
	lock, err := s.folder.Lock(context.Background(), spec.ID(), func() {})
	s.must(err)
	out, err := lock.Create(table.Blocks())
	s.must(err)
	s.must(table.Build(context.Background(), store.Build{Work: s.work(), Output: out, Progress: func(float64) {}}))
	s.must(errors.Join(out.Commit(), lock.Unlock()))
	s.Cleanup(func() { s.must(out.Close()) })
	table.ReadFrom(out.File)
	s.tables[spec] = table
	return table
}

func moving(mover, other int) Sector { return Sector{Force{Board: mover}, Force{Board: other}} }

// eachPosition visits a whole sector, not reduced by symmetry.
func eachPosition(s Sector, visit func(morris.Position)) {
	l := newLayout(s)
	for _, other := range setsOf(s.Other.Board) {
		for _, mover := range setsOf(s.Mover.Board) {
			if mover&other == 0 {
				visit(l.position(morris.Stones(mover), morris.Stones(other), morris.Black))
			}
		}
	}
}

func TestKernelMatchesTheNaiveSolver(t *testing.T) {
	t.Parallel()
	s, oracle := newShelf(t, 3), naive.Morris{}
	for _, sector := range []Sector{
		moving(3, 3),
		{Force{2, 1}, Force{3, 0}}, // the last placement
		{Force{2, 1}, Force{2, 1}},
		{Force{1, 2}, Force{2, 1}},
		{Force{0, 3}, Force{0, 3}},
	}[:suite.Pick(2, 5)] {
		pr := prober{tables: s.table(SpecOf(sector)).among(s.work())}
		count := 0
		eachPosition(sector, func(p morris.Position) {
			count++
			if count%suite.Pick(37, 1) != 0 {
				return
			}
			e, err := pr.entry(p)
			if got, want := valueOf(e), oracle.Value(p); got != want || err != nil {
				t.Fatalf("%s: got %s, %v; want %s", p, got, err, want)
			}
		})
	}
}

// A table that agrees with one ply of moves everywhere is right, given that its successors are.
func TestValuesFollowFromTheirMoves(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 2)
	for sector, sample := range map[Sector]int{
		moving(4, 3):               100_000, // one side flies
		moving(4, 4):               0,       // captures enter a smaller table
		moving(5, 3):               100_000,
		{Force{3, 1}, Force{4, 0}}: 100_000, // a placement captures
		{Force{4, 1}, Force{3, 0}}: 100_000, // every stone is in a mill
		{Force{2, 3}, Force{0, 3}}: 0,       // a mill with nothing to take
	} {
		if !suite.IsLong {
			sample = 10_000
		}
		spec := SpecOf(sector)
		if checked, err := s.table(spec).Verify(t.Context(), s.work(), sample, func(float64) {}); err != nil || checked == 0 {
			t.Errorf("%s: checked %d: %v", spec, checked, err)
		}
	}
}

// The figures are from Gévay and Danner's solver, Malom.
func TestCensusMatchesPublishedCounts(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 2)
	sides, err := s.table(SpecOf(moving(5, 4))).Census(t.Context(), s.work(), true)
	if err != nil {
		t.Fatal(err)
	}
	want := [2]table.Counts{{Win: 776, Draw: 164721316, Loss: 23412}, {Win: 156868, Draw: 164588540, Loss: 96}}
	for turn, longest := range [2]int{5, 29} {
		if got := sides[turn]; got.Counts != want[turn] || got.LongestWin() != longest {
			t.Errorf("4v5, side %d: got %+v, longest %d; want %+v, %d", turn, got.Counts, got.LongestWin(), want[turn], longest)
		}
	}
}

func TestDoubleMillTwinsAgree(t *testing.T) {
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		white := morris.Stones(random.Uint32()) & morris.AllPoints
		black := morris.Stones(random.Uint32()&random.Uint32()) & morris.AllPoints &^ white
		p, err := morris.NewPosition(morris.Side{Board: white}, morris.Side{Board: black}, morris.White)
		want := len(p.DoubleMills(morris.White)) > 0
		if got := hasDoubleMill(white, morris.AllPoints&^white&^black); got != want || err != nil {
			t.Fatalf("%s: got %v, want %v (%v)", p, got, want, err)
		}
		if want {
			found++
		}
	}
	if found == 0 {
		t.Error("no board had a double mill")
	}
}

func benchmark(b *testing.B, sector Sector) {
	s, spec := newShelf(b, 1), SpecOf(sector)
	s.solveNeeds(spec)
	for b.Loop() {
		s.table(spec)
		delete(s.tables, spec)
	}
}

func BenchmarkMoving(b *testing.B)  { benchmark(b, moving(6, 5)) }
func BenchmarkPlacing(b *testing.B) { benchmark(b, Sector{Force{5, 1}, Force{5, 0}}) }

func TestMoveScoresMatchSingleLookUps(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 3)
	for _, sector := range []Sector{
		moving(3, 3), moving(3, 4), moving(4, 3), moving(4, 4),
		{Force{3, 1}, Force{4, 0}}, // a placement captures
		{Force{4, 1}, Force{3, 0}}, // a capture ends the game
		{Force{2, 3}, Force{0, 3}}, // a mill with nothing to take
		moving(3, 5),               // every stone may be in a mill
	} {
		var arena machine.Arena
		wk := s.table(SpecOf(sector)).workerFor(s.work())
		w, err := wk.findMoveScores(t.Context(), sector, &arena)
		s.must(err)
		pr, l, decided := prober{tables: wk.tables}, newLayout(sector), 0
		for i := 0; i < len(w.scores); i += 1 + len(w.scores)/30_000 {
			row, column := i/w.stride(), i%w.stride()
			if column >= w.columns {
				continue
			}
			p := l.position(w.others.stones(row), w.others.rows[row].unpack(w.rings, w.sets()[column]), morris.White)
			if want, err := pr.entry(p); entryBefore[w.scores[i]] != want || err != nil {
				t.Fatalf("%s: got %s, want %s, %v", p, valueOf(entryBefore[w.scores[i]]), valueOf(want), err)
			}
			decided += int(min(1, entryBefore[w.scores[i]]))
		}
		if decided == 0 {
			t.Errorf("%+v is all drawn", sector)
		}
		arena.Release()
	}
}

func TestVerifyAndCompareFindAWrongValue(t *testing.T) {
	t.Parallel()
	s := newShelf(t, 1)
	right := s.table(SpecOf(Sector{Force{2, 1}, Force{3, 0}}))
	s.must(right.Compare(t.Context(), s.work(), right))
	// With a stone more in hand on each side the layout is the same, and the values are not.
	wrong := newTable(right.spec, store.NewCache(1<<20))
	wrong.ReadFrom(s.table(SpecOf(Sector{Force{2, 2}, Force{3, 1}})).file)
	_, errVerify := wrong.Verify(t.Context(), s.work(), 0, func(float64) {})
	for _, err := range []error{errVerify, right.Compare(t.Context(), s.work(), wrong)} {
		if !errors.As(err, new(*table.MismatchError)) {
			t.Errorf("got %v", err)
		}
	}
}

// withFirstBlock returns the sector of 3v3, in a file that has only one block.
func (s *shelf) withFirstBlock(parts ...[]byte) *sector {
	table := newTable(SpecOf(moving(3, 3)), store.NewCache(1<<20))
	lock, err := s.folder.Lock(context.Background(), table.spec.ID(), func() {})
	s.must(err)
	out, err := lock.Create(table.Blocks())
	s.must(errors.Join(err, out.Write(0, store.Quick, parts...)))
	s.Cleanup(func() { s.must(errors.Join(out.Abort(), lock.Unlock())) })
	table.ReadFrom(out.File)
	return table.sectors[0]
}

func TestABlockThatDoesNotFitItsRowsIsRefused(t *testing.T) {
	l := newLayout(moving(3, 3))
	lost := make([]byte, 8*l.rowsPerBlock*l.words())
	lost[0] = 0b110
	stray := slices.Clone(lost)
	stray[8*l.words()-1] = 0x80
	sound, b := newShelf(t, 1).withFirstBlock(lost, []entry{5, 7}), new(block)
	if err := sound.read(b, 0, &onlyLoss); err != nil || !slices.Equal(b.row(0).entries, []entry{5, 7}) {
		t.Errorf("got %v, %v", b.entries, err)
	}
	for column, want := range []entry{0, 5, 7, 0} {
		if got, err := sound.entryAt(0, column); got != want || err != nil {
			t.Errorf("column %d: got %d, %v; want %d", column, got, err, want)
		}
	}
	for why, parts := range map[string][][]byte{
		"is cut": {lost[:4]}, "has no entries": {lost}, "lacks an entry": {lost, {5}}, "has a spare entry": {lost, {5, 7, 1}},
		"has a column too many": {stray, {5, 7}},
	} {
		s := newShelf(t, 1).withFirstBlock(parts...)
		_, errOne := s.entryAt(0, 2)
		for _, err := range []error{errOne, s.read(b, 0, &onlyLoss)} {
			if !errors.As(err, new(*table.DamageError)) {
				t.Errorf("a block that %s: got %v", why, err)
			}
		}
	}
}

func TestScoresTurnEightAtATimeAsTheTablesSay(t *testing.T) {
	var scores, want []byte
	for s := range drawScore {
		scores = append(scores, s)
		want = append(want, entryFor[s])
	}
	entriesOfLosses(scores)
	if !slices.Equal(scores, want) {
		t.Errorf("got %v, want %v", scores, want)
	}
}
