package explain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/naive"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a solver with a folder of its own, and the sources that it may use.
type bench struct {
	*testing.T
	solver  *solve.Solver
	sources solve.Sources
	fifty   solve.Fifty
}

func newBench(t *testing.T, sources solve.Sources) *bench {
	b := &bench{T: t, solver: solve.New(supply.Config{Folder: t.TempDir()}), sources: sources}
	t.Cleanup(func() { b.must(b.solver.Close()) })
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) request() solve.Request {
	return solve.Request{Detail: solve.FullLine, Fifty: b.fifty, Sources: b.sources, Budget: solve.Allow(time.Minute)}
}

func (b *bench) parse(text string) game.Position {
	b.Helper()
	p, _, err := adapter.Parse(text)
	b.must(err)
	return p
}

func (b *bench) explain(p game.Position) Explanation {
	b.Helper()
	e, err := Position(b.Context(), b.solver, p, b.request(), false)
	b.must(err)
	if moves := len(slices.Collect(e.Tree.All())); moves > oneScreen.mostMoves {
		b.Errorf("%s has a tree of %d moves", p, moves)
	}
	return e
}

func (b *bench) result(p game.Position) outcome.Result {
	a, err := b.solver.Solve(b.Context(), p, solve.Request{Sources: b.sources, Budget: solve.Allow(time.Minute)})
	b.must(err)
	return a.Value.Result()
}

func (r *referee) mustHaveMet(kinds ...game.FactKind) {
	r.Helper()
	for _, kind := range kinds {
		if r.met[string(kind)] == 0 {
			r.Errorf("no %q was checked, but only %v", kind, r.met)
		}
	}
}

func TestAllThatIsSaidOfChessIsTrue(t *testing.T) {
	t.Parallel()
	b, r, random := newBench(t, solve.Anything), newReferee(t), rand.New(rand.NewPCG(1, 2))
	for _, ending := range []struct {
		files, ranks int
		men          string
	}{{4, 6, "P"}, {4, 6, "p"}, {4, 4, "Pp"}, {4, 4, "Pr"}, {4, 4, "BP"}, {4, 4, "Qr"}, {4, 4, "Mp M=WF promote=M"}} {
		for range suite.Pick(12, 60) {
			r.check(b.explain(adapter.FromChess(naive.Deal(random, chess.Size{Files: ending.files, Ranks: ending.ranks}, ending.men))))
		}
	}
	r.mustHaveMet("!", "?", "detour", game.FactCheckmate, game.FactStalemate, game.FactRepetition, game.FactTransposition, game.FactSimplification,
		game.FactZugzwang, game.FactThreat, game.FactUnderPromotion, game.FactPromotes, game.FactFalls, game.FactKeySquares, game.FactZone)
}

func TestTheRareFactsAreTrue(t *testing.T) {
	suite.SkipUnlessLong(t)
	t.Parallel()
	b, r := newBench(t, solve.Anything), newReferee(t)
	for _, text := range []string{"4/1K1k/B2P/4/4 w", "2K/3/P2/kp1/3 w", "3/3/k1P/1p1/1K1 w", "nk2/3K/3R/4 w", "1n1k/1R2/4/K3 w", "2k1/4/4/4/4/2PK/4 w", "1k2/4/K3/2P1/4/4/4 w"} {
		r.check(b.explain(b.parse(text)))
	}
	r.given = b.result
	for _, text := range []string{
		"R1rk/4/P3/3K w", ".WB/.../.../..W.../..B/..W/B.W w", ".../.../.B./WWW..B/BB./.../.WW w", ".W./BBW/BB./.W..../W.W/.../... w",
	} {
		r.check(b.explain(b.parse(text)))
	}
	r.mustHaveMet(game.FactWrongColour, game.FactPerpetualCheck, game.FactNoShelter, game.FactLostMove, game.FactFreeMove, game.FactSpareMove, game.FactKeySquare,
		game.FactShield, game.FactNoTrap, game.FactDoubleMill, game.FactBlockade)
}

func TestFinesSquaresAreTheBooks(t *testing.T) {
	suite.SkipUnlessLong(t)
	t.Parallel()
	b, other, r := newBench(t, solve.NewProofs), newBench(t, solve.NewProofs), newReferee(t)
	r.given = other.result
	e, err := Position(t.Context(), b.solver, b.parse("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"), b.request(), true)
	b.must(err)
	r.checkFacts(e, []game.Position{e.Position}, game.BoundMove{}, e.Facts)
	for i, want := range []game.Pair{{White: "c4", Black: "b6"}, {White: "d3", Black: "c7"}, {White: "c3", Black: "b7"}, {White: "d2", Black: "c8"}, {White: "c2", Black: "b8"}} {
		want.Number = i + 1
		if len(e.Facts) != 1 || !slices.Contains(e.Facts[0].Pairs, want) {
			t.Errorf("%v is not among %v", want, e.Facts)
		}
	}
}

