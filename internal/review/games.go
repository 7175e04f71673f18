package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

// Request says how to review some games.
type Request struct {
	// Request's Budget and ProofTime are for all the games together, and its Detail does not matter.
	// With AlsoFifty a game is judged under the rule if it is ordinary chess, and no duals are wanted.
	solve.Request
	// Duals asks for the other moves that keep a win or a draw, at each move that did.
	Duals bool
	// Engine, if not nil, says where to look, and has its doubts listed as suspects.
	Engine *Engine
	// OnProgress is told how the proofs are going, and OnUpdate of a game's review whenever that has grown. Either may be nil.
	OnProgress func(Progress)
	OnUpdate   func(index int, soFar Review)
}

// Progress is the state of the proofs for some games. See verdict.ReviewProgress.
type Progress struct {
	Games, Moves, Mistakes int
	Spent, Left            time.Duration
}

// Games reviews some games as one question, and spends the budget first where a mistake is likeliest for its cost.
// A game that cannot be reviewed has an Err, and the rest go on.
func Games(ctx context.Context, solver *solve.Solver, games []*game.History, request Request) []Review {
	all := make([]*reviewer, len(games))
	for i, h := range games {
		all[i] = request.start(solver, h)
	}
	return request.run(ctx, solver, all)
}

// Variations is Games for records that have a start, and also checks their variations. Each review has a Study.
// A position that is set up is taken for a composition, in which the 50-move rule holds only if the request applies it.
func Variations(ctx context.Context, solver *solve.Solver, records []input.Record, request Request) []Review {
	all := make([]*reviewer, len(records))
	for i, record := range records {
		own := request
		if isSetUp(record) && own.Fifty == solve.AlsoFifty {
			own.Fifty = solve.NoFifty
		}
		r := own.start(solver, record.Played)
		a := newClaimTree(record, r.Fifty)
		r.checker = &checker{claimTree: a, reviewer: r, plain: solver, isMateProblem: record.MateIn() > 0, faults: map[finding]*Fault{}, rivals: map[*station]*Rival{}}
		r.solver = solver.Knowing(record.Start.Game(), a)
		r.Duals = r.Duals || a.stipulation.isSet()
		all[i] = r
	}
	return request.run(ctx, solver, all)
}

func (request Request) run(ctx context.Context, solver *solve.Solver, all []*reviewer) []Review {
	for i := 0; i < len(all) && request.OnUpdate != nil; i++ {
		all[i].found = func(soFar Review) { request.OnUpdate(i, soFar) }
	}
	budget := request.Budget
	consultInShares(ctx, all, budget)
	if allowed := request.TimeForProofs(ctx); allowed > 0 && request.Sources.HasAny(solve.Search|solve.NewProofs) {
		t := tour{games: all, engine: request.Engine, wantsDuals: request.Duals, started: time.Now(), deadline: time.Now().Add(allowed), tell: request.OnProgress, sometimes: rate.Sometimes{Interval: 100 * time.Millisecond}}
		t.run(ctx, solver.Supplier.Pool)
		budget.Charge(time.Since(t.started))
	}
	reviews := make([]Review, len(all))
	for i, r := range all {
		if r.Final == nil {
			reviews[i] = r.Review
			continue
		}
		// What is left of the budget may build a table that was past the game's share.
		if r.Err == nil && budget.Left() > 0 && r.checker == nil && slices.ContainsFunc(r.wanted(), func(positions int) bool { return positions > 0 }) {
			r.Err = r.consultTables(ctx, budget)
			r.tellNews()
		}
		study := r.finishStudy(ctx)
		reviews[i] = r.finish()
		reviews[i].Study = study
	}
	return reviews
}

// finishStudy gives the check of the variations, if there is one, what the review of the main line has proved since.
func (r *reviewer) finishStudy(ctx context.Context) *Study {
	c := r.checker
	if c == nil {
		return nil
	}
	for plies, s := range c.mainLine[:min(len(c.mainLine), len(r.Standings))] {
		s.narrow(r.Standings[plies].Possible)
	}
	c.deduce()
	if r.Err == nil {
		r.Err = c.explainNews(ctx, 0)
	}
	return c.study()
}

// start returns the reviewer of a game, which may be nil.
func (request Request) start(solver *solve.Solver, h *game.History) *reviewer {
	if h == nil {
		return &reviewer{Review: Review{Err: errors.New("there is no game")}}
	}
	own := request.Request
	switch isDue := own.Fifty.Applies() || own.Fifty == solve.AlsoFifty && !request.Duals && h.Start().IsOrdinaryChess(); {
	case !isDue || !h.Start().Game().HasClock:
		own.Fifty = solve.NoFifty
	case !request.Duals:
		// Only duals are shown with their distances to zeroing.
		own.Fifty = solve.UnderFiftyByMates
	}
	r := newReviewer(solver, own, h)
	r.Duals = request.Duals
	r.HasEngine = request.Engine != nil
	r.Err = own.Fifty.Validate(h.Start())
	return r
}

// consultInShares has the tables judge some games. So that no one build takes the
// time of many proofs, each game that is in reach may spend an equal share of the budget.
func consultInShares(ctx context.Context, games []*reviewer, budget *supply.Budget) {
	claims := 0
	for i := 0; i < len(games) && budget.Left() > 0; i++ {
		if games[i].Err == nil && games[i].isInReach() {
			claims++
		}
	}
	share := budget.Left() / time.Duration(max(claims, 1))
	for _, r := range games {
		machine.Yield()
		r.Err = cmp.Or(r.Err, ctx.Err())
		if r.Err != nil {
			continue
		}
		own := supply.NewBudget(share)
		if r.checker == nil {
			r.Err = r.consultTables(ctx, own)
		} else {
			r.Err = cmp.Or(r.checker.consultTables(ctx, own), r.consultTables(ctx, nil))
		}
		r.tellNews()
		budget.Charge(share - own.Left())
	}
}

// isInReach reports whether a table or a proof may judge the end of the game.
func (r *reviewer) isInReach() bool { return !r.solver.IsCrowded(r.last) || r.mayProve(r.last) }
