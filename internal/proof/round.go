package proof

import (
	"maps"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/crew"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// round plays forward from a position as hope advises, and then solves, backward, the slices that it has met.
type round struct {
	*steering
	mu      sync.Mutex
	visits  map[*ledger.Slice]*visit
	waiting map[int][]*visit // by distance
}

// visit is the positions of a slice that the prover needs to succeed in.
type visit struct {
	*ledger.Slice
	mu    sync.Mutex
	need  [2]kernel.Set // by the side to move: a scratch set, or nil
	isMet bool
}

// pursue plays rounds until a place is sure or without hope, or until a round learns nothing.
func (st *steering) pursue(t *crew.Thread, place ledger.Place) error {
	if err := st.open(t, place.Slice, true); err != nil {
		return err
	}
	for {
		if err := st.estimate(t, place.Slice); err != nil {
			return err
		}
		if st.IsSure(place) || st.is(place.Slice, exact) || !place.Guess.Hope.Favours(st.Prover, place.Mover, place.Point) {
			return nil
		}
		before := st.learning()
		r := &round{steering: st, visits: map[*ledger.Slice]*visit{}, waiting: map[int][]*visit{}}
		need := t.Empty(&place.Field)
		need[place.Word] = place.Bits
		r.demand(t, place.Slice, place.Mover, need)
		if err := r.play(t, place); err != nil || st.IsSure(place) || st.learning() == before {
			return err
		}
		st.parkings = min(st.Spots, st.parkings+max(1, st.parkings/2))
	}
}

// distance falls with every exit.
func (st *steering) distance(s *ledger.Slice) int {
	distance := 2 * len(s.Pieces)
	for _, m := range s.Fixed {
		distance += 2
		if m.Piece.Role() == chess.Pawn {
			distance += 2 * (st.Claim.Size.Ranks - st.OwnRank(m))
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
		r.waiting[distance] = append(r.waiting[distance], v)
	}
	return v
}

// demand adds a scratch set, which it takes over, to what is needed of a slice.
func (r *round) demand(t *crew.Thread, s *ledger.Slice, mover chess.Color, need kernel.Set) {
	v := r.visit(s)
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.need[mover] == nil {
		v.need[mover] = need
		return
	}
	v.need[mover].Or(need)
	t.Return(need)
}

// play makes the round. Hopes are corrected only if it has not proved its goal.
func (r *round) play(t *crew.Thread, goal ledger.Place) error {
	defer func() {
		for _, v := range r.visits {
			v.release(t)
		}
	}()
	var levels [][]*visit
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
	if err := r.eachVisit(t, levels, r.conclude); err != nil || r.IsSure(goal) {
		return err
	}
	return r.eachVisit(t, levels, r.correct)
}

// eachVisit runs a task for the visits of some levels, one level after another.
func (r *round) eachVisit(t *crew.Thread, levels [][]*visit, task func(*crew.Thread, *visit) error) error {
	for _, level := range levels {
		if err := r.inBatches(t, len(level), true, func(t *crew.Thread, i int) error { return task(t, level[i]) }); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) release(t *crew.Thread) {
	for mover, set := range v.need {
		t.Return(set)
		v.need[mover] = nil
	}
}

// cutSure takes what is sure out of a visit's needs, and reports whether that is all of them.
func (r *round) cutSure(v *visit) bool {
	met := true
	for mover, set := range v.need {
		if set != nil {
			v.Sure().Cut(set, chess.Color(mover), r.Prover, true)
			met = met && set.IsEmpty()
		}
	}
	return met
}

// advance passes a visit's needs on to the slices that follow.
func (r *round) advance(t *crew.Thread, v *visit) error {
	if err := r.open(t, v.Slice, false); err != nil {
		return err
	}
	if !r.restsOnGuesses(v.Slice) {
		v.release(t)
		return r.estimate(t, v.Slice)
	}
	return r.trace(t, v)
}

// conclude solves what is sure of a visit's slice.
func (r *round) conclude(t *crew.Thread, v *visit) error {
	err := r.prove(t, v.Slice)
	v.isMet = r.cutSure(v)
	v.release(t)
	return err
}

// correct brings the hope of a slice up to date, if the prover has needed more of it than is sure.
func (r *round) correct(t *crew.Thread, v *visit) error {
	if v.isMet {
		return nil
	}
	return r.estimate(t, v.Slice)
}
