package kernel

import (
	"slices"
	"unsafe"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// On 8×8, a field with a piece each is flooded in an arrangement of its own:
//
//	set[anchor's rank][attacker's piece][defender's piece][anchor's file]
//
// A slab is all that has the anchor on one rank, and fits the second cache. Only the anchor's own steps leave it. Within a slab, a row
// is all that has the attacker's piece on one square, and fits the first cache. The defender's moves stay within a row. So they are
// made for a whole row at a time, and the attacker's moves are made only from those bands of it in which something has been decided.

const (
	slabCount   = 8
	squareCount = 64
	// rowWords has a spare band after each row, as a Set has a spare cell, so that one square's bands fall on different cache sets.
	rowWords = (squareCount + 1) * bitvec.BandWords
)

// hasSlabs reports whether a field is flooded by slabs.
func (s *Sweeper) hasSlabs(f *Field) bool {
	return s.Size == chess.Standard() && len(f.Pieces) == 2 && f.Pieces[0].Color() != f.Pieces[1].Color()
}

// slabRow names a row by its slab and by the square of the attacker's piece.
type slabRow struct{ slab, square uint8 }

// rowFlags is a bit for each row.
type rowFlags [slabCount]bitvec.Squares

func (r *rowFlags) set(at slabRow) { r[at.slab%slabCount] |= 1 << (at.square % squareCount) }

// bandFlags is a bit for each band.
type bandFlags [slabCount][squareCount]bitvec.Squares

func (b *bandFlags) of(at slabRow) *bitvec.Squares {
	return &b[at.slab%slabCount][at.square%squareCount]
}

// slabSet is a set in the arrangement by slabs. It has the length of the field's other sets.
type slabSet []uint64

func (s slabSet) row(at slabRow) *bitvec.Bands {
	return (*bitvec.Bands)(s[(int(at.slab)*squareCount+int(at.square))*rowWords:])
}

// band returns one band of a set of two pieces in the usual arrangement.
func (s Set) band(at slabRow, defender int) *bitvec.Band {
	return (*bitvec.Band)(s[((int(at.square)*(squareCount+1)+defender)*slabCount+int(at.slab))*bitvec.BandWords:])
}

// bandsOf returns the bands in which a set of two pieces has anything.
func bandsOf(set Set, flags *bandFlags) {
	*flags = bandFlags{}
	for square := range uint8(squareCount) {
		for defender := range squareCount {
			if set[(int(square)*(squareCount+1)+defender)*squareCount:][:squareCount].IsEmpty() {
				continue
			}
			for slab := range uint8(slabCount) {
				if at := (slabRow{slab, square}); !isEmpty(set.band(at, defender)) {
					*flags.of(at) |= 1 << defender
				}
			}
		}
	}
}

func isEmpty(b *bitvec.Band) bool { return b[0]|b[1]|b[2]|b[3]|b[4]|b[5]|b[6]|b[7] == 0 }

// slabMoves makes the moves of one field, a row at a time. It serves one thread.
type slabMoves struct {
	// attacker and defender are the squares that each piece may stand on.
	attacker, defender bitvec.Squares
	// The defender's piece slides along lines, which end at the fixed men, and makes leaps.
	lines []bitvec.Line
	leaps bitvec.Gathering
	// rides has the moves of the attacker's piece, by its square.
	rides [squareCount][]ride

	// free has, for each slab and square, the places of the kings with neither on that square.
	free *[slabCount]bitvec.Bands
	// found and beside are scratch space.
	found, beside *bitvec.Bands
}

// ride is a move of the attacker's piece. Its path is the square that it ends on and those that it passes, which must all be empty.
type ride struct {
	to   uint8
	path uint64
}

// anchorsOff has, for each set of files, the band with the anchor on none of them.
var anchorsOff = func() (bands [256]bitvec.Band) {
	for files := range bands {
		for file := range bands[files] {
			bands[files][file] = uint64(files>>file&1) - 1
		}
	}
	return bands
}()

var everything = bitvec.Mask{Words: &anchorsOff[0], Bits: ^uint64(0)}

// kingsOff returns the mask for a slab that keeps both kings off some squares.
func kingsOff(squares uint64, slab uint8) bitvec.Mask {
	return bitvec.Mask{Words: &anchorsOff[uint8(squares>>(8*slab%squareCount))], Bits: ^squares}
}

// slabMovesOf returns the sweeper's slabMoves, set for a field.
func (s *Sweeper) slabMovesOf(f *Field) *slabMoves {
	m := &s.slabMoves
	if m.free == nil {
		m.allocate()
	}
	var fixed bitvec.Squares
	for _, man := range f.Fixed {
		fixed |= 1 << man.At
	}
	m.attacker = bitvec.Squares(s.movement(f.Pieces[0]).regionWords[f.Regions[0]]) &^ fixed
	m.defender = bitvec.Squares(s.movement(f.Pieces[1]).regionWords[f.Regions[1]]) &^ fixed
	m.findRides(s.movement(f.Pieces[0]))
	m.findLinesAndLeaps(s.movement(f.Pieces[1]))
	return m
}

func (m *slabMoves) allocate() {
	// Go aligns an array this large to a page, so each band is one line of the cache.
	all := new([slabCount + 2]bitvec.Bands)
	m.free = (*[slabCount]bitvec.Bands)(all[:])
	m.found = &all[slabCount]
	m.beside = &all[slabCount+1]
	for slab := range m.free {
		for square := range squareCount {
			mask := kingsOff(1<<square, uint8(slab))
			for file, word := range mask.Words {
				m.free[slab].At(square)[file] = word & mask.Bits
			}
		}
	}
}

func (m *slabMoves) findRides(piece *movement) {
	for from := range m.rides {
		rides := m.rides[from][:0]
		along := func(ray []Spot) {
			var path uint64
			for _, to := range ray {
				if m.attacker>>to&1 == 0 {
					return
				}
				path |= 1 << to
				rides = append(rides, ride{uint8(to), path})
			}
		}
		for _, ray := range piece.rays[from] {
			along(ray)
		}
		for leap := range slices.Chunk(piece.leaps[from], 1) {
			along(leap)
		}
		m.rides[from] = rides
	}
}

func (m *slabMoves) findLinesAndLeaps(piece *movement) {
	m.lines = m.lines[:0]
	for _, whole := range piece.lines {
		part := bitvec.Line{First: whole.First, Step: whole.Step}
		for i := range whole.Count + 1 {
			at := whole.First + i*whole.Step
			if i < whole.Count && m.defender>>at&1 != 0 {
				part.Count++
				continue
			}
			if part.Count > 1 {
				m.lines = append(m.lines, part)
			}
			part = bitvec.Line{First: at + whole.Step, Step: whole.Step}
		}
	}
	m.leaps.Reset()
	var origins []uint32
	for rest := m.defender; rest != 0; rest = rest.Rest() {
		origins = origins[:0]
		for _, from := range piece.leaps[rest.First()] {
			if m.defender>>from&1 != 0 {
				origins = append(origins, uint32(from))
			}
		}
		m.leaps.Add(uint32(rest.First()), origins)
	}
}

// eachCell visits each cell that a set of the field can have anything in, with the first word of its first band by slabs.
func (m *slabMoves) eachCell(set Set, visit func(cell *[slabCount]bitvec.Band, inSlab int)) {
	for attackers := m.attacker; attackers != 0; attackers = attackers.Rest() {
		for defenders := m.defender; defenders != 0; defenders = defenders.Rest() {
			first := set.band(slabRow{0, uint8(attackers.First())}, defenders.First())
			visit((*[slabCount]bitvec.Band)(unsafe.Pointer(first)), attackers.First()*rowWords+defenders.First()*bitvec.BandWords)
		}
	}
}

// band returns the band of one slab that starts so many words into it.
func (s slabSet) band(slab, word int) *bitvec.Band {
	return (*bitvec.Band)(s[slab*squareCount*rowWords+word:])
}

// copyBand goes by way of a variable. Otherwise the compiler fears that the two overlap, and makes a slow call.
func copyBand(dst, src *bitvec.Band) {
	band := *src
	*dst = band
}

// arrange copies a set to the arrangement by slabs.
func (m *slabMoves) arrange(dst slabSet, src Set) {
	m.eachCell(src, func(cell *[slabCount]bitvec.Band, word int) {
		for slab := range cell {
			copyBand(dst.band(slab, word), &cell[slab])
		}
	})
}

// restore is the reverse of arrange. It leaves alone the cells that have no position.
func (m *slabMoves) restore(dst Set, src slabSet) {
	m.eachCell(dst, func(cell *[slabCount]bitvec.Band, word int) {
		for slab := range cell {
			copyBand(&cell[slab], src.band(slab, word))
		}
	})
}

// subtract takes out of a set the positions of one that is arranged by slabs.
func (m *slabMoves) subtract(dst Set, src slabSet) {
	m.eachCell(dst, func(cell *[slabCount]bitvec.Band, word int) {
		for slab := range cell {
			a, b := &cell[slab], src.band(slab, word)
			*a = bitvec.Band{a[0] &^ b[0], a[1] &^ b[1], a[2] &^ b[2], a[3] &^ b[3], a[4] &^ b[4], a[5] &^ b[5], a[6] &^ b[6], a[7] &^ b[7]}
		}
	})
}

// gather copies one row of a set.
func (m *slabMoves) gather(row *bitvec.Bands, src Set, at slabRow) {
	for rest := m.defender; rest != 0; rest = rest.Rest() {
		copyBand(row.At(rest.First()), src.band(at, rest.First()))
	}
}

func (m *slabMoves) eachRow(visit func(at slabRow)) {
	for rest := m.attacker; rest != 0; rest = rest.Rest() {
		for slab := range uint8(slabCount) {
			visit(slabRow{slab, uint8(rest.First())})
		}
	}
}

// stepDefender sets dst to the positions of a row that one of the defender's moves joins to those of src, and some illegal ones.
func (m *slabMoves) stepDefender(dst, src *bitvec.Bands, at slabRow) {
	dst.SetSteps(src, m.defender)
	m.leaps.Gather(dst[:], src[:], bitvec.BandWords)
	free := &m.free[at.slab]
	blocked := free.At(int(at.square))
	before := *blocked
	*blocked = bitvec.Band{}
	dst.Slide(src, free, m.lines)
	*blocked = before
}

// stepAttacker visits the rows that one of the attacker's moves joins to some bands of a row. In each, it joins them to the
// positions that joined has within a mask, some of which are illegal. It overwrites the bands.
func (m *slabMoves) stepAttacker(from slabRow, src *bitvec.Bands, bands bitvec.Squares, visit func(to slabRow, joined *bitvec.Bands, mask bitvec.Mask, bands bitvec.Squares)) {
	for _, r := range m.rides[from.square] {
		if unblocked := bands &^ bitvec.Squares(r.path); unblocked != 0 {
			visit(slabRow{from.slab, r.to}, src, kingsOff(r.path, from.slab), unblocked)
		}
	}
	m.beside.SetBeside(src, bands)
	visit(from, m.beside, everything, bands)
	if from.slab > 0 {
		visit(slabRow{from.slab - 1, from.square}, src, everything, bands)
	}
	if from.slab < slabCount-1 {
		visit(slabRow{from.slab + 1, from.square}, src, everything, bands)
	}
}

// rowOrder goes through the rows that have changed, in place: up and down through the slabs, since a king walks either way.
type rowOrder struct {
	changed  rowFlags
	isRising bool
}

// sweep visits the changed rows of one slab after another, and takes their flags. It reports whether any row is flagged after that.
func (o *rowOrder) sweep(visit func(at slabRow)) bool {
	for i := range uint8(slabCount) {
		slab := slabCount - 1 - i
		if o.isRising {
			slab = i
		}
		o.sweepSlab(slab, visit)
	}
	o.isRising = !o.isRising
	return o.changed != rowFlags{}
}

// sweepSlab also visits the rows that are flagged meanwhile, if it has not passed them.
func (o *rowOrder) sweepSlab(slab uint8, visit func(at slabRow)) {
	changed := &o.changed[slab]
	for ahead := ^bitvec.Squares(0); *changed&ahead != 0; {
		square := (*changed & ahead).First()
		*changed &^= 1 << square
		ahead = ^bitvec.Squares(1) << square
		visit(slabRow{slab, uint8(square)})
	}
}
