package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is an instruction set. Its widest register holds this many words.
type isa struct {
	name  string
	words width
}

// width is a number of 64-bit words in a register: 1, 2, 4 or 8.
type width int

func (w width) bytes() int { return 8 * int(w) }

func (w width) register() reg.VecVirtual {
	switch w {
	case 8:
		return build.ZMM()
	case 4:
		return build.YMM()
	default:
		return build.XMM()
	}
}

// view returns the low part of a wider register.
func (w width) view(r reg.VecVirtual) reg.Register {
	switch w {
	case 8:
		return r.AsZ()
	case 4:
		return r.AsY()
	default:
		return r.AsX()
	}
}

// move copies w words. One word is moved alone, so nothing past a slice's end is touched.
func (w width) move(from, to operand.Op) {
	switch w {
	case 1:
		build.VMOVQ(from, to)
	case 8:
		build.VMOVDQU64(from, to)
	default:
		build.VMOVDQU(from, to)
	}
}

func (w width) load(from operand.Mem) reg.VecVirtual {
	r := w.register()
	w.move(from, r)
	return r
}

// source returns memory as an operand, through a register where it is narrower than any.
func (w width) source(from operand.Mem) operand.Op {
	if w == 1 {
		return w.load(from)
	}
	return from
}

type instruction func(ops ...operand.Op)

// binary puts into dst, which it returns, the result of a VEX instruction, or of its EVEX form at full width.
func (w width) binary(vex func(a, b, dst operand.Op), evex instruction, a, b operand.Op, dst reg.VecVirtual) reg.VecVirtual {
	if w == 8 {
		evex(a, b, dst)
	} else {
		vex(a, b, dst)
	}
	return dst
}

// orInto does dst = a | b.
func (w width) orInto(dst reg.VecVirtual, a, b operand.Op) reg.VecVirtual {
	return w.binary(build.VPOR, build.VPORQ, a, b, dst)
}

func (w width) or(a, b operand.Op) reg.VecVirtual { return w.orInto(w.register(), a, b) }

func (w width) and(a, b operand.Op) reg.VecVirtual {
	return w.binary(build.VPAND, build.VPANDQ, a, b, w.register())
}

// without returns a &^ b.
func (w width) without(a, b operand.Op) reg.VecVirtual {
	return w.binary(build.VPANDN, build.VPANDNQ, a, b, w.register())
}

func (w width) shift(op instruction, count, r operand.Op) reg.VecVirtual {
	shifted := w.register()
	op(count, r, shifted)
	return shifted
}

func (set isa) broadcast(word operand.Op) reg.VecVirtual {
	r := set.words.register()
	build.VMOVQ(word, r.AsX())
	build.VPBROADCASTQ(r.AsX(), r)
	return r
}

func pointer(param string) reg.Register { return build.Load(build.Param(param).Base(), build.GP64()) }
func length(param string) reg.Register  { return build.Load(build.Param(param).Len(), build.GP64()) }
func number(param string) reg.Register  { return build.Load(build.Param(param), build.GP64()) }

func copyOf(r operand.Op) reg.GPVirtual {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprintf("%s%d", name, labels)
}

// chunk is the registers that one round of a loop fills, in order.
type chunk []width

// overChunks covers a count of words with the chunks, largest first, moving the pointers on after each.
func overChunks(words reg.Register, chunks []chunk, pointers []reg.Register, body func(chunk)) {
	finished := newLabel("finished")
	for _, c := range chunks {
		var size width
		for _, w := range c {
			size += w
		}
		loop, next := newLabel("loop"), newLabel("next")
		build.CMPQ(words, operand.U8(size))
		build.JB(operand.LabelRef(next))
		build.Label(loop)
		body(c)
		for _, p := range pointers {
			build.ADDQ(operand.U32(size.bytes()), p)
		}
		build.SUBQ(operand.U8(size), words)
		build.JZ(operand.LabelRef(finished))
		build.CMPQ(words, operand.U8(size))
		build.JAE(operand.LabelRef(loop))
		build.Label(next)
	}
	build.Label(finished)
}

// each calls f with every register's index, width and byte offset.
func (c chunk) each(f func(i int, w width, offset int)) {
	offset := 0
	for i, w := range c {
		f(i, w, offset)
		offset += w.bytes()
	}
}

// chunks has one of ten words, which is a whole cell of a pawnless 8×8 table.
func (set isa) chunks() []chunk {
	if set.words == 8 {
		return []chunk{{8, 8, 8, 8}, {8, 8}, {8, 2}, {4}, {2}, {1}}
	}
	return []chunk{{4, 4, 4, 4}, {4, 4, 2}, {4}, {2}, {1}}
}

// begin starts a function.
func (set isa) begin(name, signature string) {
	build.TEXT(name+set.name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}
