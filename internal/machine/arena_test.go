package machine

import (
	"bytes"
	"testing"
)

func TestPagesThatServeAgainHarmNoOtherArray(t *testing.T) {
	for i, size := range []int{3 << 20, 9<<20 + 1, 1 << 20, 100, 5 << 20} {
		var arena, other Arena
		arrays := [][]byte{MakeUnset(&arena, size), MakeUnset(&arena, size), MakeUnset(&other, size)}
		for j, array := range arrays {
			copy(array, bytes.Repeat([]byte{byte(1 + j)}, size))
		}
		other.Release()
		if zeros := Make[byte](&arena, size); bytes.Count(zeros, []byte{0}) != size {
			t.Errorf("round %d: a new array is not all zeros", i)
		}
		for j, array := range arrays[:2] {
			if bytes.Count(array, []byte{byte(1 + j)}) != size {
				t.Errorf("round %d: array %d has changed", i, j)
			}
		}
		arena.Release()
	}
}
