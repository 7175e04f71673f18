package proof

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// traceArrival is trace for a pawn that has just reached its last rank. It follows the captures of that pawn, and its promotions.
func (tr *tracer) traceArrival() {
	pawn, _ := tr.Arrival(tr.s)
	replier := pawn.Piece.Color().Other()
	left := tr.t.Empty(&tr.s.Field)
	tr.v.addNeed(tr.t, replier, left)
	defer tr.t.Return(left)
	var captures, promotions, parkings []*ledger.Exit
	tr.eachSuccessor(tr.s, func(e *ledger.Exit, _ *ledger.Slice) {
		switch {
		case e.Kind == ledger.Capture:
			captures = append(captures, e)
		case e.Parks():
			parkings = append(parkings, e)
		default:
			promotions = append(promotions, e)
		}
	})
	if replier == tr.Claimant {
		tr.serve(left, captures, tr.only(captures))
	} else {
		tr.play(captures, left)
	}
	// A queen is likeliest to refute the claimant, so the opponent's other promotions wait until that one has been tried.
	queen := slices.IndexFunc(promotions, func(e *ledger.Exit) bool { return e.Promotes() == tr.Queen })
	if replier == tr.Claimant && queen >= 0 && promotions[queen].To.Proved().Version() == 0 {
		promotions = promotions[queen:][:1]
	}
	tr.play(promotions, left)
	if len(promotions) == 0 {
		tr.park(parkings, left)
	}
}

// park plays a few of the promotions that park a piece: those that serve the most positions. Each square for the
// parked piece costs slices of its own, and the claimant can often bring the piece to one of the few.
func (tr *tracer) park(exits []*ledger.Exit, positions kernel.Set) {
	// A square that has been tried for another promotion shares slices with it.
	const sharing = 8
	type parking struct {
		*ledger.Exit
		promise int
	}
	var all []parking
	for _, e := range exits {
		if tr.is(e.To, exact) {
			continue
		}
		if count := tr.CountLeaving(tr.t, tr.s, e, positions); count > 0 {
			if tr.isParkedOn[e.ParksOn()].Load() {
				count *= sharing
			}
			all = append(all, parking{e, count})
		}
	}
	slices.SortStableFunc(all, func(a, b parking) int { return cmp.Compare(b.promise, a.promise) })
	for _, p := range all[:min(len(all), tr.parkings)] {
		tr.isParkedOn[p.ParksOn()].Store(true)
		tr.forward(p.Exit, p.To, p.Mover.Other(), positions)
	}
}
