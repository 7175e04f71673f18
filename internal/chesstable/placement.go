package chesstable

import (
	"github.com/verdict-solver/verdict/chess"
)

// MaxMen is the most men, kings included, that a table has.
const MaxMen = 5

type man struct {
	piece chess.Piece
	at    spot
}

// placement is the men other than the kings.
type placement struct {
	list  [MaxMen - 2]man
	count uint8
}

func (p *placement) men() []man { return p.list[:p.count] }

func (p placement) with(m man) placement {
	p.list[p.count] = m
	p.count++
	return p
}

func (p placement) without(i int) placement {
	copy(p.list[i:], p.list[i+1:])
	p.count--
	return p
}

// find returns the index of the man on a spot, or -1.
func (p *placement) find(s spot) int {
	for i, m := range p.men() {
		if m.at == s {
			return i
		}
	}
	return -1
}

// sound reports whether every man has a square to itself.
func (p *placement) sound() bool {
	a := p.list[0].at
	b := p.list[1].at
	c := p.list[2].at
	return p.count < 2 || a != b && (p.count < 3 || a != c && b != c)
}

func (p *placement) material(size chess.Size) Material {
	m := Material{Size: size}
	for _, man := range p.men() {
		*m.count(man.piece)++
	}
	return m
}

// sortKey puts the attacker's pieces first, then the defender's, the attacker's pawns and the defender's.
func sortKey(piece chess.Piece) int {
	key := int(piece.Color())<<4 | int(strengthRank[piece.Role()])
	if piece.Role() == chess.Pawn {
		key |= 1 << 5
	}
	return key
}

// imaged returns the placement under a symmetry, sorted by sortKey, and like men from the highest spot down.
func (p placement) imaged(image []spot) placement {
	men := p.men()
	for i := range men {
		men[i].at = image[men[i].at]
		for j := i; j > 0 && men[j].precedes(men[j-1]); j-- {
			men[j], men[j-1] = men[j-1], men[j]
		}
	}
	return p
}

func (m man) precedes(other man) bool {
	if m.piece == other.piece {
		return m.at > other.at
	}
	return sortKey(m.piece) < sortKey(other.piece)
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
		n.count *= choose(spots, n.alike[i])
	}
	return n
}

// choose is the binomial coefficient, for k from 1 to 3.
func choose(n, k int) int {
	switch k {
	case 1:
		return n
	case 2:
		return n * (n - 1) / 2
	default:
		return n * (n - 1) * (n - 2) / 6
	}
}

func (n *numbering) number(men []man) (number int) {
	for i, m := range men {
		if i == 0 || n.alike[i-1] == 1 {
			number *= choose(n.spots, n.alike[i])
		}
		number += choose(int(m.at), n.alike[i])
	}
	return number
}

// appendMen adds to a placement the men that have a number.
func (n *numbering) appendMen(p placement, number int) placement {
	below := n.count
	for i := 0; i < len(n.pieces); i += n.alike[i] {
		below /= choose(n.spots, n.alike[i])
		combination := number / below
		number %= below
		for k := n.alike[i]; k > 1; k-- {
			at := k - 1
			for choose(at+1, k) <= combination {
				at++
			}
			combination -= choose(at, k)
			p = p.with(man{n.pieces[i], spot(at)})
		}
		p = p.with(man{n.pieces[i], spot(combination)})
	}
	return p
}
