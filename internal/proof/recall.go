package proof

import (
	"errors"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// takeOverLedgers notes the work that earlier questions have left about the position. The slices of another game are of little use, so they are not left to fill the memory.
func (c *scheduler) takeOverLedgers() {
	if c.isKept() {
		for _, b := range c.ledgers {
			c.invested += b.spent
		}
	} else if c.account.Used() > c.pool.WorkMemory()/8 {
		c.forget()
	}
}

// isKept reports whether any ledger has a slice with the position, or with one a move later, as when a game is reviewed from its end.
func (c *scheduler) isKept() bool {
	has := func(p *chess.Position) bool {
		for claim, b := range c.ledgers {
			if claim.Size == p.Size() && claim.Rules == p.Rules() && len(b.MetPlaces(c.t, p)) > 0 {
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
		shown, err := c.isKeptAsProved(e.Claim)
		if err != nil {
			return err
		}
		if shown {
			c.known = c.known.Intersect(c.meaning(e))
		}
	}
	return nil
}

// isKeptAsProved reports whether a claim's ledger proves it already.
func (c *scheduler) isKeptAsProved(claim ledger.Claim) (bool, error) {
	if c.ledgers[claim] == nil {
		return false, nil
	}
	shown, err := c.ledgerOf(claim).Shows(c.t, &c.q.Position, nil)
	if errors.Is(err, workers.ErrMemory) {
		return false, nil
	}
	return shown, err
}
