package verdict

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

// bench is a public solver with a folder of its own.
type bench struct {
	*testing.T
	*Solver
	folder string
}

func newBench(t *testing.T, options ...Option) *bench {
	t.Helper()
	b := &bench{T: t, folder: t.TempDir()}
	var err error
	b.Solver, err = Open(append([]Option{WithTables(b.folder)}, options...)...)
	b.must(err)
	t.Cleanup(func() { b.must(b.Close()) })
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) position(text string) Position {
	b.Helper()
	p, _, err := ParsePosition(text)
	b.must(err)
	return p
}

func (b *bench) solve(text string, q Query) Analysis {
	b.Helper()
	a, err := b.Solve(b.Context(), b.position(text), q)
	b.must(err)
	return a
}

func TestAQueryIsTranslated(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	type translation struct {
		solve.Detail
		solve.Fifty
		solve.Sources
		time time.Duration
	}
	for _, c := range []struct {
		query Query
		want  translation
	}{
		{Query{}, translation{solve.FullLine, solve.AlsoFifty, solve.Anything, DefaultBudget}},
		{Query{Brief: true, NoLine: true, Fifty: true, StoredOnly: true, Budget: time.Hour}, translation{solve.ValueOnly, solve.UnderFifty, solve.Anything, 0}},
		{Query{NoLine: true, NoFifty: true, NoSearch: true}, translation{solve.EveryMove, solve.NoFifty, solve.NewTables, DefaultBudget}},
		{Query{NoProof: true, Budget: time.Hour}, translation{solve.FullLine, solve.AlsoFifty, solve.NewTables | solve.Search, time.Hour}},
		{Query{ProofOnly: true, ProofTime: time.Second}, translation{solve.FullLine, solve.AlsoFifty, solve.NewProofs, time.Second}},
	} {
		r, err := b.request(c.query)
		if got := (translation{r.Detail, r.Fifty, r.Sources, r.TimeForProofs(t.Context())}); got != c.want || err != nil {
			t.Errorf("%+v: got %v, %v, want %v", c.query, got, err, c.want)
		}
	}
	if _, err := b.Solve(t.Context(), b.position("k2/3/2K w"), Query{Fifty: true, NoFifty: true}); err == nil {
		t.Error("the 50-move rule was both applied and left out")
	}
}

func TestNoWorkReadsTheKeptProofsAndStoredOnlyDoesNot(t *testing.T) {
	t.Parallel()
	const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
	b, last := newBench(t, WithBudget(0)), ProofProgress{}
	if a := b.solve(fine70, Query{Brief: true, Budget: time.Minute, OnProof: func(p ProofProgress) { last = p }}); a.Source != SourceProof || !last.Ended || last.Possible != a.Possible {
		t.Fatalf("got %+v, and the last report is %+v", a, last)
	}
	kept, stored := b.solve(fine70, Query{Brief: true, Budget: NoWork}), b.solve(fine70, Query{Brief: true, StoredOnly: true})
	if kept.Value.Result() != outcome.Win || stored.Possible != outcome.Anything() || stored.ProofLimit != OutOfTime {
		t.Errorf("got %+v and %+v", kept, stored)
	}
}

func TestATotalBudgetRunsOut(t *testing.T) {
	t.Parallel()
	const queen, rook = "7k/8/8/8/8/8/8/K1Q5 b", "7k/8/8/8/8/8/8/K1R5 b"
	estimate := newBench(t, WithBudget(0)).solve(queen, Query{}).Missing.Time
	b := newBench(t, WithTotalBudget(estimate*11/10))
	if b.solve(queen, Query{}).Missing != nil || b.solve(rook, Query{}).Missing == nil {
		t.Error("the budget should cover the first table alone")
	}
	b.must(b.Prepare(t.Context(), b.position(rook), Query{}))
	if b.solve(rook, Query{}).Missing != nil {
		t.Error("a prepared table is missing")
	}
}

