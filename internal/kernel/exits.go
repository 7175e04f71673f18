package kernel

import (
	"cmp"
	"context"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/table/spool"
)

// Exits values the positions to which the moves out of a slice lead: captures,
// pawn moves, and moves that give up a right to castle. One thread uses it at a time.
type Exits interface {
	// Read fills in the depths of a valid placement's positions, with the given half's
	// side to move. They start with no planes, so it need do nothing where the attacker
	// never wins. The depths of illegal positions do not matter.
	Read(into *CellDepths, p *Placement, h Half) error
}

// exitKind is the moves that share a timeline.
type exitKind uint8

const (
	// These two are attackerFixedMoves + the mover's half.
	attackerFixedMoves exitKind = iota
	defenderFixedMoves
	// These two are defenderCaptures + the half after the capture.
	defenderCaptures
	attackerCaptures
	exitKinds
)

// moveKind says whether a move starts the count to zeroing anew.
type moveKind bool

const (
	quiet   moveKind = false
	zeroing moveKind = true
)

// read fills in the depths of a move that leads to a placement, with the given half's side
// then to move. For a fixed man's move, each depth is the pass in which it falls due.
func (w *worker) read(into *CellDepths, p *Placement, h Half, kind moveKind) error {
	into.Bits = 0
	if p.IsValid() {
		if err := w.exits.Read(into, p, h); err != nil {
			return err
		}
	}
	w.FillLegal(w.legal, p, h)
	for i := range into.Words {
		o := &into.Words[i]
		o.legal = w.legal[i]
		o.Won = o.legal & into.Nonzero(i)
	}
	switch {
	case w.metric == DTZ && kind == zeroing:
		w.restartCount(into, h)
	case w.metric == DTZ && h == Wins:
		into.lengthen() // the defender's move takes a pass of its own
	}
	return nil
}

// restartCount turns the depths in a half into those of a zeroing move that leads there.
func (w *worker) restartCount(o *CellDepths, h Half) {
	cursed := w.legal
	for i := range o.Words {
		word := &o.Words[i]
		cursed[i] = word.Won & o.Above(i, h.Limit())
		word.Depth[0] = word.Won
	}
	o.Bits = 1
	for i, positions := range cursed {
		o.Set(i, positions, cursedZeroing)
	}
}

// seed starts a slice: every legal position is open, and the moves that leave the slice are on the timelines.
func (k *Kernel) seed(ctx context.Context, fixed Placement, given Halves) error {
	k.isGiven = given
	k.base = Placement{}
	for _, piece := range k.pieces {
		k.base = k.base.With(Man{Piece: piece})
	}
	for _, m := range fixed.Men() {
		k.base = k.base.With(m)
	}
	for _, w := range k.workers {
		for kind := range w.timelines {
			w.timelines[kind].clear()
		}
	}
	if k.spool != nil {
		if err := k.spool.Cut(spool.Ref{}); err != nil {
			return err
		}
	}
	k.changeAll()
	if err := k.eachCell(ctx, (*worker).seedCell); err != nil {
		return err
	}
	return k.seedCaptures(ctx)
}

func (w *worker) seedCell(cell int) error {
	p := w.placementOf(cell)
	w.isValid[cell] = p.IsValid()
	return cmp.Or(w.seedHalf(cell, &p, Wins), w.seedHalf(cell, &p, Losses))
}

func (w *worker) seedHalf(cell int, p *Placement, h Half) error {
	if w.isGiven[h] {
		return w.seedGiven(cell, p, h)
	}
	w.FillLegal(w.cell(w.open[h], cell), p, h)
	if !w.isValid[cell] || w.IsCorner {
		return nil
	}
	return w.seedFixedMoves(cell, p, h)
}

// seedGiven reads a cell of a half that is not to be solved. Its positions fall due as those after a capture do.
func (w *worker) seedGiven(cell int, p *Placement, h Half) error {
	clear(w.cell(w.open[h], cell))
	if !w.isValid[cell] {
		return nil
	}
	if err := w.read(w.move, p, h, quiet); err != nil {
		return err
	}
	w.seedWholeCell(h, cell)
	return nil
}

// seedFixedMoves values the moves of one side's fixed men from a cell. Each leaves the slice, so its result is known.
//
// The attacker's best one wins in a known pass. The defender's take the position
// out of the open set: for good if one of them escapes, and otherwise until the slowest is due.
func (w *worker) seedFixedMoves(cell int, p *Placement, h Half) error {
	w.hasBest = false
	if err := w.tryFixedMen(p, h); err != nil || !w.hasBest {
		return err
	}
	open := w.cell(w.open[h], cell)
	w.best.restrict(open)
	for i := range w.best.Words {
		o := &w.best.Words[i]
		if h == Losses {
			open[i] &^= o.legal
		}
		for rest := o.Won; rest != 0; {
			pass, alike := o.Next(rest, w.best.Bits)
			w.timelines[attackerFixedMoves+exitKind(h)].add(pass, cell*w.Words+i, alike)
			rest &^= alike
		}
	}
	return nil
}

// tryFixedMen offers to w.best each move of the mover's fixed men, its king too if that is held at home.
func (w *worker) tryFixedMen(p *Placement, h Half) (err error) {
	var holder Man
	for i, m := range p.Men() {
		switch {
		case m.Piece == chess.Pawn.Of(h.Mover()):
			err = w.tryPawn(p, i, h)
		case m.Right != NoRight && m.Piece.Color() == h.Mover():
			holder = m
			err = cmp.Or(w.tryRook(p, i, h), w.tryCastling(p, i, h))
		}
		if err != nil {
			return err
		}
	}
	if holder.Right != NoRight {
		return w.tryKing(p, holder.HeldKing(), h)
	}
	return nil
}

// offer lets the mover choose between w.move and its best move so far.
func (w *worker) offer(h Half) {
	if w.hasBest {
		w.best.choose(w.move, h)
	} else {
		w.best, w.move = w.move, w.best
		w.hasBest = true
	}
}
