package bitvec

import "math/bits"

// The operations here serve only the 8×8 board, where each word is a bitboard. Their sizes are fixed, so they test no length.

// BandWords is the length of a band: the words of a cell in which the anchor is on one rank. That is one line of the processor's cache.
const BandWords = 8

// Band is a bitboard of the defender's king for each file of the anchor.
type Band [BandWords]uint64

// Bands is a band for each square of one piece.
type Bands [64 * BandWords]uint64

// At returns a square's band.
func (b *Bands) At(square int) *Band { return (*Band)(b[square&63*BandWords:]) }

// Squares is a bitboard that picks some of 64 bands. An operation leaves the others alone.
type Squares uint64

// First returns the lowest of some squares.
func (s Squares) First() int { return bits.TrailingZeros64(uint64(s)) }

// Rest returns the squares but for the first.
func (s Squares) Rest() Squares { return s & (s - 1) }

// Count returns how many squares there are.
func (s Squares) Count() int { return bits.OnesCount64(uint64(s)) }

// SetSteps sets each word to the squares that are a king's step from those of src's word.
func (b *Bands) SetSteps(src *Bands, at Squares) { active.bandSteps(b, src, uint64(at)) }

// SetBeside sets each word to the union of the words before and after it in src's band, and adds that to src.
func (b *Bands) SetBeside(src *Bands, at Squares) { active.bandBeside(b, src, uint64(at)) }

// Slide is [Row.Slide]. Each line must have at least two squares, all below 64.
func (b *Bands) Slide(src, free *Bands, lines []Line) {
	if len(lines) > 0 {
		active.bandSlide(b, src, free, lines)
	}
}

// Decide cuts the bands down to their bits in open, and removes those from open. It returns the squares that had any.
func (b *Bands) Decide(open *Bands, at Squares) Squares {
	return Squares(active.bandDecide(b, open, uint64(at)))
}

// Trap replaces the bands with the bits of open that they lack, and removes those from open. It returns the squares that had any.
func (b *Bands) Trap(open *Bands, at Squares) Squares {
	return Squares(active.bandTrap(b, open, uint64(at)))
}

// Mask is the bits that are both in a band's word and in one bitboard.
type Mask struct {
	Words *Band
	Bits  uint64
}

// Remove takes out the bits that src has within a mask, and reports whether there were any.
func (b *Bands) Remove(src *Bands, mask Mask, at Squares) bool {
	return active.bandRemove(b, src, mask.Words, mask.Bits, uint64(at))
}

// RemoveInto is Remove that returns the squares that lost any bits, and writes those bits to log, one band after another. It may overwrite all of log.
func (b *Bands) RemoveInto(log, src *Bands, mask Mask, at Squares) Squares {
	return Squares(active.bandRemoveInto(b, src, mask.Words, mask.Bits, uint64(at), log))
}

var standardGrid = Grid{Files: 8, NotFirst: 0xFEFEFEFEFEFEFEFE, NotLast: 0x7F7F7F7F7F7F7F7F}

func bandStepsGo(dst, src *Bands, squares uint64) {
	for at := Squares(squares); at != 0; at = at.Rest() {
		to := dst.At(at.First())
		for i, word := range src.At(at.First()) {
			to[i] = standardGrid.Steps(word)
		}
	}
}

func bandBesideGo(dst, src *Bands, squares uint64) {
	for at := Squares(squares); at != 0; at = at.Rest() {
		to, from := dst.At(at.First()), src.At(at.First())
		*to = Band{from[1], from[0] | from[2], from[1] | from[3], from[2] | from[4], from[3] | from[5], from[4] | from[6], from[5] | from[7], from[6]}
		orGo(from[:], to[:])
	}
}

func bandSlideGo(dst, src, free *Bands, lines []Line) {
	along := func(square, step, count int) {
		run := *src.At(square)
		for range count - 1 {
			square += step
			to, from, open := dst.At(square), src.At(square), free.At(square)
			for i := range run {
				arrived := run[i] & open[i]
				to[i] |= arrived
				run[i] = arrived | from[i]
			}
		}
	}
	for _, line := range lines {
		first, step, count := int(line.First), int(line.Step), int(line.Count)
		along(first, step, count)
		along(first+(count-1)*step, -step, count)
	}
}

func bandDecideGo(found, open *Bands, squares uint64) uint64 {
	return settleBands(found, open, squares, 0)
}

func bandTrapGo(escapes, open *Bands, squares uint64) uint64 {
	return settleBands(escapes, open, squares, ^uint64(0))
}

// settleBands is settle for bands.
func settleBands(picked, open *Bands, squares uint64, invert uint64) (changed uint64) {
	for at := Squares(squares); at != 0; at = at.Rest() {
		var all uint64
		to, from := picked.At(at.First()), open.At(at.First())
		for i := range to {
			to[i] = from[i] & (to[i] ^ invert)
			from[i] &^= to[i]
			all |= to[i]
		}
		if all != 0 {
			changed |= uint64(at & -at)
		}
	}
	return changed
}

func bandRemoveGo(open, src *Bands, words *Band, bits uint64, squares uint64) bool {
	var all uint64
	for at := Squares(squares); at != 0; at = at.Rest() {
		to, from := open.At(at.First()), src.At(at.First())
		for i := range to {
			removed := to[i] & from[i] & words[i] & bits
			to[i] ^= removed
			all |= removed
		}
	}
	return all != 0
}

func bandRemoveIntoGo(open, src *Bands, words *Band, bits uint64, squares uint64, log *Bands) (changed uint64) {
	for at := Squares(squares); at != 0; at = at.Rest() {
		to, from, removed := open.At(at.First()), src.At(at.First()), log.At(Squares(changed).Count())
		for i := range to {
			removed[i] = to[i] & from[i] & words[i] & bits
			to[i] ^= removed[i]
		}
		if *removed != (Band{}) {
			changed |= uint64(at & -at)
		}
	}
	return changed
}
