package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/verdict-solver/verdict/internal/game"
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
		if request.OnUpdate != nil {
			all[i].found = func(soFar Review) { request.OnUpdate(i, soFar) }
		}
	}
	budget := request.Budget
	consultInShares(ctx, all, budget)
	if allowed := request.TimeForProofs(ctx); allowed > 0 && request.Sources.HasAny(solve.Search|solve.NewProofs) {
		t := tour{games: all, engine: request.Engine, started: time.Now(), deadline: time.Now().Add(allowed), tell: request.OnProgress, sometimes: rate.Sometimes{Interval: 100 * time.Millisecond}}
		t.run(ctx, solver.Supplier.Pool.Threads)
		budget.Charge(time.Since(t.started))
	}
	reviews := make([]Review, len(games))
	for i, r := range all {
		if r.Final == nil {
			reviews[i] = r.Review
			continue
		}
		// What is left of the budget may build a table that was past the game's share.
		if r.Err == nil && budget.Left() > 0 && slices.ContainsFunc(r.wanted(), func(positions int) bool { return positions > 0 }) {
			r.Err = r.consultTables(ctx, budget)
			r.tellNews()
		}
		reviews[i] = r.finish()
	}
	return reviews
}

// start returns the reviewer of a game, which may be nil.
func (request Request) start(solver *solve.Solver, h *game.History) *reviewer {
	if h == nil {
		return &reviewer{Review: Review{Err: errors.New("there is no game")}}
	}
	own := request.Request
	switch isDue := own.Fifty.Applies() || own.Fifty == solve.AlsoFifty && !request.Duals && h.Start().IsOrdinaryChess(); {
	case !isDue:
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
		r.Err = cmp.Or(r.Err, ctx.Err())
		if r.Err != nil {
			continue
		}
		own := supply.NewBudget(share)
		r.Err = r.consultTables(ctx, own)
		r.tellNews()
		budget.Charge(share - own.Left())
	}
}

// isInReach reports whether a table or a proof may judge the end of the game.
func (r *reviewer) isInReach() bool { return !game.IsCrowded(r.last) || r.mayProve(r.last) }
