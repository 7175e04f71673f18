package review

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
)

// hunch is an engine that is only a function.
type hunch func(p game.Position) (eval.Centipawns, error)

func (h hunch) Guess(_ context.Context, p game.Position, _ time.Duration) (eval.Centipawns, error) {
	return h(p)
}

func (hunch) Close() {}

func (b *bench) reviewWith(h hunch, budget time.Duration, played *game.History) (r Review, warnings []string) {
	engine := NewEngine(b.Context(), func(context.Context) (eval.Guesser, error) { return h, nil }, func(text string) { warnings = append(warnings, text) })
	request := allowing(solve.Search|solve.NewProofs, solve.NoFifty)
	request.Budget = solve.Allow(budget)
	r = Games(b.Context(), b.solver, []*game.History{played}, Request{Request: request, Engine: engine})[0]
	b.must(r.Err)
	return r, warnings
}

// No proof reaches this ending.
const crowded = "r5k1/pppp1ppp/8/8/8/8/PPPP1PPP/R5K1 w"

func TestWhatOnlyAnEngineDoubtsIsASuspect(t *testing.T) {
	b := newBench(t)
	r, warnings := b.reviewWith(func(p game.Position) (eval.Centipawns, error) {
		if strings.Contains(p.String(), "/P7/") && p.Turn() == game.Black {
			return 600, nil
		}
		return 0, nil
	}, time.Hour, b.history(crowded, "Kf1 Kf8 a3"))
	if len(r.Suspects) != 1 || r.Suspects[0].Number != 3 || r.Suspects[0].After != -600 || r.Mistakes() > 0 || r.Judged > 0 || len(warnings) > 0 {
		t.Errorf("%+v, %q", r, warnings)
	}
}

func TestAReviewGoesOnWithoutAnEngineThatFails(t *testing.T) {
	b := newBench(t)
	r, warnings := b.reviewWith(func(game.Position) (eval.Centipawns, error) { return 0, errors.New("it has crashed") }, time.Hour, b.history(crowded, "Kf1 Kf8 a3"))
	if len(r.Suspects) > 0 || len(warnings) != 1 || !strings.Contains(warnings[0], "it has crashed") {
		t.Errorf("%+v, %q", r.Suspects, warnings)
	}
}

func TestAWildEngineChangesNoJudgement(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	played := b.randomGame(rand.New(rand.NewPCG(3, 4)), "8/8/4k3/8/4K3/8/4P3/8 w", 12)
	want := b.review(allowing(solve.Anything, solve.NoFifty), played)[0]
	got, _ := newBench(t).reviewWith(func(p game.Position) (eval.Centipawns, error) {
		return eval.Centipawns(len(p.Moves())%3-1) * 900, nil
	}, time.Hour, played)
	if b.holdToTables(got, want) != want.Mistakes() || want.Mistakes() == 0 || len(got.Suspects) > 0 {
		t.Errorf("%d mistakes of %d, and the suspects %v", got.Mistakes(), want.Mistakes(), got.Suspects)
	}
}
