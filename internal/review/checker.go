package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// checker proves or refutes the claims of an analysis. It works from the leaves back, so the author's move is the one that a proof follows,
// whatever it gives away. Only the moves that the author has left out are the prover's to answer.
type checker struct {
	*claimTree
	// reviewer is that of the main line. Its solver knows what is proved here, and plain does not.
	reviewer *reviewer
	plain    *solve.Solver
	// isMateProblem is set if the tries and signs are about a mate in some moves, of which results say nothing.
	isMateProblem bool

	faults map[finding]*Fault
	rivals map[*station]*Rival
}

// consultTables asks the tables about every station. The start's table settles all, so it may take the whole budget.
// The others get little of it, since a proof is mostly quicker than a build.
func (c *checker) consultTables(ctx context.Context, budget *supply.Budget) error {
	const part = 30
	if err := c.lookUp(ctx, c.stations[0], c.start, budget); err != nil {
		return err
	}
	allowed := budget.Left() / part
	rest := supply.NewBudget(allowed)
	defer func() { budget.Charge(allowed - rest.Left()) }()
	defer c.deduce()
	return c.visit(c.stations[0], c.start, func(s *station, p game.Position) error { return c.lookUp(ctx, s, p, rest) })
}

func (c *checker) lookUp(ctx context.Context, s *station, p game.Position, budget *supply.Budget) error {
	if s.possible.Result() != outcome.Unknown || c.plain.IsCrowded(p) && len(s.given) > 0 {
		return ctx.Err()
	}
	if !s.isOpen() {
		budget = nil
	}
	own, err := c.plain.LookUp(ctx, p, c.reviewer.using(solve.NewTables, budget))
	if err == nil {
		s.learn(own)
		s.lack = own.Lack
	}
	return err
}

func (k *knowledge) learn(own game.Answer) {
	k.narrow(own.Range())
	if !game.IsKnown(k.value) {
		k.value = own.Value()
	}
}

// checkVariations works on the analysis of all games, in rounds that allow ever more time for a claim, until some time is left.
func (t *tour) checkVariations(ctx context.Context, leave time.Duration) {
	const firstPrice, rise = 40 * time.Millisecond, 3
	whole := t.left()
	t.pause = t.deadline.Add(-leave)
	open := slices.DeleteFunc(t.open(), func(r *reviewer) bool { return r.checker == nil || r.checker.isMateProblem })
	for price := firstPrice; len(open) > 0 && price < rise*whole+firstPrice && t.sweepLeft() > 0; price *= rise {
		open = slices.DeleteFunc(open, func(r *reviewer) bool {
			this := round{checker: r.checker, tour: t, price: price}
			r.Err = this.run(ctx)
			return !this.wantsMore || r.Err != nil
		})
	}
}

// round is one pass over an analysis, in which each claim may take some time.
type round struct {
	*checker
	tour  *tour
	price time.Duration
	// wantsMore is set once something is left open that more time may settle.
	wantsMore bool
}

func (r *round) run(ctx context.Context) error {
	for _, s := range slices.Backward(r.stations) {
		s.learnFromMoves()
		if err := r.workAt(ctx, s); err != nil {
			return err
		}
	}
	r.deduce()
	if r.beforeKey != nil && !r.isProvedTo(failed, r.beforeKey) {
		// To refute the other first moves is of use only once the study is known to have a solution, but a cook is news at any time.
		if err := r.workOnOmitted(ctx, r.beforeKey, !r.isProvedTo(met, r.beforeKey)); err != nil {
			return err
		}
		r.deduce()
	}
	// The slices that have shown a fault may soon make way for those of another game.
	return r.explainNews(ctx, min(max(r.price, time.Second), r.tour.left()))
}

// workAt works on a station that the record gives. Where its moves are known to fail, only the others are left, and each is simpler than the whole.
func (r *round) workAt(ctx context.Context, s *station) error {
	if s.restsOnOmitted() && r.mayProve(r.positionOf(s)) {
		r.expand(s, s.belief)
		if err := r.workOnOmitted(ctx, s, false); err != nil {
			return err
		}
		s.learnFromMoves()
	}
	return r.work(ctx, s, s.waits() || s.isExpanded && s.restsOnOmitted())
}

// workOnOmitted works on the moves that the record leaves out at a station. One that stays open keeps the station so, and after a few the rest only wait.
func (r *round) workOnOmitted(ctx context.Context, s *station, waits bool) error {
	const mostMisses = 2
	misses := 0
	for _, next := range s.omitted {
		if err := r.work(ctx, next, waits || misses >= mostMisses); err != nil {
			return err
		}
		if next.isOpen() {
			misses++
		}
	}
	return nil
}

