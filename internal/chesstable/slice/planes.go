package slice

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// Planes is a Recorder that keeps a set for each bit of the depths, so that recording is a few ORs.
type Planes struct {
	kernel *Kernel
	sets   [2][][]uint64 // by half and bit
	// Bits is the number of planes in use.
	Bits int
}

// NewPlanes returns empty planes, which last until the kernel's Release.
func (k *Kernel) NewPlanes() *Planes { return &Planes{kernel: k} }

// Clear empties the planes for another slice.
func (p *Planes) Clear() {
	for _, sets := range p.sets {
		for _, set := range sets[:p.Bits] {
			clear(set)
		}
	}
	p.Bits = 0
}

// StartPass implements Recorder.
func (p *Planes) StartPass(deepest Depth) {
	p.Bits = bits.Len(uint(deepest))
	for h := range p.sets {
		if len(p.sets[h]) < p.Bits {
			p.sets[h] = append(p.sets[h], p.kernel.newSet())
		}
	}
}

// Record implements Recorder.
func (p *Planes) Record(h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	for ; d != 0; d &= d - 1 {
		cells.Or(p.sets[h][bits.TrailingZeros16(uint16(d))][firstCell*cells.Words:], positions)
	}
}

// Cell returns one bit of the depths in a cell.
func (p *Planes) Cell(h Half, bit, cell int) []uint64 { return p.kernel.cell(p.sets[h][bit], cell) }
