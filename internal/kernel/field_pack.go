package kernel

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel/bitvec"
)

// Packed is a set that is kept for long. One that packing does not shorten is the set itself, and is known by its length.
//
// A cell is much like the one before it in its row, but for where the last piece stands and what that attacks. So each is predicted
// from those before, within a pattern that has just that much of the rules, and only the bytes in which it differs are stored.
// The pattern only helps to predict: any set comes back as it was.
//
// A packed set starts with a word for each row of the last axis, which says at which byte the row starts. A row has, for each cell, a byte
// that is 0 if it is empty. Otherwise it has for each group of 64 words a byte that is 1 if it is as predicted, or else 2 and a patch.
// A patch has a word with a bit for each word that differs, two bytes with its own length, a span for each such word, and their bytes.
// A span is a byte: the first byte of the word that differs, times 8, plus the count of those that follow it up to the last that does.
type Packed []uint64

const (
	emptyCell = iota
	asPredicted
	patched

	groupWords = 64
	patchHead  = 1 + 8 + 2
	// longestGroup has room to spare for writing a whole word after the last byte.
	longestGroup = patchHead + 9*groupWords + 8
)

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

// lastRow returns the nth row of a set's last axis.
func (s *Sweeper) lastRow(f *Field, set Set, n int) Set {
	pieces := len(f.Pieces)
	return set[s.firstOfRow(pieces, pieces-1, n)*s.Words:][:s.Spots*s.Words]
}

// Pack returns a field's set in its packed form, which is the set itself or a part of room. That is another set of the field.
func (s *Sweeper) Pack(f *Field, mover chess.Color, set, room Set) Packed {
	if len(f.Pieces) == 0 {
		return Packed(set)
	}
	rows := s.placements(len(f.Pieces) - 1)
	out, pattern, last := bytesOf(room[:len(set)-1]), s.patternOf(f, mover), s.cell(s.scratch, 0)
	end := 8 * rows
	for n := range rows {
		room[n] = uint64(end)
		row := s.lastRow(f, set, n)
		clear(last)
		for at := range s.Spots {
			cell := s.cell(row, at)
			if len(out)-end < longestGroup*ceilDiv(s.Words, groupWords) {
				return Packed(set)
			}
			end += packCell(out[end:], cell, last, s.patternAt(pattern, at))
		}
	}
	// A patch is read in whole words, so some bytes must follow the last.
	words := ceilDiv(end+7, 8)
	clear(out[end : 8*words])
	return Packed(room[:words])
}

// packCell writes a cell, brings the prediction up to date, and returns how many bytes it took.
func packCell(out []byte, cell, last, pattern Set) (end int) {
	if cell.IsEmpty() {
		out[0] = emptyCell
		return 1
	}
	for first := 0; first < len(cell); first += groupWords {
		var differences [groupWords]uint64
		differs := bitvec.Differ(&differences, cell[first:min(first+groupWords, len(cell))], last[first:], pattern[first:])
		end += writePatch((*[longestGroup]byte)(out[end:]), &differences, differs)
	}
	return end
}

func writePatch(out *[longestGroup]byte, differences *[groupWords]uint64, differs uint64) (end int) {
	if differs == 0 {
		out[0] = asPredicted
		return 1
	}
	var spans [groupWords]byte
	count := bits.OnesCount64(differs)
	end = patchHead + count
	for i, rest := 0, differs; rest != 0; i, rest = i+1, rest&(rest-1) {
		word := differences[bits.TrailingZeros64(rest)%groupWords]
		shift := bits.TrailingZeros64(word) & 56
		word >>= shift
		more := (bits.Len64(word|1) - 1) / 8
		spans[i%groupWords] = byte(shift + more)
		binary.LittleEndian.PutUint64(out[end:], word)
		end += 1 + more
	}
	out[0] = patched
	binary.LittleEndian.PutUint64(out[1:], differs)
	binary.LittleEndian.PutUint16(out[9:], uint16(end))
	copy(out[patchHead:], spans[:count])
	return end
}

