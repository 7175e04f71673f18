package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// overBytes runs the body on each register's worth of bytes, with the bits of the plane that match them.
func (set isa) overBytes(body func(bytes, bits operand.Mem)) {
	bytes, plane, left := pointer("bytes"), pointer("plane"), length("bytes")
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("loop")
	for offset := 0; offset < 64; offset += set.words.bytes() {
		body(operand.Mem{Base: bytes, Disp: offset}, operand.Mem{Base: plane, Disp: offset / 8})
	}
	build.ADDQ(operand.U8(64), bytes)
	build.ADDQ(operand.U8(8), plane)
	build.SUBQ(operand.U8(64), left)
	build.JNZ(operand.LabelRef("loop"))
	build.Label("done")
	end()
}

func (set isa) deposit() {
	w := set.words
	var byteOfBit operand.Mem
	if w == 4 {
		byteOfBit = build.GLOBL("byteOfBit", build.RODATA|build.NOPTR)
		for i := range 4 {
			build.DATA(8*i, operand.U64(i*0x0101010101010101))
		}
	}
	set.begin("deposit", "func(bytes []byte, plane []uint64, value uint64)")
	value := set.broadcast(number("value"))
	build.VPBROADCASTB(value.AsX(), value)
	if w == 8 {
		set.overBytes(func(bytes, bits operand.Mem) {
			mask, chosen := build.K(), build.ZMM()
			build.KMOVQ(bits, mask)
			build.VMOVDQU8_Z(value, mask, chosen)
			w.orMemory(bytes, chosen)
		})
		return
	}
	shuffle, bitOfByte := w.load(byteOfBit), set.broadcast(copyOf(operand.U64(0x8040201008040201)))
	set.overBytes(func(bytes, bits operand.Mem) {
		r := build.YMM()
		build.VPBROADCASTD(bits, r)
		build.VPSHUFB(shuffle, r, r)
		build.VPCMPEQB(bitOfByte, w.and(bitOfByte, r), r)
		w.orMemory(bytes, w.and(value, r))
	})
}

func (set isa) extract() {
	w := set.words
	set.begin("extract", "func(plane []uint64, bytes []byte, shift uint64)")
	shift := set.broadcast(number("shift"))
	set.overBytes(func(bytes, bits operand.Mem) {
		onTop := w.shift(build.VPSLLVQ, shift, w.load(bytes))
		if w == 8 {
			mask := build.K()
			build.VPMOVB2M(onTop, mask)
			build.KMOVQ(mask, bits)
			return
		}
		mask := build.GP32()
		build.VPMOVMSKB(onTop, mask)
		build.MOVL(mask, bits)
	})
}
