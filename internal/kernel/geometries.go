package kernel

import (
	"maps"
	"sync"
	"weak"

	"github.com/verdict-solver/verdict/chess"
)

// Slices that share a Geometry can copy each other's cells whole, so there is one for each board and rules. Those of ordinary chess are kept for good.
var (
	ordinaryGeometries [chess.MaxSide + 1][chess.MaxSide + 1]struct {
		once sync.Once
		*Geometry
	}
	otherGeometries = struct {
		sync.Mutex
		inUse map[geometryKey]weak.Pointer[Geometry]
	}{inUse: map[geometryKey]weak.Pointer[Geometry]{}}
)

type geometryKey struct {
	size  chess.Size
	rules chess.Rules
}

// GeometryOf returns the geometry of a valid size.
func GeometryOf(size chess.Size, rules chess.Rules) *Geometry {
	if rules == (chess.Rules{}) {
		known := &ordinaryGeometries[size.Files][size.Ranks]
		known.once.Do(func() { known.Geometry = newGeometry(size, rules) })
		return known.Geometry
	}
	otherGeometries.Lock()
	defer otherGeometries.Unlock()
	g := otherGeometries.inUse[geometryKey{size, rules}].Value()
	if g == nil {
		maps.DeleteFunc(otherGeometries.inUse, func(_ geometryKey, old weak.Pointer[Geometry]) bool { return old.Value() == nil })
		g = newGeometry(size, rules)
		otherGeometries.inUse[geometryKey{size, rules}] = weak.Make(g)
	}
	return g
}

// Standard returns the geometry of ordinary chess.
func Standard() *Geometry { return GeometryOf(chess.Standard(), chess.Rules{}) }
