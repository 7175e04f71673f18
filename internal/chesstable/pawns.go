package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
)

var promotions = chess.Promotions()

// seedPawnMoves values every pawn move from one cell. Each leaves the slice, so its result is known.
//
// The attacker's best one wins in a known pass. The defender's keep the
// position open for good if one escapes, and otherwise until the slowest is due.
func (w *worker) seedPawnMoves(cell int, p *placement) error {
	for _, h := range [...]half{wins, losses} {
		w.hasBest = false
		for i, m := range p.men() {
			if m.piece == chess.Pawn.Of(h.mover()) {
				if err := w.tryPawn(p, i, h); err != nil {
					return err
				}
			}
		}
		if !w.hasBest {
			continue
		}
		open := w.cell(w.open[h], cell)
		w.best.restrict(open)
		for i := range w.best.words {
			o := &w.best.words[i]
			if h == losses {
				open[i] &^= o.legal
			}
			for rest := o.won; rest != 0; {
				pass, alike := o.next(rest, w.best.bits)
				if w.metric == ToZeroing {
					pass = 1
				}
				w.pawnMoves[h].add(pass, cell*w.words+i, alike)
				rest &^= alike
			}
		}
	}
	return nil
}

// tryPawn offers each move of one pawn to w.best.
func (w *worker) tryPawn(p *placement, pawn int, h half) error {
	from := p.list[pawn]
	for _, to := range w.gait(from.piece).leaps[from.at] {
		if victim := p.find(to); victim >= 0 && p.list[victim].piece.Color() != h.mover() {
			after := p.without(victim)
			if err := w.tryArrival(after.without(after.find(from.at)), man{from.piece, to}, h); err != nil {
				return err
			}
		}
	}
	step := chess.Step{Ranks: forward(h.mover())}
	ahead, _ := w.step(from.at, step)
	if p.find(ahead) >= 0 {
		return nil
	}
	if err := w.tryArrival(p.without(pawn), man{from.piece, ahead}, h); err != nil {
		return err
	}
	beyond, _ := w.step(ahead, step)
	if !w.size.HasDoubleStep() || w.ownRank(from) != 1 || p.find(beyond) >= 0 {
		return nil
	}
	return w.tryDoubleStep(p.without(pawn), man{from.piece, beyond}, ahead, h)
}

// tryArrival offers the move that brings a pawn to a square, in each form that it can take there.
func (w *worker) tryArrival(others placement, pawn man, h half) error {
	roles := promotions
	if w.ownRank(pawn) != w.size.Ranks-1 {
		roles = []chess.Role{chess.Pawn}
	}
	for _, role := range roles {
		after := others.with(man{role.Of(h.mover()), pawn.at})
		if err := w.source.read(w.move, &after, h^1); err != nil {
			return err
		}
		w.offer(h)
	}
	return nil
}

// tryDoubleStep offers a double step. The opponent then has the better of the
// stored value and the en passant captures.
func (w *worker) tryDoubleStep(others placement, pawn man, passed spot, h half) error {
	after := others.with(pawn)
	if err := w.source.read(w.move, &after, h^1); err != nil {
		return err
	}
	w.fillFree(w.allowed, passed)
	for i := range w.move.words {
		w.allowed[i] &= w.move.words[i].legal
	}
	// The pawns that attack the passed square stand where a pawn of the mover's on it would attack.
	for _, s := range w.gait(pawn.piece).leaps[passed] {
		taker := others.find(s)
		if taker < 0 || others.list[taker].piece != chess.Pawn.Of(h.mover().Other()) {
			continue
		}
		taken := others
		taken.list[taker].at = passed
		if err := w.source.read(w.reply, &taken, h); err != nil {
			return err
		}
		if h == wins {
			w.reply.lengthen()
			w.endStalemates(&after)
		}
		w.move.choose(w.reply, h^1)
	}
	w.move.restrict(w.allowed)
	w.offer(h)
	return nil
}

// endStalemates treats a stored stalemate as lost where a losing en passant capture must be played.
func (w *worker) endStalemates(after *placement) {
	w.move.widen(1)
	for i := range w.move.words {
		stored := &w.move.words[i]
		for rest := w.allowed[i] & w.reply.words[i].won &^ stored.won; rest != 0; rest &= rest - 1 {
			board := w.position(after, w.anchors[i/w.laneWords], w.laneSpot(i, rest), losses)
			if board.Status() == chess.Stalemate {
				stored.won |= rest & -rest
			}
		}
	}
}

// offer lets the mover choose between w.move and its best pawn move so far.
func (w *worker) offer(h half) {
	if w.hasBest {
		w.best.choose(w.move, h)
	} else {
		w.best, w.move, w.hasBest = w.move, w.best, true
	}
}
