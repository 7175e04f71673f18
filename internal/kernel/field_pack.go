package kernel

import (
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Packed is a set that is kept for long. One that packing does not shorten is the set itself, and is known by its length.
//
// A cell is much like the one before it in its row, but for where the last piece stands and what that attacks. So each is predicted
// from those before, within a pattern that has just that much of the rules, and only the bytes in which it differs are stored.
// The pattern only helps to predict: any set comes back as it was.
//
// A packed set starts with a word for each row of the last axis, which says at which byte the row starts. A row has, for each cell, a byte
// that is 0 if it is empty, or else a patch of package bitvec for each 64 of its words.
type Packed []uint64

const emptyCell = 0

func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// patternOf returns, for each spot of a field's last piece, the cell in which the kings are off it, and the waiting one out of its reach on an
// empty board. Where a lane has several words, such rows are too large to keep, and it returns nil.
func (g *Geometry) patternOf(f *Field, mover chess.Color) Set {
	piece := f.Pieces[len(f.Pieces)-1]
	return g.movement(piece).patterns[mover]()
}

func (g *Geometry) newPattern(piece chess.Piece, mover chess.Color) Set {
	if g.LaneWords > 1 {
		return nil
	}
	c := g.Whole()
	pattern := make(Set, g.Spots*c.Words)
	for at := range g.Spots {
		c.FillLegal(pattern[at*c.Words:][:c.Words], new(Placement{}.With(Man{Piece: piece, At: Spot(at)})), Half(mover))
	}
	return pattern
}

// patternAt returns one cell of a pattern.
func (s *Sweeper) patternAt(pattern Set, at int) Set {
	if pattern == nil {
		return s.ones
	}
	return s.cell(pattern, at)
}

// Pack returns a field's set in its packed form, which is the set itself or a part of room. That is another set of the field.
func (s *Sweeper) Pack(f *Field, mover chess.Color, set, room Set) Packed {
	if len(f.Pieces) == 0 {
		return Packed(set)
	}
	out, pattern, last := bytesOf(room[:len(set)-1]), s.patternOf(f, mover), s.cell(s.scratch, 0)
	end := 8 * s.rowCount(f)
	for n := range s.rowCount(f) {
		room[n] = uint64(end)
		first, _ := s.rowSpan(f, n)
		clear(last)
		for at := range s.Spots {
			if len(out)-end < bitvec.LongestPatch*ceilDiv(s.Words, bitvec.PatchWords) {
				return Packed(set)
			}
			end += s.packCell(out[end:], s.cell(set[first:], at), last, s.patternAt(pattern, at))
		}
	}
	// A patch is read in whole words, so some bytes must follow the last.
	words := ceilDiv(end+7, 8)
	clear(out[end : 8*words])
	return Packed(room[:words])
}

// packCell writes a cell, brings the prediction up to date, and returns how many bytes it took.
func (s *Sweeper) packCell(out []byte, cell, last, pattern Set) (end int) {
	if cell.IsEmpty() {
		out[0] = emptyCell
		return 1
	}
	for first := 0; first < len(cell); first += bitvec.PatchWords {
		end += s.patcher.Write(out[end:], cell[first:min(first+bitvec.PatchWords, len(cell))], last[first:], pattern[first:])
	}
	return end
}

// isPlain reports whether a packed set of a field is the set itself.
func (s *Sweeper) isPlain(f *Field, p Packed) bool { return len(p) == s.Len(len(f.Pieces)) }

// unpackRow sets dst to the nth row of a set that is not plain.
func (s *Sweeper) unpackRow(dst Set, n int, p Packed, pattern Set) {
	in, last := bytesOf(p)[p[n]:], s.cell(s.scratch, 0)
	clear(last)
	for at := range s.Spots {
		cell := s.cell(dst, at)
		if in[0] == emptyCell {
			clear(cell)
			in = in[1:]
			continue
		}
		bitvec.Meet(cell, last, s.patternAt(pattern, at), 0)
		for first := 0; first < len(cell); first += bitvec.PatchWords {
			in = bitvec.ReadPatch(cell[first:], last[first:], in)
		}
	}
}

// Has reports whether a packed set of a field has any of a point's positions. It follows just one word along the point's row.
func (s *Sweeper) Has(f *Field, mover chess.Color, p Packed, point Point) bool {
	if s.isPlain(f, p) {
		return Set(p).Has(point)
	}
	n := s.rowOf(f, point.Word/s.Words)
	first, _ := s.rowSpan(f, n)
	at, word := (point.Word-first)/s.Words, point.Word%s.Words
	in := bytesOf(p)[p[n]:]
	var last uint64
	for range at {
		var difference uint64
		difference, in = s.differenceAt(in, word)
		last ^= difference
	}
	difference, _ := s.differenceAt(in, word)
	return in[0] != emptyCell && (last&s.patternAt(s.patternOf(f, mover), at)[word]^difference)&point.Bits != 0
}

// differenceAt reads how one of a cell's words differs from its prediction, and returns the bytes after the cell too.
func (s *Sweeper) differenceAt(in []byte, word int) (difference uint64, rest []byte) {
	if in[0] == emptyCell {
		return 0, in[1:]
	}
	for first := 0; first < s.Words; first += bitvec.PatchWords {
		var changed uint64
		changed, in = bitvec.DifferenceAt(in, word-first)
		difference |= changed
	}
	return difference, in
}
