// Package proof finds who wins a chess position that no table holds, by solving only slices that it can reach.
//
// It only guesses: at the result, and at the slices that will prove it. A bad guess costs time and nothing
// else, since what is proved comes from package ledger and the kernel under it. docs/proofs.md has the method.
package proof

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/outcome"
)

// Question asks for the result of a valid position in which the game is not over.
type Question struct {
	Position chess.Position
	game.Task
	// Tables, if not nil, is read where that is quicker than solving.
	Tables ledger.Tables
	// Probe, if not nil, ends the search for forcing play wherever it knows the result.
	Probe ledger.Probe
}

// Answer is a game.Proof, with the moves of chess.
type Answer struct {
	outcome.Range
	Limit    game.Limit
	Estimate time.Duration
	Line     []chess.Move
}

// Prover proves results, and keeps its slices for the next question. It is safe for concurrent use, and takes one question at a time.
type Prover struct {
	pool    *machine.Pool
	account *machine.Account
	turn    sync.Mutex // held by whoever uses the ledgers
	ledgers map[ledger.Claim]*markedLedger
}

// markedLedger is a ledger with a number for each plan tried on it, which tells whose marks a slice carries.
type markedLedger struct {
	*ledger.Ledger
	names map[appliedPlan]uint32
	runs  map[run]bool  // see mayRun
	spent time.Duration // on all questions
}

// New returns a prover, which must be closed. It gives up its slices whenever other work needs the pool's memory.
func New(pool *machine.Pool) *Prover {
	p := &Prover{pool: pool, account: pool.NewAccount(), ledgers: map[ledger.Claim]*markedLedger{}}
	pool.OnShortage(p.Close)
	return p
}

// Close frees the slices, unless a question is under way. The prover may be used again.
func (p *Prover) Close() {
	if !p.turn.TryLock() {
		return
	}
	defer p.turn.Unlock()
	p.forget()
	p.account.Settle()
}

func (p *Prover) forget() {
	for claim := range p.ledgers {
		p.drop(claim)
	}
}

func (p *Prover) drop(claim ledger.Claim) {
	if b := p.ledgers[claim]; b != nil {
		b.Release()
		delete(p.ledgers, claim)
	}
}

// Prove answers a question as far as it can. It fails only if ctx ends, or if a table cannot be read.
func (p *Prover) Prove(ctx context.Context, q Question) (Answer, error) {
	if limit := p.Refusal(&q.Position); limit != game.NoLimit {
		return Answer{Range: q.Known, Limit: limit}, nil
	}
	// Even a question with no time waits a little for its turn, since the slices that are kept may answer it.
	const leastWait = 100 * time.Millisecond
	deadline := time.Now().Add(q.Time)
	waiting, stop := context.WithTimeout(ctx, max(q.Time, leastWait))
	defer stop()
	release, err := p.enter(waiting)
	if err != nil {
		return Answer{Range: q.Known, Limit: game.OutOfTime, Estimate: p.Cost(&q.Position, outcome.Anything())}, ctx.Err()
	}
	defer release()
	kept := p.account.Used()
	a, err := p.answer(ctx, q, deadline)
	if err == nil && a.Limit == game.OutOfMemory && kept > 0 {
		p.forget()
		q.Known = a.Range
		return p.answer(ctx, q, deadline)
	}
	return a, err
}

// enter waits for the ledgers and for all of the pool's threads. Its release also frees the slices if other work waits for memory.
func (p *Prover) enter(ctx context.Context) (release func(), err error) {
	releaseThreads, err := p.pool.Reserve(ctx, 0, p.pool.Threads)
	if err != nil {
		return nil, err
	}
	p.turn.Lock()
	return func() {
		p.account.Settle()
		p.turn.Unlock()
		releaseThreads()
		if p.pool.IsShort() {
			p.Close()
		}
	}, nil
}

func (p *Prover) answer(ctx context.Context, q Question, deadline time.Time) (Answer, error) {
	t := workers.Start(ctx, kernel.GeometryOf(q.Position.Size(), q.Position.Rules()), p.pool.Threads, p.account)
	defer t.Stop()
	c := newScheduler(p, &q, t)
	defer c.end()
	if err := c.recall(); err != nil {
		return Answer{}, err
	}
	timed, stop := context.WithDeadline(ctx, deadline)
	defer stop()
	t.Within(timed)
	err := c.run(time.Until(deadline))
	t.Within(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		c.limit = game.OutOfTime
		err = ctx.Err()
	}
	if err != nil {
		return Answer{}, err
	}
	if c.known.Result() == outcome.Unknown {
		return Answer{Range: c.known, Limit: c.limit, Estimate: c.estimate()}, nil
	}
	if q.LinePlies == 0 {
		return Answer{Range: c.known}, nil
	}
	// Finding the line may run past the question's time. It gets half of what is left of ctx, so that the result still arrives.
	if end, ok := ctx.Deadline(); ok {
		early, stop := context.WithTimeout(ctx, time.Until(end)/2)
		defer stop()
		t.Within(early)
	}
	line, err := c.line()
	return Answer{Range: c.known, Line: line}, err
}
