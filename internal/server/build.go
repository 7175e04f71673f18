package server

import (
	"context"
	"fmt"
	"net/url"

	"github.com/verdict-solver/verdict/internal/phrase"
)

// build makes the tables of an address's position.
func (s *Server) build(ctx context.Context, out *stream, _ url.Values, body []byte) error {
	sc, err := s.readPlayable(ctx, body)
	if err != nil {
		return err
	}
	q := sc.query()
	// The position's own table is there, so the one that is wanted says what the 50-move rule makes of its result.
	if sc.missing == nil {
		q.Brief = true
		a, err := s.solver.Solve(ctx, sc.position, q)
		if err != nil || a.WithFifty == nil || a.WithFifty.Missing == nil {
			return err
		}
		sc.missing = a.WithFifty.Missing
		q.Fifty = true
	}
	stop := out.reporting(func() *progress {
		p, ok := s.builds.of(sc.missing.Table)
		if !ok {
			return nil
		}
		what := p.Table
		if p.Table != sc.missing.Table {
			what += ", which " + sc.missing.Table + " needs"
		}
		return &progress{Text: fmt.Sprintf("Building %s: about %s left.", what, phrase.TimeLeft(p.Left)), Done: p.Done}
	})
	defer stop()
	return s.solver.Prepare(ctx, sc.position, q)
}
