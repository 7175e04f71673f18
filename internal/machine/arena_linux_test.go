package machine

import (
	"math"
	"runtime/debug"
	"testing"
)

func TestAnUnsetArrayTakesThePagesOfTheLast(t *testing.T) {
	// The pages are kept only for a moment, which a busy machine may miss.
	for range 10 {
		var arena Arena
		MakeUnset(&arena, 3<<20)[100] = 7
		arena.Release()
		isReused := MakeUnset(&arena, 9<<20)[100] == 7
		arena.Release()
		if isReused {
			return
		}
	}
	t.Error("the pages are new each time")
}

func TestTheHeapsLimitLeavesRoomForTheArenas(t *testing.T) {
	const limit, size = 1 << 40, 8 << 20
	defer LimitHeap(math.MaxInt64)
	var arena Arena
	dropSpare()
	LimitHeap(limit)
	before := debug.SetMemoryLimit(-1)
	Make[byte](&arena, size)
	during := debug.SetMemoryLimit(-1)
	arena.Release()
	if after := debug.SetMemoryLimit(-1); before > limit || during != before-size || after != before {
		t.Errorf("the limit goes from %d to %d, and back to %d", before, during, after)
	}
}
