package chesstable

import (
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

// Stand asks for a piece on one of some squares.
type Stand struct {
	Piece   chess.Piece
	Squares []chess.Square
}

// view is one mirror image in which to show a chain's positions.
type view struct {
	attacker chess.Color
	squares  []chess.Square // by spot
	// kings is the cell in which the kings stand as wanted, and stands has what is asked of the other men, as the chain has them.
	kings  []uint64
	stands []Stand
	// fits is set if the side to move and those men are as wanted in the cell at hand.
	fits bool
}

func (c *chain) newViews(q Question) (views []view) {
	for _, attacker := range c.attackers(q.Swap) {
		for sym := range c.mirrors() {
			views = append(views, c.newView(q, attacker, sym))
		}
	}
	return views
}

func (c *chain) newView(q Question, attacker chess.Color, sym kernel.Symmetry) view {
	w := view{attacker: attacker, kings: slices.Repeat(c.Board, len(c.Anchors))}
	for _, s := range c.Image[sym] {
		s = c.Image[kernel.Symmetry(attacker)*kernel.MirrorRanks][s]
		w.squares = append(w.squares, chess.SquareAt(c.File(s), c.Rank(s)))
	}
	for _, stand := range q.Stands {
		side := stand.Piece.Color() ^ attacker
		if stand.Piece.Role() != chess.King {
			w.stands = append(w.stands, Stand{c.material.roleLike(q.Rules, stand.Piece.Role()).Of(side), stand.Squares})
			continue
		}
		for word := range w.kings {
			for rest := w.kings[word]; rest != 0; rest &= rest - 1 {
				king := [...]kernel.Spot{c.Anchors[word/c.LaneWords], c.LaneSpot(word, rest)}[side]
				if !slices.Contains(stand.Squares, w.squares[king]) {
					w.kings[word] &^= rest & -rest
				}
			}
		}
	}
	return w
}

// wantViewed sets f.wanted to the positions of a placement that some view shows, and reports whether there are any.
func (f *finder) wantViewed(p *kernel.Placement, h kernel.Half) bool {
	clear(f.wanted)
	for i := range f.views {
		w := &f.views[i]
		w.fits = !f.SkipsTurn[w.attacker^h.Mover()] && !slices.ContainsFunc(w.stands, func(stand Stand) bool { return !w.has(p, stand) })
		if w.fits {
			f.wanted.Or(w.kings)
		}
	}
	return !f.wanted.IsEmpty()
}

func (w *view) has(p *kernel.Placement, stand Stand) bool {
	return slices.ContainsFunc(p.Men(), func(m kernel.Man) bool {
		return m.Piece == stand.Piece && slices.Contains(stand.Squares, w.squares[m.At])
	})
}

// show sets up one of the positions that wantViewed has last given, which is a bit of a word of the cell.
func (f *finder) show(p *kernel.Placement, kings [2]kernel.Spot, h kernel.Half, word int, bit uint64) chess.Position {
	first := 0
	for !f.views[first].fits || f.views[first].kings[word]&bit == 0 {
		first++
	}
	w := &f.views[first]
	board, _ := f.letters.rules.Empty(f.Size) // a geometry's size is valid
	board.Put(w.squares[kings[chess.White]], chess.King.Of(w.attacker))
	board.Put(w.squares[kings[chess.Black]], chess.King.Of(w.attacker.Other()))
	for _, m := range p.Men() {
		board.Put(w.squares[m.At], f.letters.roles[strengthRank[m.Piece.Role()]].Of(m.Piece.Color()^w.attacker))
	}
	board.SetTurn(w.attacker ^ h.Mover())
	return board
}
