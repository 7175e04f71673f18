package server

import (
	"context"
	"fmt"
	"net/url"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// prove sends better and better views of an address: with its result, then with its line and its easy moves, and then with the rest.
func (s *Server) prove(ctx context.Context, out *stream, _ url.Values, body []byte) error {
	sc, err := s.readPlayable(ctx, body)
	if err != nil {
		return err
	}
	allowed := allow(s.timeFor(sc.Seconds))
	var latest atomic.Pointer[progress]
	stop := out.reporting(latest.Load)
	defer stop()
	views := 0
	send := func(a solve.Analysis) error {
		latest.Store(nil)
		// The first view is not held up for the sample of a draw.
		sc.isPatient = views > 0
		views++
		v, err := s.viewOf(ctx, sc, a)
		if err == nil {
			out.send(news{View: v})
		}
		return err
	}
	limits := solve.Limits{Fifty: sc.fifty(), ProofTime: allowed.length}
	limits.OnProof = func(p solve.ProofProgress) { latest.Store(proofProgress(p, allowed)) }
	last, err := s.solver.Refine(ctx, sc.position, limits, solve.Watcher{
		Tell: func(_ context.Context, a solve.Analysis, isSearched bool) (solve.Wants, error) {
			// The page shows what the short search has found, and a view without that would take it away again.
			if !isSearched || !game.IsKnown(a.Value) {
				return solve.Wants{}, nil
			}
			return solve.Wants{Moves: true, Line: sc.wantsLine(a)}, send(a)
		},
	})
	if err != nil || views > 1 {
		return err
	}
	return send(last)
}

func proofProgress(p solve.ProofProgress, allowed allowance) *progress {
	switch {
	case p.Possible.Result() != outcome.Unknown:
		return allowed.progress("Proving the other moves")
	case p.Possible == outcome.Anything():
		return allowed.progress("Looking for a proof")
	default:
		partial := allowed.progress("Proving the rest")
		partial.Verdict = report.Verdict(solve.Analysis{Position: p.Position, Possible: p.Possible})
		return partial
	}
}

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