// spanned returns the word that a span's bytes stand for.
func spanned(in []byte, span byte) uint64 {
	return binary.LittleEndian.Uint64(in) & (^uint64(0) >> (56 - span&7*8&63)) << (span & 56)
}

// IsPlain reports whether a packed set of a field is the set itself.
func (s *Sweeper) IsPlain(f *Field, p Packed) bool { return len(p) == s.Len(len(f.Pieces)) }

// Unpack sets dst to a packed set.
func (s *Sweeper) Unpack(f *Field, mover chess.Color, p Packed, dst Set) {
	if s.IsPlain(f, p) {
		copy(dst, p)
		return
	}
	pattern, last := s.patternOf(f, mover), s.cell(s.scratch, 0)
	done := 0
	for n := range s.placements(len(f.Pieces) - 1) {
		first := s.firstOfRow(len(f.Pieces), len(f.Pieces)-1, n) * s.Words
		clear(dst[done:first])
		done = first + s.Spots*s.Words
		in := bytesOf(p)[p[n]:]
		clear(last)
		for at := range s.Spots {
			in = unpackCell(s.cell(dst[first:], at), in, last, s.patternAt(pattern, at))
		}
	}
	clear(dst[done:])
}

// unpackCell is the reverse of packCell. It returns the bytes that follow.
func unpackCell(cell Set, in []byte, last, pattern Set) []byte {
	if in[0] == emptyCell {
		clear(cell)
		return in[1:]
	}
	bitvec.Meet(cell, last, pattern)
	last = last[:len(cell)]
	for first := 0; first < len(cell); first += groupWords {
		if in[0] == asPredicted {
			in = in[1:]
			continue
		}
		differs := binary.LittleEndian.Uint64(in[1:])
		spans := in[patchHead:][:bits.OnesCount64(differs)]
		at := patchHead + len(spans)
		for _, span := range spans {
			i := first + bits.TrailingZeros64(differs)
			differs &= differs - 1
			word := spanned(in[at:], span)
			at += 1 + int(span&7)
			cell[i] ^= word
			last[i] ^= word
		}
		in = in[at:]
	}
	return in
}

// Has reports whether a packed set of a field has any of a point's positions. It reads only the point's row, and may run on any thread.
func (s *Sweeper) Has(f *Field, mover chess.Color, p Packed, point Point) bool {
	if s.IsPlain(f, p) {
		return Set(p).Has(point)
	}
	cell, word := point.Word/s.Words, point.Word%s.Words
	n := 0
	for _, stride := range s.Index[len(f.Pieces)].strides[:len(f.Pieces)-1] {
		n = n*s.Spots + cell/stride
		cell %= stride
	}
	in, pattern := bytesOf(p)[p[n]:], s.patternOf(f, mover)
	var last uint64
	for at := 0; ; at++ {
		if in[0] == emptyCell {
			if at == cell {
				return false
			}
			in = in[1:]
			continue
		}
		var difference uint64
		difference, in = differenceAt(in, word, s.Words)
		if at == cell {
			return (last&s.patternAt(pattern, at)[word]^difference)&point.Bits != 0
		}
		last ^= difference
	}
}

// differenceAt reads how one of a cell's words differs from its prediction, and returns the bytes after the cell too.
func differenceAt(in []byte, word, words int) (difference uint64, rest []byte) {
	for first := 0; first < words; first += groupWords {
		if in[0] == asPredicted {
			in = in[1:]
			continue
		}
		differs := binary.LittleEndian.Uint64(in[1:])
		if i := uint(word - first); i < groupWords && differs>>i&1 != 0 {
			before := in[patchHead:][:bits.OnesCount64(differs&(1<<i-1))]
			at := patchHead + bits.OnesCount64(differs) + len(before)
			for _, span := range before {
				at += int(span & 7)
			}
			difference = spanned(in[at:], in[patchHead+len(before)])
		}
		in = in[binary.LittleEndian.Uint16(in[9:]):]
	}
	return difference, in
}
