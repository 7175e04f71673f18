package chesstable

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

var long = flag.Bool("long", false, "compare more six-man tables with the plain solver")

// En passant needs six ranks. The tables that promotions lead to are then too large for the plain solver, so it is told their values.
func TestSixMenWithPawnsMatchTheNaiveSolver(t *testing.T) {
	if !*long {
		suite.SkipUnlessLong(t)
	}
	type example struct {
		name, board string
		metric      kernel.Metric
	}
	examples := []example{{"KRRPvKP", "3x6", kernel.DTM}, {"KRPvKNP", "3x4", kernel.DTZ}}
	if *long {
		examples = []example{{"KPPvKPP", "3x6", kernel.DTM}, {"KPPvKPP", "3x6", kernel.DTZ}, {"KRPvKNP", "3x6", kernel.DTZ}, {"KPPPPvK", "3x6", kernel.DTM}, {"KRBNvKP", "4x4", kernel.DTM}}
	}
	for _, c := range examples {
		t.Run(c.name+" "+c.board+" "+c.metric.String(), func(t *testing.T) {
			t.Parallel()
			s := newFileShelf(t)
			s.cache = store.NewCache(500e6) // four pawns promote into hundreds of tables
			material := s.material(c.name, c.board)
			table := s.table(SpecOf(material, c.metric))
			pr := s.proberOf(table)
			oracle := naive.Chess{Fifty: c.metric == kernel.DTZ, Given: func(p *chess.Position) (value outcome.Value) {
				if other := MaterialOf(p); other != material {
					var err error
					value, err = pr.value(s.tables[SpecOf(other, c.metric)], p)
					s.must(err)
				}
				return value
			}}
			s.compareAll(table, material, &oracle, pr)
		})
	}
}

// stopAt builds a table with a writer that resumes, up to a share of the work. It returns the first share that was reported.
func (s *shelf) stopAt(spec Spec, share float64) (first float64) {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	lock, err := s.folder.Lock(ctx, spec.ID(), func() {})
	s.must(err)
	defer func() { s.must(lock.Unlock()) }()
	var isStarted atomic.Bool
	table, build := s.newTable(spec), store.Build{Work: s.work()}
	build.Progress = func(done float64) {
		if done > 0 && !isStarted.Swap(true) {
			first = done
		}
		if done > share {
			cancel()
		}
	}
	build.Output, err = lock.Resume(table.Blocks())
	s.must(err)
	if err := table.Build(ctx, build); errors.Is(err, context.Canceled) {
		s.must(build.Output.Stop())
	} else {
		s.must(errors.Join(err, build.Output.Commit(), build.Output.Close()))
	}
	return first
}

func TestAStoppedBuildResumesToTheSameBytes(t *testing.T) {
	for _, name := range []string{"KRNvKNN", "KRRPvKR", "KRvKRRP"}[:suite.Pick(2, 3)] {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newFileShelf(t)
			s.spillsAll = true
			spec := SpecOf(s.material(name, "3x5"), kernel.DTM)
			s.table(spec)
			path := s.folder.Path(spec.ID())
			want, err := os.ReadFile(path)
			s.must(errors.Join(err, os.Remove(path)))
			var starts []float64
			for _, share := range []float64{0.2, 0.45, 0.6, 0.75, 1} {
				starts = append(starts, s.stopAt(spec, share))
			}
			got, err := os.ReadFile(path)
			if !bytes.Equal(got, want) || s.folder.UnfinishedBytes(spec.ID()) > 0 {
				t.Errorf("the file differs, or left others: %v", err)
			}
			if starts[2] <= starts[0] || starts[4] < 0.7 {
				t.Errorf("the builds started at %.2f", starts)
			}
		})
	}
}

func TestEveryTableInReachFitsTheKernel(t *testing.T) {
	s := newShelf(t, 1)
	for files := 3; files <= chess.MaxSide; files++ {
		for ranks := 3; ranks <= chess.MaxSide; ranks++ {
			for _, name := range []string{"KQvKR", "KQRvKB", "KQRvKP", "KQRvKBN", "KQRvKBP"} {
				spec := SpecOf(s.material(name, chess.Size{Files: files, Ranks: ranks}.String()), kernel.DTM)
				const gaps = 1.05
				if spec.CheckReach() == nil && gaps*spec.extent().setWords >= 1<<32 {
					t.Errorf("%s has %g words in a set", spec, spec.extent().setWords)
				}
			}
		}
	}
}

func TestEverySixManEndingIsPlannedWithin12GB(t *testing.T) {
	all, limit := AllMaterials(chess.Standard(), 6, chess.Rules{}), machine.NewPool(12e9, 1).WorkMemory()
	all = slices.DeleteFunc(all, func(m Material) bool { return m.Men() < 6 })
	if len(all) != 365 {
		t.Errorf("there are %d", len(all))
	}
	for _, m := range all {
		if cost := SpecOf(m, kernel.DTZ).Estimate(1); cost.Memory > limit || !cost.Resumes {
			t.Errorf("%s: %+v", m, cost)
		}
	}
}
