package proof

import (
	"errors"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// appliedPlan is a plan with the men from which it starts: all that the initial marks of a slice depend on.
type appliedPlan struct {
	plan
	start       material
	startPieces int
	// isFew is set if the pawns have so few arrangements that it pays to estimate them all.
	isFew     bool
	hasTables bool
}

// selector chooses which slices to solve for one claim under one plan. It keeps a hope for a slice: the positions in
// which the claimant would succeed if it did so in every admitted slice that has not been looked at yet.
type selector struct {
	*ledger.Ledger
	appliedPlan
	name  uint32
	notes atomic.Uint64
	// pause lets other claims have their turn, and returns false if this one is given up.
	pause func() bool
	// parkings is how many squares each promotion tries for a parked piece in one round.
	parkings   int
	isParkedOn []atomic.Bool // by spot: it has been tried
}

func newSelector(b *markedLedger, p plan, start *ledger.Slice, pause func() bool) *selector {
	sel := &selector{Ledger: b.Ledger, appliedPlan: appliedPlan{p, materialOf(b.Claim.Rules, &start.Field), len(start.Pieces), isFew(b.Geometry, start), b.Tables != nil}, pause: pause, parkings: 1}
	if b.names[sel.appliedPlan] == 0 {
		b.names[sel.appliedPlan] = uint32(len(b.names) + 1)
	}
	sel.name = b.names[sel.appliedPlan]
	sel.isParkedOn = make([]atomic.Bool, sel.Spots)
	return sel
}

var errAbandoned = errors.New("the claim is given up")

// inBatches runs numbered tasks on all threads. If it may pause, it does so between batches of them.
func (sel *selector) inBatches(t *workers.Thread, count int, mayPause bool, task func(t *workers.Thread, i int) error) error {
	const batch = 1024
	for first := 0; first < count; first += batch {
		if mayPause && !sel.pause() {
			return errAbandoned
		}
		if err := t.Each(min(batch, count-first), func(t *workers.Thread, i int) error { return task(t, first+i) }); err != nil {
			return err
		}
	}
	return nil
}

// hopeIn returns the Valuer from which a slice's hope is solved. An exit that the plan rules out has only its proved value.
func (sel *selector) hopeIn(s *ledger.Slice) ledger.Valuer {
	return func(e *ledger.Exit, to *ledger.Slice) ledger.Outlook {
		m := sel.marks(to)
		switch {
		case m&exact != 0 || m&admitted == 0 || sel.forgoes(s, e):
			return sel.ByProof(e, to)
		case m&estimated != 0:
			return ledger.Outlook{Bound: &to.Guess.Hope}
		default:
			return ledger.Outlook{Favours: sel.Claimant}
		}
	}
}

// eachSuccessor visits the slices that the plan lets a slice lead to.
func (sel *selector) eachSuccessor(s *ledger.Slice, visit func(e *ledger.Exit, to *ledger.Slice)) {
	if sel.IsStored(s) {
		return
	}
	exits := sel.Exits(s)
	for i := range exits {
		e := &exits[i]
		if sel.forgoes(s, e) {
			continue
		}
		if sel.is(e.To, admitted) {
			visit(e, e.To)
		}
		for _, to := range e.EnPassant() {
			if sel.is(to, admitted) {
				visit(e, to)
			}
		}
	}
}

// restsOnGuesses reports whether a slice's hope may be more than what is proved of it.
func (sel *selector) restsOnGuesses(s *ledger.Slice) (rests bool) {
	sel.eachSuccessor(s, func(_ *ledger.Exit, to *ledger.Slice) { rests = rests || !sel.is(to, exact) })
	return rests
}

// estimate brings a slice's hope up to date.
func (sel *selector) estimate(t *workers.Thread, s *ledger.Slice) error {
	if !sel.restsOnGuesses(s) {
		if err := sel.Prove(t, s); err != nil {
			return err
		}
		sel.note(s, exact)
		return nil
	}
	if err := sel.Estimate(t, s, sel.hopeIn(s)); err != nil {
		return err
	}
	sel.note(s, estimated)
	return nil
}

var errTooLarge = errors.New("the plan has too many slices")

// open estimates the eager slices that follow a slice, each after those that it leads to. Only the caller of pursue may pause, and no task within it.
func (sel *selector) open(t *workers.Thread, s *ledger.Slice, mayPause bool) error {
	if sel.is(s, opened) {
		return nil
	}
	l := listing{selector: sel, t: t}
	l.below(s)
	if l.err != nil {
		return l.err
	}
	for _, level := range l.levels {
		err := sel.inBatches(t, len(level), mayPause, func(t *workers.Thread, i int) error {
			if err := sel.estimate(t, level[i]); err != nil {
				return err
			}
			sel.note(level[i], opened)
			return nil
		})
		if err != nil {
			return err
		}
	}
	sel.note(s, opened)
	return nil
}

// listing sorts the eager slices that wait for an estimate by their height: the longest chain of such slices that follows them.
type listing struct {
	*selector
	t       *workers.Thread
	levels  [][]*ledger.Slice
	heights map[*ledger.Slice]int
	err     error
}

// below lists what follows a slice, and returns its height.
func (l *listing) below(s *ledger.Slice) (height int) {
	l.eachSuccessor(s, func(e *ledger.Exit, to *ledger.Slice) {
		if m := l.marks(to); l.err == nil && m&eager != 0 && m&(estimated|exact) == 0 && e.Kind != ledger.Promotion {
			height = max(height, l.add(to)+1)
		}
	})
	return height
}

func (l *listing) add(s *ledger.Slice) int {
	const mostSlices = 100_000
	height, ok := l.heights[s]
	if ok {
		return height
	}
	l.err = l.t.Check()
	if len(l.heights) > mostSlices {
		l.err = errTooLarge
	}
	height = l.below(s)
	if l.heights == nil {
		l.heights = map[*ledger.Slice]int{}
	}
	l.heights[s] = height
	if height == len(l.levels) {
		l.levels = append(l.levels, nil)
	}
	l.levels[height] = append(l.levels[height], s)
	return height
}

// prove solves a slice from what is proved. It first solves the arrivals that the slice leads to, which cost little.
func (sel *selector) prove(t *workers.Thread, s *ledger.Slice) (err error) {
	sel.eachSuccessor(s, func(_ *ledger.Exit, to *ledger.Slice) {
		if err == nil && sel.is(to, arrival) {
			err = sel.Prove(t, to)
		}
	})
	if err != nil {
		return err
	}
	return sel.Prove(t, s)
}

// isFew reports whether a slice is large, and its pawns have few arrangements ahead of them.
func isFew(g *kernel.Geometry, s *ledger.Slice) bool {
	const few = 64
	count := 1
	for _, m := range s.Fixed {
		if m.Piece.Role() == chess.Pawn {
			count = min(count*(g.Size.Ranks-g.OwnRank(m)), few+1)
		}
	}
	return len(s.Pieces) >= 2 && count <= few
}
