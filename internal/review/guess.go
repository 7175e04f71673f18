package review

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
)

// guess is who seems to be ahead at one position of a game.
type guess struct {
	lead       eval.Centipawns // of the side to move
	isByEngine bool
	allowed    time.Duration
}

// Engine is another program's help in guessing.
type Engine struct {
	start     Starter
	warn      func(string)
	hasFailed atomic.Bool
}

// Starter starts one more copy of an engine, which guesses at positions of ordinary chess. Several goroutines may call it.
type Starter func(ctx context.Context) (eval.Guesser, error)

// NewEngine returns nil if start is. Otherwise it tries the engine at once. Its first failure, then or later, is a warning, after which it is not used.
func NewEngine(ctx context.Context, start Starter, warn func(string)) *Engine {
	if start == nil {
		return nil
	}
	e := &Engine{start: start, warn: warn}
	if tried, err := start(ctx); err != nil {
		e.fail(ctx, err)
	} else {
		tried.Close()
	}
	return e
}

func (e *Engine) fail(ctx context.Context, err error) {
	if ctx.Err() == nil && !e.hasFailed.Swap(true) {
		e.warn(fmt.Sprintf("%v. The review goes on without it", err))
	}
}

func (e *Engine) isWorking() bool { return e != nil && !e.hasFailed.Load() }

// guesser guesses with the engine where it can, and otherwise by itself. It serves one goroutine.
type guesser struct {
	engine  *Engine // may be nil
	running eval.Guesser
	own     eval.OwnGuesser
}

func (g *guesser) guess(ctx context.Context, p game.Position, allowed time.Duration) guess {
	if g.engine.isWorking() && p.IsOrdinaryChess() {
		lead, err := g.askEngine(ctx, p, allowed)
		if err == nil {
			return guess{lead, true, allowed}
		}
		g.engine.fail(ctx, err)
	}
	lead, _ := g.own.Guess(ctx, p, allowed)
	return guess{lead, false, allowed}
}

func (g *guesser) askEngine(ctx context.Context, p game.Position, allowed time.Duration) (eval.Centipawns, error) {
	if g.running == nil {
		started, err := g.engine.start(ctx)
		if err != nil {
			return 0, err
		}
		g.running = started
	}
	return g.running.Guess(ctx, p, allowed)
}

func (g *guesser) close() {
	if g.running != nil {
		g.running.Close()
	}
}
