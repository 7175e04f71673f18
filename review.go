package verdict

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/outcome"
)

// Review is what perfect play makes of a game.
type Review struct {
	// Final is the position after the last move, or nil if there was no game.
	Final Position
	// Fifty is set if the game was judged under the 50-move rule, and Duals if those were asked for.
	Fifty, Duals bool
	// Ending is how the game has ended by its laws, with no claim or agreement, and EndPlies is after how many plies.
	// Later moves do not count: they are not judged, and their Standings are draws.
	Ending   Ending
	EndPlies int
	// Plies holds judged moves, in order. The method that made the review says which.
	Plies []Ply
	// Standings has an entry for the start, and one for the position after each move.
	Standings []Standing
	// Judged counts the moves of which it is proved whether they changed the result.
	Judged int
	// Unknown counts the positions that were passed over, up to the end of the game.
	Unknown int
	// Missing lists the tables that would have answered some of those.
	Missing []Lack
	// Err is set by [Solver.ReviewGames] if the game's review was cut short. What it has still holds.
	Err error
}

// Standing is what is proved at one position of a game.
type Standing struct {
	// Possible is the results that are not ruled out, for the side to move.
	Possible outcome.Range
	// Judged is set if the move that was played from here is.
	Judged bool
}

// Lack is a missing table, with the number of a game's positions that it holds.
type Lack struct {
	Missing
	Positions int
}

// Ply is a move that was played, beside the others.
type Ply struct {
	// Number counts from 1 at the first move of the record.
	Number int
	// Before is the position's result for the mover, and Played what the move made of it.
	// Where proofs show a mistake by their bounds alone, either may be unknown.
	Before outcome.Result
	Played MoveWorth
	// Possible is the position's results that are not ruled out.
	Possible outcome.Range
	// Best is every move that is known to keep the worst of those, the best first.
	Best []MoveWorth
	// Choices is the number of legal moves, and Unproved the number that proofs leave in doubt whether they belong in Best.
	Choices, Unproved int
	// Cursed is set for a mistake that only the 50-move rule makes one: it keeps a win that now comes too late.
	Cursed bool
	// Reason is a sentence that says why a mistake is one.
	Reason string
	// Refutation is the play after a mistake, as far as its point. It is one line.
	Refutation Tree
	// Solution is the play from the position of a mistake that makes an exercise: one with at most three moves that may hold, or that mate soonest within three.
	Solution Tree
	// Duals is the other moves of Best, if they were asked for and the move is no mistake.
	Duals []Dual
}

// IsMistake reports whether the move changed the result.
func (p Ply) IsMistake() bool { return p.Played.Possible.Best < p.Possible.Worst }

// IsOnlyMove reports whether the move alone kept a win or a draw, where there was a choice.
func (p Ply) IsOnlyMove() bool {
	return !p.IsMistake() && len(p.Best) == 1 && p.Unproved == 0 && p.Choices > 1
}

// Dual is a move that would have kept the result too.
type Dual struct {
	MoveWorth
	Kind DualKind
}

// DualKind says whether a dual is another way to the result. It is empty where that is not proved. The 50-move rule plays no part in it.
type DualKind string

// The kinds.
const (
	// RealDual is a move that draws, or that wins by a way of its own.
	RealDual DualKind = "real"
	// Detour is a move after which the winner gets nowhere but by coming back to a position
	// that the game has had, or to the one that the move played has led to.
	Detour DualKind = "detour"
)

// MarshalJSON writes the move's JSON with "detour", which is null where that is not proved.
func (d Dual) MarshalJSON() ([]byte, error) { return json.Marshal(report.NewDualJSON(d.inner())) }

// Review values a game from tables, and keeps in Plies each move that they judge.
// It applies the 50-move rule only if the query has Fifty. Each move must be one of the position that the move
// before it leads to. Positions whose tables are missing and past the budget
// are passed over: [Solver.ReviewGames] tries to prove those. The query's Brief does not matter.
func (s *Solver) Review(ctx context.Context, start Position, moves []Move, q Query) (Review, error) {
	request, err := s.request(q)
	if err != nil {
		return Review{}, err
	}
	reviewed, err := review.Line(ctx, s.solver, start.inner(), each(moves, Move.inner), request)
	return reviewOf(reviewed), err
}

// ReviewQuery says how to review some games.
type ReviewQuery struct {
	// Query's Budget and ProofTime are for all the games together. Its Brief, NoLine and OnProof do not matter.
	// A game of ordinary chess is judged under the 50-move rule, unless NoFifty or Duals is set. Fifty applies the rule to any chess game.
	Query
	// Duals asks for the other moves that keep a win or a draw, at each move that did.
	Duals bool
	// Progress, if not nil, is told up to ten times a second how the proofs are going. It must not call the solver.
	Progress func(ReviewProgress)
	// Update, if not nil, is told of a game's index and its review so far, whenever that has grown. It must not call the solver.
	Update func(index int, soFar Review)
}

