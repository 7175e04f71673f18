package morristable

import (
	"time"

	"github.com/verdict-solver/verdict/internal/census"
	"github.com/verdict-solver/verdict/morris"
)

// entries returns about how many entries a sector has, without laying it out.
func (s Sector) entries() float64 {
	rows := 1 + float64(binomial(morris.PointCount, s.Other.Board))/(symmetries-0.5)
	return rows * float64(binomial(morris.PointCount-s.Other.Board, s.Mover.Board))
}

// Estimate returns the cost of building the table.
func (s Spec) Estimate(threads int) census.Cost {
	var nanos, memory, disk float64
	for _, sector := range s.Sectors() {
		entries, exits := sector.entries(), sector.afterQuiet().entries()
		if sector.isPlacing() {
			nanos, memory, disk = 35*exits+10*entries, 2*exits, 0.3*entries
		} else {
			nanos, memory, disk = nanos+70*entries, memory+3*entries, disk+0.3*entries
		}
	}
	return census.Cost{CPU: time.Duration(nanos) + 2*time.Millisecond, Memory: int64(memory) + 32<<20 + int64(threads)*8<<20, Disk: int64(disk) + 1000}
}
