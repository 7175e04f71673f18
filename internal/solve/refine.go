package solve

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/outcome"
)

// Limits says what Refine may use.
type Limits struct {
	Fifty Fifty
	// BuildTime is the longest estimated build that may start. ProofTime and MateTime count from the start of the work.
	BuildTime, ProofTime, MateTime time.Duration
	// MateWithin is the longest mate, in moves, to search for where nothing else has found a win. With 0 none is.
	MateWithin int
	// MateOnly starts no proof, and has that search run even where a win is proved.
	MateOnly bool
	// IsPatient gives the moves all the time even where the result has come at once.
	IsPatient bool
	Listener
}

// Watcher follows the work of Refine, and steers it.
type Watcher struct {
	// Tell is given each analysis, with every move, and says what more is wanted. None rules in a result that an earlier one has ruled out.
	// isSearched is set if the short search has had its say in it, or is not needed.
	Tell func(ctx context.Context, a Analysis, isSearched bool) (Wants, error)
	// BeforeWait, if not nil, is told how long the next step may take.
	BeforeWait func(time.Duration)
}

// Wants is what a caller would like to have besides the position's own result.
type Wants struct {
	// Moves asks for time to be spent on the moves that are still unknown, and Line for that of a proved win or loss.
	Moves, Line bool
}

// refiner is a call of Refine under way.
type refiner struct {
	Limits
	Watcher
	solver  *Solver
	started time.Time

	best       Analysis
	isSearched bool
	wants      Wants
	// last is from the last proof of the position's own result, and says what has stopped that. To read the kept proofs again does not tell.
	last Analysis
}

// Refine gives better and better analyses of a position, for a caller that cannot wait for the best: an engine, or a page.
// It works from the quickest sources to the slowest, and returns the last analysis. It tells the first one even if ctx has ended.
// The short search takes as long as a small build or proof, and knows less of an ending, so those come before it.
func (s *Solver) Refine(ctx context.Context, p game.Position, limits Limits, watcher Watcher) (Analysis, error) {
	const quick, easyMoves = 130 * time.Millisecond, 1500 * time.Millisecond
	r := &refiner{Limits: limits, Watcher: watcher, solver: s, started: time.Now(), best: Analysis{Position: p, Possible: outcome.Anything()}}
	for _, step := range []func() error{
		func() error { return r.readStored(ctx) },
		func() error { return r.build(ctx, min(r.BuildTime, quick)) },
		func() error { return r.proveResult(ctx, quick) },
		func() error { return r.proveMoves(ctx, quick) },
		func() error { return r.search(ctx) },
		func() error { return r.build(ctx, r.BuildTime) },
		func() error { return r.proveResult(ctx, r.ProofTime) },
		func() error { return r.search(ctx) },
		func() error { return r.proveMoves(ctx, time.Since(r.started)+easyMoves) },
		func() error { return r.proveMoves(ctx, r.ProofTime) },
		func() error { return r.searchForMate(ctx) },
	} {
		if err := step(); err != nil {
			return r.best, err
		}
	}
	return r.best, nil
}

// analyze solves the position again with the kept proofs and some more sources. A proof's line follows in a step of its own, since it can take seconds.
func (r *refiner) analyze(ctx context.Context, more Sources, allowed time.Duration) error {
	request := Request{Detail: EveryMove, Fifty: r.Fifty, Sources: KeptProofs | more, Budget: Allow(allowed), Listener: r.Listener, isPatient: r.IsPatient}
	if more.HasAny(Search) {
		request.Detail = QuickLine
	}
	if len(r.best.Line) > 0 {
		request.Detail = FullLine
	}
	for {
		a, err := r.solver.Solve(ctx, r.best.Position, request)
		if err != nil {
			return err
		}
		// A request with no time does not wait for a prover that is busy with another, and so may miss a result that is proved.
		if !game.IsKnown(a.Value) && r.best.Possible.Result() != outcome.Unknown && !request.Sources.HasAny(NewProofs) {
			request.Sources |= NewProofs
			request.Budget = Allow(r.ProofTime - time.Since(r.started))
			continue
		}
		err = r.adopt(ctx, a, more.HasAny(Search))
		isLineDue := r.wants.Line && a.Source == game.Proved && a.Value.Result() != outcome.Draw
		if err != nil || !isLineDue || request.Detail == FullLine {
			return err
		}
		request.Detail = FullLine
		request.Sources &^= NewProofs
	}
}

// adopt tells of an analysis, unless it has missed a result that is known.
func (r *refiner) adopt(ctx context.Context, a Analysis, hasSearched bool) (err error) {
	if !game.IsKnown(a.Value) {
		a.Possible = a.Possible.Intersect(r.best.Possible)
		if r.last.ProofLimit != game.NoLimit {
			a.ProofLimit = r.last.ProofLimit
			a.ProofEstimate = r.last.ProofEstimate
		}
		if a.Possible.Result() != outcome.Unknown {
			return nil
		}
	}
	r.best = a
	r.isSearched = hasSearched || r.isStored() && !slices.ContainsFunc(a.Moves, func(m MoveWorth) bool { return !game.IsKnown(m.Value) })
	r.wants, err = r.Tell(ctx, a, r.isSearched)
	return err
}

