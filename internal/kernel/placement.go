package kernel

import "github.com/verdict-solver/verdict/chess"

// MaxMen is the most men, kings included, that a slice has.
const MaxMen = 6

// Man is a piece or a pawn on a square.
type Man struct {
	Piece chess.Piece
	// Right is set for a rook that keeps the right to castle. It holds its king at home too.
	Right Right
	At    Spot
	// IsStill marks a piece that was a fixed man before the exit. It has only this square, so a reader need not derive its others.
	IsStill bool
}

// IsFixed reports whether each move of the man leaves the slice.
func (m Man) IsFixed() bool { return m.Right != NoRight || m.Piece.Role() == chess.Pawn }

// Placement is the men other than the kings.
type Placement struct {
	List  [MaxMen - 2]Man
	count uint8
}

// Men returns the men. Changing them changes the placement.
func (p *Placement) Men() []Man { return p.List[:p.count] }

// With returns the placement with one more man, at its end.
func (p Placement) With(m Man) Placement {
	p.List[p.count] = m
	p.count++
	return p
}

func (p Placement) without(i int) Placement {
	copy(p.List[i:], p.List[i+1:])
	p.count--
	return p
}

// find returns the index of the man on a spot, or -1.
func (p *Placement) find(s Spot) int {
	for i, m := range p.Men() {
		if m.At == s {
			return i
		}
	}
	return -1
}

// IsValid reports whether every man has a square to itself.
func (p *Placement) IsValid() bool {
	for i := 1; i < int(p.count); i++ {
		for _, m := range p.List[:i] {
			if m.At == p.List[i].At {
				return false
			}
		}
	}
	return true
}
