package proof

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/eval"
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
}

// candidate is a claim with the state of the attempts to prove it.
type candidate struct {
	ledger.Claim
	plans  []plan  // those that have not failed
	weight float64 // its share of the time
	// isAhead is set if the claim is that a side does not lose, and that side seems to be ahead.
	isAhead bool
	spent   time.Duration

	// The attempt under the first plan is a coroutine, or resume is nil. resume runs it to its next pause, and reports whether there is more to do.
	resume  func() (struct{}, bool)
	abandon func()
	isShown bool
	err     error
}

func newScheduler(p *Prover, q *Question, t *workers.Thread) *scheduler {
	c := &scheduler{Prover: p, q: q, t: t, known: q.Known, limit: game.OutOfReach}
	for _, side := range [...]chess.Color{q.Position.Turn(), q.Position.Turn().Other()} {
		for _, wins := range [...]bool{true, false} {
			c.candidates = append(c.candidates, &candidate{Claim: claimOf(&q.Position, side, wins, q.Fifty)})
		}
	}
	return c
}

func claimOf(p *chess.Position, side chess.Color, wins, fifty bool) ledger.Claim {
	claim := ledger.Claim{Size: p.Size(), Rules: p.Rules(), Side: side, Wins: wins, Fifty: fifty && wins}
	claim.MayCastle = claim.Fifty && p.Castling() != chess.NoCastling
	return claim
}

