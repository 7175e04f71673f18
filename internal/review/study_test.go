package review

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/growth"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

func (b *bench) check(pgn string, request solve.Request) *Study {
	b.Helper()
	for record, err := range input.Records(strings.NewReader(pgn), input.Options{}) {
		if !record.IsCutShort {
			b.must(err)
		}
		reviewed := Variations(b.Context(), b.solver, []input.Record{record}, Request{Request: request})[0]
		b.must(reviewed.Err)
		return reviewed.Study
	}
	return nil
}

func written(path Path) string {
	var moves []string
	for _, n := range path.Nodes {
		moves = append(moves, n.Move.Notation())
	}
	return strings.Join(moves, " ")
}

// faultsOf lists the faults of some kinds, or of all.
func faultsOf(s *Study, kinds ...FaultKind) (all []string) {
	for _, f := range s.Faults {
		if len(kinds) == 0 || slices.Contains(kinds, f.Kind) {
			all = append(all, strings.TrimSpace(fmt.Sprint(f.Kind, " ", written(f.Path))))
		}
	}
	return all
}

func TestStudiesGetTheirVerdictsAndFaults(t *testing.T) {
	t.Parallel()
	const (
		pawn      = `[FEN "8/8/8/1k6/8/8/K5P1/8 w"] `
		reti      = `[FEN "7K/8/k1P5/7p/8/8/8/8 w"] `
		easy      = `[FEN "8/8/8/8/8/4K3/4P3/k7 w"] `
		rookPawn  = `[FEN "k7/8/1K6/P7/8/8/8/8 w"] `
		blackWins = `[FEN "8/k5p1/8/8/1K6/8/8/8 b"] `
	)
	b := newBench(t)
	for _, c := range []struct {
		name, pgn string
		verdict   Verdict
		faults    string
	}{
		{"a true try", pawn + "1. Kb3! (1. Kb2? Kc4 =) Kc5 2. Kc3 1-0", Sound, ""},
		{"Black wins", blackWins + "1... Kb6! (1... Kb7 2. Kc5) 0-1", Sound, "bad_move Kb7"},
		{"no key given", pawn + "1-0", Sound, ""},
		{"a dubious move is marked", pawn + "1. Kb3 (1. Kb2?!) 1-0", Sound, ""},
		{"a sign of its own", pawn + "1. Kb3 (1. Kb2? Kc4 {+-}) (1. g4? 1-0) (1. g3? +/-) 1-0", Sound, "wrong_sign Kb2 Kc4, wrong_sign g4"},
		{"the stipulation in a comment", pawn + "1. Kb3 {And White wins. (1-0)} *", Sound, ""},
		{"the stipulation in its tag", `[Stipulation "="] ` + reti + "1. Kg7 *", Sound, ""},
		{"a wrong refutation", pawn + "1. Kb3 (1. Kb2? Ka6) 1-0", Sound, "missed_defence Kb2"},
		{"a wrong refutation that is marked", pawn + "1. Kb3 (1. Kb2? Ka6?) 1-0", Sound, ""},
		{"a wrong defence beside the right one", pawn + "1. Kb3 (1. Kb2? Ka6 (1... Kc4)) 1-0", Sound, ""},
		{"a cook", easy + "1. Kd4 (1. Kf4?) 1-0", Cooked, "false_try Kf4"},
		{"another key than the author's", pawn + "1. Kb2 Kc4 1-0", Cooked, "bad_move Kb2"},
		{"a later move fails", pawn + "1. Kb3 Kc5 2. g4 Kb6 1-0", NoSolution, "bad_move Kb3 Kc5 g4, missed_defence Kb3 Kc5 g4"},
		{"the end is no win", rookPawn + "1. a6 (1. Kc6?) Kb8 1-0", NoSolution, "failed_line a6 Kb8"},
		{"White draws with Black to move", `[FEN "8/6K1/k1P5/7p/8/8/8/8 b"] 1... h4 (1... Kb6 2. Kf8) 2. Kf6! 1/2-1/2`, Sound, "bad_move Kb6 Kf8"},
		{"Black draws", `[FEN "8/8/8/8/7P/K1p5/8/7k b"] 1... Kg2 (1... Kg1) 1/2-1/2`, Sound, "bad_move Kg1"},
		{"White draws by its tag", `[Stipulation "White draws"] [FEN "8/6K1/k1P5/7p/8/8/8/8 b"] 1... h4 (1... Kb6 2. Kf8) 2. Kf6 *`, Sound, "bad_move Kb6 Kf8"},
		{"the variations of an illegal move", reti + "1. Kg7 h4 (1... Kb6 2. Ka1 (2. Kf8) h4) 1/2-1/2", Sound, "illegal Kg7 Kb6, bad_move Kg7 Kb6 Kf8"},
		{"an illegal move in the main line", reti + "1. Kg7 (1. Kg8) Ka1 1/2-1/2", Undecided, "illegal Kg7, bad_move Kg8"},
		{"a marked move ends the main line", reti + "1. Kg7 h4 2. Kf7? Kb6 1/2-1/2", NoSolution, "failed_line Kg7 h4 Kf7"},
		{"the defence is in another variation", pawn + "1. Kb3 (1. Kb2? Ka6) (1. Kb2? Kc4) 1-0", Sound, ""},
		{"a null move in the main line", reti + "1. Kg7 -- 2. Kf6 1/2-1/2", Undecided, ""},
		{"an illegal key", reti + "1. Kg6 (1. Kg7) h4 1/2-1/2", Undecided, "illegal"},
		{"only a variation can be Verdict's own", pawn + "1. Kb3 ({Verdict: a try} 1. Kb2) {Verdict: next} Kc5 2. g4 1-0", NoSolution, "bad_move Kb3 Kc5 g4"},
		{"a threat", pawn + "1. Kb3 Kc5 (1... -- 2. Kc3 -+) 1-0", Sound, "wrong_sign Kb3 -- Kc3"},
		{"no stipulation holds both sides to account", pawn + "1. Kb2 Ka6 *", Undecided, "bad_move Kb2, bad_move Kb2 Ka6"},
		{"a mate problem's tries", `[Stipulation "#2"] [FEN "k7/8/2K5/8/8/8/8/1R6 w"] 1. Kc7 (1. Rb2? Kb8) 1-0`, Undecided, "illegal Rb2"},
	} {
		s := b.check(c.pgn, allowing(solve.NewTables, solve.AlsoFifty))
		if got := strings.Join(faultsOf(s), ", "); s.Verdict != c.verdict || got != c.faults {
			t.Errorf("%s: got %s with %q, want %s with %q", c.name, s.Verdict, got, c.verdict, c.faults)
		}
	}
}

