package morristable

import (
	"time"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// entries returns about how many entries a sector has, without laying it out.
func (s Sector) entries() float64 {
	rows := 1 + float64(bitvec.Binomials[morris.PointCount][s.Other.Board])/(symmetries-0.5)
	return rows * float64(bitvec.Binomials[morris.PointCount-s.Other.Board][s.Mover.Board])
}

// rate is what a sector takes for each entry. The figures are fitted to real builds.
type rate struct{ nanos, memory, disk float64 }

// movingRate grows with the share of positions that are decided: up to five stones a side, nearly all are drawn.
func (s Sector) movingRate() rate {
	more := max(s.Mover.Board, s.Other.Board)
	fewer := min(s.Mover.Board, s.Other.Board)
	// A large lead decides many positions in one ply, and they all wait to cross.
	waiting := 1.1 * float64(max(0, more-fewer-2))
	flies := fewer == morris.MinStones
	switch {
	case flies && more <= 6:
		return rate{52, 1.5 + waiting, 0.01}
	case flies:
		return rate{130, 3.2 + waiting, 0.07}
	case more <= 5:
		return rate{16, 1.2, 0.002}
	case more == 6:
		return rate{29, 1.5, 0.04}
	default:
		return rate{88, 3.2 + waiting, 0.16}
	}
}

// placingRate is for each entry of the sector that a placement leads to, which is what the pass walks.
// It grows with the share of losses, so with the stones on the board and with how far the mover is behind.
func (s Sector) placingRate() rate {
	crowding := float64(max(0, s.Mover.Board+s.Other.Board-6)) / 9
	losses := crowding * [...]float64{0.05, 0.25, 0.65, 0.9}[min(3, max(0, 1+s.Other.total()-s.Mover.total()))]
	return rate{11 + 72*losses, 2.1, 0.002 + 0.3*losses}
}

// Estimate returns the cost of building the table.
func (s Spec) Estimate(threads int) table.Cost {
	cost := table.Cost{CPU: 2 * time.Millisecond, Memory: 32<<20 + int64(threads)*8<<20, Disk: 1000}
	for _, sector := range s.Sectors() {
		r, entries := sector.movingRate(), sector.entries()
		if sector.isPlacing() {
			r = sector.placingRate()
			entries = sector.afterQuiet().entries()
		}
		cost.CPU += time.Duration(r.nanos * entries)
		cost.Memory += int64(r.memory * entries)
		cost.Disk += int64(r.disk * entries)
	}
	cost.CPU *= machine.Slowness
	return cost
}

// MemoryToRead implements store.Spec.
func (s Spec) MemoryToRead(pass store.Pass, threads int) (bytes int64) {
	arrays := map[store.Pass]float64{store.Counting: 1, store.Searching: 1, store.Comparing: 2}[pass]
	for _, sector := range s.Sectors() {
		bytes = max(bytes, int64(arrays*max(sector.entries(), sector.moveScores())))
	}
	return bytes + s.fixedMemory(threads)
}

// moveScores returns about how many bytes a sector's move scores take.
func (s Sector) moveScores() float64 { return Sector{s.Other, s.Mover}.entries() }

// fixedMemory is for the lists of sets and their classes, which are kept for good, and for each thread's rows.
func (s Spec) fixedMemory(threads int) int64 {
	const perSet, perThread = 10, 2 << 20
	sets := 0
	for stones := range min(morris.MaxStones, max(s.first.Mover.Board+1, s.first.Other.Board)) + 1 {
		sets += bitvec.Binomials[morris.PointCount][stones]
	}
	return int64(perSet*sets + perThread*threads)
}
