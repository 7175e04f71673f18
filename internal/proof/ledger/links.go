package ledger

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// An exit links positions of its two slices. A pawn's move links the position before it to the one after.
// A capture by a king or a piece goes by way of a landing: a placement of the first slice with the taker on the victim's
// square. The exit links that to the position without the victim, and the Sweeper makes the move to the landing.

// backward adds to dst the positions of a slice, or for a capture the landings, that an exit links to those of after.
func (l *Ledger) backward(t *workers.Thread, s *Slice, e *Exit, dst, after kernel.Set) {
	switch {
	case e.Kind == DoubleStep:
		passable := t.Copy(&s.Field, after)
		t.Vacate(&s.Field, passable, (e.From+e.At)/2)
		dst.Or(passable)
		t.Return(passable)
	case e.Kind == Castling:
		eachCastling(t, s, e, func(from, to kernel.Point) {
			if after.Has(to) {
				dst[from.Word] |= from.Bits
			}
		})
	case e.Kind != Capture && e.lost.axis == noAxis && e.gained.axis == noAxis:
		dst.Or(after)
	default:
		eachLink(t, s, e, func(from, to int, kings kernel.Set) { dst[from:][:len(kings)].OrAnd(after[to:], kings) })
	}
}

// Forward is the reverse of backward: it adds to after the positions that an exit links to those of src. Some may be illegal.
func (l *Ledger) Forward(t *workers.Thread, s *Slice, e *Exit, after, src kernel.Set) {
	switch {
	case e.Kind == Castling:
		eachCastling(t, s, e, func(from, to kernel.Point) {
			if src.Has(from) {
				after[to.Word] |= to.Bits
			}
		})
	case e.Kind == Capture || e.lost.axis != noAxis || e.gained.axis != noAxis:
		eachLink(t, s, e, func(from, to int, kings kernel.Set) { after[to:][:len(kings)].OrAnd(src[from:], kings) })
	default:
		l.backward(t, s, e, after, src)
	}
}

// eachLink visits the runs of words that an exit links, with the places of the kings for which it does.
func eachLink(t *workers.Thread, s *Slice, e *Exit, visit func(from, to int, kings kernel.Set)) {
	if e.Kind != Capture {
		eachCell(t, s, e, func(from, to int, _ *cellMen) { visit(from, to, t.Everywhere()) })
		return
	}
	land := func(from, to int, men *cellMen, at kernel.Spot) {
		switch {
		case men.has(e.Mover, at):
			visit(from, to, t.Everywhere())
		case e.Mover == chess.White:
			lane := int(at) * t.LaneWords
			visit(from+lane, to+lane, t.Board)
		default:
			visit(from, to, t.KingOn(chess.Black, at))
		}
	}
	eachCell(t, s, e, func(from, to int, men *cellMen) {
		if e.lost.axis == noAxis {
			land(from, to, men, e.At)
			return
		}
		step := t.Index[len(s.Pieces)].Stride(int(e.lost.axis)) * t.Words
		for at := range t.Spots {
			land(from+step*at, to, men, kernel.Spot(at))
		}
	})
}

// cellMen is the pieces that an exit leaves where they are.
type cellMen struct {
	list  [kernel.MaxPieces]kernel.Man
	count int
}

func (c *cellMen) has(side chess.Color, at kernel.Spot) bool {
	for _, m := range c.list[:c.count] {
		if m.At == at && m.Piece.Color() == side {
			return true
		}
	}
	return false
}

// eachCell visits every placement of the pieces that an exit leaves where they are, with its cell's first word in both slices.
func eachCell(t *workers.Thread, s *Slice, e *Exit, visit func(from, to int, men *cellMen)) {
	from, fromSteps := carried(t, len(s.Pieces), e.lost)
	to, toSteps := carried(t, len(e.To.Pieces), e.gained)
	var men cellMen
	for axis, piece := range s.Pieces {
		if axis != int(e.lost.axis) {
			men.list[men.count].Piece = piece
			men.count++
		}
	}
	for {
		visit(from, to, &men)
		i := men.count - 1
		for ; i >= 0 && int(men.list[i].At) == t.Spots-1; i-- {
			men.list[i].At = 0
			from -= (t.Spots - 1) * fromSteps[i]
			to -= (t.Spots - 1) * toSteps[i]
		}
		if i < 0 {
			return
		}
		men.list[i].At++
		from += fromSteps[i]
		to += toSteps[i]
	}
}

// carried returns where to walk a slice's cells while one piece is held on its spot: the first word, and the step in words along each other axis.
func carried(t *workers.Thread, pieces int, held axisSpot) (first int, steps [kernel.MaxPieces]int) {
	count := 0
	for axis := range pieces {
		step := t.Index[pieces].Stride(axis) * t.Words
		if axis == int(held.axis) {
			first = step * int(held.at)
			continue
		}
		steps[count] = step
		count++
	}
	return first, steps
}

// eachCastling visits the positions before and after each castling of an exit.
func eachCastling(t *workers.Thread, s *Slice, e *Exit, visit func(from, to kernel.Point)) {
	// The king is safe on a square where the position would be legal with the opponent to move.
	safe := t.Scratch(&s.Field)
	defer t.Return(safe)
	t.Legal(&s.Field, e.Mover.Other(), safe)
	besideRook := (e.lost.at + e.At + 1) / 2
	eachCell(t, s, e, func(from, to int, men *cellMen) {
		if e.At < e.From && (men.has(chess.White, besideRook) || men.has(chess.Black, besideRook)) {
			return
		}
		for other := range kernel.Spot(t.Spots) {
			with := func(cell int, king kernel.Spot) kernel.Point {
				kings := []kernel.Spot{king, other}
				if e.Mover == chess.Black {
					slices.Reverse(kings)
				}
				p := t.PointOf(nil, [2]kernel.Spot(kings))
				p.Word += cell
				return p
			}
			if safe.Has(with(from, e.From)) && safe.Has(with(from, e.gained.at)) {
				visit(with(from, e.From), with(to, e.At))
			}
		}
	})
}

// eachPromotion visits the first word of each cell of an arrival from which a promotion can be made.
// The slice that it leads to may have too many pieces to have cells.
func eachPromotion(t *workers.Thread, s *Slice, e *Exit, visit func(from int)) {
	eachCell(t, s, &Exit{To: s, lost: e.lost, gained: e.lost}, func(from, _ int, _ *cellMen) { visit(from) })
}

// CountLeaving counts those of an arrival's positions in which a promotion can be made. One that parks needs the piece on its square.
func (l *Ledger) CountLeaving(t *workers.Thread, s *Slice, e *Exit, positions kernel.Set) (count int) {
	eachPromotion(t, s, e, func(from int) {
		for _, word := range positions[from:][:t.Words] {
			count += bits.OnesCount64(word)
		}
	})
	return count
}
