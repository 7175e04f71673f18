// Package bitvec is the array operations of the chess and Morris kernels. Each has a
// Go body, and on amd64 an AVX2 and an AVX-512 body, chosen at start-up. On arm64 the sweeps over bytes have a NEON body.
//
// An operation runs over the length of its first slice, and panics if another
// is shorter.
package bitvec

import (
	"os"
	"slices"
)

//go:generate go -C ../../tools run ./asmgen -out ../internal/bitvec/ops_amd64.s -stubs ../internal/bitvec/ops_amd64.go -pkg bitvec

// bodies is one implementation of every operation.
type bodies struct {
	name       string
	or         func(dst, src []uint64)
	orAnd      func(dst, src, mask []uint64)
	and        func(dst, src []uint64)
	andNot     func(dst, src []uint64)
	orCells    func(dst, src []uint64, words int, cells []uint32)
	decide     func(found, open []uint64, words int, cells []uint32) int
	trap       func(escapes, open []uint64, words int, cells []uint32) int
	spread     func(dst, src []uint64, grid *Grid)
	carry      func(dst, src, mask []uint64, grid *Grid, left, right uint64)
	neighbours func(dst, src []uint64)
	slide      func(dst, src, free []uint64, cell int, cells []uint32, lines []Line)
	scatter    func(dst, src, free []uint64, cells []uint32, targets []uint16)
	gather     func(dst, src []uint64, words int, plan []uint32)
	dropEmpty  func(set []uint64, words int, cells []uint32) int
	meet       func(dst, a, b []uint64, bits uint64)

	differ     func(dst *[PatchWords]uint64, words, last, mask []uint64) uint64
	writeSpans func(out []byte, differences *[PatchWords]uint64, differs uint64) int
	readSpans  func(words, last []uint64, in []byte, differs uint64) int

	bandSteps      func(dst, src *Bands, at uint64)
	bandBeside     func(dst, src *Bands, at uint64)
	bandSlide      func(dst, src, free *Bands, lines []Line)
	bandDecide     func(found, open *Bands, at uint64) uint64
	bandTrap       func(escapes, open *Bands, at uint64) uint64
	bandRemove     func(open, src *Bands, words *Band, bits uint64, at uint64) bool
	bandRemoveInto func(open, src *Bands, words *Band, bits uint64, at uint64, log *Bands) uint64

	byteBodies
	listBodies
}

// available returns the implementations that this processor can run, fastest first.
// $VERDICT_SIMD names one to use in place of any faster.
func available() []bodies {
	all := append(vectorBodies(), portable)
	return all[max(0, slices.IndexFunc(all, func(b bodies) bool { return b.name == os.Getenv("VERDICT_SIMD") })):]
}

// active is the fastest implementation that the processor has.
var active = available()[0]

// HasVectors reports whether the operations run on vector instructions.
func HasVectors() bool { return active.name != portable.name }

// Or does dst |= src.
func Or(dst, src []uint64) { active.or(dst, src[:len(dst)]) }

// OrAnd does dst |= src & mask.
func OrAnd(dst, src, mask []uint64) { active.orAnd(dst, src[:len(dst)], mask[:len(dst)]) }

// Meet does dst = a & (b | bits).
func Meet(dst, a, b []uint64, bits uint64) { active.meet(dst, a[:len(dst)], b[:len(dst)], bits) }

// And does dst &= src.
func And(dst, src []uint64) { active.and(dst, src[:len(dst)]) }

// AndNot does dst &^= src.
func AndNot(dst, src []uint64) { active.andNot(dst, src[:len(dst)]) }

// Cells lists runs of words in a set: cell i is the Words words from i*Words on.
type Cells struct {
	Words int
	List  []uint32 // rising
}

// span returns how many words the cells need a set to have.
func (c Cells) span() int {
	if len(c.List) == 0 {
		return 0
	}
	return (int(c.List[len(c.List)-1]) + 1) * c.Words
}

// Or does dst |= src in the cells.
func (c Cells) Or(dst, src []uint64) { active.orCells(dst[:c.span()], src[:c.span()], c.Words, c.List) }

// Clear empties the cells of a set.
func (c Cells) Clear(set []uint64) {
	for _, cell := range c.List {
		clear(set[int(cell)*c.Words:][:c.Words])
	}
}

// Decide cuts found down to its bits in open, and removes them from open.
// It keeps in the list only the cells that had any.
func (c *Cells) Decide(found, open []uint64) {
	c.List = c.List[:active.decide(found[:c.span()], open[:c.span()], c.Words, c.List)]
}

