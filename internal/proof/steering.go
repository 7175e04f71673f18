package proof

import (
	"errors"
	"sync/atomic"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/crew"
	"github.com/verdict-solver/verdict/internal/proof/ledger"
)

// course is a plan with the men from which it starts. It decides the marks of every slice.
type course struct {
	plan
	start       census
	startPieces int
	// isFew is set if the pawns have so few arrangements that it pays to estimate them all.
	isFew     bool
	hasTables bool
}

// steering chooses the slices for one claim on one course.
type steering struct {
	*ledger.Ledger
	course
	name  uint32
	notes atomic.Uint64
	// pause lets other claims have their turn, and returns false if this one is given up.
	pause func() bool
	// parkings is how many squares each promotion tries for a parked piece in one round.
	parkings   int
	isParkedOn []atomic.Bool // by spot: it has been tried
}

func newSteering(b *book, p plan, start *ledger.Slice, pause func() bool) *steering {
	st := &steering{Ledger: b.Ledger, course: course{p, censusOf(b.Claim.Rules, &start.Field), len(start.Pieces), isFew(b.Geometry, start), b.Tables != nil}, pause: pause, parkings: 1}
	if b.names[st.course] == 0 {
		b.names[st.course] = uint32(len(b.names) + 1)
	}
	st.name = b.names[st.course]
	st.isParkedOn = make([]atomic.Bool, st.Spots)
	return st
}

var errAbandoned = errors.New("the claim is given up")

// inBatches runs numbered tasks on all threads. If it may pause, it does so between batches of them.
func (st *steering) inBatches(t *crew.Thread, count int, mayPause bool, task func(t *crew.Thread, i int) error) error {
	const batch = 1024
	for first := 0; first < count; first += batch {
		if mayPause && !st.pause() {
			return errAbandoned
		}
		if err := t.Each(min(batch, count-first), func(t *crew.Thread, i int) error { return task(t, first+i) }); err != nil {
			return err
		}
	}
	return nil
}

// hopeIn returns the Valuer that steers a slice.
func (st *steering) hopeIn(s *ledger.Slice) ledger.Valuer {
	return func(e *ledger.Exit, to *ledger.Slice) ledger.Outlook {
		m := st.marks(to)
		switch {
		case m&exact != 0 || m&admitted == 0 || st.forgoes(s, e):
			return st.Surely(e, to)
		case m&estimated != 0:
			return ledger.Outlook{Bound: &to.Guess.Hope}
		default:
			return ledger.Outlook{Favours: st.Prover}
		}
	}
}

// eachSequel visits the slices that the plan lets a slice lead to.
func (st *steering) eachSequel(s *ledger.Slice, visit func(e *ledger.Exit, to *ledger.Slice)) {
	if st.IsStored(s) {
		return
	}
	exits := st.Exits(s)
	for i := range exits {
		e := &exits[i]
		if st.forgoes(s, e) {
			continue
		}
		if st.is(e.To, admitted) {
			visit(e, e.To)
		}
		for _, to := range e.EnPassant() {
			if st.is(to, admitted) {
				visit(e, to)
			}
		}
	}
}

// restsOnGuesses reports whether a slice's hope may be more than what is sure of it.
func (st *steering) restsOnGuesses(s *ledger.Slice) (rests bool) {
	st.eachSequel(s, func(_ *ledger.Exit, to *ledger.Slice) { rests = rests || !st.is(to, exact) })
	return rests
}

// estimate brings a slice's hope up to date.
func (st *steering) estimate(t *crew.Thread, s *ledger.Slice) error {
	if !st.restsOnGuesses(s) {
		if err := st.Prove(t, s); err != nil {
			return err
		}
		st.note(s, exact)
		return nil
	}
	if err := st.Estimate(t, s, st.hopeIn(s)); err != nil {
		return err
	}
	st.note(s, estimated)
	return nil
}

var errTooLarge = errors.New("the plan has too many slices")

// open estimates the eager slices that follow a slice, the furthest first. Only the first thread may pause.
func (st *steering) open(t *crew.Thread, s *ledger.Slice, mayPause bool) error {
	if st.is(s, opened) {
		return nil
	}
	l := listing{steering: st, t: t}
	l.below(s)
	if l.err != nil {
		return l.err
	}
	for _, level := range l.levels {
		err := st.inBatches(t, len(level), mayPause, func(t *crew.Thread, i int) error {
			if err := st.estimate(t, level[i]); err != nil {
				return err
			}
			st.note(level[i], opened)
			return nil
		})
		if err != nil {
			return err
		}
	}
	st.note(s, opened)
	return nil
}

// listing sorts the eager slices that wait for an estimate by their height: the longest chain of such slices that follows them.
type listing struct {
	*steering
	t       *crew.Thread
	levels  [][]*ledger.Slice
	heights map[*ledger.Slice]int
	err     error
}

// below lists what follows a slice, and returns its height.
func (l *listing) below(s *ledger.Slice) (height int) {
	l.eachSequel(s, func(e *ledger.Exit, to *ledger.Slice) {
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

// prove solves what is sure of a slice, after the same for its arrivals, which cost little.
func (st *steering) prove(t *crew.Thread, s *ledger.Slice) (err error) {
	st.eachSequel(s, func(_ *ledger.Exit, to *ledger.Slice) {
		if err == nil && st.is(to, arrival) {
			err = st.Prove(t, to)
		}
	})
	if err != nil {
		return err
	}
	return st.Prove(t, s)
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
