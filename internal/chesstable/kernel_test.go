package chesstable

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// shelf solves tables with all that they need: in memory, or through files if it has a folder.
type shelf struct {
	testing.TB
	folder        store.Folder
	cache         *store.Cache
	threads       int
	tables        map[Spec]*Table
	cachesNoBuild bool
	spillsAll     bool
}

func newShelf(t testing.TB, threads int) *shelf {
	return &shelf{TB: t, cache: store.NewCache(math.MaxInt64), threads: threads, tables: map[Spec]*Table{}}
}

// newFileShelf opens each table anew once it is built, so every value of it has been through the file format, or is derived.
func newFileShelf(t testing.TB) *shelf {
	s := newShelf(t, 3)
	s.folder = store.Folder(t.TempDir())
	s.must(s.folder.Prepare())
	return s
}

func (s *shelf) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shelf) newTable(spec Spec) *Table {
	table := newTable(spec, s.cache)
	if s.spillsAll {
		table.spillWords = 0
	}
	return table
}

func (s *shelf) table(spec Spec) *Table {
	if s.tables[spec] != nil {
		return s.tables[spec]
	}
	table := s.newTable(spec)
	build := store.Build{Work: s.work(), Progress: func(float64) {}}
	for _, next := range spec.Needs() {
		s.table(next.(Spec))
	}
	if s.folder == "" {
		s.must(table.Build(context.Background(), build))
		s.tables[spec] = table
		return table
	}
	lock, err := s.folder.Lock(context.Background(), spec.ID(), func() {})
	s.must(err)
	build.Output, err = lock.Create(table.Blocks())
	s.must(err)
	// With no cache, the build also reads its own earlier slices from the file.
	if s.cachesNoBuild {
		table.cache = store.NewCache(0)
	}
	s.must(table.Build(context.Background(), build))
	s.must(errors.Join(build.Output.Commit(), lock.Unlock()))
	s.Cleanup(func() { s.must(build.Output.Close()) })
	s.tables[spec] = s.newTable(spec)
	s.tables[spec].ReadFrom(build.Output.File)
	return s.tables[spec]
}

// work finds the tables that are solved already.
func (s *shelf) work() store.Work {
	return store.Work{Threads: s.threads, Find: func(spec store.Spec) (store.Contents, error) { return s.tables[spec.(Spec)], nil }}
}

// proberOf returns a prober that searches for whatever a table leaves out.
func (s *shelf) proberOf(t *Table) *prober {
	return &prober{metric: t.spec.Metric, tables: t.among(s.work()), find: (*chain).storedDepth}
}

func (s *shelf) material(name, board string) Material {
	size, err := chess.ParseSize(board)
	s.must(err)
	material, err := ParseMaterial(name, size, chess.Rules{})
	s.must(err)
	return material
}

func TestKernelMatchesTheNaiveSolver(t *testing.T) {
	for _, c := range []struct{ name, board, why string }{
		{"KQvKR", "4x4", "eight symmetries, and captures by both sides"},
		{"KRvKN", "3x5", "four symmetries, with a middle file and rank"},
		{"KBNvK", "4x4", "two attacking axes"},
		{"KRRvK", "4x3", "like pieces"},
		{"KAvKC", "4x3", "compound pieces"},
		{"KRvK", "5x5", "anchors on every axis of symmetry"},
		{"KZvK", "22x3", "lanes of two words"},
		{"KPvK", "3x22", "long lanes with a pawn, and depths past a byte"},
		{"KRvKP", "4x4", "the defender promotes, and is captured"},
		{"KPPvK", "3x5", "like pawns"},
		{"KPvKP", "3x6", "double steps and en passant"},
		{"KRvKP", "3x3", "a pawn, on a board on which the quick run too compares every position"},
		{"KRBvKR", "3x3", "five men"},
		{"KQvKNN", "4x3", "two defending axes"},
		{"KNNNvK", "3x4", "three like pieces"},
		{"KRPvKP", "3x3", "five men with pawns"},
		{"KRNvKBN", "3x3", "six men on four axes"},
		{"KRRvKNN", "3x3", "like pieces on both sides"},
		{"KRBBBvK", "3x3", "three like pieces on an inner axis"},
		{"KNNNNvK", "3x4", "four like pieces"},
		{"KRNPvKR", "3x3", "six men with a pawn"},
	} {
		for _, metric := range []kernel.Metric{kernel.DTM, kernel.DTZ} {
			t.Run(c.name+" "+c.board+" "+metric.String(), func(t *testing.T) {
				t.Parallel()
				t.Log(c.why)
				s := newFileShelf(t)
				s.cachesNoBuild = true
				s.compareWhole(c.name, c.board, metric, s.material(c.name, c.board).Men() == kernel.MaxMen)
			})
		}
	}
}

