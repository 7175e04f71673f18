package export

import (
	"cmp"
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
)

// grid has a letter for each position of one part of a table, with one side to move. Its order is simple,
// so that it can be filled a cell at a time and then read in the order of any layout:
//
//	letters[pawns][kings][each run of like pieces…]
//
// The kings come early, since most good layouts have them so, and reading then stays in the cache.
type grid struct {
	letters []byte
	part    int
	// pawns are in the order of a layout. leads has their squares for each number that they have in the part, or one empty entry.
	pawns []format.Man
	leads []format.Squares
	// pieces are the other men but the kings, with any like ones last. Each run of like ones has a stride, at its first.
	pieces  []format.Man
	runs    []run
	strides [kernel.MaxMen]int
	images  *[8][64]format.Square
	// slots has the slot for White's king and Black's, and slotsByBlack the same the other way round.
	slots, slotsByBlack [64][64]slot
	// slotStride and leadStride are the letters for each place of the kings, and for each entry of leads.
	slotStride, leadStride int
}

// run is the like pieces from first up to end.
type run struct{ first, end int }

// slot has where the letters for a place of the kings start, and in its low bits the symmetry under which the grid has that place.
type slot int64

func (s slot) start() int { return int(s &^ 7) }

func (s slot) sym() int { return int(s & 7) }

// newGrid lays out the grid of a part. It has no letters yet.
func newGrid(m format.Material, part int) *grid {
	g := &grid{part: part, leads: []format.Squares{0}, slotStride: 1, images: images()}
	for _, man := range m.Men() {
		if man.Role() == chess.Pawn {
			g.pawns = append(g.pawns, man)
		} else if man.Role() != chess.King {
			g.pieces = append(g.pieces, man)
		}
	}
	slices.SortStableFunc(g.pieces, func(a, b format.Man) int { return m.Count(a) - m.Count(b) })
	for end := len(g.pieces); end > 0; end -= m.Count(g.pieces[end-1]) {
		like := m.Count(g.pieces[end-1])
		g.runs = append(g.runs, run{end - like, end})
		g.strides[end-like] = g.slotStride
		g.slotStride *= int(format.Choose(64, like))
		// With an odd number of cache lines to a stride, a man's squares fall on different sets of the cache.
		g.slotStride = (g.slotStride+63)&^63 | 64
	}
	g.slotStride = max(g.slotStride, 8)
	if m.HasPawns() {
		// The side with fewer pawns leads, if it has any.
		slices.SortStableFunc(g.pawns, func(a, b format.Man) int { return m.Count(a) - m.Count(b) })
		g.listLeads(m)
	}
	g.placeKings()
	return g
}

// placeKings gives the kings their slots. Without pawns it keeps White's in the corner, and has one last slot for all kings that touch.
func (g *grid) placeKings() {
	corner := format.PieceLeads(2)
	slots := len(corner) + 1
	if len(g.pawns) > 0 {
		slots = 64 * 65
		corner = nil
	}
	g.leadStride = slots * g.slotStride
	put := func(white, black format.Square, s slot) {
		g.slots[white][black] = s
		g.slotsByBlack[black][white] = s
	}
	for white := range format.Square(64) {
		for black := range format.Square(64) {
			put(white, black, slot(g.slotStride*cmp.Or(len(corner), 65*int(white)+int(black))))
		}
	}
	for sym, image := range slices.Backward(g.images[:]) {
		for number, kings := range corner {
			put(image[kings.At(0)], image[kings.At(1)], slot(number*g.slotStride)|slot(kernel.Symmetry(sym).Inverse()))
		}
	}
}

func (g *grid) size() int { return len(g.leads) * g.leadStride }

var kings = []format.Man{format.ManOf(chess.King, chess.White), format.ManOf(chess.King, chess.Black)}

// listLeads finds the places of the pawns that belong to the part, in the order of its layouts.
func (g *grid) listLeads(m format.Material) {
	l := format.NewLayout(slices.Concat(g.pawns, kings, g.pieces), g.part)
	stride := l.Groups[groupsOf(l, len(g.pawns))-1].Stride
	g.leads = make([]format.Squares, l.Size/stride)
	// The other men stand on the first rank, and so are never in the way.
	var others format.Squares
	for i := range l.Men[len(g.pawns):] {
		others = others.With(len(g.pawns)+i, format.Square(i))
	}
	var place func(s format.Squares, i int)
	place = func(s format.Squares, i int) {
		if i == m.Count(g.pawns[0]) && int(format.Leader(s.Set(0, i))&7) != g.part {
			return
		}
		if i == len(g.pawns) {
			g.leads[l.Index(s|others)/stride] = s
			return
		}
		first := format.Square(8)
		if i > 0 && g.pawns[i] == g.pawns[i-1] {
			first = s.At(i-1) + 1
		}
		for sq := first; sq < 56; sq++ {
			if s.Set(0, i)&(1<<sq) == 0 {
				place(s.With(i, sq), i+1)
			}
		}
	}
	place(0, 0)
}

// groupsOf returns how many of a layout's groups its first men make up.
func groupsOf(l *format.Layout, men int) int {
	return 1 + slices.IndexFunc(l.Groups, func(g format.Group) bool { return g.End == men })
}

// images has the image of each square under each symmetry.
var images = sync.OnceValue(func() (images *[8][64]format.Square) {
	images = new([8][64]format.Square)
	for sym, image := range kernel.Standard().Image {
		for sq, spot := range image {
			images[sym][sq] = format.Square(spot)
		}
	}
	return images
})

// cellOf returns where a slot has the image of the pieces' squares.
func (g *grid) cellOf(pieces format.Squares, image *[64]format.Square) (cell int) {
	for _, r := range g.runs {
		if r.end-r.first == 1 {
			cell += g.strides[r.first] * int(image[pieces.At(r.first)])
		} else {
			cell += g.strides[r.first] * r.rankOf(pieces, image)
		}
	}
	return cell
}

// cellsOf is cellOf for each symmetry that the grid has.
func (g *grid) cellsOf(pieces format.Squares) (cells [8]int) {
	if len(g.pawns) > 0 {
		return [8]int{g.cellOf(pieces, &g.images[kernel.Identity])}
	}
	for _, r := range g.runs {
		stride := g.strides[r.first]
		if r.end-r.first > 1 {
			for sym := range cells {
				cells[sym] += stride * r.rankOf(pieces, &g.images[sym])
			}
			continue
		}
		sq := pieces.At(r.first)
		for sym := range cells {
			cells[sym] += stride * int(g.images[sym][sq])
		}
	}
	return cells
}

// rankOf numbers the image of a run's squares.
func (r run) rankOf(pieces format.Squares, image *[64]format.Square) int {
	switch r.end - r.first {
	case 1:
		return int(image[pieces.At(r.first)])
	case 2:
		a, b := int(image[pieces.At(r.first)]), int(image[pieces.At(r.first+1)])
		return max(a, b)*(max(a, b)-1)/2 + min(a, b)
	}
	var set uint64
	for i := r.first; i < r.end; i++ {
		set |= 1 << (image[pieces.At(i)] & 63)
	}
	return int(format.Rank(set, 0))
}
