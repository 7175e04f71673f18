package bitvec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// withEachBody runs some seeded trials of a check, with each implementation as the active one.
func withEachBody(t *testing.T, check func(t *testing.T, random *rand.Rand)) {
	defer func(fastest bodies) { active = fastest }(active)
	for _, active = range available() {
		t.Run(active.name, func(t *testing.T) {
			for seed := range uint64(200) {
				check(t, rand.New(rand.NewPCG(seed, 2)))
			}
		})
	}
}

func wantSame[T comparable](t *testing.T, operation string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s gives %v, want %v", operation, got, want)
	}
}

func randomBytes(random *rand.Rand, count, limit int) []byte {
	all := make([]byte, count)
	for i := range all {
		all[i] = byte(random.IntN(limit))
	}
	return all
}

func TestTheOperationsOnBytesMatchPlainLoops(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		mask := make([]uint64, random.IntN(10))
		for i := range mask {
			word := random.Uint64()
			mask[i] = []uint64{word, word & random.Uint64(), word | random.Uint64(), 0, ^uint64(0)}[random.IntN(5)]
		}
		size, limit := 64*len(mask), byte(1+random.IntN(128))
		old, src, wide := randomBytes(random, size, 128), randomBytes(random, size, 128), randomBytes(random, size, 256)
		greater, lesser, greatest, raised := slices.Clone(old), slices.Clone(old), slices.Clone(old), slices.Clone(old)
		var selected []byte
		below := make([]uint64, len(mask))
		for i := range size {
			greatest[i] = max(old[i], src[i])
			if wide[i] < limit {
				below[i/64] |= 1 << (i % 64)
			}
			if mask[i/64]>>(i%64)&1 != 0 {
				greater[i] = max(old[i], src[len(selected)])
				lesser[i] = min(old[i], src[len(selected)])
				raised[i]++
				selected = append(selected, wide[i])
			}
		}
		after := func(operation func(dst []byte)) []byte {
			dst := slices.Clone(old)
			operation(dst)
			return dst
		}
		wantSame(t, "ExpandMax", after(func(dst []byte) { ExpandMax(dst, src, mask) }), greater)
		wantSame(t, "ExpandMin", after(func(dst []byte) { ExpandMin(dst, src, mask) }), lesser)
		wantSame(t, "Max", after(func(dst []byte) { Max(dst, src) }), greatest)
		wantSame(t, "Increment", after(func(dst []byte) { Increment(dst, mask) }), raised)
		wantSame(t, "Compress", old[:Compress(old, wide, mask)], selected)
		Below(mask, wide, limit)
		wantSame(t, "Below", mask, below)
	})
}

func TestTransposeMatchesAPlainLoop(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		const gap = 3 // between runs, where nothing may be written
		runs := func(count, length int) (starts []uint32) {
			for _, place := range random.Perm(count) {
				starts = append(starts, uint32(place*(length+gap)))
			}
			return starts
		}
		width, height := random.IntN(70), random.IntN(70)
		src, srcRuns := randomBytes(random, height*(width+gap)+7, 256), runs(height, width)
		got, dstRuns := randomBytes(random, width*(height+gap), 256), runs(width, height)
		want := slices.Clone(got)
		for i, to := range dstRuns {
			for j, from := range srcRuns {
				want[int(to)+j] = src[int(from)+i]
			}
		}
		Transpose(got, dstRuns, src, srcRuns)
		wantSame(t, "Transpose", got, want)
	})
}

func TestTransposeBitsMatchesAPlainLoop(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		var got, want [64]uint64
		for i := range got {
			got[i] = random.Uint64()
			for j := range want {
				want[j] |= got[i] >> j & 1 << i
			}
		}
		TransposeBits(&got)
		wantSame(t, "TransposeBits", got[:], want[:])
	})
}