// work tries a station's claim. A guess seldom sees a study's point, so the denial gets only a part of the time, and only if a guess is for it.
// It gets as much as the claim where the author's own line has failed. A station that waits gets little, and all of that for the denial.
func (r *round) work(ctx context.Context, s *station, waits bool) error {
	const forDenial, forWaiting, leastForDenial = 4, 16, 60 * time.Millisecond
	if !s.isOpen() || r.tour.sweepLeft() == 0 {
		return ctx.Err()
	}
	r.tour.report()
	p := r.positionOf(s)
	forClaim, against := r.price, r.price/forDenial
	isShaken := s.isShaken()
	if waits {
		forClaim, against = 0, r.price/forWaiting
	} else if isShaken {
		against = r.price
	}
	if err := r.useCheapSources(ctx, s, p, max(forClaim, against)); err != nil || !s.isOpen() || !r.mayProve(p) {
		return err
	}
	r.wantsMore = r.wantsMore || against < leastForDenial
	for _, bound := range boundsOf(s.claim) {
		if err := r.prove(ctx, s, p, bound, forClaim); err != nil {
			return err
		}
		if bound != outcome.Anything() && !s.isProved(bound) && (isShaken && !waits || against >= leastForDenial && r.isDoubtful(ctx, s, p, bound, against)) {
			if err := r.prove(ctx, s, p, denialOf(bound), against); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checker) mayProve(p game.Position) bool { return c.plain.MayProve(p, c.reviewer.request) }

// useCheapSources reads the kept proofs. It builds a table if that is about as quick as a proof may be in this round.
// Where no proof would find a mate it uses the short search, if the station's time pays for that.
func (r *round) useCheapSources(ctx context.Context, s *station, p game.Position, allowed time.Duration) error {
	const forBuild = 2
	if err := r.lookUp(ctx, s, p, solve.Allow(min(forBuild*r.price, r.tour.sweepLeft()))); err != nil || !s.isOpen() {
		return err
	}
	sources := solve.KeptProofs
	wantsSearch := !s.isSearched && !r.mayProve(p)
	if wantsSearch && allowed >= searchPrice {
		s.isSearched = true
		sources |= solve.Search
	}
	own, _, err := r.plain.Narrow(ctx, p, s.possible, r.reviewer.using(sources, nil))
	if err != nil {
		return err
	}
	s.learn(own)
	missing := solve.MissingOf(s.lack)
	mayBuild := missing != nil && missing.Buildable && missing.Time < r.tour.sweepLeft()
	r.wantsMore = r.wantsMore || s.isOpen() && (wantsSearch && !s.isSearched || mayBuild)
	return nil
}

// isDoubtful guesses whether a bound is false, in a part of the time that its denial would get.
func (r *round) isDoubtful(ctx context.Context, s *station, p game.Position, bound outcome.Range, against time.Duration) bool {
	const share, longest, likely = 6, time.Second, 0.4
	if !eval.MayGuess(p) {
		return true
	}
	if allowed := min(against/share, longest, r.tour.sweepLeft()); allowed > s.guess.allowed {
		s.guess = r.tour.guessers[0].guess(ctx, p, allowed)
	}
	// Each bound is that one side wins, or that it does not.
	winOdds := s.guess.lead.WinOdds()
	if bound.Best == outcome.Loss || bound.Worst == outcome.Draw {
		winOdds = (-s.guess.lead).WinOdds()
	}
	if bound.Result() == outcome.Unknown {
		winOdds = -winOdds
	}
	return winOdds.Chance() < likely
}

// prove gives a bound some time, unless it has had that. Any result stands for the whole of it.
func (r *round) prove(ctx context.Context, s *station, p game.Position, bound outcome.Range, allowed time.Duration) error {
	allowed = min(allowed, r.tour.sweepLeft())
	if !s.isOpen() || s.tried[bound] >= allowed {
		return nil
	}
	request := r.reviewer.using(solve.KeptProofs|solve.NewProofs, solve.Allow(allowed))
	if bound != outcome.Anything() {
		request.Only = bound
	}
	request.OnProof = func(solve.ProofProgress) { r.tour.report() }
	own, limit, err := r.plain.Narrow(ctx, p, s.possible, request)
	if err != nil {
		return err
	}
	s.learn(own)
	if limit != game.OutOfTime {
		allowed = never
	}
	if s.tried == nil {
		s.tried = map[outcome.Range]time.Duration{}
	}
	s.tried[bound] = allowed
	s.limit = limit.Or(s.limit)
	r.wantsMore = r.wantsMore || s.isOpen() && limit == game.OutOfTime
	return nil
}