func TestReviewRefusesAMoveOfAnotherPosition(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	start := b.position("k2/3/2K w")
	if _, err := b.Review(t.Context(), start, start.Moves()[:2], Query{}); err == nil {
		t.Error("two moves of one position were taken as a game")
	}
}

func TestAHistoryIsReviewedAsItsMovesAre(t *testing.T) {
	t.Parallel()
	b, random := newBench(t), rand.New(rand.NewPCG(1, 1))
	start := b.position("k4/5/5/5/2RNK w")
	h, p := NewHistory(start), start
	isQuiet := func(m Move) bool { return !strings.Contains(m.Notation(), "x") }
	var moves []Move
	for len(moves) < 120 {
		m := p.Moves()[random.IntN(len(p.Moves()))]
		if isQuiet(m) && slices.ContainsFunc(m.After().Moves(), isQuiet) {
			b.must(h.Play(m.Notation()))
			moves = append(moves, m)
			p = m.After()
		}
	}
	want, err := b.Review(t.Context(), start, moves, Query{})
	b.must(err)
	for i, ply := range want.Plies {
		if ply.Played.Move != moves[i] {
			t.Fatalf("ply %d is %s, want %s", i+1, ply.Played.Move, moves[i])
		}
	}
	want.Plies = slices.DeleteFunc(want.Plies, func(p Ply) bool { return !p.IsMistake() && !p.IsOnlyMove() })
	got := b.ReviewGames(t.Context(), []*History{h}, ReviewQuery{})[0]
	if fmt.Sprint(got) != fmt.Sprint(want) || got.Judged != len(moves) || !slices.ContainsFunc(got.Plies, Ply.IsMistake) {
		t.Errorf("got %.500s\nwant %.500s", fmt.Sprint(got), fmt.Sprint(want))
	}
	for _, ply := range got.Plies {
		if played := moves[ply.Number-1]; ply.Played.Move.After().String() != played.After().String() {
			t.Fatalf("ply %d leads to %s, want %s", ply.Number, ply.Played.Move.After(), played.After())
		}
	}
}

func TestAStoppedSixManBuildIsListedAndThenFinished(t *testing.T) {
	suite.SkipUnlessLong(t)
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	b, set := newBench(t, WithBudget(0)), TableSet{Names: []string{"KRNvKNN"}, Boards: []chess.Size{{Files: 5, Ranks: 5}}}
	tables, err := OpenTables(WithTables(b.folder), WithThreads(1), WithProgress(func(p Progress) {
		if strings.HasPrefix(p.Table, "KRNvKNN") {
			cancel()
		}
	}))
	b.must(err)
	defer func() { b.must(tables.Close()) }()
	err = tables.Build(ctx, set)
	if unfinished, _ := tables.Unfinished(); !errors.Is(err, context.Canceled) || len(unfinished) != 1 || unfinished[0].Name != "KRNvKNN" {
		t.Fatalf("got %v, and %v is unfinished", err, unfinished)
	}
	b.must(tables.Build(t.Context(), set))
	unfinished, err := tables.Unfinished()
	b.must(err)
	if a := b.solve("k1nn1/5/1K3/5/1N2R w", Query{}); len(unfinished) > 0 || a.Source != SourceTable || a.Value.Result() == outcome.Unknown {
		t.Errorf("got %s from %q, and %v is unfinished", a.Value, a.Source, unfinished)
	}
}

func TestAFullCheckTellsItsProgress(t *testing.T) {
	for _, name := range []string{"KRvK", "morris:3v3"} {
		b, set := newBench(t), TableSet{Names: []string{name}}
		var reports []Progress
		tables, err := OpenTables(WithTables(b.folder), WithProgress(func(p Progress) { reports = append(reports, p) }))
		b.must(err)
		b.must(tables.Build(t.Context(), set))
		reports = nil
		for _, err := range tables.Verify(t.Context(), set, true) {
			b.must(err)
		}
		b.must(tables.Close())
		if last := reports[len(reports)-1]; !last.Verifies || !last.Ended || last.Table != name || last.Done < 0.4 {
			t.Errorf("%s: the last report is %+v", name, last)
		}
	}
}

