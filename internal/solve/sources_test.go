package solve

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/outcome"
)

// bounded is a source that knows one bound of every position's true value.
type bounded struct {
	*bench
	knowsWorst bool
}

func (s bounded) Know(_ context.Context, p game.Position, _ bool) (game.Answer, error) {
	value := s.solve(p.String(), ValueOnly, NoFifty).Value
	if s.knowsWorst {
		return game.Answer{Bounds: game.Bounds{Worst: value}}, nil
	}
	return game.Answer{Bounds: game.Bounds{Best: value}, Origin: game.Stored}, nil
}

func TestTheAnalysisIsTheSameFromAnySources(t *testing.T) {
	t.Parallel()
	b := newBench(t, time.Minute)
	want := b.solve("k3/4/2K1/3R w", FullLine, AlsoFifty)
	analyze := func(sources ...game.Source) Analysis {
		s := &Solver{b.Supplier, map[*game.Game]game.Sources{adapter.Chess: {LookUps: sources}}}
		a, err := s.Solve(t.Context(), want.Position, Request{Detail: FullLine})
		b.must(err)
		return a
	}
	if got := analyze(bounded{b, true}, bounded{b, false}); !reflect.DeepEqual(got, want) {
		t.Errorf("two bounds give\n%v, want\n%v", got, want)
	}
	// At worst a win is a win, but of any length.
	if got := analyze(bounded{b, true}); got.Value != outcome.Of(outcome.Win) {
		t.Errorf("one bound gives %v", got)
	}
}

func TestNoSourceBuildsAndItsBoundsHold(t *testing.T) {
	t.Parallel()
	empty := newBench(t, time.Minute)
	truth := newBench(t, time.Minute)
	open := 0
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{"k4/5/5/3R1/4K w", "BB./.../.../W....W/.../.../WB. w"} {
		for p, plies := truth.position(text), 0; plies < 12 && len(p.Moves()) > 0; plies++ {
			sources := empty.sources[p.Game()]
			var a game.Answer
			empty.must(a.Ask(t.Context(), p, false, slices.Concat(sources.LookUps, sources.Searches)...))
			value := truth.solve(p.String(), ValueOnly, NoFifty).Value
			if a.Worst.Compare(value) > 0 || a.Best.Compare(value) < 0 {
				t.Errorf("%s is a %s, not between a %s and a %s", p, value, a.Worst, a.Best)
			}
			if !a.IsExact() && a.Lack != nil {
				open++
			}
			p = p.After(p.Moves()[random.IntN(len(p.Moves()))])
		}
	}
	if files, err := os.ReadDir(empty.folder); open == 0 || len(files) != 0 || err != nil {
		t.Errorf("%d answers name a table, and the sources wrote %v, %v", open, files, err)
	}
}

func TestASearchOfACrowdedBoardEnds(t *testing.T) {
	t.Parallel()
	const fen = "4Q18nnk/18q4nnn/23nnn/19q6/2Q23/26/22q3/15q10/26/5Q20/8q17/19q6/26/26/26/10q6Q6q1/1Q24/26/15Q10/26/26/26/26/NNN23/NNN1Q13Q7/KNN23 w"
	a := newBench(t, time.Minute).solve(fen, FullLine, AlsoFifty)
	if len(a.Moves) != len(a.Position.Moves()) || a.Value.Result() != outcome.Unknown || a.Missing.Buildable {
		t.Errorf("got a %s with %d moves, and %+v", a.Value, len(a.Moves), a.Missing)
	}
}

func TestARemovedTableIsSuppliedOrNamed(t *testing.T) {
	t.Parallel()
	const promotes = "k3/2P1/4/3K w"
	whole := newBench(t, time.Minute)
	want := whole.solve(promotes, FullLine, AlsoFifty)
	// Format 1 holds the position's own value, and the newer format works it out from the moves.
	for folder, value := range map[string]outcome.Value{"../../testdata/tables/v1": want.Value, whole.folder: outcome.Of(outcome.Win)} {
		b := newBench(t, time.Minute)
		b.must(os.CopyFS(b.folder, os.DirFS(folder)))
		b.must(os.Remove(filepath.Join(b.folder, "chess_4x4_KRvK_dtm.vtb")))
		a, err := b.Solve(t.Context(), want.Position, Request{Detail: FullLine})
		b.must(err)
		if a.Value != value || a.Missing == nil || a.Missing.Table != "KRvK on 4x4" {
			t.Errorf("with nothing built: got a %s, and %+v", a.Value, a.Missing)
		}
		if a := b.solve(promotes, FullLine, AlsoFifty); a.Missing != nil || fmt.Sprint(a.Moves) != fmt.Sprint(want.Moves) {
			t.Errorf("got %v, and %+v; want %v", a.Moves, a.Missing, want.Moves)
		}
	}
}
