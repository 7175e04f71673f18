package verdict

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// Review is what perfect play makes of a game.
type Review struct {
	// Final is the position after the last move.
	Final Position
	// Plies holds, in order, each move whose position and every alternative are known.
	Plies []Ply
	// Judged counts those moves, with any that [Solver.ReviewHistory] was told not to keep.
	Judged int
	// Unknown counts the positions that were passed over.
	Unknown int
	// Missing lists the tables that would have answered some of those.
	Missing []Lack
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
	Before outcome.Result
	Played MoveWorth
	// Best is every move that keeps Before, the best first.
	Best []MoveWorth
	// Choices is the number of legal moves.
	Choices int
	// Punishment is best play after a mistake: to the end if that loses, else a few plies that hold the draw.
	Punishment []Move
}

// IsMistake reports whether the move changed the result.
func (p Ply) IsMistake() bool { return p.Played.Value.Result() != p.Before }

// IsOnlyMove reports whether the move alone kept a win or a draw, where there was a choice.
func (p Ply) IsOnlyMove() bool { return !p.IsMistake() && len(p.Best) == 1 && p.Choices > 1 }

// Review values a game. Each move must be one of the position that the move
// before it leads to. Positions whose tables are missing and past the budget
// are passed over. The query's Brief does not matter.
func (s *Solver) Review(ctx context.Context, start Position, moves []Move, q Query) (Review, error) {
	if err := cmp.Or(q.Validate(start), ctx.Err()); err != nil {
		return Review{}, err
	}
	board := game.Of(start).Board()
	for i, m := range moves {
		if m.from == nil || !board.Shows(game.Of(m.from)) {
			return Review{}, fmt.Errorf("ply %d is not a move of the position that it is played in", i+1)
		}
		board.Play(m.move)
	}
	r := reviewer{inquiry: s.inquire(start, q), Review: Review{Final: start}}
	if len(moves) > 0 {
		r.Final = public(board.Position())
	}
	return r.review(ctx, len(moves), func(number int) Move { return moves[number-1] })
}

// ReviewHistory is Review for a game of any length. It shows keep each move that it
// judges, from the last to the first, and holds in Plies only those that keep wants.
// A nil keep wants all.
func (s *Solver) ReviewHistory(ctx context.Context, h *History, q Query, keep func(Ply) bool) (Review, error) {
	start := public(h.history.Start())
	if err := cmp.Or(q.Validate(start), ctx.Err()); err != nil {
		return Review{}, err
	}
	r := reviewer{inquiry: s.inquire(start, q), Review: Review{Final: h.Position()}, keep: keep}
	return r.review(ctx, h.Plies(), h.Move)
}

type reviewer struct {
	inquiry
	Review
	keep   func(Ply) bool
	lacked []store.Spec // the tables of Missing
}

// review works from the end, so that a budget goes to the small tables first.
func (r *reviewer) review(ctx context.Context, plies int, moveAt func(number int) Move) (Review, error) {
	final := game.Of(r.Final)
	if final.IsCrowded() && final.Ending() == game.Playing {
		r.Unknown = plies + 1
		return r.Review, nil
	}
	if _, err := r.valueOrCount(ctx, final); err != nil {
		return Review{}, err
	}
	for number := plies; number > 0; number-- {
		played := moveAt(number)
		p := game.Of(played.from)
		if p.IsCrowded() {
			r.Unknown += number
			break
		}
		if err := r.judge(ctx, p, played, number); err != nil {
			return Review{}, err
		}
	}
	slices.Reverse(r.Plies)
	return r.Review, nil
}

// valueOrCount looks a position up, and counts it if it is unknown.
func (r *reviewer) valueOrCount(ctx context.Context, p game.Position) (game.Answer, error) {
	own, err := r.lookUp(ctx, p)
	if err != nil || own.IsExact() {
		return own, err
	}
	r.Unknown++
	if own.Lack == nil || !errors.As(own.Lack.Refusal, new(*table.BudgetError)) {
		return own, nil
	}
	i := slices.Index(r.lacked, own.Lack.Tables[0])
	if i < 0 {
		i = len(r.lacked)
		r.lacked = append(r.lacked, own.Lack.Tables[0])
		r.Missing = append(r.Missing, Lack{Missing: *missingOf(own.Lack)})
	}
	r.Missing[i].Positions++
	return own, nil
}

// judge holds a move against the others of its position, if all are known.
func (r *reviewer) judge(ctx context.Context, p game.Position, played Move, number int) error {
	own, err := r.valueOrCount(ctx, p)
	if err != nil || !own.IsExact() {
		return err
	}
	var choices []*choice
	_, err = r.supplier.Provide(ctx, r.budget, func() (lacks []*store.LackError, err error) {
		choices, err = r.analyst.rank(ctx, p, own)
		return withLacksOf(nil, choices), err
	})
	if err != nil {
		return err
	}
	ply := Ply{Number: number, Before: own.Value().Result(), Choices: len(choices)}
	for _, c := range choices {
		if c.Value.Result() == outcome.Unknown {
			r.Unknown++
			return nil
		}
		if c.move == played.move {
			ply.Played = MoveWorth{played, c.Worth, c.possible()}
		}
	}
	ply.Best = worthsFrom(played.from, slices.DeleteFunc(choices, func(c *choice) bool { return c.Value.Result() != ply.Before }))
	if ply.IsMistake() {
		ply.Punishment, err = r.punish(ctx, played)
	}
	r.Judged++
	if err == nil && (r.keep == nil || r.keep(ply)) {
		r.Plies = append(r.Plies, ply)
	}
	return err
}

// punish returns best play after a mistake, which leaves the opponent a win or a draw.
func (r *reviewer) punish(ctx context.Context, mistake Move) ([]Move, error) {
	const holdingPlies = 3
	moves := []game.Move{mistake.move}
	for p := mistake.After(); ; {
		a, err := r.solve(ctx, p, Query{}, nil)
		if err != nil {
			return nil, err
		}
		for _, m := range a.Line {
			moves = append(moves, m.move)
		}
		if a.Value.Result() != outcome.Draw || len(a.Moves) == 0 {
			break
		}
		moves = append(moves, a.Moves[0].Move.move)
		p = a.Moves[0].Move.After()
		// Bare kings have no table, and nothing more to show.
		if len(moves) > holdingPlies || len(game.Of(p).Tables(false)) == 0 {
			break
		}
	}
	// A game may have thousands of mistakes, so their lines keep no positions.
	line := game.NewLine(mistake.from, moves)
	punishment := slices.Grow([]Move(nil), len(moves)-1)
	for ply := 1; ply < len(moves); ply++ {
		from, m := line.At(ply)
		punishment = append(punishment, Move{from, m})
	}
	return punishment, nil
}
