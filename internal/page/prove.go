package page

import (
	"context"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// prove sends better and better views of an address: with its result, then with its line and its easy moves, and then with the rest.
func (pg *Page) prove(ctx context.Context, out *stream, r Request) error {
	sc, err := pg.readPlayable(ctx, r.Body)
	if err != nil {
		return err
	}
	allowed := pg.allowance(sc.Seconds, sc.Spent)
	var latest atomic.Pointer[progress]
	stop := out.reporting(latest.Load)
	defer stop()
	views := 0
	send := func(a solve.Analysis) error {
		latest.Store(nil)
		// The first view is not held up for the sample of a draw.
		sc.isPatient = views > 0
		views++
		v, err := pg.viewOf(ctx, sc, pg.shown.improve(a))
		if err == nil {
			out.send(news{View: v})
		}
		return err
	}
	limits := solve.Limits{Fifty: sc.fifty(), ProofTime: allowed.left()}
	limits.OnProof = func(p solve.ProofProgress) { latest.Store(proofProgress(p, allowed)) }
	last, err := pg.solver.Refine(ctx, sc.position, limits, solve.Watcher{
		Tell: func(_ context.Context, a solve.Analysis, isSearched bool) (solve.Wants, error) {
			// The page shows what the short search has found, and a view without that would take it away again.
			if !isSearched || !game.IsKnown(a.Value) {
				return solve.Wants{}, nil
			}
			return solve.Wants{Moves: true, Line: sc.wantsLine()}, send(a)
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
