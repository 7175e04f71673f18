package proof

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
	"github.com/verdict-solver/verdict/outcome"
)

// scheduler shares one question's time among the four claims: that either side wins, and that either does not lose.
type scheduler struct {
	*Prover
	q          *Question
	t          *workers.Thread
	known      outcome.Range
	limit      game.Limit
	candidates []*candidate
	guess      guess
	// invested is the time that earlier questions have put into the ledgers, if those have slices about the position.
	invested time.Duration
}

// candidate is a claim and a way to prove it, with the state of the attempts.
type candidate struct {
	ledger.Claim
	// plans is those that have not failed. A candidate that forces has just one, which stands for the search.
	plans  []plan
	forces bool
	// isSecond is set for the weaker form of a claim. See claimsOf.
	isSecond bool
	// lacksTime is set if some plans were left out for want of time.
	lacksTime bool
	// cost is a guess at the time that its slices take.
	cost  time.Duration
	share float64 // of the time that its claim's likelihood earns
	spent time.Duration

	// The attempt under the first plan is a coroutine, or resume is nil. resume runs it to its next pause, and reports whether there is more to do.
	resume  func() (struct{}, bool)
	abandon func()
	isShown bool
	err     error
}

func newScheduler(p *Prover, q *Question, t *workers.Thread) *scheduler {
	c := &scheduler{Prover: p, q: q, t: t, known: q.Known, limit: game.OutOfReach}
	if !q.Fifty {
		q.Position.ResetCounters()
	}
	for _, side := range [...]chess.Color{q.Position.Turn(), q.Position.Turn().Other()} {
		for _, wins := range [...]bool{true, false} {
			for i, claim := range claimsOf(&q.Position, side, wins, q.Fifty) {
				c.candidates = append(c.candidates, &candidate{Claim: claim, isSecond: i > 0, share: 1})
			}
		}
	}
	return c
}

// ledgerOf returns a claim's ledger, which it makes if need be, set to read the question's tables.
func (c *scheduler) ledgerOf(claim ledger.Claim) *markedLedger {
	b := c.ledgers[claim]
	if b == nil {
		b = &markedLedger{Ledger: ledger.New(claim, c.account), names: map[appliedPlan]uint32{}, runs: map[run]bool{}}
		c.ledgers[claim] = b
	}
	b.Tables = c.q.Tables
	b.Probe = c.q.Probe
	return b
}

func (c *scheduler) end() {
	for _, e := range c.candidates {
		e.stop()
	}
	for _, b := range c.ledgers {
		b.Tables = nil
	}
}

func (e *candidate) stop() {
	if e.resume != nil {
		e.abandon()
		e.resume = nil
	}
}

func (c *scheduler) isLive(e *candidate) bool {
	return len(e.plans) > 0 && c.isOpen(e) && (c.q.Only == outcome.Range{} || c.q.Only == c.meaning(e))
}

// run works on the candidate that is furthest behind its share of the time, until none is left to try.
func (c *scheduler) run(allowed time.Duration) error {
	if c.known.Result() != outcome.Unknown {
		return nil
	}
	if err := c.t.Err(); err != nil {
		return err
	}
	c.makePlans(allowed)
	if !slices.ContainsFunc(c.candidates, c.isLive) {
		return nil
	}
	c.takeOverLedgers()
	for started := time.Now(); ; {
		live := slices.DeleteFunc(slices.Clone(c.candidates), func(e *candidate) bool { return !c.isLive(e) || c.weightOf(e) == 0 })
		if len(live) == 0 {
			return nil
		}
		if c.q.Progress != nil {
			c.q.Progress(c.known)
		}
		c.guess.refine(&c.q.Position, time.Since(started))
		if err := c.advance(slices.MinFunc(live, func(a, b *candidate) int { return cmp.Compare(c.dueAt(a), c.dueAt(b)) })); err != nil {
			return err
		}
	}
}

