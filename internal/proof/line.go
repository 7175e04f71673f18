package proof

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// line plays a decided game out, as far as the slices, the memory and the time go.
func (c *scheduler) line() (line []chess.Move, err error) {
	c.end()
	var strategy *ledger.Strategy
	for _, e := range c.candidates {
		if !e.Wins || c.meaning(e) != c.known {
			continue
		}
		shown, err := c.isKeptAsProved(e.Claim)
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		// If no ledger has the win, the first may yet have it after the loser's move.
		if shown || strategy == nil {
			strategy = c.ledgerOf(e.Claim).NewStrategy()
		}
		if shown {
			break
		}
	}
	if strategy == nil {
		return nil, nil
	}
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
