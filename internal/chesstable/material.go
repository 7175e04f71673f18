package chesstable

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
)

// strongestFirst is the order of men in a table's name and of its axes. The defined pieces come first, whatever their strength.
var strongestFirst = func() (all [len(spareLetters) + 8]chess.Role) {
	spare, _ := chess.ParseRules(strings.Join(strings.Split(spareLetters, ""), "=W ") + "=W") // they are sound
	copy(all[:], append(spare.Defined(), chess.Amazon, chess.Queen, chess.Chancellor, chess.Archbishop, chess.Rook, chess.Bishop, chess.Knight, chess.Pawn))
	return all
}()

// strengthRank is each role's place in strongestFirst.
var strengthRank = func() (ranks [math.MaxUint8 + 1]uint8) {
	for rank, role := range strongestFirst {
		ranks[role] = uint8(rank)
	}
	return ranks
}()

// army counts a side's men other than the king, in the order of strongestFirst.
type army [len(strongestFirst)]uint16

func (a army) count() (men int) {
	for _, n := range a {
		men += int(n)
	}
	return men
}

// Material is a board with each side's men. It is comparable with ==.
type Material struct {
	Size   chess.Size
	armies [2]army
	// rules are canonical. The tables that a material leads to keep them, so several materials may have one name, and share its file.
	rules chess.Rules
}

// MaterialOf returns the men of a position.
func MaterialOf(p *chess.Position) Material { return materialIn(translated(p)) }

// materialIn is MaterialOf for a position whose rules are canonical already.
func materialIn(p *chess.Position) Material {
	m := Material{Size: p.Size(), rules: p.Rules()}
	for _, piece := range p.Men() {
		if piece.Role() != chess.King {
			*m.count(piece)++
		}
	}
	return m
}

func (m *Material) count(piece chess.Piece) *uint16 {
	return &m.armies[piece.Color()][strengthRank[piece.Role()]]
}

func (m Material) with(piece chess.Piece) Material {
	*m.count(piece)++
	return m
}

func (m Material) without(piece chess.Piece) Material {
	*m.count(piece)--
	return m
}

// swapped returns the material with the colours exchanged.
func (m Material) swapped() Material {
	return Material{m.Size, [2]army{m.armies[1], m.armies[0]}, m.rules}
}

// canonical returns the material of the stored table, in which White has more men or the stronger ones.
func (m Material) canonical() Material {
	white, black := m.armies[chess.White], m.armies[chess.Black]
	if cmp.Or(cmp.Compare(white.count(), black.count()), slices.Compare(white[:], black[:])) < 0 {
		return m.swapped()
	}
	return m
}

// Men returns the number of men, kings included.
func (m Material) Men() int { return 2 + m.armies[chess.White].count() + m.armies[chess.Black].count() }

// pieces returns the men other than the kings, in the order of a placement.
func (m Material) pieces() []chess.Piece {
	pieces := make([]chess.Piece, 0, m.Men())
	for color, army := range m.armies {
		for rank, count := range army {
			for range count {
				pieces = append(pieces, strongestFirst[rank].Of(chess.Color(color)))
			}
		}
	}
	slices.SortFunc(pieces, func(a, b chess.Piece) int { return cmp.Compare(sortKey(a), sortKey(b)) })
	return pieces
}

// Set returns the empty board and all the men, or with swap set, those with the colours exchanged.
func (m Material) Set(swap bool) (empty chess.Position, men []chess.Piece) {
	if swap {
		m = m.swapped()
	}
	empty, _ = m.rules.Empty(m.Size) // a material's size is valid
	return empty, append(m.pieces(), chess.King.Of(chess.White), chess.King.Of(chess.Black))
}

// successors returns the tables that one capture or promotion leads to. Bare kings need none.
func (m Material) successors() []Material {
	var next []Material
	add := func(n Material) {
		n = n.canonical()
		if n.Men() > 2 && !slices.Contains(next, n) {
			next = append(next, n)
		}
	}
	pieces := m.pieces()
	for _, piece := range pieces {
		add(m.without(piece))
		if piece.Role() != chess.Pawn {
			continue
		}
		for _, role := range m.rules.Promotions() {
			promoted := m.without(piece).with(role.Of(piece.Color()))
			add(promoted)
			for _, victim := range pieces {
				if victim.Color() != piece.Color() && victim.Role() != chess.Pawn {
					add(promoted.without(victim))
				}
			}
		}
	}
	return next
}

// chains returns the materials, each with the attacker as White, whose chains
// the table holds. A bare king never wins, and equal armies share one chain.
func (m Material) chains() []Material {
	if other := m.swapped(); !m.isEven() && other.canWin() {
		return []Material{m, other}
	}
	return []Material{m}
}

// isEven reports whether both sides have the same men.
func (m Material) isEven() bool { return m.armies[chess.White] == m.armies[chess.Black] }

func (m Material) canWin() bool { return m.armies[chess.White] != army{} }
