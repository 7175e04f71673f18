package morristable

import (
	"time"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// The figures in this file are fitted to real builds.

// aboutRows returns about how many rows a sector has, without laying it out.
func (s Sector) aboutRows() float64 {
	return 1 + float64(bitvec.Binomials[morris.PointCount][s.Other.Board])/(symmetries-0.5)
}

func (s Sector) entries() float64 {
	return s.aboutRows() * float64(bitvec.Binomials[morris.PointCount-s.Other.Board][s.Mover.Board])
}

// sectorCost is what solving a sector takes, in nanoseconds and bytes.
type sectorCost struct{ nanos, memory, disk float64 }

// movingCost grows with the share of positions that are decided: up to five stones a side, nearly all are drawn.
func (s Sector) movingCost() sectorCost {
	more := max(s.Mover.Board, s.Other.Board)
	fewer := min(s.Mover.Board, s.Other.Board)
	// A large lead decides many positions by a capture or in one round, and they are all listed.
	lead := float64(more - fewer)
	sparse, dense := 1.3+0.3*lead, max(1.6+0.63*lead, 0.22*float64(more))
	var each sectorCost
	flies := fewer == morris.MinStones
	switch {
	case flies && more <= 6:
		each = sectorCost{80, sparse, 0.01}
	case flies:
		each = sectorCost{120, dense, 0.07}
	case more <= 5:
		each = sectorCost{10, sparse, 0.002}
	case more == 6:
		each = sectorCost{15, sparse, 0.04}
	default:
		each = sectorCost{37, dense, 0.16}
	}
	return sectorCost{each.nanos * s.entries(), each.memory * s.entries(), each.disk * s.entries()}
}

// placingCost is mostly that of the move scores of the sectors that a placement leads to. It grows with the share
// of losses, so with the stones on the board and with how far the mover is behind.
func (s Sector) placingCost() sectorCost {
	const perRow = 10_000
	scores := s.afterQuiet().moveScores()
	if s.canCapture() && s.afterCapture().IsValid() {
		scores += s.afterCapture().moveScores()
	}
	behind := s.Other.total() - s.Mover.total()
	crowding := float64(max(0, s.Mover.Board+s.Other.Board-6)) / 9
	losses := crowding * [...]float64{0.05, 0.25, 0.65, 0.9}[min(3, max(0, 1+behind))]
	return sectorCost{
		nanos:  scores*(5+1.8*float64(min(4, max(0, 2+behind)))) + perRow*s.aboutRows(),
		memory: 1.02 * scores,
		disk:   (0.002 + 0.3*losses) * s.afterQuiet().entries(),
	}
}

// Estimate returns the cost of building the table.
func (s Spec) Estimate(threads int) table.Cost {
	cost := table.Cost{CPU: 2 * time.Millisecond, Disk: 1000}
	for _, sector := range s.Sectors() {
		estimate := sector.movingCost
		if sector.isPlacing() {
			estimate = sector.placingCost
		}
		c := estimate()
		cost.CPU += time.Duration(c.nanos)
		cost.Memory = max(cost.Memory, int64(c.memory))
		cost.Disk += int64(c.disk)
	}
	cost.CPU *= machine.Slowness
	if !bitvec.HasVectors() {
		const withoutVectors = 3
		cost.CPU *= withoutVectors
	}
	cost.Memory += s.fixedMemory(threads)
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
	const perSet, perThread = 16, 4 << 20
	return int64(perSet*setsUpTo(max(s.first.Mover.Board+1, s.first.Other.Board)) + perThread*threads)
}

// MemoryToLookUp returns what look-ups take, without the cache, in a sector and in all that play leads to. That is the classes of their sets, and the tables' indexes.
func (s Sector) MemoryToLookUp() int64 {
	const perSet = 8
	return int64(perSet * setsUpTo(max(s.Mover.total(), s.Other.total())))
}

func setsUpTo(most int) (sets int) {
	for stones := range min(morris.MaxStones, most) + 1 {
		sets += bitvec.Binomials[morris.PointCount][stones]
	}
	return sets
}
