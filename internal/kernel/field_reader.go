package kernel

import "github.com/verdict-solver/verdict/chess"

// Reader gives the words of a set that need not exist as a whole. It makes a row of the last axis at
// a time, which stays in the cache. A sweeper has just one, so each is good until the next is asked for.
type Reader struct {
	s     *Sweeper
	field *Field
	mover chess.Color
	// The set is the legal positions, unless it is packed.
	packed   Packed
	legality *legality

	// row is the words from first on that are at hand. It is a part of room, or the whole set.
	row, room Set
	first     int
}

// Read returns a reader for a packed set, or for a whole one.
func (s *Sweeper) Read(f *Field, mover chess.Color, p Packed) *Reader {
	r := &s.reader
	*r = Reader{s: s, field: f, mover: mover, packed: p, room: r.room}
	if s.isPlain(f, p) {
		r.row = Set(p)
	}
	return r
}

// ReadLegal returns a reader for a field's legal positions. It is also at an end once Legal is called.
func (s *Sweeper) ReadLegal(f *Field, mover chess.Color) *Reader {
	r := s.Read(f, mover, nil)
	r.legality = s.legalityOf(f, mover)
	return r
}

// From returns the words from one on, at least as far as the end of its row. They are good until the next call.
func (r *Reader) From(word int) Set {
	if word < r.first || word >= r.first+len(r.row) {
		r.load(r.s.rowOf(r.field, word/r.s.Words))
	}
	return r.row[word-r.first:]
}

func (r *Reader) load(n int) {
	first, words := r.s.rowSpan(r.field, n)
	if len(r.room) < words {
		r.room = make(Set, words)
	}
	r.first = first
	r.row = r.room[:words]
	r.fillRow(r.row, n)
}

func (r *Reader) fillRow(dst Set, n int) {
	if r.legality != nil {
		r.legality.fillRow(dst, n)
	} else {
		r.s.unpackRow(dst, n, r.packed, r.s.patternOf(r.field, r.mover))
	}
}

// Each applies one of Set's methods, such as [Set.Or], to each row of another set of the field, with the same row of this one.
func (r *Reader) Each(dst Set, apply func(dst, src Set)) {
	for n := range r.s.rowCount(r.field) {
		first, words := r.s.rowSpan(r.field, n)
		apply(dst[first:][:words], r.From(first))
	}
}

// rowCount returns the number of rows along a field's last axis. With no piece, the one cell is a row.
func (s *Sweeper) rowCount(f *Field) int { return s.placements(len(f.Pieces) - 1) }

// rowSpan returns the first word of the nth such row, and its length.
func (s *Sweeper) rowSpan(f *Field, n int) (first, words int) {
	pieces := len(f.Pieces)
	return s.firstOfRow(pieces, pieces-1, n) * s.Words, s.Len(min(pieces, 1))
}

// rowOf returns the number of the row that has a cell.
func (s *Sweeper) rowOf(f *Field, cell int) (n int) {
	strides := s.Index[len(f.Pieces)].strides
	for _, stride := range strides[:max(0, len(strides)-1)] {
		n = n*s.Spots + cell/stride
		cell %= stride
	}
	return n
}

// fill sets each row of a set, and empties the cells between them.
func (s *Sweeper) fill(f *Field, dst Set, fillRow func(dst Set, n int)) {
	done := 0
	for n := range s.rowCount(f) {
		first, words := s.rowSpan(f, n)
		clear(dst[done:first])
		done = first + words
		fillRow(dst[first:done], n)
	}
	clear(dst[done:])
}
