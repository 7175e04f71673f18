package kernel

import "github.com/verdict-solver/verdict/chess"

// A right to castle fixes a rook and its king: any move of either gives it up,
// and so leaves the slice. Castling exists on 8×8 only, where a cell has a word
// for each square of the attacker's king, and a bit for each of the defender's.

// Right is a rook's right to castle, which names the file of its king.
type Right uint8

// NoRight is the Right of every other man.
const NoRight Right = 0

// RightWith returns the right to castle with a king on a file, counted from 0.
func RightWith(kingFile int) Right { return Right(1 + kingFile) }

// HeldKing is a king that may castle, and the square on which it stands while it may.
type HeldKing struct {
	Color chess.Color
	Home  Spot
}

// The files that castling ends on, and the length of a rank.
const (
	fileC, fileD, fileF, fileG Spot = 2, 3, 5, 6
	rankSpots                  Spot = 8
)

// HeldKing returns the king of a rook that has a right.
func (m Man) HeldKing() HeldKing {
	return HeldKing{m.Piece.Color(), m.At/rankSpots*rankSpots + Spot(m.Right-1)}
}

// onFile returns a square of the king's rank.
func (k HeldKing) onFile(file Spot) Spot { return k.Home/rankSpots*rankSpots + file }

// reachOf returns the squares on which a king can stand after one move of either side.
func (g *Geometry) reachOf(k HeldKing) []Spot {
	return append([]Spot{k.Home, k.onFile(fileC), k.onFile(fileG)}, g.kingSteps(k.Home)...)
}

// AroundHome returns, on 8×8, the shape with the anchors that one move leads to from a home of the attacker's king.
func (g *Geometry) AroundHome(home Spot) *Shape { return g.aroundHome[home]() }

// keepHome cuts a cell down to the positions in which the king is at home.
func (k HeldKing) keepHome(cell []uint64) {
	home := k.Home
	if k.Color == chess.White {
		clear(cell[:home])
		clear(cell[home+1:])
		return
	}
	for i := range cell {
		cell[i] &= 1 << home
	}
}

// recallKing turns the depths of the positions with a held king on a square into those of the move that takes it there from home.
func (o *CellDepths) recallKing(k HeldKing, from Spot) {
	home := k.Home
	if k.Color == chess.White {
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
		if m.Piece.Color() == c && m.Right != NoRight {
			p.List[i] = Man{Piece: m.Piece, At: m.At, IsStill: true}
		}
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
	for _, ray := range w.movement(from.Piece).rays[from.At] {
		fillOnes(w.allowed)
		for _, to := range sightAlong(ray, others.Men()) {
			rest, kind, ok := others.takenOn(to, h.Mover())
			if !ok || to == from.HeldKing().Home {
				break
			}
			after := rest.With(Man{Piece: from.Piece, At: to, IsStill: true})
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
func (w *worker) tryKing(p *Placement, king HeldKing, h Half) error {
	released := p.withoutRights(h.Mover())
	for _, to := range w.kingSteps(king.Home) {
		after, kind, ok := released.takenOn(to, h.Mover())
		if !ok {
			continue
		}
		if err := w.read(w.move, &after, h^1, kind); err != nil {
			return err
		}
		w.move.recallKing(king, to)
		w.offer(h)
	}
	return nil
}

// tryCastling offers the castling with one rook.
func (w *worker) tryCastling(p *Placement, rook int, h Half) error {
	king := p.List[rook].HeldKing()
	from := p.List[rook].At
	kingTarget, rookTarget := king.onFile(fileG), king.onFile(fileF)
	if from < king.Home {
		kingTarget = king.onFile(fileC)
		rookTarget = king.onFile(fileD)
	}
	before := p.withoutRights(h.Mover())
	others := before.without(rook)
	// The other king could be in the way only beside a square that this one crosses.
	for s := min(king.Home, from, kingTarget, rookTarget); s <= max(king.Home, from, kingTarget, rookTarget); s++ {
		if others.find(s) >= 0 {
			return nil
		}
	}
	after := before
	after.List[rook].At = rookTarget
	if err := w.read(w.move, &after, h^1, quiet); err != nil {
		return err
	}
	w.move.recallKing(king, kingTarget)
	// The king is safe on a square where the position would be legal with the opponent to move.
	// Taking the rook away uncovers no attack that castling itself would not.
	w.FillLegal(w.legal, &others, h^1)
	for crossed := min(king.Home, kingTarget); crossed <= max(king.Home, kingTarget); crossed++ {
		w.reply.Bits = 0
		for i, legal := range w.legal {
			w.reply.Words[i].legal = legal
		}
		w.reply.recallKing(king, crossed)
		for i := range w.allowed {
			w.allowed[i] = w.reply.Words[i].legal
		}
		w.move.restrict(w.allowed)
	}
	w.offer(h)
	return nil
}
