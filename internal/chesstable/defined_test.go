package chesstable

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

func TestTablesOfRandomPiecesMatchTheNaiveSolver(t *testing.T) {
	// Each ? is a random piece.
	kinds := []struct{ name, board string }{
		{"K?vK", "7x7"}, {"K?vK", "22x3"}, {"K?vK?", "4x4"}, {"K??vK", "5x3"}, {"KRvK?", "3x7"}, {"K?vKP=??", "3x5"}, {"K?vK??", "3x3"},
	}
	rounds := 1
	if *long {
		rounds = 30
	}
	random := rand.New(rand.NewPCG(18, 1))
	for round := range rounds * len(kinds) {
		name, board := kinds[round%len(kinds)].name, kinds[round%len(kinds)].board
		for strings.Contains(name, "?") {
			name = strings.Replace(name, "?", "("+naive.Betza(random)+")", 1)
		}
		t.Run(name+" "+board, func(t *testing.T) {
			t.Parallel()
			newFileShelf(t).compareWhole(name, board, kernel.Metric(round/2%2), round%3 == 0)
		})
	}
}

func TestTablesOfAwkwardPiecesMatchTheNaiveSolver(t *testing.T) {
	for _, c := range []struct{ name, board, why string }{
		{"K(DD)RvK", "7x3", "the anchor shields a square from two rays"},
		{"K(RDD)vK", "6x6", "and from two of one piece"},
		{"K(R2)vK(NN)", "3x7", "a limited rider, and a pin along a knight's line"},
		{"K(G)(G)vK", "3x3", "pieces with no move"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			t.Log(c.why)
			newFileShelf(t).compareWhole(c.name, c.board, kernel.DTM, true)
		})
	}
}

func TestCastlingBesideDefinedPiecesFollowsFromItsMoves(t *testing.T) {
	suite.SkipUnlessLong(t)
	s, random := newFileShelf(t), rand.New(rand.NewPCG(18, 2))
	solved := newCastlings(machine.NewPool(0, 1))
	tables := tableFinder(func(spec Spec) (*Table, error) { return s.table(spec), nil })
	pr := prober{metric: kernel.DTM, tables: tables, find: (*chain).storedDepth}
	pr.castling = func(p *chess.Position, h kernel.Half) (kernel.Depth, error) {
		return solved.depth(t.Context(), p, h, kernel.DTM, tables)
	}
	for _, c := range []struct{ rights, others string }{{"K", "kd"}, {"Q", "kd"}, {"f", "KD"}, {"D", "kd"}} {
		for checked := 0; checked < 3000; {
			if p, ok := randomCastling(random, c.rights, c.others, "D=DDNNHH"); ok {
				s.must(pr.verify(s.table(SpecOf(MaterialOf(&p), kernel.DTM)), &p))
				checked++
			}
		}
	}
}

func TestATableIsKnownByHowItsPiecesMove(t *testing.T) {
	for _, c := range []struct{ name, rules, want string }{
		{"KMvK", "M=WF", "K(WF)vK"}, {"kxvk", "X=K H=NN promote=H", "K(WF)vK"}, {"KMvK", "M=WD", "K(WD)vK"}, {"K(FW)vK", "", "K(WF)vK"},
		{"KMRvK", "M=WW", "KRRvK"}, {"KNvKS", "N=NN S=N", "K(NN)vKN"}, {"KRvKQ", "Q=F", "K(F)vKR"},
		{"KDvKE", "D=Z E=C", "K(C)vK(Z)"}, {"KDvKE", "D=C E=Z", "K(C)vK(Z)"},
		{"KPvK", "M=WF", "KPvK"}, {"KPvK", "M=Q promote=MNBR", "KPvK"}, {"KPvK", "promote=NQC", "KPvK=QCN"}, {"KPvK", "Q=F", "KPvK=(F)RBN"},
		{"KPvK=nq", "promote=R", "KPvK=QN"},
	} {
		rules, _ := chess.ParseRules(c.rules)
		m, err := ParseMaterial(c.name, chess.Standard(), rules)
		again, _ := ParseMaterial(m.String(), chess.Standard(), chess.Rules{})
		if got := SpecOf(m, kernel.DTM).ID().Name; got != c.want || err != nil || again != m {
			t.Errorf("%s under %q: got %s, %v, and then %s; want %s", c.name, c.rules, got, err, again, c.want)
		}
	}
	for _, name := range []string{"KMvK", "K(pR)vK", "K()vK", "K(WvK", "K(W M=F)vK", "KPvK=", "KPvK=K", "KPvK=P", "KKvK", "QvK", "KvKvK"} {
		if m, err := ParseMaterial(name, chess.Standard(), chess.Rules{}); err == nil {
			t.Errorf("%s is read as %s", name, m)
		}
	}
}

func TestAPositionGoesToItsTableAndBack(t *testing.T) {
	p := naive.Parse(t, "4k3/8/8/3pP3/8/8/X6S/R3K3 w Q d6 0 9 N=NN S=N X=WF promote=XQ")
	inTable := translated(&p)
	if got := fmt.Sprint(*inTable); got != "4k3/8/8/3pP3/8/8/D6N/R3K3 w Q d6 0 9 D=WF promote=DQ" {
		t.Errorf("got %s", got)
	}
	if back := InLettersOf(p.Rules(), inTable); back != p {
		t.Errorf("got back %s", back)
	}
}
