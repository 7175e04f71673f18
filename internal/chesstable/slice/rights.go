package slice

import "github.com/verdict-solver/verdict/chess"

// A right to castle fixes a rook and its king: any move of either gives it up,
// and so leaves the slice. Castling exists on 8×8 only, where a cell has a word
// for each square of the attacker's king, and a bit for each of the defender's.

// KingHome returns the square on which a side's king stands while it may castle.
func KingHome(c chess.Color) Spot {
	const e1, e8 = 4, 60
	return [...]Spot{chess.White: e1, chess.Black: e8}[c]
}

// HeldKingReach returns the squares on which a king that may castle can stand after one move of either side.
func HeldKingReach(c chess.Color) []Spot {
	home := KingHome(c)
	return append([]Spot{home, home - 2, home + 2}, GeometryOf(chess.Standard()).kingSteps(home)...)
}

// keepKingHome cuts a cell down to the positions in which a side's king is at home.
func keepKingHome(cell []uint64, c chess.Color) {
	home := KingHome(c)
	if c == chess.White {
		clear(cell[:home])
		clear(cell[home+1:])
		return
	}
	for i := range cell {
		cell[i] &= 1 << home
	}
}

// recallKing turns the options of the positions with a side's king on a square
// into those of the move that takes it there from home.
func (o *Options) recallKing(c chess.Color, from Spot) {
	home := KingHome(c)
	if c == chess.White {
		arrived := o.Words[from]
		clear(o.Words)
		o.Words[home] = arrived
		return
	}
	recall := func(word *uint64) { *word = *word >> from & 1 << home }
	for i := range o.Words {
		word := &o.Words[i]
		recall(&word.legal)
		recall(&word.Won)
		for j := range o.Bits {
			recall(&word.Depth[j])
		}
	}
}

func (p Placement) withoutRights(c chess.Color) Placement {
	for i, m := range p.Men() {
		p.List[i].Castles = m.Castles && m.Piece.Color() != c
	}
	return p
}

// takenOn returns the placement without any enemy of the mover's on a square, and
// the kind of move that lands there. It fails if the mover's own man is in the way.
func (p Placement) takenOn(s Spot, mover chess.Color) (after Placement, kind moveKind, ok bool) {
	victim := p.find(s)
	if victim < 0 {
		return p, quiet, true
	}
	return p.without(victim), zeroing, p.List[victim].Piece.Color() != mover
}

// tryRook offers each move of a rook that may castle.
func (w *worker) tryRook(p *Placement, rook int, h Half) error {
	from := p.List[rook]
	others := p.without(rook)
	for _, ray := range w.gait(from.Piece).rays[from.At] {
		fillOnes(w.allowed)
		for _, to := range others.sight(ray) {
			rest, kind, ok := others.takenOn(to, h.Mover())
			if !ok || to == KingHome(h.Mover()) {
				break
			}
			after := rest.With(Man{Piece: from.Piece, At: to})
			if err := w.read(w.move, &after, h^1, kind); err != nil {
				return err
			}
			w.move.restrict(w.allowed)
			w.offer(h)
			w.keepKingsOff(w.allowed, to)
		}
	}
	return nil
}

// tryKing offers each step of a king that is held at home.
func (w *worker) tryKing(p *Placement, h Half) error {
	released := p.withoutRights(h.Mover())
	for _, to := range w.kingSteps(KingHome(h.Mover())) {
		after, kind, ok := released.takenOn(to, h.Mover())
		if !ok {
			continue
		}
		if err := w.read(w.move, &after, h^1, kind); err != nil {
			return err
		}
		w.move.recallKing(h.Mover(), to)
		w.offer(h)
	}
	return nil
}

// tryCastling offers the castling with one rook.
func (w *worker) tryCastling(p *Placement, rook int, h Half) error {
	home, corner := KingHome(h.Mover()), p.List[rook].At
	passed, target := home+1, home+2
	if corner < home {
		passed = home - 1
		target = home - 2
	}
	for between := min(home, corner) + 1; between < max(home, corner); between++ {
		if p.find(between) >= 0 {
			return nil
		}
	}
	before := p.withoutRights(h.Mover())
	after := before
	after.List[rook].At = passed
	if err := w.read(w.move, &after, h^1, quiet); err != nil {
		return err
	}
	w.move.recallKing(h.Mover(), target)
	// The king is safe on a square where the position would be legal with the opponent to move.
	w.FillLegal(w.legal, &before, h^1)
	for _, crossed := range [...]Spot{home, passed} {
		w.reply.Bits = 0
		for i, legal := range w.legal {
			w.reply.Words[i].legal = legal
		}
		w.reply.recallKing(h.Mover(), crossed)
		for i := range w.allowed {
			w.allowed[i] = w.reply.Words[i].legal
		}
		w.move.restrict(w.allowed)
	}
	w.offer(h)
	return nil
}
