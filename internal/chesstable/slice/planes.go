package slice

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/chesstable/slice/bitvec"
)

// Planes is a Recorder that keeps a set for each bit of the depths, so that recording is a few ORs.
type Planes struct {
	kernel *Kernel
	sets   [2][][]uint64 // by half and bit
	bits   int           // the planes in use
}

// NewPlanes returns empty planes, which last until the kernel's Release.
func (k *Kernel) NewPlanes() *Planes { return &Planes{kernel: k} }

// Clear empties the planes for another slice.
func (p *Planes) Clear() {
	for _, sets := range p.sets {
		for _, set := range sets[:min(p.bits, len(sets))] {
			clear(set)
		}
	}
	p.bits = 0
}

// StartPass implements Recorder.
func (p *Planes) StartPass(deepest Depth) {
	p.bits = bits.Len(uint(deepest))
	for h := range p.sets {
		if len(p.sets[h]) < p.bits && !p.kernel.isGiven[h] {
			p.sets[h] = append(p.sets[h], p.kernel.newSet())
		}
	}
}

// Record implements Recorder.
func (p *Planes) Record(h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	if p.kernel.isGiven[h] {
		return // it has no planes
	}
	for ; d != 0; d &= d - 1 {
		cells.Or(p.sets[h][bits.TrailingZeros16(uint16(d))][firstCell*cells.Words:], positions)
	}
}

// Sets returns the planes of a half that was solved, the lowest first.
func (p *Planes) Sets(h Half) [][]uint64 { return p.sets[h][:p.bits] }