// compareWhole builds a table and holds it to the plain solver, both as a search finds what its file leaves out, and as the kernel derives that.
// Where the plain solver would take long, the quick run checks a sample of the values against their moves instead.
func (s *shelf) compareWhole(name, board string, metric kernel.Metric, spills bool) {
	material := s.material(name, board)
	s.spillsAll = spills
	table := s.table(SpecOf(material, metric))
	searching, deriving := s.proberOf(table), s.proberOf(table)
	deriving.find = newReader(table.chains[0].Shape, reading{ctx: s.Context(), tables: deriving.tables, metric: metric, threads: 2}).depthFinderOf(table)
	// The plain solver must also solve all that a pawn promotes to.
	hasPawn := strings.Contains(name, "P")
	if count := material.positions(); !suite.IsLong && !*long && (count > 100_000 || hasPawn && count > 20_000) {
		s.checkSample(table, deriving)
		return
	}
	s.compareAll(table, material, &naive.Chess{Fifty: metric == kernel.DTZ}, searching, deriving)
}

// checkSample checks that random positions of a table have the values that follow from their moves.
func (s *shelf) checkSample(table *Table, pr *prober) {
	c, random, checked := table.chains[0], rand.New(rand.NewPCG(2, 3)), 0
	for range 40 {
		s.must(c.samplePositions(c.addressOf(random.IntN(c.blocks())), random, 100, func(p chess.Position) error {
			checked++
			return pr.verify(table, &p)
		}))
	}
	if checked < 100 {
		s.Errorf("only %d positions were checked", checked)
	}
}

// compareAll holds every position of a table, as some probers find it, to a plain solver.
func (s *shelf) compareAll(table *Table, material Material, oracle *naive.Chess, probers ...*prober) {
	empty, pieces := material.Set(false)
	compared := 0
	naive.PlacementsOn(empty, pieces, func(p chess.Position) {
		want := oracle.Value(p)
		for _, pr := range probers {
			if got, err := pr.value(table, &p); got != want || err != nil {
				s.Fatalf("%s: got %s, %v; want %s", p, got, err, want)
			}
		}
		compared++
	})
	if compared == 0 {
		s.Error("no position was compared")
	}
}

func BenchmarkFourMen(b *testing.B) {
	for b.Loop() {
		s := newShelf(b, 1)
		for _, material := range AllMaterials(chess.Standard(), 4, chess.Rules{}) {
			s.table(Spec{material, kernel.DTM})
		}
	}
}

func BenchmarkFiveMen(b *testing.B) {
	for _, name := range []string{"KRBvKR", "KBBvKN"} {
		b.Run(name, func(b *testing.B) {
			s := newShelf(b, 1)
			spec := SpecOf(s.material(name, "8x8"), kernel.DTM)
			for b.Loop() {
				s.table(spec)
				delete(s.tables, spec)
			}
		})
	}
}

// positions returns the number of placements with either side to move, without regard to checks or symmetry.
func (m Material) positions() float64 {
	count := 2.0
	for man := range m.Men() {
		count *= float64(m.Size.Files*m.Size.Ranks - man)
	}
	for _, army := range m.armies {
		for _, alike := range army {
			count /= math.Gamma(float64(alike) + 1)
		}
	}
	return count
}