// author writes a random analysis. As it goes, it works out the faults one move at a time, from their definitions.
type author struct {
	*bench
	random *rand.Rand
	text   strings.Builder
	faults []string
}

func (a *author) whitesResult(p game.Position) outcome.Result {
	return seenBy(game.White, p.Turn(), a.solve(p, solve.ValueOnly, false).Possible).Result()
}

// writeLine goes on for some plies. As often as not, it plays a best move.
func (a *author) writeLine(p game.Position, path string, plies int) {
	for ; plies > 0 && len(p.Moves()) > 0; plies-- {
		moves := a.solve(p, solve.EveryMove, false).Moves
		m := moves[a.random.IntN(2)*a.random.IntN(len(moves))].Move
		mark, sign := []string{"", "", "!", "?"}[a.random.IntN(4)], []outcome.Result{0, 0, 0, outcome.Win, outcome.Draw}[a.random.IntN(5)]
		fmt.Fprintf(&a.text, "%s%s %s ", m.Notation(), mark, [...]string{outcome.Win: "+-", outcome.Draw: "="}[sign])
		before, after, here := a.whitesResult(p), a.whitesResult(m.After()), path+" "+m.Notation()
		if p.Turn() == game.White && mark != "?" && after < before {
			a.faults = append(a.faults, string(BadMove)+here)
		}
		if sign != outcome.Unknown && sign != after {
			a.faults = append(a.faults, string(WrongSign)+here)
		}
		if a.random.IntN(3) == 0 {
			a.text.WriteString("( ")
			a.writeLine(p, path, plies/2+1)
			a.text.WriteString(") ")
		}
		p, path = m.After(), here
	}
}

