package format

import (
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/chess"
)

// Layout gives each position of a section its index.
//
// Its men form groups. The first is the lead, which decides how the board is turned: one side's pawns, or without pawns three men
// that have no like, or failing that the two kings. Any pawns of the other side come next, and then each run of like men is a group.
// A group has a number for its squares among those that the groups before it leave free, and the index has a digit for each group.
type Layout struct {
	Men    []Man
	Groups []Group
	// Size is the number of indexes. Many are those of illegal positions.
	Size int64

	order  [2]uint8
	pieces *pieceLead // nil with pawns
	// pawnStarts has the first number of the lead for each rank of its leader.
	pawnStarts [8]int64
	// Men and Groups lie here, so that a look-up finds them in the same lines of the cache.
	menRoom   [MaxMen]Man
	groupRoom [MaxMen]Group
}

// Group is the men of a layout from First up to End.
type Group struct {
	First, End int
	// Count is how many numbers it has, and Stride what one adds to the index.
	Count, Stride int64
	// barred is the squares on which it cannot stand.
	barred uint64
}

// endRanks is where no pawn stands.
const endRanks = 0xff000000000000ff

// NewLayout returns a layout of a part in which the lead, and then any other pawns, are the highest digits. The men must be in an order that forms groups.
func NewLayout(men []Man, part int) *Layout {
	l := &Layout{Men: men}
	l.formGroups(part)
	l.arrange([2]uint8{uint8(len(l.Groups) - 1), uint8(len(l.Groups) - 2)})
	return l
}

// NewLeadFirstLayout is NewLayout for men without pawns, with the lead as the lowest digit.
func NewLeadFirstLayout(men []Man) *Layout {
	l := NewLayout(men, 0)
	l.arrange([2]uint8{})
	return l
}

// LeadingMen returns how many men lead a table without pawns.
func LeadingMen(m Material) int {
	return min(3, len(slices.DeleteFunc(m.Men(), func(man Man) bool { return m.Count(man) > 1 })))
}

func materialOf(men []Man) (m Material) {
	for _, man := range men {
		m += man.Material()
	}
	return m
}

// formGroups reports whether the men, which make a valid material, are in an order that does form groups.
func (l *Layout) formGroups(part int) bool {
	material := materialOf(l.Men)
	l.Men = append(l.menRoom[:0], l.Men...)
	lead := Group{End: material.Count(l.Men[0])}
	if material.HasPawns() {
		for rank := 1; rank < 7; rank++ {
			l.pawnStarts[rank] = lead.Count
			lead.Count += Choose(outwardness(Square(8*rank+part)), lead.End-1)
		}
	} else {
		lead.End = LeadingMen(material)
		l.pieces = pieceLeads[lead.End]()
		lead.Count = int64(len(l.pieces.places))
	}
	l.Groups = append(l.groupRoom[:0], lead)
	for first := lead.End; first < len(l.Men); first = l.Groups[len(l.Groups)-1].End {
		g := Group{First: first, End: min(first+material.Count(l.Men[first]), len(l.Men))}
		if l.Men[first].Role() == chess.Pawn {
			g.barred = endRanks
		}
		g.Count = Choose(64-bits.OnesCount64(g.barred)-first, g.End-first)
		l.Groups = append(l.Groups, g)
	}
	return l.areGroupsSound(material)
}

func (l *Layout) areGroupsSound(material Material) bool {
	for i, g := range l.Groups {
		isPawns := material.HasPawns() && i == 0 || hasOpposedPawns(material) && i == 1
		for _, man := range l.Men[g.First:g.End] {
			isInPlace := man == l.Men[g.First] && material.Count(man) == g.End-g.First
			if i == 0 && !isPawns {
				isInPlace = material.Count(man) == 1
			}
			if !isInPlace || isPawns != (man.Role() == chess.Pawn) {
				return false
			}
		}
	}
	return true
}

func hasOpposedPawns(m Material) bool {
	return m.Count(Man(chess.Pawn)) > 0 && m.Swapped().Count(Man(chess.Pawn)) > 0
}

// arrange gives the groups their strides. The order says which digits are the lead's and any other pawns'.
// The other groups take the rest, from the lowest up. It reports whether there are such digits.
func (l *Layout) arrange(order [2]uint8) bool {
	l.order = order
	next := 1
	if l.Groups[min(1, len(l.Groups)-1)].barred != 0 {
		next = 2
	}
	if int(slices.Max(order[:next])) >= len(l.Groups) || next == 2 && order[0] == order[1] {
		return false
	}
	placed := order[:next]
	l.Size = 1
	for digit := range l.Groups {
		i := slices.Index(placed, uint8(digit))
		if i < 0 {
			i = next
			next++
		}
		l.Groups[i].Stride = l.Size
		l.Size *= l.Groups[i].Count
	}
	return true
}

// Index returns the index of a position of the layout's part, given its men's squares. No two share one, and the kings do not touch.
func (l *Layout) Index(s Squares) int64 {
	lead := &l.Groups[0]
	var number int64
	if l.pieces != nil {
		s = s.cornered(lead.End)
		number = int64(l.pieces.numbers[keyOf(s&(1<<(8*lead.End&63)-1))])
	} else {
		s, number = l.leadWithPawns(s)
	}
	index, taken := number*lead.Stride, s.Set(0, lead.End)
	for i := 1; i < len(l.Groups); i++ {
		g := &l.Groups[i]
		set := s.Set(g.First, g.End)
		index += Rank(set, taken|g.barred) * g.Stride
		taken |= set
	}
	return index
}

// leadWithPawns mirrors the leader to the queen's side, and numbers the leading pawns.
func (l *Layout) leadWithPawns(s Squares) (image Squares, number int64) {
	pawns := l.Groups[0].End
	leader := Leader(s.Set(0, pawns))
	if leader&7 > 3 {
		s ^= everyFile
		leader ^= 7
	}
	var others uint64
	for i := range pawns {
		if s.At(i) != leader {
			others |= 1 << (outwardness(s.At(i)) & 63)
		}
	}
	return s, l.pawnStarts[leader>>3&7] + Rank(others, 0)
}
