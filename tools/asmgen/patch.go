package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// patches has only AVX2 bodies, since most of its work is on one word at a time.
func patches() {
	set := isa{"AVX2", 4}
	set.differ()
	set.writeSpans()
	set.readSpans()
}

func (set isa) differ() {
	const count = 64
	w := set.words
	set.begin("differ", "func(dst *[64]uint64, words, last, mask []uint64) uint64")
	dst, words, last, mask := number("dst"), pointer("words"), pointer("last"), pointer("mask")
	zero := set.zero()
	same := copyOf(operand.U32(0))
	for first := 0; first < count; first += int(w) {
		at := func(base reg.Register) operand.Mem { return operand.Mem{Base: base, Disp: 8 * first} }
		before := w.load(at(last))
		difference := w.and(at(mask), before)
		build.VPXOR(at(words), difference, difference)
		w.move(difference, at(dst))
		build.VPXOR(difference, before, before)
		w.move(before, at(last))
		build.VPCMPEQQ(zero, difference, difference)
		flags := build.GP64()
		build.VMOVMSKPD(difference, flags.As32())
		build.SHLQ(operand.U8(first), flags)
		build.ORQ(flags, same)
	}
	build.NOTQ(same)
	build.Store(same, build.ReturnIndex(0))
	end()
}

// overSpans runs the body for each bit of the parameter "differs", which has at least one. The body is given the bit's number, its
// span and its bytes, and returns how many of those follow the first. The function's result is the length of all spans and bytes.
func overSpans(param string, body func(word reg.GPVirtual, span, bytes operand.Mem) (more reg.GPVirtual)) {
	left := number("differs")
	first := pointer(param)
	span, bytes := copyOf(first), build.GP64()
	build.POPCNTQ(left, bytes)
	build.ADDQ(first, bytes)
	build.Label("span")
	word := build.GP64()
	build.TZCNTQ(left, word)
	more := body(word, operand.Mem{Base: span}, operand.Mem{Base: bytes})
	build.LEAQ(operand.Mem{Base: bytes, Index: more, Scale: 1, Disp: 1}, bytes)
	build.INCQ(span)
	build.BLSRQ(left, left)
	build.JNZ(operand.LabelRef("span"))
	build.SUBQ(first, bytes)
	build.Store(bytes, build.ReturnIndex(0))
	build.RET()
}

func (set isa) writeSpans() {
	set.begin("writeSpans", "func(out []byte, differences *[64]uint64, differs uint64) int")
	differences := number("differences")
	overSpans("out", func(word reg.GPVirtual, span, bytes operand.Mem) reg.GPVirtual {
		difference := copyOf(operand.Mem{Base: differences, Index: word, Scale: 8})
		shift, more := build.GP64(), build.GP64()
		build.TZCNTQ(difference, shift)
		build.ANDQ(operand.U32(56), shift)
		build.SHRXQ(shift, difference, difference)
		build.MOVQ(difference, bytes)
		build.LZCNTQ(difference, more)
		build.XORQ(operand.U32(63), more)
		build.SHRQ(operand.U8(3), more)
		build.ADDQ(more, shift)
		build.MOVB(shift.As8(), span)
		return more
	})
}

func (set isa) readSpans() {
	set.begin("readSpans", "func(words, last []uint64, in []byte, differs uint64) int")
	targets := []reg.Register{pointer("words"), pointer("last")}
	zero := copyOf(operand.U32(0))
	overSpans("in", func(word reg.GPVirtual, span, bytes operand.Mem) reg.GPVirtual {
		shift, length, difference := build.GP64(), build.GP64(), build.GP64()
		build.MOVBQZX(span, shift)
		more := copyOf(shift)
		build.ANDQ(operand.U32(7), more)
		build.SUBQ(more, shift)
		build.LEAQ(operand.Mem{Base: zero, Index: more, Scale: 8, Disp: 8}, length)
		build.BZHIQ(length, bytes, difference)
		build.SHLXQ(shift, difference, difference)
		for _, target := range targets {
			build.XORQ(difference, operand.Mem{Base: target, Index: word, Scale: 8})
		}
		return more
	})
}
