package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tile is so many runs of the source, and of the target. The last tile of the source's overlaps the one before.
const tileWidth, tileHeight = 16, 8

// transpose has only an AVX2 body, since runs are too few to fill wider registers.
func transpose() {
	isa{"AVX2", 4}.begin("transpose", "func(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32)")
	src, srcRuns, lastFirst := pointer("src"), pointer("srcRuns"), length("srcRuns")
	dstRuns, dstLeft := pointer("dstRuns"), length("dstRuns")
	build.SUBQ(operand.U8(tileWidth), lastFirst)

	build.Label("targets")
	first := copyOf(operand.U32(0))
	build.Label("tile")
	dst := pointer("dst")
	build.ADDQ(first, dst)
	for i, run := range transposedTile(src, operand.Mem{Base: srcRuns, Index: first, Scale: 4}) {
		build.CMPQ(dstLeft, operand.U8(i))
		build.JLE(operand.LabelRef("stored"))
		build.VMOVDQU(run, runAt(dst, operand.Mem{Base: dstRuns, Disp: 4 * i}))
	}
	build.Label("stored")
	build.CMPQ(first, lastFirst)
	build.JE(operand.LabelRef("filled"))
	build.ADDQ(operand.U8(tileWidth), first)
	build.CMPQ(first, lastFirst)
	build.CMOVQGT(lastFirst, first)
	build.JMP(operand.LabelRef("tile"))

	build.Label("filled")
	build.ADDQ(operand.U8(tileHeight), src)
	build.ADDQ(operand.U8(4*tileHeight), dstRuns)
	build.SUBQ(operand.U8(tileHeight), dstLeft)
	build.JG(operand.LabelRef("targets"))
	end()
}

// runAt returns the run of some bytes whose start is at a place in memory.
func runAt(bytes reg.Register, start operand.Mem) operand.Mem {
	offset := build.GP64()
	build.MOVLQZX(start, offset)
	return operand.Mem{Base: bytes, Index: offset, Scale: 1}
}

// transposedTile loads the first bytes of some runs, and interleaves them in ever larger pieces.
func transposedTile(src reg.Register, starts operand.Mem) []reg.VecVirtual {
	parts := make([]reg.VecVirtual, tileHeight)
	for i := range parts {
		parts[i] = width(1).load(runAt(src, starts.Offset(8*i)))
		build.VPUNPCKLBW(width(1).load(runAt(src, starts.Offset(8*i+4))), parts[i], parts[i])
	}
	for _, unpack := range [][2]instruction{
		{build.VPUNPCKLWD, build.VPUNPCKHWD}, {build.VPUNPCKLDQ, build.VPUNPCKHDQ}, {build.VPUNPCKLQDQ, build.VPUNPCKHQDQ},
	} {
		merged := make([]reg.VecVirtual, tileHeight)
		for i := range tileHeight / 2 {
			for half, op := range unpack {
				merged[i+half*tileHeight/2] = build.XMM()
				op(parts[2*i+1], parts[2*i], merged[i+half*tileHeight/2])
			}
		}
		parts = merged
	}
	// Each round has put the upper half of what it merged after all the lower ones, which reverses the bits of a run's number.
	return []reg.VecVirtual{parts[0], parts[4], parts[2], parts[6], parts[1], parts[5], parts[3], parts[7]}
}

// transposeBits exchanges the off-diagonal quarters of each square of side 64, 32, … 2. It has only an AVX2 body.
func transposeBits() {
	set := isa{"AVX2", 4}
	set.begin("transposeBits", "func(square *[64]uint64)")
	w, square := set.words, operand.Mem{Base: number("square")}
	masks := table("quarterMasks", 6, func(i int) uint64 { return ^uint64(0) / (1<<(1<<i) + 1) })
	exchange := func(a, b reg.VecVirtual, log int) {
		differ, mask := w.shift(build.VPSRLQ, operand.U8(1<<log), a), w.register()
		build.VPBROADCASTQ(operand.Mem{Base: masks, Disp: 8 * log}, mask)
		build.VPXOR(b, differ, differ)
		build.VPAND(mask, differ, differ)
		build.VPXOR(differ, b, b)
		build.VPXOR(w.shift(build.VPSLLQ, operand.U8(1<<log), differ), a, a)
	}
	// A round takes four registers that lie a stride of words apart, and makes the exchanges between them.
	round := func(first, log int, then func(r [4]reg.VecVirtual)) {
		var r [4]reg.VecVirtual
		for i := range r {
			r[i] = w.load(square.Offset(8 * (first + i<<log)))
		}
		exchange(r[0], r[2], log+1)
		exchange(r[1], r[3], log+1)
		exchange(r[0], r[1], log)
		exchange(r[2], r[3], log)
		then(r)
		for i := range r {
			w.move(r[i], square.Offset(8*(first+i<<log)))
		}
	}
	for first := 0; first < 16; first += 4 {
		round(first, 4, func([4]reg.VecVirtual) {})
	}
	for first := 0; first < 64; first += 16 {
		round(first, 2, func(r [4]reg.VecVirtual) {
			// The last exchanges are within a register, so its words are first dealt out among two.
			for i := 0; i < len(r); i += 2 {
				dealHalves(r[i], r[i+1])
				exchange(r[i], r[i+1], 1)
				dealWords(r[i], r[i+1])
				exchange(r[i], r[i+1], 0)
				dealWords(r[i], r[i+1])
				dealHalves(r[i], r[i+1])
			}
		})
	}
	end()
}

// dealHalves gives a the lower halves of both registers, and b the upper ones. It is its own inverse.
func dealHalves(a, b reg.VecVirtual) {
	lower := build.YMM()
	build.VPERM2I128(operand.U8(0x20), b, a, lower)
	build.VPERM2I128(operand.U8(0x31), b, a, b)
	build.VMOVDQA(lower, a)
}

// dealWords is dealHalves for the even words and the odd ones.
func dealWords(a, b reg.VecVirtual) {
	even := build.YMM()
	build.VPUNPCKLQDQ(b, a, even)
	build.VPUNPCKHQDQ(b, a, b)
	build.VMOVDQA(even, a)
}
