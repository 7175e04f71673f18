package kernel

import (
	"math/bits"

	"github.com/verdict-solver/verdict/internal/bitvec"
)

// Halves is a set of halves.
type Halves [2]bool

// Only returns one half.
func Only(h Half) Halves { return Halves{Wins: h == Wins, Losses: h == Losses} }

// Depths is a Recorder from which the depths can be read back once the kernel is done.
type Depths interface {
	Recorder
	// Clear forgets the last slice, and names the halves to keep of the next.
	Clear(kept Halves) error
	// Load fills t with the tile that has a cell, in a half that was kept. Threads may call it at once.
	Load(t *Tile, h Half, cell int) error
}

// Tile is the depths of a run of cells. The zero Tile has no cell.
type Tile struct {
	First, End int
	// Planes has a set for each bit of the depths, the lowest first. They start at cell First.
	Planes [][]uint64

	space  []uint64
	packed []byte
	points []Point
}

// Has reports whether a cell is in the tile.
func (t *Tile) Has(cell int) bool { return t.First <= cell && cell < t.End }

// Planes is the Depths that stay in memory, as one tile. So recording is a few ORs.
type Planes struct {
	kernel *Kernel
	kept   Halves
	sets   [2][][]uint64 // by half and bit
	bits   int           // the planes in use
}

// NewPlanes returns planes that last until the kernel's Release.
func (k *Kernel) NewPlanes() *Planes { return &Planes{kernel: k} }

// Clear implements Depths.
func (p *Planes) Clear(kept Halves) error {
	for h, sets := range p.sets {
		for _, set := range sets[:p.bits*one(p.kept[h])] {
			clear(set)
		}
	}
	p.kept = kept
	p.bits = 0
	return nil
}

// StartPass implements Recorder.
func (p *Planes) StartPass(deepest Depth) error {
	p.bits = bits.Len(uint(deepest))
	for h := range p.sets {
		if p.kept[h] && len(p.sets[h]) < p.bits {
			p.sets[h] = append(p.sets[h], p.kernel.newSet())
		}
	}
	return nil
}

// Record implements Recorder.
func (p *Planes) Record(_ int, h Half, d Depth, firstCell int, cells bitvec.Cells, positions []uint64) {
	for ; d != 0 && p.kept[h]; d &= d - 1 {
		cells.Or(p.sets[h][bits.TrailingZeros16(uint16(d))][firstCell*cells.Words:], positions)
	}
}

// Load implements Depths.
func (p *Planes) Load(t *Tile, h Half, _ int) error {
	*t = Tile{End: p.kernel.Cells, Planes: p.Sets(h)}
	return nil
}

// Sets returns the planes of a half that was kept, the lowest first.
func (p *Planes) Sets(h Half) [][]uint64 { return p.sets[h][:p.bits] }
