package morris

import "slices"

// Move is one ply: a stone placed or moved, and the stone that it takes.
type Move struct {
	From Point // NoPoint when a stone is placed
	To   Point
	Take Point // NoPoint when nothing is taken
}

// Takeable returns those of a side's stones that the opponent's mill may take.
func (s Stones) Takeable() Stones {
	if loose := s &^ s.InMills(); loose != 0 {
		return loose
	}
	return s
}

// Moves returns the legal moves. A side that has none has lost.
func (p Position) Moves() []Move { return p.AppendMoves(nil) }

// AppendMoves appends the legal moves to a slice, and allocates only if that lacks room.
func (p Position) AppendMoves(moves []Move) []Move {
	mover := p.sides[p.turn]
	if mover.Total() < MinStones {
		return moves
	}
	if mover.Hand > 0 {
		return p.appendArrivals(moves, NoPoint, p.empty())
	}
	for from := range mover.Board.All() {
		targets := p.empty()
		if mover.Total() > MinStones {
			targets &= from.Stones().Neighbors()
		}
		moves = p.appendArrivals(moves, from, targets)
	}
	return moves
}

func (p Position) appendArrivals(moves []Move, from Point, targets Stones) []Move {
	closers := (p.sides[p.turn].Board &^ from.Stones()).Closers()
	victims := p.sides[p.turn.Other()].Board.Takeable()
	for to := range targets.All() {
		if !closers.Has(to) || victims == 0 {
			moves = append(moves, Move{From: from, To: to})
			continue
		}
		for take := range victims.All() {
			moves = append(moves, Move{from, to, take})
		}
	}
	return moves
}

// After returns the position after a move, which must be legal.
func (p Position) After(m Move) Position {
	mover := &p.sides[p.turn]
	if m.From == NoPoint {
		mover.Hand--
	}
	mover.Board ^= m.From.Stones() | m.To.Stones()
	p.turn = p.turn.Other()
	p.sides[p.turn].Board &^= m.Take.Stones()
	return p
}

// Perft counts the paths of legal moves that are depth plies long.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var buffer [96]Move
	moves := p.AppendMoves(buffer[:0])
	if depth == 1 {
		return uint64(len(moves))
	}
	var paths uint64
	for _, m := range moves {
		paths += p.After(m).Perft(depth - 1)
	}
	return paths
}

// DoubleMill is a step that takes a stone out of one mill and into another.
type DoubleMill struct {
	Step          Move // with no Take
	Opens, Closes Mill
}

// DoubleMills returns a side's double mills, sorted by step, whoever is to move.
// The stone goes to an adjacent empty point: flying does not count.
func (p Position) DoubleMills(c Color) []DoubleMill {
	var doubles []DoubleMill
	stones := p.Side(c).Board
	for from := range stones.InMills().All() {
		rest := stones &^ from.Stones()
		for to := range (from.Stones().Neighbors() & p.empty() & rest.Closers()).All() {
			doubles = append(doubles, DoubleMill{
				Step:   Move{From: from, To: to},
				Opens:  millThrough(stones, from),
				Closes: millThrough(rest|to.Stones(), to),
			})
		}
	}
	slices.SortFunc(doubles, func(a, b DoubleMill) int { return byName(a.Step, b.Step) })
	return doubles
}

// millThrough returns a mill of the stones that holds the point. There must be one.
func millThrough(s Stones, p Point) Mill {
	mills := s.Mills()
	return mills[slices.IndexFunc(mills, func(m Mill) bool { return m.Stones().Has(p) })]
}
