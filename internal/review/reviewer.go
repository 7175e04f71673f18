package review

import (
	"context"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// reviewer is the review of one game while it is under way. A position is known by the plies that lead to it.
type reviewer struct {
	Review
	solver *solve.Solver
	// request has the sources that may be used at all. Each step picks from them, and has a budget of its own.
	request solve.Request

	plies    int // of the whole record
	moveFrom func(plies int) game.BoundMove
	// last is the last position that is judged. A move that ends the game by a law of its history is not, as no table knows of that.
	last     game.Position
	keepsAll bool
	found    func(soFar Review) // may be nil
	hasNews  bool               // since found was last told

	// checker is nil unless the variations are checked too.
	checker *checker

	lacks []*store.LackError
	// lackAt has for each position the place in lacks of its table, from 1. It is nil until a table lacks.
	lackAt   []uint16
	attempts map[int]attempt
	guesses  map[int]guess
	// tried has the most time that a proof of each bound has had.
	tried map[bound]time.Duration
	// fruitless has, by the number of men, the time that doubts have taken since one of their bounds was last proved.
	fruitless map[int]time.Duration
}

func newReviewer(solver *solve.Solver, request solve.Request, h *game.History) *reviewer {
	if request.Sources.HasAny(solve.NewProofs) {
		request.Sources |= solve.KeptProofs
	}
	r := &reviewer{
		Review: Review{Final: h.Last(), Fifty: request.Fifty.Applies()}, solver: solver, request: request, plies: h.Plies(), moveFrom: h.At,
		guesses: map[int]guess{}, tried: map[bound]time.Duration{}, fruitless: map[int]time.Duration{},
	}
	r.Ending, r.EndPlies = h.End(r.Fifty)
	r.last = r.Final
	plies := r.EndPlies
	if r.Ending.IsByLaw() && h.Plies() > 0 {
		plies = max(plies-1, 0)
		r.last = h.PositionAfter(plies)
	}
	r.Standings = unknownStandings(plies)
	if r.Ending == game.TooFewMen || r.Ending == game.Dead {
		r.Standings[plies].Possible = drawn
	}
	return r
}

// using returns a request for those of some sources that the review may use.
func (r *reviewer) using(sources solve.Sources, budget *supply.Budget) solve.Request {
	return solve.Request{Fifty: r.request.Fifty, Sources: sources & r.request.Sources, Budget: budget, Listener: solve.Listener{OnBuild: r.request.OnBuild}}
}

func (r *reviewer) lastPly() int { return len(r.Standings) - 1 }

func (r *reviewer) positionAt(plies int) game.Position {
	if plies == r.lastPly() {
		return r.last
	}
	return r.moveFrom(plies).From()
}

// isSettled reports whether a position's result is known, and any move from it judged.
func (r *reviewer) isSettled(plies int) bool {
	s := r.Standings[plies]
	return s.Possible.Result() != outcome.Unknown && (s.Judged || plies == r.lastPly())
}

func (r *reviewer) narrow(plies int, to outcome.Range) {
	narrowed := r.Standings[plies].Possible.Intersect(to)
	r.hasNews = r.hasNews || narrowed != r.Standings[plies].Possible
	r.Standings[plies].Possible = narrowed
}

// weigh holds the move from a position against the others. What is known of that move's result may come from later in the game.
func (r *reviewer) weigh(ctx context.Context, plies int, played outcome.Range, request solve.Request) (Ply, error) {
	move := r.moveFrom(plies)
	possible, moves, err := r.solver.Rank(ctx, r.Standings[plies].Possible, solve.MoveWorth{Move: move, Possible: played}, request)
	if err != nil {
		return Ply{}, err
	}
	r.narrow(plies, possible)
	ply := Ply{Number: plies + 1, Possible: r.Standings[plies].Possible, Choices: len(moves)}
	for _, m := range moves {
		if m.Move == move {
			ply.Played = m
		}
		if m.Possible.Worst >= ply.Possible.Worst {
			ply.Best = append(ply.Best, m)
		} else if m.Possible.Best >= ply.Possible.Worst {
			ply.Unproved++
		}
	}
	return ply, nil
}

// record counts a move as judged, and keeps it if there is something to say of it. It replaces any earlier finding.
func (r *reviewer) record(ply Ply) {
	if r.Standings[ply.Number-1].Judged {
		r.Plies = slices.DeleteFunc(r.Plies, func(earlier Ply) bool { return earlier.Number == ply.Number })
	}
	r.markJudged(ply.Number - 1)
	r.hasNews = true
	if r.keepsAll || ply.IsMistake() || ply.IsOnlyMove() || len(ply.Duals) > 0 {
		r.Plies = append(r.Plies, ply)
	}
}

func (r *reviewer) markJudged(plies int) {
	if !r.Standings[plies].Judged {
		r.Standings[plies].Judged = true
		r.Judged++
		r.hasNews = true
	}
}

func (r *reviewer) tellNews() {
	if r.hasNews && r.found != nil {
		r.found(r.finish())
	}
	r.hasNews = false
}

// finish returns the review as it stands.
func (r *reviewer) finish() Review {
	review := r.Review
	slices.SortFunc(review.Plies, func(a, b Ply) int { return a.Number - b.Number })
	review.Unknown = r.lastPly() - r.Judged
	if r.Ending.IsByLaw() {
		review.Standings = slices.Concat(r.Standings[:r.EndPlies], slices.Repeat([]Standing{{Possible: drawn}}, r.plies+1-r.EndPlies))
	} else if !r.isSettled(r.lastPly()) {
		review.Unknown++
	}
	review.Suspects = r.suspects()
	review.WantsTime = r.wantsTime
	for i, positions := range r.wanted() {
		if positions > 0 {
			review.Missing = append(review.Missing, Lack{*solve.MissingOf(r.lacks[i]), positions})
		}
	}
	return review
}
