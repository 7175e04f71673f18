package proof

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// appliedPlan is a plan with the men from which it starts: all that the initial marks of a slice depend on.
type appliedPlan struct {
	plan
	startMen material
	// start is set where a script keeps pawns at home.
	start       *ledger.Slice
	startPieces int
	// isFew is set if the pawns have so few arrangements that it pays to estimate them all.
	isFew     bool
	hasTables bool
}

// selector chooses which slices to solve for one claim under one plan. It keeps a hope for a slice: the positions in
// which the claimant would succeed if it did so in every admitted slice that has not been looked at yet.
type selector struct {
	*ledger.Ledger
	notebook
	appliedPlan
	name  uint32
	notes atomic.Uint64
	// pause lets other claims have their turn, and returns false if this one is given up.
	pause func() bool
	// changesByOthers counts those that the ledger has had during the pauses.
	changesByOthers uint64
	// parkings is how many squares each promotion tries for a parked piece in one round.
	parkings     int
	parkingRanks []int         // by spot, under a script
	isParkedOn   []atomic.Bool // by spot: it has been tried
}

func (b *markedLedger) apply(p plan, start *ledger.Slice) appliedPlan {
	return appliedPlan{p, materialOf(b.Claim.Rules, &start.Field), nil, len(start.Pieces), isFew(b.Geometry, start), b.Tables != nil}
}

func newSelector(b *markedLedger, n notebook, p appliedPlan, pause func() bool) *selector {
	sel := &selector{Ledger: b.Ledger, notebook: n, appliedPlan: p, pause: pause, parkings: 1}
	if b.names[sel.appliedPlan] == 0 {
		b.names[sel.appliedPlan] = uint32(len(b.names) + 1)
	}
	sel.name = b.names[sel.appliedPlan]
	sel.parkingRanks = make([]int, sel.Spots)
	sel.isParkedOn = make([]atomic.Bool, sel.Spots)
	return sel
}

var errAbandoned = errors.New("the claim is given up")

// giveWay pauses, and reports whether to go on.
func (sel *selector) giveWay() bool {
	before := sel.Changes()
	goesOn := sel.pause()
	sel.changesByOthers += sel.Changes() - before
	return goesOn
}

// inBatches runs a task for each of some slices, on all threads. If it may pause, it does so between batches of them.
func (sel *selector) inBatches(t *workers.Thread, all []*ledger.Slice, mayPause bool, task func(t *workers.Thread, s *ledger.Slice) error) error {
	// A batch is about a quarter of a second's work on each thread.
	mostWords := 16 * t.Threads() * int(wordsOf(chess.Standard(), 2))
	for len(all) > 0 {
		if mayPause && !sel.giveWay() {
			return errAbandoned
		}
		count := 0
		for words := 0; count < len(all) && (words < mostWords || count < t.Threads()); count++ {
			words += t.Len(max(1, len(all[count].Pieces)))
		}
		// The large slices go first, so that the threads end together.
		batch := all[:count]
		slices.SortStableFunc(batch, func(a, b *ledger.Slice) int { return len(b.Pieces) - len(a.Pieces) })
		if err := t.Each(count, func(t *workers.Thread, i int) error { return task(t, batch[i]) }); err != nil {
			return err
		}
		all = all[count:]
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
			return ledger.Outlook{Bound: sel.guess(to).Hope()}
		default:
			return ledger.Outlook{Favours: sel.Claimant}
		}
	}
}

// eachSuccessor visits the slices that the plan lets a slice lead to.
func (sel *selector) eachSuccessor(s *ledger.Slice, visit func(e *ledger.Exit, to *ledger.Slice)) {
	if sel.is(s, stored) {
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
		if err := sel.prove(t, s); err != nil {
			return err
		}
		sel.note(s, exact)
		return nil
	}
	if err := sel.Estimate(t, s, sel.guess(s), sel.hopeIn(s)); err != nil {
		return err
	}
	sel.note(s, estimated)
	return nil
}

// prove reads a slice, or solves it from what is proved. Then it first solves the arrivals that the slice leads to, which cost little.
func (sel *selector) prove(t *workers.Thread, s *ledger.Slice) (err error) {
	if sel.is(s, stored) {
		return sel.Read(t, s)
	}
	sel.eachSuccessor(s, func(_ *ledger.Exit, to *ledger.Slice) {
		if err == nil && sel.marks(to)&(arrival|exact) == arrival {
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
	return isLarge(s) && count <= few
}
