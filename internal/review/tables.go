package review

import (
	"context"
	"errors"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// consultTables judges what the tables can. It works from the end, so that a budget goes to the small tables first.
func (r *reviewer) consultTables(ctx context.Context, budget *supply.Budget) error {
	r.lacks = nil
	r.lackAt = nil
	for plies := r.lastPly(); plies >= 0; plies-- {
		if r.isSettled(plies) {
			continue
		}
		p := r.positionAt(plies)
		if !r.solver.IsCrowded(p) || plies == r.lastPly() && (p.Ending() != game.Playing || r.Fifty && p.Clock() >= game.ClockLimit) {
			if err := r.consultAt(ctx, p, plies, r.using(solve.NewTables, budget)); err != nil {
				return err
			}
		}
		if r.solver.IsCrowded(p) {
			break
		}
	}
	return nil
}

func (r *reviewer) consultAt(ctx context.Context, p game.Position, plies int, tables solve.Request) error {
	own, err := r.solver.LookUp(ctx, p, tables)
	if err != nil {
		return err
	}
	if !own.IsExact() {
		r.noteLack(plies, own.Lack)
	}
	r.narrow(plies, own.Range())
	// What a check of the variations has proved is judged with the proofs.
	if own.Range() == outcome.Anything() || own.Origin == game.Proved || plies == r.lastPly() || r.moveFrom(plies).Code == game.Pass {
		return nil
	}
	ply, err := r.weigh(ctx, plies, outcome.Anything(), tables)
	switch {
	case err != nil:
	case ply.IsMistake():
		err = r.addLesson(ctx, &ply, tables)
	case ply.Played.Possible.Worst < ply.Possible.Best:
		return nil
	case r.Duals:
		ply.Duals, err = r.dualsOf(ctx, ply, 0)
	}
	if err == nil {
		r.record(ply)
	}
	return err
}

// noteLack notes the table of a position, if only the budget keeps it from being built.
func (r *reviewer) noteLack(plies int, lack *store.LackError) {
	if lack == nil {
		return
	}
	if past, ok := errors.AsType[*table.BudgetError](lack.Refusal); !ok || past.MoreThan > 0 {
		return
	}
	if r.lackAt == nil {
		r.lackAt = make([]uint16, len(r.Standings))
	}
	place := slices.IndexFunc(r.lacks, func(other *store.LackError) bool { return other.Tables[0] == lack.Tables[0] })
	if place < 0 {
		place = len(r.lacks)
		r.lacks = append(r.lacks, lack)
	}
	r.lackAt[plies] = uint16(1 + place)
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
