package proof

import (
	"cmp"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// tracer plays forward from the positions that a visit needs, whole sets at a time, as far as the exits of its slice.
type tracer struct {
	*round
	t    *workers.Thread
	s    *ledger.Slice
	v    *visit
	hope ledger.Valuer
	// hasPushed is set once one of the claimant's pushes has been followed.
	hasPushed bool
}

// trace finds the positions of other slices on which a visit's needs rest, and demands them. It follows every move
// of the opponent's, but as few of the claimant's exits as will do, since each exit means another slice to solve.
func (r *round) trace(t *workers.Thread, v *visit) error {
	done, err := t.Reserve(&v.Field, 2*ledger.SolveSets)
	if err != nil {
		return err
	}
	defer done()
	tr := &tracer{round: r, t: t, s: v.Slice, v: v, hope: r.hopeIn(v.Slice)}
	switch {
	case r.is(v.Slice, arrival):
		tr.traceArrival()
	case r.Claimant == chess.White:
		return cmp.Or(tr.traceWin(), t.Err())
	default:
		tr.traceHold()
	}
	return t.Err()
}

// stages groups the claimant's exits that rest on guesses, in the order to try them. All captures come first. Each
// other exit is a stage of its own: first those of pawns with no enemy pawn ahead, and of those the most advanced.
func (tr *tracer) stages() (stages [][]*ledger.Exit) {
	var captures, others []*ledger.Exit
	tr.eachSuccessor(tr.s, func(e *ledger.Exit, to *ledger.Slice) {
		switch {
		case e.Mover != tr.Claimant || to != e.To || tr.is(to, exact) && e.EnPassant() == nil:
		case e.Kind == ledger.Capture || e.Kind == ledger.PawnTakes:
			captures = append(captures, e)
		default:
			others = append(others, e)
		}
	})
	promise := func(e *ledger.Exit) int {
		rank := tr.OwnRank(kernel.Man{Piece: chess.Pawn.Of(e.Mover), At: e.At})
		if !tr.isOpposed(tr.s, e) {
			rank += tr.Claim.Size.Ranks
		}
		return rank
	}
	slices.SortStableFunc(others, func(a, b *ledger.Exit) int { return cmp.Compare(promise(b), promise(a)) })
	return append([][]*ledger.Exit{captures}, slices.Collect(slices.Chunk(others, 1))...)
}

// only returns a Valuer that gives some exits their hope, and counts the rest against the claimant.
func (tr *tracer) only(exits []*ledger.Exit) ledger.Valuer {
	return func(e *ledger.Exit, to *ledger.Slice) ledger.Outlook {
		if slices.Contains(exits, e) {
			return tr.hope(e, to)
		}
		return ledger.Outlook{Favours: tr.Claimant.Other()}
	}
}

// serve takes out of a set the positions in which the Valuer gives the claimant a good exit, and plays the given exits from those.
func (tr *tracer) serve(positions kernel.Set, exits []*ledger.Exit, value ledger.Valuer) {
	served := tr.Gains(tr.t, tr.s, tr.Claimant, value)
	served.And(positions)
	positions.AndNot(served)
	tr.play(exits, served)
	tr.t.Return(served)
}

// playAll plays every exit of the opponent's from some positions.
func (tr *tracer) playAll(positions kernel.Set) {
	var exits []*ledger.Exit
	tr.eachSuccessor(tr.s, func(e *ledger.Exit, to *ledger.Slice) {
		if e.Mover != tr.Claimant && !slices.Contains(exits, e) && (!tr.is(to, exact) || to != e.To) {
			exits = append(exits, e)
		}
	})
	tr.play(exits, positions)
}

// play plays some exits of one side from some positions, and demands what they lead to.
func (tr *tracer) play(exits []*ledger.Exit, positions kernel.Set) {
	if len(exits) == 0 || positions.IsEmpty() {
		return
	}
	if e := exits[0]; e.Mover == tr.Claimant && (e.Kind == ledger.Push || e.Kind == ledger.DoubleStep) {
		if tr.hasPushed && tr.isNarrow() {
			tr.hasSkipped.Store(true)
			return
		}
		tr.hasPushed = true
	}
	var landings kernel.Set
	for _, e := range exits {
		from := positions
		if e.Kind == ledger.Capture {
			if landings == nil {
				landings = tr.t.Empty(&tr.s.Field)
				tr.t.StepOnto(&tr.s.Field, e.Mover, landings, positions)
			}
			from = landings
		}
		tr.forward(e, e.To, e.Mover.Other(), from)
		for _, taken := range e.EnPassant() {
			tr.forward(e, taken, e.Mover, from)
		}
	}
	tr.t.Return(landings)
}

// forward demands the positions of a slice to which an exit leads, leaving out those that are proved already or have no hope.
func (tr *tracer) forward(e *ledger.Exit, to *ledger.Slice, mover chess.Color, from kernel.Set) {
	if m := tr.marks(to); m&admitted == 0 || m&exact != 0 {
		return
	}
	need := tr.t.Empty(&to.Field)
	tr.Forward(tr.t, tr.s, e, need, from)
	if to != e.To {
		tr.t.ReadLegal(&e.To.Field, mover.Other()).Each(need, kernel.Set.And)
	}
	if tr.is(to, estimated) && !need.IsEmpty() {
		tr.Cut(tr.t, to, tr.guess(to).Hope(), need, mover, false)
	}
	if !need.IsEmpty() {
		tr.Cut(tr.t, to, to.Proved(), need, mover, true)
	}
	if !need.IsEmpty() {
		tr.t.ReadLegal(&to.Field, mover).Each(need, kernel.Set.And)
	}
	if need.IsEmpty() || tr.putsOff(e, to, need) {
		tr.t.Return(need)
		return
	}
	tr.demand(tr.t, to, mover, need)
}

// isNarrow reports whether the trace may leave out exits. A large slice costs too much to be traced in more rounds.
func (tr *tracer) isNarrow() bool { return !tr.isWhole && !isLarge(tr.s) }

// putsOff reports whether a narrow round leaves out one of the claimant's exits, since it would bring a new slice for only a few positions.
func (tr *tracer) putsOff(e *ledger.Exit, to *ledger.Slice, need kernel.Set) bool {
	const fewPositions, manyVisits = 12, 300
	if !tr.isNarrow() || e.Mover != tr.Claimant || e.Kind == ledger.Promotion || need.Count() >= fewPositions {
		return false
	}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	isPutOff := len(tr.visits) > manyVisits && tr.visits[to] == nil
	if isPutOff {
		tr.hasSkipped.Store(true)
	}
	return isPutOff
}

// isOpposed reports whether an enemy pawn stands ahead of the pawn that an exit moves, on its file.
func (sel *selector) isOpposed(s *ledger.Slice, e *ledger.Exit) bool {
	return slices.ContainsFunc(s.Fixed, func(m kernel.Man) bool {
		return m.Piece == chess.Pawn.Of(e.Mover.Other()) && sel.File(m.At) == sel.File(e.From) && (m.At > e.From) == (e.Mover == chess.White)
	})
}
