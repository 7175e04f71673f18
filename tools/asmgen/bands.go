package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A band is eight words: one register of AVX-512, or two of AVX2.
const (
	bandWords = 8
	bandShift = 6 // of its bytes
)

func (set isa) bands() {
	set.bandSteps()
	set.bandBeside()
	set.bandSlide()
	set.bandSettle("bandDecide", "found", width.and)
	set.bandSettle("bandTrap", "escapes", width.without)
	set.bandRemove()
	set.bandRemoveInto()
}

// band returns the registers that hold a band.
func (set isa) band() (c chunk) {
	for range bandWords / set.words {
		c = append(c, set.words)
	}
	return c
}

// overSquares runs the body for each square of the parameter "at", with the square and the offset of its band in bytes.
func overSquares(body func(square, offset reg.GPVirtual)) {
	left := number("at")
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("square")
	square := build.GP64()
	build.TZCNTQ(left, square)
	offset := copyOf(square)
	build.SHLQ(operand.U8(bandShift), offset)
	body(square, offset)
	build.BLSRQ(left, left)
	build.JNZ(operand.LabelRef("square"))
	build.Label("done")
}

func within(bands, offset reg.Register, disp int) operand.Mem {
	return operand.Mem{Base: bands, Index: offset, Scale: 1, Disp: disp}
}

// hasAny returns 1 if any of some registers has a bit set, and otherwise 0.
func (set isa) hasAny(parts ...reg.VecVirtual) reg.GPVirtual {
	all := parts[0]
	for _, part := range parts[1:] {
		all = set.words.or(all, part)
	}
	tested := all.AsY()
	if set.words == 8 {
		high := build.YMM()
		build.VEXTRACTI64X4(operand.U8(1), all, high)
		build.VPOR(high, all.AsY(), high)
		tested = high
	}
	answer := build.GP64()
	build.XORQ(answer, answer)
	build.VPTEST(tested, tested)
	build.SETNE(answer.As8())
	return answer
}

func (set isa) zero() reg.VecVirtual {
	r := set.words.register()
	build.VPXOR(r.AsX(), r.AsX(), r.AsX())
	return r
}

func (set isa) bandSteps() {
	const notFirstFile, notLastFile = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
	set.begin("bandSteps", "func(dst, src *Bands, at uint64)")
	dst, src := number("dst"), number("src")
	notFirst, notLast := set.broadcast(copyOf(operand.U64(notFirstFile))), set.broadcast(copyOf(operand.U64(notLastFile)))
	overSquares(func(_, offset reg.GPVirtual) {
		set.band().each(func(_ int, w width, disp int) {
			words := w.load(within(src, offset, disp))
			side := w.or(w.and(notFirst, w.shift(build.VPSLLQ, operand.U8(1), words)), w.and(notLast, w.shift(build.VPSRLQ, operand.U8(1), words)))
			wide := w.or(side, words)
			upDown := w.or(w.shift(build.VPSLLQ, operand.U8(8), wide), w.shift(build.VPSRLQ, operand.U8(8), wide))
			w.move(w.or(side, upDown), within(dst, offset, disp))
		})
	})
	end()
}

func (set isa) bandBeside() {
	set.begin("bandBeside", "func(dst, src *Bands, at uint64)")
	dst, src := number("dst"), number("src")
	zero := set.zero()
	overSquares(func(_, offset reg.GPVirtual) {
		// Each half reads a word of the other, so nothing is stored until both are loaded.
		var words, beside [2]reg.VecVirtual
		set.band().each(func(i int, w width, disp int) {
			words[i] = w.load(within(src, offset, disp))
			beside[i] = w.beside(words[i], zero, within(src, offset, disp), disp/8)
		})
		set.band().each(func(i int, w width, disp int) {
			w.move(beside[i], within(dst, offset, disp))
			w.move(w.or(beside[i], words[i]), within(src, offset, disp))
		})
	})
	end()
}

