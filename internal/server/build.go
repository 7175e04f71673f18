package server

import (
	"context"
	"fmt"
	"net/url"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// build makes the tables of an address's position.
func (s *Server) build(ctx context.Context, out *stream, _ url.Values, body []byte) error {
	sc, err := s.readPlayable(ctx, body)
	if err != nil {
		return err
	}
	missing, fifty := sc.missing, sc.isUnderFifty()
	// The position's own table is there, so the one that is wanted says what the 50-move rule makes of its result.
	if missing == nil {
		a, err := s.solver.Solve(ctx, sc.position, solve.Request{Fifty: sc.fifty()})
		if err != nil || a.WithFifty == nil || a.WithFifty.Missing == nil {
			return err
		}
		missing, fifty = a.WithFifty.Missing, true
	}
	var latest atomic.Pointer[progress]
	stop := out.reporting(latest.Load)
	defer stop()
	return s.solver.Prepare(ctx, sc.position, fifty, func(p supply.Progress) {
		what := p.Table
		if p.Table != missing.Table {
			what += ", which " + missing.Table + " needs"
		}
		latest.Store(&progress{Text: fmt.Sprintf("Building %s: about %s left.", what, phrase.TimeLeft(p.Left)), Done: p.Done})
	})
}
