package solve

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/outcome"
)

// proving is one question's use of a prover, until a deadline. A nil proving proves nothing.
type proving struct {
	game.Prover
	fifty, isPatient bool
	only             outcome.Range
	deadline         time.Time     // zero if the prover is only asked whether time would help
	limit            game.Limit    // of the position's own proof
	estimate         time.Duration // see game.Proof
	// hasOpenMoves is set if time alone has left some moves unknown.
	hasOpenMoves bool
	possible     atomic.Pointer[outcome.Range] // of the position, once a proof has started
}

// ProofProgress is the state of one request's proofs. See verdict.ProofProgress.
type ProofProgress struct {
	Position    game.Position
	Possible    outcome.Range
	Spent, Left time.Duration
	Ended       bool
}

// startProving starts the time for the question's proofs, and the reports of their progress.
// The function that it returns ends those, and charges the time to the budget.
func (q *question) startProving(ctx context.Context, p game.Position) (end func()) {
	if q.sources.Prover == nil {
		return func() {}
	}
	var allowed time.Duration
	if q.Sources.HasAny(NewProofs) {
		allowed = q.TimeForProofs(ctx)
	}
	started := time.Now()
	pr := &proving{Prover: q.sources.Prover, fifty: q.Fifty.Applies(), isPatient: q.isPatient, only: q.Only}
	if allowed > 0 || q.Sources.HasAny(KeptProofs) {
		pr.deadline = started.Add(allowed)
	}
	q.proving = pr
	if allowed == 0 {
		return func() {}
	}
	tell := func(hasEnded bool) {
		if possible := pr.possible.Load(); possible != nil && q.OnProof != nil {
			q.OnProof(ProofProgress{p, *possible, time.Since(started), max(0, time.Until(pr.deadline)), hasEnded})
		}
	}
	stopReports := func() {}
	if q.OnProof != nil {
		stopReports = machine.Every(100*time.Millisecond, func() { tell(false) })
	}
	return func() {
		stopReports()
		tell(true)
		if pr.possible.Load() != nil {
			q.Budget.Charge(time.Since(started))
		}
	}
}

// mayRead reports whether the prover may be asked at all, if only for what it has kept.
func (pr *proving) mayRead() bool { return pr != nil && !pr.deadline.IsZero() }

// prove narrows an answer about a position as far as some time allows.
func (pr *proving) prove(ctx context.Context, p game.Position, a *game.Answer, task game.Task) (game.Proof, error) {
	task.Known = a.Range()
	task.Fifty = pr.fifty
	proof, err := pr.Prove(ctx, p, task)
	if err == nil && !a.IsExact() {
		a.Bounds = a.Within(proof.Range)
		a.Origin = game.Proved
	}
	return proof, err
}

// provePosition gives all the time there is to a position's own result, unless that is known. It returns the line that the proof has.
func (pr *proving) provePosition(ctx context.Context, p game.Position, own *game.Answer, wantsLine bool) ([]game.Move, error) {
	if pr == nil || own.IsExact() {
		return nil, nil
	}
	pr.limit = pr.Refusal(p)
	if pr.limit != game.NoLimit {
		return nil, nil
	}
	pr.limit = game.OutOfTime
	if !pr.mayRead() {
		pr.estimate = pr.Cost(p, outcome.Anything())
		return nil, nil
	}
	note := func(r outcome.Range) { pr.possible.Store(&r) }
	note(own.Range())
	task := game.Task{Only: pr.only, Time: time.Until(pr.deadline), Progress: note}
	if wantsLine {
		task.LinePlies = game.WholeLine
	}
	proof, err := pr.prove(ctx, p, own, task)
	note(own.Range())
	pr.limit = proof.Limit
	pr.estimate = proof.Estimate
	return proof.Line, err
}

// proveMoves shares the time that is left among the moves whose results are open.
func (pr *proving) proveMoves(ctx context.Context, own game.Answer, choices []*choice) error {
	if pr == nil {
		return nil
	}
	open := slices.DeleteFunc(slices.Clone(choices), func(c *choice) bool { return c.answer.IsExact() || pr.Refusal(c.after) != game.NoLimit })
	if !pr.mayRead() {
		pr.hasOpenMoves = len(open) > 0
		return nil
	}
	// An answer that came at once is not held up for long.
	const shortWait = 2 * time.Second
	deadline := pr.deadline
	if !pr.isPatient && own.IsExact() && own.Origin != game.Proved && time.Until(deadline) > shortWait {
		deadline = time.Now().Add(shortWait)
	}
	// First what the slices prove already, then the easy moves, and then the rest.
	for _, share := range [...]float64{0, 0.2, 1} {
		if len(open) == 0 || share > 0 && time.Now().After(deadline) {
			break
		}
		pr.possible.Store(new(own.Range()))
		left, err := pr.proveEach(ctx, open, share, deadline)
		if err != nil {
			return err
		}
		open = left
	}
	pr.hasOpenMoves = len(open) > 0
	return nil
}

// proveEach gives each of some moves a share of its part of the time. It returns those for which that is too little.
func (pr *proving) proveEach(ctx context.Context, moves []*choice, share float64, deadline time.Time) (left []*choice, err error) {
	// Reading the slices needs no time of its own, unless the prover is busy with another question.
	const grace = 200 * time.Millisecond
	last := time.Now().Add(max(0, time.Until(deadline)) + grace)
	for i, c := range moves {
		if time.Now().After(last) {
			return append(left, moves[i:]...), nil
		}
		allowed := time.Duration(share * float64(time.Until(deadline)) / float64(len(moves)-i))
		proof, err := pr.prove(ctx, c.after, &c.answer, game.Task{Time: allowed})
		if err != nil {
			return nil, err
		}
		c.Value = c.answer.Value().Back()
		if proof.Limit == game.OutOfTime {
			left = append(left, c)
		}
	}
	return left, nil
}

// limitOn returns what has kept the proof from more than an answer has.
func (pr *proving) limitOn(own game.Answer) game.Limit {
	switch {
	case pr == nil:
		return ""
	case pr.hasOpenMoves:
		return game.OutOfTime
	case own.IsExact():
		return ""
	default:
		return pr.limit
	}
}

// likelyTime returns about how long the position's own proof would take, or 0 if that is longer than anyone should be told to wait on a guess.
func (pr *proving) likelyTime() time.Duration {
	const longestWait = 20 * time.Minute
	if pr.estimate > longestWait {
		return 0
	}
	return pr.estimate
}