// isStored reports whether a table holds the position or the clock has drawn it, so that no more is to be learnt of its result.
func (r *refiner) isStored() bool {
	a := r.best
	return a.Missing == nil && game.IsKnown(a.Value) && (a.Source == game.Stored || a.Source == game.Syzygy && a.Value.Result() == outcome.Draw || a.IsUnderFifty && a.Position.Clock() >= game.ClockLimit)
}

// readStored reads the tables and the kept proofs. It goes on a little after ctx ends, since a move made blindly would throw a game away.
func (r *refiner) readStored(ctx context.Context) error {
	const grace = 250 * time.Millisecond
	graced, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	defer stop()
	return r.analyze(graced, 0, 0)
}

func (r *refiner) search(ctx context.Context) error {
	if r.isSearched {
		return nil
	}
	return r.analyze(ctx, Search, 0)
}

// build makes the position's tables if their estimate is within some time, unless all that is wanted is known.
func (r *refiner) build(ctx context.Context, allowed time.Duration) error {
	if _, hasLength := r.best.Value.Plies(); allowed <= 0 || hasLength && !r.wants.Moves {
		return nil
	}
	p, fifty := r.best.Position, r.Fifty.Applies()
	missing, err := r.solver.Missing(ctx, p, fifty)
	if err != nil || missing == nil || !missing.Buildable || missing.Time > allowed {
		return err
	}
	if err := r.solver.Prepare(ctx, p, fifty, r.OnBuild); err != nil {
		return err
	}
	return r.readStored(ctx)
}

// proofTimeUntil returns the time for a proof that must end so long after the start of the work. It is 0 if there is none, or if time would not help.
func (r *refiner) proofTimeUntil(until time.Duration) time.Duration {
	lacksRuling := r.best.Source == game.Proved && r.best.WithFifty != nil && r.best.WithFifty.Possible.Result() == outcome.Unknown
	if r.MateOnly || r.best.ProofLimit != game.OutOfTime && !lacksRuling {
		return 0
	}
	return r.announceWait(min(until, r.ProofTime))
}

// announceWait returns what is left until so long after the start of the work, and announces that wait.
func (r *refiner) announceWait(until time.Duration) time.Duration {
	if left := until - time.Since(r.started); left > 0 && r.isSearched && r.BeforeWait != nil {
		r.BeforeWait(left)
	}
	return max(0, until-time.Since(r.started))
}

func (r *refiner) proveResult(ctx context.Context, until time.Duration) error {
	if game.IsKnown(r.best.Value) {
		return nil
	}
	allowed := r.proofTimeUntil(until)
	if allowed == 0 {
		return nil
	}
	own, err := r.solver.Solve(ctx, r.best.Position, Request{Fifty: r.Fifty, Sources: NewProofs, Budget: Allow(allowed), Listener: r.Listener})
	if err != nil {
		return err
	}
	r.last = own
	r.best.ProofEstimate = own.ProofEstimate
	r.best.ProofLimit = cmp.Or(own.ProofLimit, r.best.ProofLimit)
	if own.Possible.Intersect(r.best.Possible) == r.best.Possible {
		return nil
	}
	r.best.Possible = own.Possible.Intersect(r.best.Possible)
	return r.readStored(ctx)
}

// proveMoves keeps what the search has found, if that has had its turn.
func (r *refiner) proveMoves(ctx context.Context, until time.Duration) error {
	if !game.IsKnown(r.best.Value) || !r.wants.Moves {
		return nil
	}
	switch allowed := r.proofTimeUntil(until); {
	case allowed == 0:
		return nil
	case r.isSearched:
		return r.analyze(ctx, Search|NewProofs, allowed)
	default:
		return r.analyze(ctx, NewProofs, allowed)
	}
}

// searchForMate looks further than the short search has, for the side to move.
func (r *refiner) searchForMate(ctx context.Context) error {
	a := r.best
	if _, hasLength := a.Value.Plies(); hasLength || a.Possible.Best != outcome.Win || a.Possible.Worst == outcome.Win && !r.MateOnly || r.isStored() {
		return nil
	}
	within := min(r.MateWithin, MaxMateMoves)
	if a.IsUnderFifty {
		within = min(within, (game.ClockLimit-a.Position.Clock()+1)/2)
	}
	if within < 1 {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, r.announceWait(r.MateTime))
	defer cancel()
	mate, err := ProveMate(limited, a.Position, within)
	if mate.In > 0 {
		return r.adopt(ctx, a.withMate(mate), true)
	}
	if limited.Err() != nil {
		return nil // to run out of time is to find no mate
	}
	return err
}
