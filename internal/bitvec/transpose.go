package bitvec

import "encoding/binary"

// TileRuns is how many runs Transpose reads at a time. It is slow with fewer.
const TileRuns = 16

// Transpose copies byte i of src's run j to byte j of dst's run i. The runs are given by where they start,
// which the caller must keep within the slices. It may read up to seven bytes past the end of a run.
func Transpose(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32) {
	if len(srcRuns) >= TileRuns && len(dstRuns) > 0 {
		active.transpose(dst, dstRuns, src, srcRuns)
		return
	}
	for i, to := range dstRuns {
		for j, from := range srcRuns {
			dst[int(to)+j] = src[int(from)+i]
		}
	}
}

// transposeGo takes eight runs of each at a time. The last eight of src overlap those before.
func transposeGo(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32) {
	for i := 0; i < len(dstRuns); i += 8 {
		targets, shifted := dstRuns[i:min(i+8, len(dstRuns))], src[i:cap(src)]
		for j := 0; j < len(srcRuns); j += 8 {
			j = min(j, len(srcRuns)-8)
			from := (*[8]uint32)(srcRuns[j:])
			word := func(run int) uint64 { return binary.LittleEndian.Uint64(shifted[from[run]:]) }
			var tile [8]uint64
			a, b, c, d := interleave(word(0), word(1), word(2), word(3))
			e, f, g, h := interleave(word(4), word(5), word(6), word(7))
			tile[0], tile[4] = exchange(a, e, 32, 0xFFFFFFFF)
			tile[1], tile[5] = exchange(b, f, 32, 0xFFFFFFFF)
			tile[2], tile[6] = exchange(c, g, 32, 0xFFFFFFFF)
			tile[3], tile[7] = exchange(d, h, 32, 0xFFFFFFFF)
			for run, to := range targets {
				binary.LittleEndian.PutUint64(dst[int(to)+j:], tile[run%8])
			}
		}
	}
}

// interleave transposes each half of four words, as four bytes by four.
func interleave(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b = exchange(a, b, 8, 0x00FF00FF00FF00FF)
	c, d = exchange(c, d, 8, 0x00FF00FF00FF00FF)
	a, c = exchange(a, c, 16, 0x0000FFFF0000FFFF)
	b, d = exchange(b, d, 16, 0x0000FFFF0000FFFF)
	return a, b, c, d
}

// exchange swaps some bits of b with those of a that lie higher by a shift.
func exchange(a, b uint64, shift uint, bits uint64) (_, _ uint64) {
	differing := (a>>shift ^ b) & bits
	return a ^ differing<<shift, b ^ differing
}

// TransposeBits exchanges bit i of word j with bit j of word i.
func TransposeBits(square *[64]uint64) { active.transposeBits(square) }

// transposeBitsGo exchanges the off-diagonal quarters of each square of side 64, 32, … 2.
func transposeBitsGo(square *[64]uint64) {
	exchangeQuarters(square, 32, 0x00000000FFFFFFFF)
	exchangeQuarters(square, 16, 0x0000FFFF0000FFFF)
	exchangeQuarters(square, 8, 0x00FF00FF00FF00FF)
	exchangeQuarters(square, 4, 0x0F0F0F0F0F0F0F0F)
	exchangeQuarters(square, 2, 0x3333333333333333)
	exchangeQuarters(square, 1, 0x5555555555555555)
}

// exchangeQuarters is small enough to be inlined, which makes its shifts constant.
func exchangeQuarters(square *[64]uint64, half int, mask uint64) {
	for i := 0; i < 64; i = (i + half + 1) &^ half {
		a, b := &square[i&63], &square[(i+half)&63]
		differ := (*a>>half ^ *b) & mask
		*a ^= differ << half
		*b ^= differ
	}
}
