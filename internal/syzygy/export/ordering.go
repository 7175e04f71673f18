package export

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// ordering reads a grid in the order of one layout. It is safe for concurrent use.
type ordering struct {
	*grid
	layout *format.Layout
	// places has the squares of the leading men, which here include all pawns, for each number that they have together. free is the groups of the other men.
	places  []format.Squares
	leading int
	free    []format.Group
	// kingAt and pieceAt say which of the layout's men are White's king, Black's king and each of the grid's pieces.
	kingAt  [2]int
	pieceAt []int
	// runner is the piece of the grid that is the first free man, or -1.
	runner int
	// quickest is the piece that changes most often, or 0 if there is none.
	quickest format.Man
}

// inOrder takes the men other than the pawns, from the one that is to change most often with the index to the one that is to change least.
//
// The pawns change least of all. Without them, the last of the men that have no like are taken out to lead.
// But if the first man is one of those, the lead changes most often.
func (g *grid) inOrder(m format.Material, quickestFirst []format.Man) *ordering {
	o := &ordering{grid: g, places: g.leads, leading: len(g.pawns)}
	lead, rest := slices.Clone(g.pawns), slices.Clone(quickestFirst)
	if len(g.pawns) == 0 {
		o.leading = format.LeadingMen(m)
		o.places = format.PieceLeads(o.leading)
	}
	for i, man := range slices.Backward(quickestFirst) {
		if len(lead) < o.leading && m.Count(man) == 1 {
			lead = append(lead, man)
			rest = slices.Delete(rest, i, i+1)
		}
		if slices.Contains(g.pieces, man) {
			o.quickest = man
		}
	}
	men := slices.Concat(lead, rest)
	o.layout = format.NewLayout(men, g.part)
	if slices.Contains(lead, quickestFirst[0]) {
		o.layout = format.NewLeadFirstLayout(men)
	}
	o.free = o.layout.Groups[groupsOf(o.layout, o.leading):]
	o.kingAt = [2]int{slices.Index(men, kings[0]), slices.Index(men, kings[1])}
	for i, piece := range g.pieces {
		o.pieceAt = append(o.pieceAt, slices.Index(men, piece)+i-slices.Index(g.pieces, piece))
	}
	o.runner = slices.Index(o.pieceAt, o.leading)
	return o
}

// read fills in the letters from an index on.
func (o *ordering) read(first int64, letters []byte) {
	if o.layout.Groups[0].Stride > 1 {
		o.readRows(first, letters)
		return
	}
	for len(letters) > 0 {
		count := o.readPlaces(first, letters)
		first += int64(count)
		letters = letters[count:]
	}
}

// openSquares has, for two or three leading men, the square of each rank among those that each of their places leaves open.
var openSquares = [...]func() *[64][]format.Square{
	2: sync.OnceValue(func() *[64][]format.Square { return listOpenSquares(2) }),
	3: sync.OnceValue(func() *[64][]format.Square { return listOpenSquares(3) }),
}

func listOpenSquares(men int) *[64][]format.Square {
	squares := new([64][]format.Square)
	for _, place := range format.PieceLeads(men) {
		for rank, open := 0, ^place.Set(0, men); open != 0; rank++ {
			squares[rank] = append(squares[rank], format.Square(bits.TrailingZeros64(open)))
			open &= open - 1
		}
	}
	return squares
}

// readPlaces reads on while only the lead changes, where that is the lowest digit. It returns how many letters that gives.
func (o *ordering) readPlaces(index int64, letters []byte) int {
	c, first := cursor{ordering: o}, int(index%int64(len(o.places)))
	c.setRanks(index / int64(len(o.places)))
	ranks, _ := c.spread(0)
	places, open := o.places[first:min(len(o.places), first+len(letters))], openSquares[o.leading]()
	// Each step is a loop of its own, so that the loads of the last need not wait for each other.
	var batch [256]format.Squares
	places = batch[:copy(batch[:], places)]
	for man := o.leading; man < len(o.layout.Men); man++ {
		for i, sq := range open[ranks[man]][first:][:len(places)] {
			places[i] |= format.Squares(sq) << (8 * man & 63)
		}
	}
	var slots [len(batch)]slot
	for i, squares := range places {
		slots[i] = o.slots[squares.At(o.kingAt[0])][squares.At(o.kingAt[1])]
	}
	var cells [len(batch)]int
	for _, r := range o.runs {
		men, stride := run{o.pieceAt[r.first], o.pieceAt[r.first] + r.end - r.first}, o.strides[r.first]
		for i, squares := range places {
			cells[i] += stride * men.rankOf(squares, &o.images[slots[i].sym()])
		}
	}
	for i, at := range slots[:len(places)] {
		letters[i] = o.letters[at.start()+cells[i]]
	}
	return len(places)
}

func (o *ordering) piecesOf(squares format.Squares) (pieces format.Squares) {
	for i, at := range o.pieceAt {
		pieces |= format.Squares(squares.At(at)) << (8 * i & 63)
	}
	return pieces
}

// offsetOf returns where the letters for some place of the pawns have the position with the layout's men on some squares.
func (o *ordering) offsetOf(squares format.Squares) int {
	at := o.slots[squares.At(o.kingAt[0])][squares.At(o.kingAt[1])]
	return at.start() + o.cellOf(o.piecesOf(squares), &o.images[at.sym()])
}
