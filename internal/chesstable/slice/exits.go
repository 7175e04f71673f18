package slice

import (
	"cmp"
	"context"

	"github.com/verdict-solver/verdict/chess"
)

// Exits values the positions to which the moves out of a slice lead: captures,
// pawn moves, and moves that give up a right to castle. One thread uses it at a time.
type Exits interface {
	// Read fills in the depths of a sound placement's positions, with the given half's
	// side to move. They start with no planes, so it need do nothing where the attacker
	// never wins. The depths of illegal positions do not matter.
	Read(into *Options, p *Placement, h Half) error
}

// moveKind says whether a move starts the count to zeroing anew.
type moveKind bool

const (
	quiet   moveKind = false
	zeroing moveKind = true
)

// read sets the options to a move that leads to a placement, with the given half's
// side then to move. For a fixed man's move, each depth is the pass in which it falls due.
func (w *worker) read(into *Options, p *Placement, h Half, kind moveKind) error {
	into.Bits = 0
	if p.IsSound() {
		if err := w.exits.Read(into, p, h); err != nil {
			return err
		}
	}
	w.FillLegal(w.legal, p, h)
	endsCount := w.metric == ToZeroing && kind == zeroing
	for i := range into.Words {
		o := &into.Words[i]
		var nonzero uint64
		for _, plane := range o.Depth[:into.Bits] {
			nonzero |= plane
		}
		o.legal = w.legal[i]
		o.Won = o.legal & nonzero
		if endsCount {
			o.Depth[0] = o.Won
		}
	}
	switch {
	case endsCount:
		into.Bits = 1
	case w.metric == ToZeroing && h == Wins:
		into.lengthen() // the defender's move takes a pass of its own
	}
	return nil
}

// seed starts a slice: every legal position is open, and the moves that leave the slice are on the timelines.
func (k *Kernel) seed(ctx context.Context, fixed Placement) error {
	k.base = Placement{}
	for _, piece := range k.pieces {
		k.base = k.base.With(Man{Piece: piece})
	}
	for _, m := range fixed.Men() {
		k.base = k.base.With(m)
	}
	for _, w := range k.workers {
		for h := range w.captures {
			w.fixedMoves[h] = w.fixedMoves[h][:0]
			w.captures[h] = w.captures[h][:0]
		}
	}
	err := k.each(ctx, len(k.groupChanged), (*worker).seedGroup)
	for victim := 0; victim < int(k.base.count) && err == nil; victim++ {
		task := func(w *worker, cell int) error {
			p := k.placementOf(cell)
			return w.seedCaptures(&p, victim)
		}
		if victim < len(k.pieces) {
			err = k.eachRow(ctx, victim, task)
		} else {
			err = k.each(ctx, k.slabs*k.slabCells, func(w *worker, n int) error { return task(w, k.nthCell(n)) })
		}
	}
	return err
}

func (w *worker) seedGroup(group int) error {
	w.groupChanged[group] = true
	first := w.nthCell(group * w.groupCells)
	for cell := first; cell < first+w.groupCells; cell++ {
		p := w.placementOf(cell)
		w.isSound[cell] = p.IsSound()
		for _, h := range [...]Half{Wins, Losses} {
			w.FillLegal(w.cell(w.open[h], cell), &p, h)
			if !w.isSound[cell] || w.IsCorner {
				continue
			}
			if err := w.seedFixedMoves(cell, &p, h); err != nil {
				return err
			}
		}
	}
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
			w.fixedMoves[h].add(pass, cell*w.Words+i, alike)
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
