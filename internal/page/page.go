// Package page is the board in the browser: its files, in web/, and the handlers that answer it. It holds no rules: it asks the solver.
//
// It knows no transport. Package server carries its requests over HTTP, and site/ runs it in the browser itself.
// The routes serve the page alone, and may change with it.
package page

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
)

// Config is the page's settings.
type Config struct {
	// Budget is the longest estimated build that one question starts unasked, and its longest proof.
	Budget time.Duration
	// Rules are those of every chess position, beside any that it has itself.
	Rules chess.Rules
	// Engine, if not nil, helps with reviews. No request can name another.
	Engine review.Starter
	// InBrowser is set where there is no server, and so no flag that the user could pass.
	InBrowser bool
	// Seed, if not 0, makes the deals the same in every run.
	Seed uint64
}

// Page answers requests from one solver. It is safe for concurrent use.
type Page struct {
	Config
	solver *solve.Solver
	shown  *shownAnalyses
	// nextSeed gives each deal its own random numbers.
	nextSeed atomic.Uint64
}

// New returns the handlers of the page.
func New(solver *solve.Solver, config Config) *Page {
	pg := &Page{Config: config, solver: solver, shown: newShownAnalyses()}
	pg.nextSeed.Store(cmp.Or(config.Seed, rand.Uint64()))
	return pg
}

// Request is what the page asks.
type Request struct {
	Route      string
	Parameters url.Values
	Body       []byte
}

// A handler works for as long as its context lasts, and sends what it finds.
type handler func(pg *Page, ctx context.Context, out *stream, r Request) error

var handlers = map[string]handler{
	"view": (*Page).view, "kind": (*Page).kind, "rules": (*Page).readRules, "deal": (*Page).deal, "build": (*Page).build,
	"prove": (*Page).prove, "explain": (*Page).explain, "map": (*Page).resultMap, "review": (*Page).review,
}

// MostBytes returns the size of the largest body that a route takes. A transport need not read more than one byte past it.
func MostBytes(route string) int64 {
	if route == "review" {
		return 64 << 20
	}
	return 1 << 20
}

// Answer gives write one line of JSON after another, never from two threads at once. The last says that the work has finished, or why it has failed.
// If ctx ends there is no such line, from which a page that still listens learns that its server has gone.
func (pg *Page) Answer(ctx context.Context, r Request, write func(line []byte)) {
	out := &stream{write: write}
	switch err := pg.handle(ctx, out, r); {
	case ctx.Err() != nil:
	case err != nil:
		out.send(news{Error: phrase.Error(err)})
	default:
		out.send(news{Finished: true})
	}
}

func (pg *Page) handle(ctx context.Context, out *stream, r Request) error {
	switch handle := handlers[r.Route]; {
	case handle == nil:
		return fmt.Errorf("the page has no route %.20q", r.Route)
	case int64(len(r.Body)) > MostBytes(r.Route):
		return fmt.Errorf("the page takes at most %d MiB, and the command line any size", MostBytes(r.Route)>>20)
	default:
		return handle(pg, ctx, out, r)
	}
}
