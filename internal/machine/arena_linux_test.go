package machine

import "testing"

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