// ledgerOf returns a claim's ledger, which it makes if need be, set to read the question's tables.
func (c *scheduler) ledgerOf(claim ledger.Claim) *markedLedger {
	b := c.ledgers[claim]
	if b == nil {
		b = &markedLedger{ledger.New(claim, c.account), map[appliedPlan]uint32{}}
		c.ledgers[claim] = b
	}
	// The claim that a side does not lose is proved without the 50-move rule, so one ledger serves questions with the rule and without.
	b.Tables = c.q.Tables
	if claim.Fifty {
		b.Tables = c.q.FiftyTables
	}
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

// meaning returns the results that the side to move can have if a claim is true.
func (c *scheduler) meaning(e *candidate) outcome.Range {
	least := outcome.Draw
	if e.Wins {
		least = outcome.Win
	}
	if e.Side == c.q.Position.Turn() {
		return outcome.Range{Worst: least, Best: outcome.Win}
	}
	return outcome.Range{Worst: outcome.Loss, Best: least.Opposite()}
}

// isOpen reports whether a claim may be true, and would tell something new.
func (c *scheduler) isOpen(e *candidate) bool {
	left := c.known.Intersect(c.meaning(e))
	return left.Worst <= left.Best && left != c.known
}

func (c *scheduler) isLive(e *candidate) bool { return len(e.plans) > 0 && c.isOpen(e) }

// isKept reports whether any ledger has a slice with the position, or with one a move later, as when a game is reviewed from its end.
func (c *scheduler) isKept() bool {
	has := func(p *chess.Position) bool {
		for claim, b := range c.ledgers {
			if claim.Size == p.Size() && claim.Rules == p.Rules() && b.Has(c.t, p) {
				return true
			}
		}
		return false
	}
	return has(&c.q.Position) || slices.ContainsFunc(c.q.Position.Moves(), func(m chess.Move) bool {
		after := c.q.Position
		after.Play(m)
		return has(&after)
	})
}

// recall narrows what is known by the claims that the slices of earlier questions prove. It starts no new proof.
func (c *scheduler) recall() error {
	for _, e := range c.candidates {
		if !c.isOpen(e) {
			continue
		}
		shown, err := c.ledgerThatShows(e.Claim)
		if err != nil {
			return err
		}
		if shown != nil {
			c.known = c.known.Intersect(c.meaning(e))
		}
	}
	return nil
}

// ledgerThatShows returns a ledger whose slices prove a claim, or nil. A win under the 50-move rule is a win without it too.
func (c *scheduler) ledgerThatShows(claim ledger.Claim) (*markedLedger, error) {
	for _, kept := range slices.Compact([]ledger.Claim{claim, claimOf(&c.q.Position, claim.Side, claim.Wins, true)}) {
		if c.ledgers[kept] == nil {
			continue
		}
		shown, err := c.ledgerOf(kept).Shows(c.t, &c.q.Position, nil)
		if err != nil && !errors.Is(err, workers.ErrMemory) {
			return nil, err
		}
		if shown {
			return c.ledgers[kept], nil
		}
	}
	return nil, nil //nolint:nilnil // to prove nothing is no error
}

// run works on the claim that is furthest behind its share of the time, until none is left to try.
func (c *scheduler) run(allowed time.Duration) error {
	if c.known.Result() != outcome.Unknown {
		return nil
	}
	if err := c.t.Err(); err != nil {
		return err
	}
	for _, e := range c.candidates {
		var limit game.Limit
		e.plans, limit = c.plansFor(&c.q.Position, e.Claim, allowed)
		c.limit = c.limit.Or(limit)
	}
	if !slices.ContainsFunc(c.candidates, c.isLive) {
		return nil
	}
	// The slices of another game are of little use, so they are not left to fill the memory.
	if c.account.Used() > c.pool.WorkMemory()/8 && !c.isKept() {
		c.forget()
	}
	const halfPawn = 50
	lead := eval.Leads(&c.q.Position)
	for _, e := range c.candidates {
		e.weight = likelihood(lead[e.Side], e.Wins)
		e.isAhead = !e.Wins && lead[e.Side] > halfPawn
	}
	for {
		live := slices.DeleteFunc(slices.Clone(c.candidates), func(e *candidate) bool { return !c.isLive(e) })
		if len(live) == 0 {
			return nil
		}
		if c.q.Progress != nil {
			c.q.Progress(c.known)
		}
		if err := c.advance(slices.MinFunc(live, func(a, b *candidate) int { return cmp.Compare(c.dueAt(a), c.dueAt(b)) })); err != nil {
			return err
		}
	}
}

// likelihood turns a guess at a side's lead into its claim's share of the time: the root of the claim's chance, so that long shots get some.
func likelihood(lead eval.Centipawns, wins bool) float64 {
	const (
		decisive = 150 // the lead with which a win is as likely as not
		spread   = 110
		least    = 0.001
	)
	chance := func(lead eval.Centipawns) float64 { return 1 / (1 + math.Exp(float64(decisive-lead)/spread)) }
	if wins {
		return math.Sqrt(max(least, chance(lead)))
	}
	// The claim that a side does not lose is weighed by the chance of a draw, since only a draw needs it.
	return math.Sqrt(max(least, 1-chance(lead)-chance(-lead)))
}

// dueAt is lowest for the candidate whose turn it is: its time spent, divided by its share. All start as if they
// had spent a little, so the likeliest runs alone at first, and an easy proof ends before the others begin.
func (c *scheduler) dueAt(e *candidate) float64 {
	const start = 200 * time.Millisecond
	due := float64(e.spent+start) / e.weight
	// The side that seems ahead is unlikely to lose, so proving that first tells the user almost nothing.
	// It gets a quarter of its share of the time until some other claim is proved.
	if e.isAhead && c.known == outcome.Anything() {
		due *= 4
	}
	return due
}

// advance runs a claim's attempt to its next pause. If its plan fails, the claim goes on to the next with a smaller share.
func (c *scheduler) advance(e *candidate) error {
	if e.resume == nil {
		e.resume, e.abandon = iter.Pull(func(pause func(struct{}) bool) {
			e.isShown, e.err = c.attempt(e.Claim, e.plans[0], func() bool { return pause(struct{}{}) })
		})
	}
	started := time.Now()
	_, goesOn := e.resume()
	e.spent += time.Since(started)
	if goesOn {
		return nil
	}
	e.stop()
	switch {
	case e.isShown:
		c.known = c.known.Intersect(c.meaning(e))
	case errors.Is(e.err, workers.ErrMemory):
		c.limit = c.limit.Or(game.OutOfMemory)
		c.drop(e.Claim)
		e.plans = nil
	case e.err == nil || errors.Is(e.err, errTooLarge):
		e.weight *= e.plans[0].doubt
		e.plans = e.plans[1:]
	default:
		return e.err
	}
	return nil
}

// attempt tries to prove a claim under a plan. It calls pause now and then, and gives up if that returns false.
func (c *scheduler) attempt(claim ledger.Claim, p plan, pause func() bool) (bool, error) {
	b := c.ledgerOf(claim)
	return b.Shows(c.t, &c.q.Position, func(places []ledger.Place) error {
		place, ok := p.startAmong(c.q.Position.Rules(), places)
		if !ok {
			return nil
		}
		return newSelector(b, p, place.Slice, pause).pursue(c.t, place)
	})
}

// line plays a decided game out, as far as the slices, the memory and the time go.
func (c *scheduler) line() (line []chess.Move, err error) {
	winner := slices.IndexFunc(c.candidates, func(e *candidate) bool { return e.Wins && c.meaning(e) == c.known })
	if winner < 0 {
		return nil, nil
	}
	c.end()
	claim := c.candidates[winner].Claim
	b, err := c.ledgerThatShows(claim)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	strategy := cmp.Or(b, c.ledgerOf(claim)).NewStrategy()
	for p := c.q.Position; len(line) < c.q.LinePlies; {
		m, ok, err := strategy.Move(c.t, &p)
		if errors.Is(err, workers.ErrMemory) || errors.Is(err, context.DeadlineExceeded) {
			return line, nil
		}
		if !ok {
			return line, err
		}
		line = append(line, m)
		p.Play(m)
	}
	return line, nil
}