// Trap replaces escapes with the bits of open that it lacks, and removes them
// from open. It keeps in the list only the cells that had any.
func (c *Cells) Trap(escapes, open []uint64) {
	c.List = c.List[:active.trap(escapes[:c.span()], open[:c.span()], c.Words, c.List)]
}

// Grid says how whole ranks of a board lie in a word, the lowest rank in the lowest bits.
// The assembly reads its fields by position.
type Grid struct {
	Files    uint64
	NotFirst uint64 // the squares off the first file
	NotLast  uint64 // the squares off the last file
}

// Steps returns the squares one king's step from those in a word. Bits above the word's last rank may be set too.
func (g *Grid) Steps(word uint64) uint64 {
	side := g.sideways(word)
	return side | (side|word)<<(g.Files&63) | (side|word)>>(g.Files&63)
}

// Spread adds to each word of dst the Steps of src's word.
func Spread(dst, src []uint64, grid *Grid) { active.spread(dst, src[:len(dst)], grid) }

// Carry adds the king's steps that cross from one word to another: it widens
// each word of src by a file each way, shifts it left and then right, masks it
// and ORs it into dst.
func Carry(dst, src, mask []uint64, grid *Grid, left, right uint64) {
	active.carry(dst, src[:len(dst)], mask[:len(dst)], grid, left, right)
}

// Neighbours takes each 64 words as a square of 8×8, and adds to each word of dst those of src that are a king's step from it.
func Neighbours(dst, src []uint64) { active.neighbours(dst[:len(dst)&^63], src[:len(dst)]) }

// Line is the squares First, First+Step, … of which there are Count, at least one.
// The assembly reads its fields by position.
type Line struct{ First, Step, Count uint16 }

// Row says where the cells of one man's squares lie. A cell has Words words, and that of square s is number Cells[s] in a set, and number s in Free.
type Row struct {
	Words int
	Cells []uint32 // rising
	// Free holds, for each square, the placements in which no other man stands on it.
	Free []uint64
}

func (r *Row) span() int { return Cells{r.Words, r.Cells}.span() }

// Slide adds to dst the placements from which the man slides into src, either
// way along any of the lines. Their squares must be in the row.
func (r *Row) Slide(dst, src []uint64, lines []Line) {
	if len(lines) > 0 {
		active.slide(dst[:r.span()], src[:r.span()], r.Free[:len(r.Cells)*r.Words], r.Words, r.Cells, lines)
	}
}

// Leap adds to dst the placements from which the man leaps into src at square
// to. The origins must be in the row.
func (r *Row) Leap(dst, src []uint64, to int, origins []uint16) {
	r.Scatter(dst, src[int(r.Cells[to])*r.Words:], origins)
}

// Scatter adds one cell to dst at each of some squares, where that is free. They must be in the row.
func (r *Row) Scatter(dst, cell []uint64, squares []uint16) {
	if len(squares) > 0 {
		active.scatter(dst[:r.span()], cell[:r.Words], r.Free[:len(r.Cells)*r.Words], r.Cells, squares)
	}
}

// Gathering says which runs of words of one set are to be added to each of some runs of another. The zero Gathering adds none.
type Gathering struct {
	plan []uint32 // for each: the run, how many it takes, and those
	runs int      // that the sets must have
}

// Add has a run take some others.
func (g *Gathering) Add(run uint32, sources []uint32) {
	if len(sources) > 0 {
		g.plan = append(append(g.plan, run, uint32(len(sources))), sources...)
		g.runs = max(g.runs, int(max(run, slices.Max(sources)))+1)
	}
}

// Reset makes it the zero Gathering, but keeps its memory.
func (g *Gathering) Reset() { *g = Gathering{plan: g.plan[:0]} }

// Gather adds to dst its runs of src. A run has so many words.
func (g *Gathering) Gather(dst, src []uint64, words int) {
	if g.runs > 0 {
		active.gather(dst[:g.runs*words], src[:g.runs*words], words, g.plan)
	}
}

// DropEmpty keeps in the list only the cells in which a set has anything.
func (c *Cells) DropEmpty(set []uint64) {
	c.List = c.List[:active.dropEmpty(set[:c.span()], c.Words, c.List)]
}

// Points writes the words of one cell that are not empty, and their numbers from first on. It returns how many, but may write a whole cell.
func (c Cells) Points(numbers []uint32, words, cell []uint64, first uint32) (count int) {
	numbers = numbers[:c.Words]
	words = words[:c.Words]
	for i, word := range cell[:c.Words] {
		numbers[count] = first + uint32(i)
		words[count] = word
		count += int((word | -word) >> 63)
	}
	return count
}
