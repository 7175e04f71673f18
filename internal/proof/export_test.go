package proof

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/outcome"
)

// Endless is the time with which ProveBy asks its own context whether to go on, and not one with a deadline.
const Endless = time.Duration(math.MaxInt64)

// Method is one of the ways to prove a claim.
type Method string

// Methods has them all.
var Methods = []Method{"forcing", "passive", "runners", "tracing"}

func methodOf(e *candidate, p plan) Method {
	switch {
	case e.forces:
		return "forcing"
	case p.script == passive:
		return "passive"
	case p.isScripted:
		return "runners"
	default:
		return "tracing"
	}
}

// ProveBy is Prove with one method alone, for at most so many turns of each candidate unless that is 0.
// All claims get as many turns, the false ones too.
func (p *Prover) ProveBy(ctx context.Context, q Question, method Method, turns int) (outcome.Range, error) {
	t := workers.Start(ctx, kernel.GeometryOf(q.Position.Size(), q.Position.Rules()), p.pool.Threads, p.account)
	defer t.Stop()
	c := newScheduler(p, &q, t)
	defer c.end()
	err := c.recall()
	if err != nil || q.Time <= 0 {
		return c.known, err
	}
	if q.Time != Endless {
		timed, stop := context.WithTimeout(ctx, q.Time)
		defer stop()
		t.Within(timed)
	}
	c.makePlans(time.Hour)
	for _, e := range c.candidates {
		e.plans = slices.DeleteFunc(e.plans, func(p plan) bool { return methodOf(e, p) != method })
	}
	for turn := 0; err == nil && (turn < turns || turns == 0) && slices.ContainsFunc(c.candidates, c.isLive); turn++ {
		for _, e := range c.candidates {
			if err == nil && c.isLive(e) {
				err = c.advance(e)
			}
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return c.known, err
}