// makePlans gives each candidate its plans, and adds those that force.
func (c *scheduler) makePlans(allowed time.Duration) {
	for _, e := range c.candidates {
		var limit game.Limit
		e.plans, limit = c.plansFor(&c.q.Position, e.Claim, allowed)
		c.limit = c.limit.Or(limit)
		e.lacksTime = limit == game.OutOfTime
		e.cost = c.costOf(&c.q.Position, e.Claim)
		if !e.isSecond && (len(e.plans) > 0 || mayForce(&c.q.Position)) {
			c.candidates = append(c.candidates, &candidate{Claim: e.Claim, plans: []plan{{}}, forces: true, cost: e.cost, share: 1})
		}
	}
}

// advance runs a claim's attempt to its next pause. If its plan fails, the claim goes on to the next with a smaller share.
func (c *scheduler) advance(e *candidate) error {
	if e.resume == nil {
		e.resume, e.abandon = iter.Pull(func(pause func(struct{}) bool) {
			e.isShown, e.err = c.attempt(e, func() bool { return pause(struct{}{}) })
		})
	}
	started := time.Now()
	_, goesOn := e.resume()
	took := time.Since(started)
	e.spent += took
	c.ledgers[e.Claim].spent += took
	if goesOn {
		return nil
	}
	e.stop()
	switch {
	case e.isShown:
		c.known = c.known.Intersect(c.meaning(e))
	case errors.Is(e.err, workers.ErrMemory):
		c.makeRoom()
	case e.err == nil || errors.Is(e.err, errTooLarge):
		e.share *= e.plans[0].doubt
		e.plans = e.plans[1:]
	default:
		return e.err
	}
	return nil
}

// makeRoom drops the ledger that is least likely to be of use: first those of claims that are settled,
// and then that of the least likely claim, which is given up. The attempts of the others start again from what they have.
func (c *scheduler) makeRoom() {
	worth := map[ledger.Claim]float64{}
	for _, e := range c.candidates {
		if c.isLive(e) {
			worth[e.Claim] = max(worth[e.Claim], c.weightOf(e), math.SmallestNonzeroFloat64)
		}
	}
	least := slices.MinFunc(slices.Collect(maps.Keys(c.ledgers)), func(a, b ledger.Claim) int { return cmp.Compare(worth[a], worth[b]) })
	for _, e := range c.candidates {
		if e.Claim != least {
			continue
		}
		e.stop()
		if c.isLive(e) {
			c.limit = c.limit.Or(game.OutOfMemory)
			e.plans = nil
		}
	}
	c.drop(least)
}

// attempt tries to prove a claim by force or under its first plan. It calls pause now and then, and gives up if that returns false.
func (c *scheduler) attempt(e *candidate, pause func() bool) (bool, error) {
	b := c.ledgerOf(e.Claim)
	if e.forces {
		return b.force(c.t, &c.q.Position, pause, &e.share)
	}
	return b.Shows(c.t, &c.q.Position, func(places []ledger.Place) error {
		place, ok := e.plans[0].startAmong(c.q.Position.Rules(), places)
		if !ok {
			return nil
		}
		// The plans know no clock. A late one may save a defender within its slice, whatever follows that.
		if e.Fifty && !e.Wins {
			if shown, err := b.outlasts(c.t, place, &c.q.Position); shown || err != nil {
				return err
			}
		}
		if e.plans[0].isScripted {
			return b.follow(c.t, e.plans[0], place, &c.q.Position, pause)
		}
		return newSelector(b, forPlans, b.apply(e.plans[0], place.Slice), pause).pursue(c.t, []ledger.Place{place})
	})
}

// outlasts solves a position's own slice from what is proved, and reports whether that shows the claim.
func (b *markedLedger) outlasts(t *workers.Thread, place ledger.Place, p *chess.Position) (bool, error) {
	if err := b.Prove(t, place.Slice); err != nil {
		return false, err
	}
	return b.Shows(t, p, nil)
}
