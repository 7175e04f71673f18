package proof

import (
	"maps"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// round is one try at a proof. It plays forward from the position, by the moves that the hopes say succeed,
// to learn which slices are needed. Then it solves those, the nearest to the end of the game first.
type round struct {
	*selector
	mu      sync.Mutex
	visits  map[*ledger.Slice]*visit
	waiting map[int][]*visit // by distance
}

// visit is the positions of a slice that the claimant needs to succeed in.
type visit struct {
	*ledger.Slice
	mu    sync.Mutex
	need  [2]kernel.Set // by the side to move: a scratch set, or nil
	isMet bool
}

// pursue plays rounds until a place is proved, until even its hope has the claimant fail, or until a round learns nothing.
func (sel *selector) pursue(t *workers.Thread, place ledger.Place) error {
	if err := sel.open(t, place.Slice, true); err != nil {
		return err
	}
	for {
		if err := sel.estimate(t, place.Slice); err != nil {
			return err
		}
		if sel.IsProved(t, place) || sel.is(place.Slice, exact) || !sel.Favours(t, &place.Guess.Hope, place) {
			return nil
		}
		before := sel.learning()
		r := &round{selector: sel, visits: map[*ledger.Slice]*visit{}, waiting: map[int][]*visit{}}
		need := t.Empty(&place.Field)
		need[place.Word] = place.Bits
		r.demand(t, place.Slice, place.Mover, need)
		if err := r.play(t, place); err != nil || sel.IsProved(t, place) || sel.learning() == before {
			return err
		}
		sel.parkings = min(sel.Spots, sel.parkings+max(1, sel.parkings/2))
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
		r.waiting[distance] = append(r.waiting[distance], v)
	}
	return v
}

// demand adds some positions to those that the claimant needs of a slice. It takes over their scratch set.
func (r *round) demand(t *workers.Thread, s *ledger.Slice, mover chess.Color, need kernel.Set) {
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

// play goes forward through the visits, and then backward to solve them. If that does not prove the goal, it corrects their hopes.
func (r *round) play(t *workers.Thread, goal ledger.Place) error {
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
	if err := r.eachVisit(t, levels, r.conclude); err != nil || r.IsProved(t, goal) {
		return err
	}
	return r.eachVisit(t, levels, r.correct)
}

// eachVisit runs a task for the visits of some levels, one level after another.
func (r *round) eachVisit(t *workers.Thread, levels [][]*visit, task func(*workers.Thread, *visit) error) error {
	for _, level := range levels {
		if err := r.inBatches(t, len(level), true, func(t *workers.Thread, i int) error { return task(t, level[i]) }); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) release(t *workers.Thread) {
	t.Return(v.need[:]...)
	clear(v.need[:])
}

// cutProved takes what is proved of a slice out of a set for each side to move, which may be nil.
func (r *round) cutProved(t *workers.Thread, s *ledger.Slice, sets [2]kernel.Set) {
	for mover, set := range sets {
		if set != nil {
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
	r.cutProved(t, v.Slice, v.need)
	v.isMet = v.need[chess.White].IsEmpty() && v.need[chess.Black].IsEmpty()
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
