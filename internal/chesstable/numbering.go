package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
)

func materialOf(p *kernel.Placement, g *kernel.Geometry) Material {
	m := Material{Size: g.Size, rules: g.Rules}
	for _, man := range p.Men() {
		*m.count(man.Piece)++
	}
	return m
}

// sortKey puts the attacker's pieces first, then the defender's, the attacker's pawns and the defender's.
func sortKey(piece chess.Piece) int {
	key := int(piece.Color())<<5 | int(strengthRank[piece.Role()])
	if piece.Role() == chess.Pawn {
		key |= 1 << 6
	}
	return key
}

// imaged returns the placement under a symmetry, sorted by sortKey, and like men from the highest spot down.
func imaged(p kernel.Placement, image []kernel.Spot) kernel.Placement {
	men := p.Men()
	for i := range men {
		men[i].At = image[men[i].At]
		for j := i; j > 0 && precedes(men[j], men[j-1]); j-- {
			men[j], men[j-1] = men[j-1], men[j]
		}
	}
	return p
}

func precedes(m, other kernel.Man) bool {
	if m.Piece == other.Piece {
		return m.At > other.At
	}
	return sortKey(m.Piece) < sortKey(other.Piece)
}

// numbering gives each sorted placement of some men a number, without gaps. A
// run of like men counts as one combination, so their orderings share a number.
type numbering struct {
	pieces []chess.Piece
	spots  int
	alike  []int // how many men, from each on, are the same piece
	count  int
}

func newNumbering(pieces []chess.Piece, spots int) numbering {
	n := numbering{pieces: pieces, spots: spots, alike: make([]int, len(pieces)), count: 1}
	for i := len(pieces) - 1; i >= 0; i-- {
		n.alike[i] = 1
		if i+1 < len(pieces) && pieces[i+1] == pieces[i] {
			n.alike[i] += n.alike[i+1]
		}
	}
	for i := 0; i < len(pieces); i += n.alike[i] {
		n.count *= kernel.Choose(spots, n.alike[i])
	}
	return n
}

func (n *numbering) number(men []kernel.Man) (number int) {
	for i, m := range men {
		if i == 0 || n.alike[i-1] == 1 {
			number *= kernel.Choose(n.spots, n.alike[i])
		}
		number += kernel.Choose(int(m.At), n.alike[i])
	}
	return number
}

// imageNumber returns the number of a placement's image.
func (n *numbering) imageNumber(p kernel.Placement, image []kernel.Spot) int {
	return n.number(new(imaged(p, image)).Men())
}

// placement returns the men that have a number.
func (n *numbering) placement(number int) (p kernel.Placement) {
	below := n.count
	for i := 0; i < len(n.pieces); i += n.alike[i] {
		below /= kernel.Choose(n.spots, n.alike[i])
		combination := number / below
		number %= below
		for k := n.alike[i]; k > 1; k-- {
			at := k - 1
			for kernel.Choose(at+1, k) <= combination {
				at++
			}
			combination -= kernel.Choose(at, k)
			p = p.With(kernel.Man{Piece: n.pieces[i], At: kernel.Spot(at)})
		}
		p = p.With(kernel.Man{Piece: n.pieces[i], At: kernel.Spot(combination)})
	}
	return p
}

// advance steps some men on to the placement that has the next number.
func (n *numbering) advance(men []kernel.Man) {
	for i := len(n.pieces) - 1; i >= 0; i-- {
		end := kernel.Spot(n.spots)
		if i > 0 && n.alike[i-1] > 1 {
			end = men[i-1].At
		}
		men[i].At++
		if men[i].At < end {
			return
		}
		men[i].At = kernel.Spot(n.alike[i] - 1)
	}
}
