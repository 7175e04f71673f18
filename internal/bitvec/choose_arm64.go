package bitvec

import "math/bits"

// vectorBodies returns the implementations in assembly that this processor can run. Every arm64 has NEON.
func vectorBodies() []bodies {
	neon := portable
	neon.name = "neon"
	neon.byteBodies = byteBodies{compressNEON, expandMaxNEON, expandMinNEON, maxNEON, incrementNEON, belowGo, transposeNEON, transposeBitsGo}
	return []bodies{neon}
}

// closingUp and dealingOut have, for each byte of a mask, the shuffle that closes up eight bytes, and the one that undoes it.
// An index out of range leaves its byte alone.
var closingUp, dealingOut = func() (closing, dealing [256][8]byte) {
	for mask := range closing {
		for place := range byte(8) {
			dealing[mask][place] = 0xFF
			if mask>>place&1 != 0 {
				before := bits.OnesCount(uint(mask & (1<<place - 1)))
				closing[mask][before] = place
				dealing[mask][place] = byte(before)
			}
		}
	}
	return closing, dealing
}()

//go:noescape
func compressNEON(dst, src []byte, mask []uint64) int

//go:noescape
func expandMaxNEON(dst, src []byte, mask []uint64)

//go:noescape
func expandMinNEON(dst, src []byte, mask []uint64)

//go:noescape
func maxNEON(dst, src []byte)

//go:noescape
func incrementNEON(dst []byte, mask []uint64)

//go:noescape
func transposeNEON(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32)