// ReviewProgress is the state of the proofs for some games.
type ReviewProgress struct {
	// Games counts the games that have a judged move, and Moves those moves.
	Games, Moves, Mistakes int
	// Spent is the time so far, and Left about the most that is to come.
	Spent, Left time.Duration
}

// ReviewGames reviews some games as one question, with tables, the short search and proofs. It
// spends the budget where that judges the most moves, so what it finds depends on the machine.
// Plies keeps only mistakes, only-moves, and moves that have duals.
//
// A game that cannot be reviewed has an Err, and the rest go on. If ctx ends, each
// unfinished review has its error, and what was judged by then.
func (s *Solver) ReviewGames(ctx context.Context, games []*History, q ReviewQuery) []Review {
	// A query that is wrong allows no work, and each game keeps its place.
	request, errQuery := s.reviewRequest(q)
	reviews := make([]Review, len(games))
	for i, r := range review.Games(ctx, s.solver, each(games, (*History).inner), request) {
		r.Err = cmp.Or(errQuery, r.Err)
		reviews[i] = reviewOf(r)
	}
	return reviews
}

// ReviewVariations does what `verdict review --variations` does. It reviews some records as [Solver.ReviewGames] does, and also checks
// their variations, marks and signs, and gives each study a verdict. A record may have come with an error for a move, if it has a History.
//
// It refuses at once a wrong query, and a record with no History. Any other error names a record
// whose review was cut short, as when ctx ends. The findings are then there too, and what they have still holds.
func (s *Solver) ReviewVariations(ctx context.Context, records []Record, q ReviewQuery) ([]Findings, error) {
	request, err := s.reviewRequest(q)
	if err != nil {
		return nil, err
	}
	read := make([]input.Record, len(records))
	for i, record := range records {
		read[i], err = record.asRead()
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", i+1, err)
		}
	}
	found := make([]Findings, len(records))
	for i, r := range review.Variations(ctx, s.solver, read, request) {
		found[i] = findingsOf(review.NewFindings(read[i], r, review.Player{}, ""))
		if err == nil && r.Err != nil {
			err = fmt.Errorf("record %d: %w", i+1, r.Err)
		}
	}
	return found, err
}

func (s *Solver) reviewRequest(q ReviewQuery) (review.Request, error) {
	common, err := s.request(q.Query)
	request := review.Request{Request: common, Duals: q.Duals}
	if q.Progress != nil {
		request.OnProgress = func(p review.Progress) { q.Progress(ReviewProgress(p)) }
	}
	if q.Update != nil {
		request.OnUpdate = func(index int, soFar review.Review) { q.Update(index, reviewOf(soFar)) }
	}
	return request, err
}

func reviewOf(r review.Review) Review {
	return Review{
		Final: positionOf(r.Final), Fifty: r.Fifty, Duals: r.Duals, Ending: Ending(r.Ending), EndPlies: r.EndPlies,
		Plies: each(r.Plies, plyOf), Standings: each(r.Standings, func(s review.Standing) Standing { return Standing(s) }),
		Judged: r.Judged, Unknown: r.Unknown,
		Missing: each(r.Missing, func(l review.Lack) Lack { return Lack{Missing(l.Missing), l.Positions} }), Err: r.Err,
	}
}

// inner leaves out what the findings of one game do not show.
func (r Review) inner() review.Review {
	return review.Review{
		Final: r.Final.inner(), Fifty: r.Fifty, Duals: r.Duals, Ending: game.Ending(r.Ending), EndPlies: r.EndPlies,
		Plies: each(r.Plies, Ply.inner), Standings: each(r.Standings, func(s Standing) review.Standing { return review.Standing(s) }),
		Judged: r.Judged, Unknown: r.Unknown,
	}
}

func plyOf(p review.Ply) Ply {
	return Ply{
		Number: p.Number, Before: p.Before(), Played: moveWorthOf(p.Played), Possible: p.Possible, Best: each(p.Best, moveWorthOf),
		Choices: p.Choices, Unproved: p.Unproved, Cursed: p.IsCursed, Reason: p.Reason, Refutation: treeOf(p.Refutation), Solution: treeOf(p.Solution),
		Duals: each(p.Duals, func(d review.Dual) Dual { return Dual{moveWorthOf(d.MoveWorth), DualKind(d.Kind)} }),
	}
}

func (p Ply) inner() review.Ply {
	return review.Ply{
		Number: p.Number, Played: p.Played.inner(), Possible: p.Possible, Best: each(p.Best, MoveWorth.inner),
		Choices: p.Choices, Unproved: p.Unproved, IsCursed: p.Cursed, Reason: p.Reason, Refutation: p.Refutation.inner(), Solution: p.Solution.inner(),
		Duals: each(p.Duals, Dual.inner),
	}
}

func (d Dual) inner() review.Dual {
	return review.Dual{MoveWorth: d.MoveWorth.inner(), Kind: review.DualKind(d.Kind)}
}
