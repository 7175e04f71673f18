package solve

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/outcome"
)

// refine returns what a refinement tells, in short, and its last analysis.
func (b *bench) refine(text string, limits Limits, wants Wants) (told []string, last Analysis) {
	b.Helper()
	possible := outcome.Anything()
	tell := func(_ context.Context, a Analysis, isSearched bool) (Wants, error) {
		if a.Possible.Intersect(possible) != a.Possible || len(a.Moves) != len(a.Position.Moves()) {
			b.Errorf("after %v it tells %v, with %d moves", possible, a.Possible, len(a.Moves))
		}
		possible = a.Possible
		told = append(told, fmt.Sprintf("%s %s %v", a.Value.Result(), a.Source, isSearched))
		return wants, nil
	}
	last, err := b.Refine(b.Context(), b.position(text), limits, Watcher{Tell: tell})
	b.must(err)
	return slices.Compact(told), last
}

func TestARefinementEndsWhereSolveDoes(t *testing.T) {
	t.Parallel()
	for _, text := range []string{fine70, "k3/4/2K1/3R w", "6k1/5ppp/8/8/8/8/rr3PPP/3RR1K1 w", "BB./.../.../W....W/.../.../WB. w"} {
		want := newBench(t, time.Minute).solve(text, FullLine, NoFifty)
		_, got := newBench(t, 0).refine(text, Limits{BuildTime: time.Minute, ProofTime: time.Minute}, Wants{Moves: true, Line: true})
		if got.Value != want.Value || fmt.Sprint(got.Moves) != fmt.Sprint(want.Moves) {
			t.Errorf("%s: got %s with %v, want %s with %v", text, got.Value, got.Moves, want.Value, want.Moves)
		}
		if got.Source != game.Stored && len(got.Line) == 0 {
			t.Errorf("%s has no line", text)
		}
	}
}

func TestARefinementUsesOnlyWhatItIsAllowed(t *testing.T) {
	t.Parallel()
	const mateInFour = "8/3pNpn1/5P2/1PP1p1p1/1Kp1k1p1/1b2prB1/2NpP3/7Q w"
	for _, c := range []struct {
		text   string
		limits Limits
		want   []string
	}{
		{"8/8/8/4k3/8/8/8/KR6 w", Limits{}, []string{"unknown  false", "unknown  true"}},
		{"k3/4/2K1/3R w", Limits{BuildTime: time.Minute}, []string{"unknown  false", "win table true"}},
		{mateInFour, Limits{MateWithin: 4, MateTime: time.Hour}, []string{"unknown  false", "unknown  true", "win search true"}},
		{mateInFour, Limits{MateWithin: 3, MateTime: time.Hour}, []string{"unknown  false", "unknown  true"}},
	} {
		if told, _ := newBench(t, 0).refine(c.text, c.limits, Wants{}); !slices.Equal(told, c.want) {
			t.Errorf("%s: got %q, want %q", c.text, told, c.want)
		}
	}
}

// busyProver stands for one that another request keeps busy: it answers only those who wait.
type busyProver struct{ game.Prover }

func (pr busyProver) Prove(ctx context.Context, p game.Position, task game.Task) (game.Proof, error) {
	if task.Time <= 0 {
		return game.Proof{Range: task.Known, Limit: game.OutOfTime}, nil
	}
	return pr.Prover.Prove(ctx, p, task)
}

func TestARefinementWaitsForABusyProver(t *testing.T) {
	t.Parallel()
	b := newBench(t, 0)
	sources := b.sources[adapter.Chess]
	sources.Prover = busyProver{sources.Prover}
	b.sources[adapter.Chess] = sources
	_, got := b.refine(fine70, Limits{ProofTime: time.Minute}, Wants{Moves: true, Line: true})
	if got.Value.Result() != outcome.Win || !got.IsOnlyMove() || len(got.Line) == 0 {
		t.Errorf("got %s, with %v and %d plies of line", got.Value, got.Moves, len(got.Line))
	}
}