func TestASetOfTablesMustSayWhich(t *testing.T) {
	b := newBench(t)
	tables, err := OpenTables(WithTables(b.folder))
	b.must(err)
	b.must(tables.Build(t.Context(), TableSet{Names: []string{"KRvK"}, Fifty: true}))
	for says, set := range map[string]TableSet{
		"or else is All": {}, "has Names or Men": {All: true, Men: 3}, "not 9": {Men: 9}, "KRvX": {Names: []string{"KRvK", "KRvX"}},
	} {
		if removed, _, err := tables.Remove(t.Context(), set); err == nil || !strings.Contains(err.Error(), says) || removed != nil {
			t.Errorf("%+v: it removed %v: %v", set, removed, err)
		}
	}
	removed, _, err := tables.Remove(t.Context(), TableSet{All: true, Fifty: true})
	b.must(err)
	left, err := filepath.Glob(filepath.Join(b.folder, "*.vtb"))
	b.must(err)
	if len(removed) != 1 || removed[0].String() != "KRvK (50-move rule)" || len(left) != 1 {
		t.Errorf("it removed %v, and left %v", removed, left)
	}
	b.must(tables.Close())
}

func TestAMissingTableIsNamedUntilItIsPrepared(t *testing.T) {
	t.Parallel()
	b := newBench(t, WithBudget(0))
	p := b.position("k3/4/2K1/3R w")
	if m, err := b.Missing(t.Context(), p, Query{Fifty: true}); err != nil || m == nil || m.Command != "verdict tables build KRvK --board 4x4 --fifty" {
		t.Fatalf("got %+v, %v", m, err)
	}
	b.must(b.Prepare(t.Context(), p, Query{Fifty: true}))
	if m, err := b.Missing(t.Context(), p, Query{Fifty: true}); m != nil || err != nil {
		t.Errorf("got %+v, %v", m, err)
	}
}

// The command writes the inner review. The library's has been converted to the public types and back.
func TestFindingsAreThoseOfTheCommand(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const written = `[White "A & B"] [FEN "1k2/4/4/1KP1/4 w - - 80 1"] 1. Kb3 Kc5 2. Kc3 Kb5 3. Kd2 Kc4 1-0`
	for record, err := range ReadRecords(strings.NewReader(written), ReadOptions{}) {
		b.must(err)
		var last Review
		q := ReviewQuery{Query: Query{Fifty: true}, Duals: true, Update: func(_ int, soFar Review) { last = soFar }}
		reviewed := b.ReviewGames(t.Context(), []*History{record.History}, q)[0]
		found, err := record.Findings(reviewed, "", "a.pgn")
		b.must(err)
		request, err := b.request(q.Query)
		b.must(err)
		inner := review.Games(t.Context(), b.solver, []*game.History{record.read.Played}, review.Request{Request: request, Duals: true})[0]
		want := report.Game{Findings: review.NewFindings(*record.read, inner, review.Player{}, "a.pgn")}
		var wantText strings.Builder
		want.Write(&wantText, draw.Plain)
		gotJSON, errGot := json.Marshal(found)
		wantJSON, errWant := json.Marshal(want.JSON())
		b.must(errors.Join(errGot, errWant))
		if found.String() != wantText.String() || string(gotJSON) != string(wantJSON) || last.Judged != reviewed.Judged {
			t.Errorf("got\n%s%s\nwant\n%s%s", found, gotJSON, &wantText, wantJSON)
		}
		if inner.Mistakes() == 0 || found.Contradiction == nil || !strings.Contains(string(gotJSON), `"detour"`) {
			t.Errorf("the game has too few kinds of finding:\n%s", found)
		}
	}
}