func TestAllThatIsSaidFromProofsAndSearchesIsTrue(t *testing.T) {
	t.Parallel()
	r, random := newReferee(t), rand.New(rand.NewPCG(3, 4))
	for _, sources := range []solve.Sources{solve.NewProofs, solve.Search, solve.Search | solve.NewProofs} {
		b := newBench(t, sources)
		for i := range suite.Pick(6, 30) {
			r.check(b.explain(adapter.FromChess(naive.Deal(random, chess.Size{Files: 4, Ranks: 4}, []string{"Pp", "Rp"}[i%2]))))
		}
	}
	r.mustHaveMet("!", "?", game.FactCheckmate, game.FactSimplification)
}

func TestAllThatIsSaidOfMorrisAndRacesIsTrue(t *testing.T) {
	t.Parallel()
	b, r, random := newBench(t, solve.Anything), newReferee(t), rand.New(rand.NewPCG(5, 6))
	for _, ending := range []string{"morris:3v3", "twopawns"} {
		deal, err := adapter.OfEnding(ending).Dealer(ending, "7x7", chess.Rules{})
		b.must(err)
		for dealt := 0; dealt < suite.Pick(20, 100); {
			if p, ok := deal(random); ok {
				r.check(b.explain(p))
				dealt++
			}
		}
	}
	r.check(b.explain(b.parse(".../.../.../..B..W/WB./.../WB. w")))
	r.mustHaveMet("!", "??", game.FactGameOver, game.FactThreat, game.FactTrap, game.FactZone)
}

// line returns the node that some moves lead to, or nil.
func line(t game.Tree, moves string) (n *game.Node) {
	for _, m := range strings.Fields(moves) {
		i := slices.IndexFunc(t, func(n *game.Node) bool { return n.Move.Notation() == m })
		if i < 0 {
			return nil
		}
		n = t[i]
		t = n.Replies
	}
	return n
}

func TestTheClassicsMakeTheirPoints(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Anything)
	for _, c := range []struct{ position, moves, words string }{
		{"8/2P5/8/8/3r4/8/2K5/k7 w", "c8=Q Rc4+ Qxc4", "Not 1.c8=Q?, which only draws: after 1...Rc4+! 2.Qxc4, Black is stalemated."},
		{"8/8/1KP5/3r4/8/8/8/k7 w", "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+", "not 6.c8=Q?"},
		{"7K/8/k1P5/7p/8/8/8/8 w", "Kg7 h4 Kf6", "Black cannot save the pawn"},
		{"8/8/8/3pK3/2kP4/8/8/8 w", "", "White is in zugzwang"},
		{"8/8/4k3/8/4K3/4P3/8/8 b", "", "White has the opposition"},
		{"7k/8/6K1/7P/8/8/4B3/8 w", "h6 Kg8", "can never attack the promotion square h8"},
		{"8/K7/8/3Q4/8/8/1kp5/8 w", "", "Black is stalemated"},
		{"twopawns 10/10/10/10/10/7Pp1/10/1k8/10/10 w", "h6 Kc4 h7 Kd5", "The king is too late"},
		{"8/8/8/8/8/k7/2q5/K7 w", "", "White is stalemated."},
	} {
		e := b.explain(b.parse(c.position))
		if !strings.Contains(e.Summary, c.words) || c.moves != "" && line(e.Tree, c.moves) == nil {
			t.Errorf("%s lacks %q or %q: %s", c.position, c.moves, c.words, e.Summary)
		}
	}
}

func TestKeySquaresAreTheBooks(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Anything)
	for position, want := range map[string]string{
		"4k3/8/8/8/4P3/8/8/4K3 w": "d6 e6 f6", "4k3/8/8/5P2/8/8/8/4K3 w": "e6 e7 f6 f7 g6 g7", "4k3/2p5/8/8/8/8/8/4K3 b": "b5 c5 d5",
	} {
		if facts := b.explain(b.parse(position)).Facts; len(facts) == 0 || strings.Join(facts[len(facts)-1].Squares, " ") != want {
			t.Errorf("%s has %v, want %s", position, facts, want)
		}
	}
}

