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
