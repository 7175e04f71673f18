package proof

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// round is one try at a proof. It plays forward from the position, by the moves that the hopes say succeed,
// to learn which slices are needed. Then it solves those, the nearest to the end of the game first.
type round struct {
	*selector
	// Unless a round is whole, it is narrow: it follows just one of the claimant's pushes from each slice, and none of its exits that few
	// positions take. Each of those would bring slices of its own, mostly for play that the claimant keeps from once its hopes are corrected.
	isWhole    bool
	hasSkipped atomic.Bool
	mu         sync.Mutex
	visits     map[*ledger.Slice]*visit
	waiting    map[int][]*ledger.Slice // by distance
}

// visit is the positions of a slice that the claimant needs to succeed in.
type visit struct {
	*ledger.Slice
	mu    sync.Mutex
	need  [2]kernel.Packed // by the side to move; may be nil
	isMet bool
}

// pursue plays rounds until some places are proved, until even its hope has the claimant fail at one, or until a whole round learns nothing.
func (sel *selector) pursue(t *workers.Thread, goals []ledger.Place) error {
	for isWhole := false; ; {
		for _, goal := range sel.unproved(t, goals) {
			if err := sel.open(t, goal.Slice, true); err != nil {
				return err
			}
			if err := sel.estimate(t, goal.Slice); err != nil {
				return err
			}
		}
		goals = sel.unproved(t, goals)
		if len(goals) == 0 || slices.ContainsFunc(goals, func(goal ledger.Place) bool { return sel.isHopeless(t, sel.Ledger, goal) }) {
			return nil
		}
		before := sel.learning()
		r := &round{selector: sel, isWhole: isWhole, visits: map[*ledger.Slice]*visit{}, waiting: map[int][]*ledger.Slice{}}
		r.demandPlaces(t, goals)
		err := r.play(t, goals)
		isWhole = sel.learning() == before
		if err != nil || isWhole && !r.hasSkipped.Load() {
			return err
		}
		sel.parkings = min(sel.Spots, sel.parkings+max(1, sel.parkings/2))
	}
}

func (sel *selector) unproved(t *workers.Thread, goals []ledger.Place) []ledger.Place {
	return slices.DeleteFunc(slices.Clone(goals), func(goal ledger.Place) bool { return sel.IsProved(t, goal) })
}

// demandPlaces demands some single positions, those of one slice and side to move together.
func (r *round) demandPlaces(t *workers.Thread, goals []ledger.Place) {
	points := map[ledger.Place][]kernel.Point{}
	for _, goal := range goals {
		half := ledger.Place{Slice: goal.Slice, Mover: goal.Mover}
		points[half] = append(points[half], goal.Point)
	}
	for half, all := range points {
		need := t.Empty(&half.Field)
		for _, p := range all {
			need[p.Word] |= p.Bits
		}
		r.demand(t, half.Slice, half.Mover, need)
	}
}

// distance measures how far a slice is from bare kings. Every exit lowers it, so it sorts a slice before all that it leads to.
func (sel *selector) distance(s *ledger.Slice) int {
	distance := 2 * len(s.Pieces)
	for _, m := range s.Fixed {
		distance += 2
		if m.Piece.Role() == chess.Pawn {
			distance += 2 * (sel.Claim.Size.Ranks - sel.OwnRank(m))
		}
	}
	if s.HasRights() {
		distance++
	}
	return distance
}

// visit returns the round's visit to a slice, and adds one if there is none.
func (r *round) visit(s *ledger.Slice) *visit {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visits[s]
	if v == nil {
		v = &visit{Slice: s}
		r.visits[s] = v
		distance := r.distance(s)
		r.waiting[distance] = append(r.waiting[distance], s)
	}
	return v
}

// demand adds some positions to those that the claimant needs of a slice. It takes over their scratch set.
func (r *round) demand(t *workers.Thread, s *ledger.Slice, mover chess.Color, need kernel.Set) {
	v := r.visit(s)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.addNeed(t, mover, need)
	t.Free(v.need[mover])
	v.need[mover] = t.Keep(&s.Field, mover, need)
	t.Return(need)
}

// play goes forward through the visits, and then backward to solve them. If that does not prove the goals, it corrects their hopes.
func (r *round) play(t *workers.Thread, goals []ledger.Place) error {
	defer func() {
		for _, v := range r.visits {
			v.release(t)
		}
	}()
	var levels [][]*ledger.Slice
	for len(r.waiting) > 0 {
		furthest := slices.Max(slices.Collect(maps.Keys(r.waiting)))
		level := r.waiting[furthest]
		delete(r.waiting, furthest)
		levels = append(levels, level)
		if err := r.eachVisit(t, levels[len(levels)-1:], r.advance); err != nil {
			return err
		}
	}
	slices.Reverse(levels)
	if err := r.eachVisit(t, levels, r.conclude); err != nil || len(r.unproved(t, goals)) == 0 {
		return err
	}
	return r.eachVisit(t, levels, r.correct)
}

// eachVisit runs a task for the visits of some levels, one level after another.
func (r *round) eachVisit(t *workers.Thread, levels [][]*ledger.Slice, task func(*workers.Thread, *visit) error) error {
	for _, level := range levels {
		if err := r.inBatches(t, level, true, func(t *workers.Thread, s *ledger.Slice) error { return task(t, r.visit(s)) }); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) release(t *workers.Thread) {
	t.Free(v.need[chess.White])
	t.Free(v.need[chess.Black])
	clear(v.need[:])
}

// needs returns the visit's needs as scratch sets.
func (v *visit) needs(t *workers.Thread) (need [2]kernel.Set) {
	for mover := range need {
		need[mover] = t.Empty(&v.Field)
		v.addNeed(t, chess.Color(mover), need[mover])
	}
	return need
}

func (v *visit) addNeed(t *workers.Thread, mover chess.Color, dst kernel.Set) {
	if v.need[mover] != nil {
		t.Read(&v.Field, mover, v.need[mover]).Each(dst, kernel.Set.Or)
	}
}

// cutProved takes what is proved of a slice out of a set for each side to move.
func (r *round) cutProved(t *workers.Thread, s *ledger.Slice, sets [2]kernel.Set) {
	for mover, set := range sets {
		if !set.IsEmpty() {
			r.Cut(t, s, s.Proved(), set, chess.Color(mover), true)
		}
	}
}

// advance works out what a visit's needs ask of the slices that follow. If all of those are exact, it solves the slice at once.
func (r *round) advance(t *workers.Thread, v *visit) error {
	if err := r.open(t, v.Slice, false); err != nil {
		return err
	}
	if !r.restsOnGuesses(v.Slice) {
		v.release(t)
		return r.estimate(t, v.Slice)
	}
	return r.trace(t, v)
}

// conclude solves a visit's slice from what is proved, and notes whether that meets its needs.
func (r *round) conclude(t *workers.Thread, v *visit) error {
	err := r.prove(t, v.Slice)
	if err == nil && v.need[chess.White] == nil && v.need[chess.Black] == nil {
		v.isMet = true
		return nil
	}
	left := v.needs(t)
	r.cutProved(t, v.Slice, left)
	v.isMet = left[chess.White].IsEmpty() && left[chess.Black].IsEmpty()
	t.Return(left[:]...)
	v.release(t)
	return err
}

// correct brings the hope of a slice up to date, if the claimant has needed more of it than is proved.
func (r *round) correct(t *workers.Thread, v *visit) error {
	if v.isMet {
		return nil
	}
	return r.estimate(t, v.Slice)
}