func TestADrawHasALineThatKeepsIt(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Anything)
	for _, start := range []string{"7K/8/k1P5/7p/8/8/8/8 w", "8/k7/3p4/p2P1p2/P2P1P2/8/1K6/8 b", "B../.../.../....WB/.../..B/WW. b"} {
		a, err := Solve(t.Context(), b.solver, b.parse(start), b.request())
		b.must(err)
		if len(a.DrawingLine) < 4 || len(a.Line) > 0 {
			t.Errorf("%s has the lines %v and %v", start, a.DrawingLine, a.Line)
		}
		for _, m := range a.DrawingLine {
			after, err := b.solver.Solve(t.Context(), m.After(), solve.Request{Sources: solve.Anything, Budget: solve.Allow(time.Minute)})
			if err != nil || after.Value.Result() != outcome.Draw {
				t.Errorf("%s: after %s of %v it is %v, %v", start, m, a.DrawingLine, after.Value, err)
			}
		}
	}
}

func TestUnderTheRuleEachMoveHasTheResultThatItsClockGives(t *testing.T) {
	t.Parallel()
	b, random, drawnByRule := newBench(t, solve.Anything), rand.New(rand.NewPCG(7, 8)), 0
	b.fifty = solve.UnderFifty
	for i := range 30 {
		board := naive.Deal(random, chess.Size{Files: 5, Ranks: 5}, []string{"R", "Rp"}[i%2])
		e := b.explain(b.parse(strings.Replace(board.String(), " 0 1", " "+[]string{"88", "93", "97"}[i%3]+" 60", 1)))
		for n := range e.Tree.All() {
			a, err := b.solver.Solve(t.Context(), n.Move.After(), solve.Request{Fifty: solve.UnderFifty})
			if err != nil || a.Possible.Opposite() != n.Possible {
				t.Errorf("%s: %s in %s has %v, want the opposite of %v, %v", e.Position, n.Move, n.Move.From(), n.Possible, a.Possible, err)
			}
			drawnByRule += len(where(n.Facts, func(f game.Fact) bool { return strings.Contains(f.Text, "50-move") }))
		}
	}
	if drawnByRule == 0 {
		t.Error("no line was ended by the rule")
	}
}

func TestWhatOnlySeemsSoIsNotSaid(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Anything)
	for _, c := range []struct {
		position string
		fifty    solve.Fifty
		kind     game.FactKind
	}{
		{"8/8/8/3k4/8/8/q7/4K2R w - - 96 80", solve.UnderFifty, game.FactPerpetualCheck},
		{"twopawns 8/8/4k2p/3P4/8/8/8/8 w", solve.NoFifty, game.FactZone},
		{"8/k1P5/2K5/8/8/8/8/8 w", solve.NoFifty, game.FactUnderPromotion},
		{"K2/P2/2k w", solve.NoFifty, game.FactCorrespondingSquares},
	} {
		b.fifty = c.fifty
		e := b.explain(b.parse(c.position))
		for n := range e.Tree.All() {
			e.Facts = append(e.Facts, n.Facts...)
		}
		if slices.ContainsFunc(e.Facts, func(f game.Fact) bool { return f.Kind == c.kind || slices.Contains(f.Squares, "b2") }) {
			t.Errorf("%s has %v", c.position, e.Facts)
		}
	}
}

func TestWhatIsUnknownIsNotExplained(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Search)
	if e := b.explain(adapter.FromChess(chess.Start())); e.Summary != "The result is unknown." || len(e.Tree) > 0 || e.Unproved != 20 {
		t.Errorf("the start has %q, with %d moves shown and %d unproved", e.Summary, len(e.Tree), e.Unproved)
	}
	if e := newBench(t, 0).explain(b.parse("8/8/8/8/1K6/1N6/2k5/8 w")); e.Summary != "Too few men are left to mate." {
		t.Errorf("a lone knight without its table has %q", e.Summary)
	}
	if n := b.explain(b.parse("6k1/5ppp/8/8/8/8/5PPP/R5K1 w")).Tree[0]; n.Mark != "" || n.Unproved == 0 {
		t.Errorf("a mate whose rivals are unknown has the mark %q, with %d unproved", n.Mark, n.Unproved)
	}
}

func TestAnExplanationThatIsCutShortIsAnError(t *testing.T) {
	t.Parallel()
	b := newBench(t, solve.Anything)
	for _, text := range []string{"8/8/1KP5/3r4/8/8/8/k7 w", "4k3/8/8/5P2/8/8/8/4K3 w", ".../.../.../..B..W/WB./.../WB. w"} {
		p := b.parse(text)
		whole := b.explain(p)
		for asked := int64(0); ; asked += 1 + asked/2 {
			ctx := &suite.Fuse{Context: t.Context()}
			ctx.Left.Store(asked)
			e, err := Position(ctx, b.solver, p, b.request(), false)
			if err == nil && e.Summary == whole.Summary && ctx.Left.Load() >= 0 {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, cut short after %d questions, has %q and the error %v", text, asked, e.Summary, err)
			}
		}
	}
}