// bandSlide goes along each line from both ends at once, since each step has to wait for the one before.
func (set isa) bandSlide() {
	set.begin("bandSlide", "func(dst, src, free *Bands, lines []Line)")
	dst, src, free := number("dst"), number("src"), number("free")
	line, linesLeft := operand.Mem{Base: pointer("lines")}, length("lines")
	build.Label("line")
	first, step, left := build.GP64(), build.GP64(), build.GP64()
	build.MOVWQZX(line, first)
	build.MOVWQZX(line.Offset(2), step)
	build.MOVWQZX(line.Offset(4), left)
	build.SHLQ(operand.U8(bandShift), first)
	build.SHLQ(operand.U8(bandShift), step)
	build.DECQ(left)
	last := copyOf(left)
	build.IMULQ(step, last)
	build.ADDQ(first, last)
	ends := [2]reg.GPVirtual{first, last}
	var runs [2][2]reg.VecVirtual
	for way, at := range ends {
		set.band().each(func(i int, w width, disp int) { runs[way][i] = w.load(within(src, at, disp)) })
	}
	build.Label("square")
	build.ADDQ(step, first)
	build.SUBQ(step, last)
	for way, at := range ends {
		set.band().each(func(i int, w width, disp int) {
			arrived := w.and(within(free, at, disp), runs[way][i])
			w.orMemory(within(dst, at, disp), arrived)
			w.orInto(runs[way][i], within(src, at, disp), arrived)
		})
	}
	build.DECQ(left)
	build.JNZ(operand.LabelRef("square"))
	build.ADDQ(operand.U8(6), line.Base)
	build.DECQ(linesLeft)
	build.JNZ(operand.LabelRef("line"))
	end()
}

// noteSquare adds a square to some others if a flag is 1, and not if it is 0.
func noteSquare(squares, square, flag reg.GPVirtual) {
	bit := build.GP64()
	build.SHLXQ(square, flag, bit)
	build.ORQ(bit, squares)
}

// bandSettle is settle for bands.
func (set isa) bandSettle(name, param string, pick func(w width, open, other operand.Op) reg.VecVirtual) {
	set.begin(name, "func("+param+", open *Bands, at uint64) uint64")
	other, open := number(param), number("open")
	changed := copyOf(operand.U32(0))
	overSquares(func(square, offset reg.GPVirtual) {
		var picked []reg.VecVirtual
		set.band().each(func(i int, w width, disp int) {
			words := w.load(within(open, offset, disp))
			picked = append(picked, pick(w, words, w.load(within(other, offset, disp))))
			w.move(picked[i], within(other, offset, disp))
			w.move(w.without(words, picked[i]), within(open, offset, disp))
		})
		noteSquare(changed, square, set.hasAny(picked...))
	})
	build.Store(changed, build.ReturnIndex(0))
	end()
}

// removing writes the loop of Remove, which hands the bits that each band loses to a function.
func (set isa) removing(note func(square reg.GPVirtual, removed []reg.VecVirtual)) {
	open, src, words := number("open"), number("src"), operand.Mem{Base: number("words")}
	bits := set.broadcast(number("bits"))
	var mask [2]reg.VecVirtual
	set.band().each(func(i int, w width, disp int) { mask[i] = w.and(words.Offset(disp), bits) })
	overSquares(func(square, offset reg.GPVirtual) {
		var removed []reg.VecVirtual
		set.band().each(func(i int, w width, disp int) {
			before := w.load(within(open, offset, disp))
			given := w.and(within(src, offset, disp), mask[i])
			w.move(w.without(before, given), within(open, offset, disp))
			removed = append(removed, w.and(before, given))
		})
		note(square, removed)
	})
}

func (set isa) bandRemove() {
	set.begin("bandRemove", "func(open, src *Bands, words *Band, bits uint64, at uint64) bool")
	all := set.zero()
	set.removing(func(_ reg.GPVirtual, removed []reg.VecVirtual) {
		for _, part := range removed {
			set.words.orInto(all, part, all)
		}
	})
	build.Store(set.hasAny(all).As8(), build.ReturnIndex(0))
	end()
}

func (set isa) bandRemoveInto() {
	set.begin("bandRemoveInto", "func(open, src *Bands, words *Band, bits uint64, at uint64, log *Bands) uint64")
	log := operand.Mem{Base: number("log")}
	changed := copyOf(operand.U32(0))
	set.removing(func(square reg.GPVirtual, removed []reg.VecVirtual) {
		set.band().each(func(i int, w width, disp int) { w.move(removed[i], log.Offset(disp)) })
		flag := set.hasAny(removed...)
		noteSquare(changed, square, flag)
		build.SHLQ(operand.U8(bandShift), flag)
		build.ADDQ(flag, log.Base)
	})
	build.Store(changed, build.ReturnIndex(0))
	end()
}
