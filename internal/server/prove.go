package server

import (
	"context"
	"net/url"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/outcome"
)

// prove sends better and better views of an address: with its result, then with its line and its easy moves, and then with the rest.
func (s *Server) prove(ctx context.Context, out *stream, _ url.Values, body []byte) error {
	const easyTime = 1500 * time.Millisecond
	sc, err := s.readPlayable(ctx, body)
	if err != nil {
		return err
	}
	allowed := allow(sc.proving(s.timeFor(sc.Seconds)).Budget)
	stop := out.reporting(func() *progress { return s.proofProgress(sc.position, allowed) })
	defer stop()
	// A view must not take back what is shown, as one would for which another question has held up the prover.
	known := outcome.Anything()
	send := func(a verdict.Analysis) error {
		if known.Intersect(a.Possible) != a.Possible {
			return nil
		}
		v, err := s.viewOf(ctx, sc, a)
		if err == nil {
			out.send(news{View: v})
		}
		return err
	}

	brief := sc.proving(allowed.left())
	brief.Brief = true
	own, err := s.solver.Solve(ctx, sc.position, brief)
	if err != nil {
		return err
	}
	known = own.Possible
	a, err := s.recall(ctx, sc)
	if err != nil {
		return err
	}
	if known.Result() == outcome.Unknown {
		a.Possible = known.Intersect(a.Possible)
		a.ProofLimit = own.ProofLimit
		return send(a)
	}
	// The short search has its line already, which this view would take away again.
	if _, hasLength := a.Value.Plies(); !hasLength {
		if err := send(a); err != nil {
			return err
		}
	}
	sc.isPatient = true
	for _, most := range []time.Duration{easyTime, allowed.length} {
		q := sc.proving(min(most, allowed.left()))
		q.NoLine = !sc.wantsLine(a)
		a, err = s.solver.Solve(ctx, sc.position, q)
		if err == nil {
			err = send(a)
		}
		if err != nil || a.ProofLimit != verdict.OutOfTime || allowed.isSpent() {
			return err
		}
	}
	return nil
}

func (s *Server) proofProgress(p verdict.Position, allowed allowance) *progress {
	state, ok := s.proofs.of(p.String())
	switch {
	case !ok:
		return nil
	case state.Possible.Result() != outcome.Unknown:
		return allowed.progress("Proving the other moves")
	case state.Possible == outcome.Anything():
		return allowed.progress("Looking for a proof")
	default:
		partial := allowed.progress("Proving the rest")
		partial.Verdict = report.Verdict(verdict.Analysis{Position: p, Possible: state.Possible})
		return partial
	}
}
