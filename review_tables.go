package verdict

import (
	"context"
	"errors"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/outcome"
)

// reviewer is the review of one game while it is under way. A position is known by the plies that lead to it.
type reviewer struct {
	inquiry
	Review
	moveAt          func(number int) Move
	keepsAll, Duals bool
	found           func(soFar Review) // may be nil
	hasNews         bool               // since found was last told

	lacks []*store.LackError
	// lackAt has for each position the place in lacks of its table, from 1. It is nil until a table lacks.
	lackAt   []uint16
	attempts map[int]attempt
}

func newReviewer(in inquiry, final Position, plies int, moveAt func(number int) Move) *reviewer {
	standings := slices.Repeat([]Standing{{Possible: outcome.Anything()}}, plies+1)
	return &reviewer{inquiry: in, Review: Review{Final: final, Fifty: in.analyst.fifty, Standings: standings}, moveAt: moveAt}
}

func (r *reviewer) lastPly() int { return len(r.Standings) - 1 }

func (r *reviewer) positionAt(plies int) game.Position {
	if plies == r.lastPly() {
		return game.Of(r.Final)
	}
	return game.Of(r.moveAt(plies + 1).from)
}

// isSettled reports whether a position's result is known, and any move from it judged.
func (r *reviewer) isSettled(plies int) bool {
	s := r.Standings[plies]
	return s.Possible.Result() != outcome.Unknown && (s.Judged || plies == r.lastPly())
}

// consultTables judges what the tables can. It works from the end, so that a budget goes to the small tables first.
func (r *reviewer) consultTables(ctx context.Context) error {
	r.lacks = nil
	r.lackAt = nil
	for plies := r.lastPly(); plies >= 0; plies-- {
		if r.isSettled(plies) {
			continue
		}
		p := r.positionAt(plies)
		if !p.IsCrowded() || plies == r.lastPly() && p.Ending() != game.Playing {
			if err := r.consultAt(ctx, p, plies); err != nil {
				return err
			}
		}
		if p.IsCrowded() {
			break
		}
	}
	if game.Of(r.Final).IsDead() {
		r.setPossible(r.lastPly(), outcome.Range{Worst: outcome.Draw, Best: outcome.Draw})
	}
	return nil
}

func (r *reviewer) consultAt(ctx context.Context, p game.Position, plies int) error {
	own, err := r.lookUp(ctx, p)
	if err != nil {
		return err
	}
	if !own.IsExact() {
		r.noteLack(plies, own.Lack)
		return nil
	}
	r.setPossible(plies, own.Range())
	if plies == r.lastPly() || r.moveAt(plies+1).move == game.Pass {
		return nil
	}
	var choices []*choice
	_, err = r.provide(ctx, func() (lacks []*store.LackError, err error) {
		choices, err = r.analyst.rank(ctx, p, own)
		return withLacksOf(nil, choices), err
	})
	if err != nil || slices.ContainsFunc(choices, func(c *choice) bool { return !game.IsKnown(c.Value) }) {
		return err
	}
	ply := r.plyOf(plies, choices)
	if ply.IsMistake() {
		ply.Punishment, err = r.punish(ctx, ply.Played.Move)
	} else if r.Duals {
		ply.Duals, err = r.dualsOf(ctx, r.analyst, ply)
	}
	if err == nil {
		r.record(ply)
	}
	return err
}

// noteLack notes the table of a position, if only the budget keeps it from being built.
func (r *reviewer) noteLack(plies int, lack *store.LackError) {
	if lack == nil || !errors.As(lack.Refusal, new(*table.BudgetError)) {
		return
	}
	if r.lackAt == nil {
		r.lackAt = make([]uint16, len(r.Standings))
	}
	r.lacks = withLack(r.lacks, lack)
	r.lackAt[plies] = uint16(1 + slices.IndexFunc(r.lacks, func(other *store.LackError) bool { return other.Tables[0] == lack.Tables[0] }))
}

// plyOf holds the move from a position against its ranked choices, which it uses up.
func (r *reviewer) plyOf(plies int, choices []*choice) Ply {
	played := r.moveAt(plies + 1)
	possible := r.Standings[plies].Possible
	ply := Ply{Number: plies + 1, Before: possible.Result(), Possible: possible, Choices: len(choices)}
	for _, c := range choices {
		if c.move == played.move {
			ply.Played = MoveWorth{played, c.Worth, c.possible()}
		}
		if c.possible().Worst < possible.Worst && c.possible().Best >= possible.Worst {
			ply.Unproved++
		}
	}
	ply.Best = worthsFrom(played.from, slices.DeleteFunc(choices, func(c *choice) bool { return c.possible().Worst < possible.Worst }))
	return ply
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

func (r *reviewer) setPossible(plies int, possible outcome.Range) {
	r.hasNews = r.hasNews || r.Standings[plies].Possible != possible
	r.Standings[plies].Possible = possible
}

func (r *reviewer) tellNews() {
	if r.hasNews && r.found != nil {
		r.found(r.finish())
	}
	r.hasNews = false
}

// punish returns the tables' best play after a mistake, which leaves the opponent a win or a draw.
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
	return repliesOf(mistake.from, moves), nil
}

// repliesOf returns all but the first of some moves. A game may have thousands of mistakes, so their lines keep no positions.
func repliesOf(start game.Holder, moves []game.Move) []Move {
	line := game.NewLine(start, moves)
	replies := slices.Grow([]Move(nil), len(moves)-1)
	for ply := 1; ply < len(moves); ply++ {
		from, m := line.At(ply)
		replies = append(replies, Move{from, m})
	}
	return replies
}

// wanted returns how many positions that are still open each of the lacking tables holds.
func (r *reviewer) wanted() []int {
	positions := make([]int, len(r.lacks))
	for plies, place := range r.lackAt {
		if place > 0 && !r.isSettled(plies) {
			positions[place-1]++
		}
	}
	return positions
}

// finish returns the review as it stands.
func (r *reviewer) finish() Review {
	review := r.Review
	slices.SortFunc(review.Plies, func(a, b Ply) int { return a.Number - b.Number })
	review.Unknown = r.lastPly() - r.Judged
	if !r.isSettled(r.lastPly()) {
		review.Unknown++
	}
	for i, positions := range r.wanted() {
		if positions > 0 {
			review.Missing = append(review.Missing, Lack{*missingOf(r.lacks[i]), positions})
		}
	}
	return review
}
