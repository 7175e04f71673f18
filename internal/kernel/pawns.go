package kernel

import "github.com/verdict-solver/verdict/chess"

// tryPawn offers each move of one pawn to w.best.
func (w *worker) tryPawn(p *Placement, pawn int, h Half) error {
	from := p.List[pawn]
	for _, to := range w.movement(from.Piece).leaps[from.At] {
		if victim := p.find(to); victim >= 0 && p.List[victim].Piece.Color() != h.Mover() {
			after := p.without(victim)
			if err := w.tryArrival(after.without(after.find(from.At)), Man{Piece: from.Piece, At: to}, h); err != nil {
				return err
			}
		}
	}
	ahead := w.Ahead(from)
	if p.find(ahead) >= 0 {
		return nil
	}
	if err := w.tryArrival(p.without(pawn), Man{Piece: from.Piece, At: ahead}, h); err != nil {
		return err
	}
	beyond := w.Ahead(Man{Piece: from.Piece, At: ahead})
	if !w.Size.HasDoubleStep() || w.OwnRank(from) != 1 || p.find(beyond) >= 0 {
		return nil
	}
	return w.tryDoubleStep(p.without(pawn), Man{Piece: from.Piece, At: beyond}, ahead, h)
}

// tryArrival offers the move that brings a pawn to a square, in each form that it can take there.
func (w *worker) tryArrival(others Placement, pawn Man, h Half) error {
	roles := w.Promotions
	if w.OwnRank(pawn) != w.Size.Ranks-1 {
		roles = []chess.Role{chess.Pawn}
	} else if w.queensOnly && h == Wins {
		roles = []chess.Role{w.Queen}
	}
	for _, role := range roles {
		after := others.With(Man{Piece: role.Of(h.Mover()), At: pawn.At, IsStill: role != chess.Pawn})
		if err := w.read(w.move, &after, h^1, zeroing); err != nil {
			return err
		}
		w.offerPawnMove(role, h)
	}
	return nil
}

// tryDoubleStep offers a double step. The opponent then has the better of the
// value without the right and the en passant captures.
func (w *worker) tryDoubleStep(others Placement, pawn Man, passed Spot, h Half) error {
	after := others.With(pawn)
	if err := w.read(w.move, &after, h^1, zeroing); err != nil {
		return err
	}
	w.fillFree(w.allowed, passed)
	for i := range w.move.Words {
		w.allowed[i] &= w.move.Words[i].legal
	}
	// The pawns that attack the passed square stand where a pawn of the mover's on it would attack.
	for _, s := range w.movement(pawn.Piece).leaps[passed] {
		taker := others.find(s)
		if taker < 0 || others.List[taker].Piece != chess.Pawn.Of(h.Mover().Other()) {
			continue
		}
		taken := others
		taken.List[taker].At = passed
		if err := w.read(w.reply, &taken, h, zeroing); err != nil {
			return err
		}
		if h == Wins && w.metric == DTM {
			w.reply.lengthen()
		}
		if h == Wins {
			w.endStalemates(&after)
		}
		w.move.choose(w.reply, h^1)
	}
	w.move.restrict(w.allowed)
	w.offerPawnMove(chess.Pawn, h)
	return nil
}

func (w *worker) offerPawnMove(becomes chess.Role, h Half) {
	if w.listener != nil {
		w.listener(becomes)
	} else {
		w.offer(h)
	}
}

// endStalemates treats a stalemate as lost where a losing en passant capture must be played.
func (w *worker) endStalemates(after *Placement) {
	w.move.Widen(1)
	for i := range w.move.Words {
		stored := &w.move.Words[i]
		for rest := w.allowed[i] & w.reply.Words[i].Won &^ stored.Won; rest != 0; rest &= rest - 1 {
			board := w.Position(after, w.Anchors[i/w.LaneWords], w.LaneSpot(i, rest), Losses)
			if board.Status() == chess.Stalemate {
				stored.Won |= rest & -rest
			}
		}
	}
}
