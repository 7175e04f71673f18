package ledger

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/proof/workers"
)

// An exit links positions of its two slices. A pawn's move links the position before it to the one after.
// A capture by a king or a piece goes by way of a landing: a placement of the first slice with the taker on the victim's square.

// backward adds to dst the positions of a slice from which an exit leads to those of after, and some illegal ones.
func backward(t *workers.Thread, s *Slice, e *Exit, dst kernel.Set, after *kernel.Reader) {
	switch {
	case e.Kind == DoubleStep:
		passable := t.Empty(&s.Field)
		after.Each(passable, kernel.Set.Or)
		t.Vacate(&s.Field, passable, (e.From+e.At)/2)
		dst.Or(passable)
		t.Return(passable)
	case e.Kind == Castling:
		// The test of the king's path would upset a reader of legal positions.
		castled := t.Empty(&s.Field)
		after.Each(castled, kernel.Set.Or)
		eachCastling(t, s, e, func(from, to kernel.Point) {
			if castled.Has(to) {
				dst[from.Word] |= from.Bits
			}
		})
		t.Return(castled)
	case e.Kind == Capture:
		eachLanding(t, s, e, func(l *landing) {
			if l.taker == noAxis {
				t.KingTakes(e.Mover, l.at, dst[l.from:], after.From(l.to))
			} else {
				t.PieceTakes(&s.Field, l.taker, l.spots[:len(s.Pieces)], dst, after.From(l.to))
			}
		})
	case e.lost.axis == noAxis && e.gained.axis == noAxis:
		after.Each(dst, kernel.Set.Or)
	default:
		eachCell(t, s, e, func(from, to int, _ *cellMen) { dst[from:][:t.Words].Or(after.From(to)) })
	}
}

// Forward is the reverse of backward: it adds to after the positions to which an exit leads from those of src. Some may be illegal.
// For a capture it is given the landings, which [kernel.Sweeper.StepOnto] finds.
func (l *Ledger) Forward(t *workers.Thread, s *Slice, e *Exit, after, src kernel.Set) {
	switch {
	case e.Kind == Castling:
		eachCastling(t, s, e, func(from, to kernel.Point) {
			if src.Has(from) {
				after[to.Word] |= to.Bits
			}
		})
	case e.Kind == Capture:
		eachLanding(t, s, e, func(l *landing) {
			if l.taker == noAxis {
				after[l.to:][:t.Words].OrAnd(src[l.from:], t.KingOn(e.Mover, l.at))
			} else {
				after[l.to:][:t.Words].Or(src[l.from:])
			}
		})
	case e.lost.axis != noAxis || e.gained.axis != noAxis:
		eachCell(t, s, e, func(from, to int, _ *cellMen) { after[to:][:t.Words].Or(src[from:]) })
	default:
		backward(t, s, e, after, t.Read(&s.Field, e.Mover, kernel.Packed(src)))
	}
}

// landing is a cell of a capture's first slice, with the spots of its pieces, and the cell without the victim. Both are given by their first words.
type landing struct {
	from, to int
	spots    [kernel.MaxPieces]kernel.Spot
	at       kernel.Spot // the victim's
	// taker is the axis of the mover's piece that stands there. With noAxis, the king takes.
	taker int
}

// eachLanding visits the landings of a capture.
func eachLanding(t *workers.Thread, s *Slice, e *Exit, visit func(l *landing)) {
	var l landing
	land := func(from int, at kernel.Spot) {
		l.from, l.at, l.taker = from, at, noAxis
		for axis, piece := range s.Pieces {
			if l.spots[axis] == at && piece.Color() == e.Mover {
				l.taker = axis
			}
		}
		visit(&l)
	}
	victim := int(e.lost.axis)
	eachCell(t, s, e, func(from, to int, men *cellMen) {
		l.to = to
		for _, m := range men.list[:men.count] {
			if !t.MayStand(&s.Field, int(m.axis), m.at) {
				return
			}
			l.spots[m.axis] = m.at
		}
		if victim == noAxis {
			land(from, e.At)
			return
		}
		step := t.Index[len(s.Pieces)].Stride(victim) * t.Words
		for at := range kernel.Spot(t.Spots) {
			if t.MayStand(&s.Field, victim, at) {
				l.spots[victim] = at
				land(from+step*int(at), at)
			}
		}
	})
}

// cellMen is the pieces that an exit leaves where they are.
type cellMen struct {
	list  [kernel.MaxPieces]axisSpot
	count int
}

func (c *cellMen) has(at kernel.Spot) bool {
	return slices.ContainsFunc(c.list[:c.count], func(m axisSpot) bool { return m.at == at })
}

// eachCell visits every placement of the pieces that an exit leaves where they are, with its cell's first word in both slices.
func eachCell(t *workers.Thread, s *Slice, e *Exit, visit func(from, to int, men *cellMen)) {
	from, fromSteps := carried(t, len(s.Pieces), e.lost)
	to, toSteps := carried(t, len(e.To.Pieces), e.gained)
	var men cellMen
	for axis := range int8(len(s.Pieces)) {
		if axis != e.lost.axis {
			men.list[men.count].axis = axis
			men.count++
		}
	}
	for {
		visit(from, to, &men)
		i := men.count - 1
		for ; i >= 0 && int(men.list[i].at) == t.Spots-1; i-- {
			men.list[i].at = 0
			from -= (t.Spots - 1) * fromSteps[i]
			to -= (t.Spots - 1) * toSteps[i]
		}
		if i < 0 {
			return
		}
		men.list[i].at++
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
		if e.At < e.From && men.has(besideRook) {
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
	eachPromotion(t, s, e, func(from int) { count += positions[from:][:t.Words].Count() })
	return count
}
