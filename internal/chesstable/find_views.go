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

// viewer picks the mirror image in which a chain's position is shown: the first that has the side to move and the men where they are wanted.
type viewer struct {
	shape     *kernel.Shape
	letters   spelling
	skipsTurn [2]bool
	views     []view
}

// view is one way to show a chain's positions.
type view struct {
	attacker chess.Color
	squares  []chess.Square // by spot
	// kings is the cell in which the kings stand as wanted, and stands has what is asked of the other men, as the chain has them.
	kings  []uint64
	stands []Stand
	// fits is set if the side to move and those men are as wanted in the cell at hand.
	fits bool
}

func (c *chain) newViewer(q Question, attacker chess.Color) *viewer {
	v := &viewer{shape: c.Shape, letters: c.material.spellingUnder(q.Rules), skipsTurn: q.SkipsTurn}
	attackers := []chess.Color{attacker}
	if c.material.isEven() {
		attackers = []chess.Color{chess.White, chess.Black}
	}
	for _, attacker := range attackers {
		for sym := range c.mirrors() {
			v.views = append(v.views, c.newView(q, attacker, sym))
		}
	}
	return v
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

// fillViewed sets a cell to the positions of a placement that some view shows, and reports whether there are any.
func (v *viewer) fillViewed(cell kernel.Set, p *kernel.Placement, h kernel.Half) bool {
	clear(cell)
	for i := range v.views {
		w := &v.views[i]
		w.fits = !v.skipsTurn[w.attacker^h.Mover()] && !slices.ContainsFunc(w.stands, func(stand Stand) bool { return !w.has(p, stand) })
		if w.fits {
			cell.Or(w.kings)
		}
	}
	return !cell.IsEmpty()
}

func (w *view) has(p *kernel.Placement, stand Stand) bool {
	return slices.ContainsFunc(p.Men(), func(m kernel.Man) bool {
		return m.Piece == stand.Piece && slices.Contains(stand.Squares, w.squares[m.At])
	})
}

// show sets up one of the positions that fillViewed has last given, which is a bit of a word of the cell.
func (v *viewer) show(p *kernel.Placement, kings [2]kernel.Spot, h kernel.Half, word int, bit uint64) chess.Position {
	first := 0
	for !v.views[first].fits || v.views[first].kings[word]&bit == 0 {
		first++
	}
	w := &v.views[first]
	board, _ := v.letters.rules.Empty(v.shape.Size) // a geometry's size is valid
	board.Put(w.squares[kings[chess.White]], chess.King.Of(w.attacker))
	board.Put(w.squares[kings[chess.Black]], chess.King.Of(w.attacker.Other()))
	for _, m := range p.Men() {
		board.Put(w.squares[m.At], v.letters.roles[strengthRank[m.Piece.Role()]].Of(m.Piece.Color()^w.attacker))
	}
	board.SetTurn(w.attacker ^ h.Mover())
	return board
}