func TestRandomAnalysisIsJudgedAlikeByDefinitionByTablesAndByProofs(t *testing.T) {
	t.Parallel()
	tables, proofs, random := newBench(t), newBench(t), rand.New(rand.NewPCG(33, 1))
	found := map[string]int{}
	for range suite.Pick(3, 15) {
		for _, start := range []string{"k4/5/5/3P1/K4 w", "2k2/p4/5/4P/2K2 w", "k3r/5/2P2/5/1K3 w", "3k1/1p3/5/1P2P/K4 w"} {
			a := author{bench: tables, random: random}
			a.writeLine(tables.history(start, "").Last(), "", 6)
			pgn := fmt.Sprintf(`[FEN "%s"] %s %s`, start, &a.text, []string{"1-0", "1/2-1/2"}[random.IntN(2)])
			want := tables.check(pgn, allowing(solve.NewTables, solve.NoFifty))
			if got := faultsOf(want, BadMove, WrongSign); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(a.faults))) || want.Checked != want.Moves {
				t.Errorf("%s: with %d of %d moves checked, got %q, want %q", pgn, want.Checked, want.Moves, got, a.faults)
			}
			got := proofs.check(pgn, solve.Request{Sources: solve.NewProofs, Budget: solve.Allow(time.Second / 2)})
			// A study whose main line fails may also have a cook that the proofs have not come to.
			hasBothFlaws := got.Verdict == NoSolution && want.Verdict == Cooked && want.Bust != nil
			if got.Verdict != Undecided && want.Verdict != Undecided && got.Verdict != want.Verdict && !hasBothFlaws {
				t.Errorf("%s: proofs say %s, and tables %s", pgn, got.Verdict, want.Verdict)
			}
			for _, fault := range faultsOf(got, BadMove, WrongSign) {
				found["faults"]++
				if !slices.Contains(a.faults, fault) {
					t.Errorf("%s: proofs have found %s", pgn, fault)
				}
			}
			for _, f := range got.Faults {
				if result := tables.solve(f.Position, solve.ValueOnly, false).Possible; refutes(result, f.Possible) {
					t.Errorf("%s: proofs have %v after %s, and tables %v", pgn, f.Possible, written(f.Path), result)
				}
			}
			found[string(got.Verdict)]++
		}
	}
	if found["faults"] == 0 || found[string(Cooked)] == 0 || found[string(NoSolution)] == 0 {
		t.Errorf("proofs have found too little to compare: %v", found)
	}
}

func TestLinesAreCheckedWhereTheStartStaysUnknown(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.solve(b.history("k4/5/5/1R3/2K2 w", "").Last(), solve.ValueOnly, false)
	s := b.check(`[FEN "kn1r1/5/5/1R3/2KN1 w"] 1. Rb3 Rxd1+ 2. Kxd1 Ka4 3. Rxb5 (3. Kc2? Kxb3) Ka3 (3... Kxb5 =) 4. Rb3+ 1-0`, solve.Request{})
	if got := faultsOf(s, BadMove); len(s.Gaps) == 0 || s.Possible != outcome.Anything() || !slices.Contains(got, "bad_move Rb3 Rxd1+ Kxd1 Ka4 Rxb5 Ka3 Rb3+") {
		t.Errorf("got %q and %d gaps, with the start at %v", got, len(s.Gaps), s.Possible)
	}
}

func FuzzAnalysisGrowth(f *testing.F) {
	const start = `[FEN "k3/4/4/K2R w"] [Result "1-0"] `
	b := &bench{solver: solve.New(supply.Config{Folder: f.TempDir()})}
	f.Cleanup(func() { _ = b.solver.Close() })
	seeds := []growth.Shape{
		{Head: start, First: "Rd2 Kb4 Rd1 Ka4 "}, {Head: start + "Rd2 ", First: "(Rd3? Kb4 =) "}, {Head: start, First: "Rd2 (Rc1 Kd9) Kb4 Rd1 = Ka4 "},
	}
	growth.Fuzz(f, seeds, func(pgn string) {
		for record, err := range input.Records(strings.NewReader(pgn), input.Options{}) {
			if err == nil && record.Played != nil {
				Variations(context.Background(), b.solver, []input.Record{record}, Request{})
			}
		}
	})
}
