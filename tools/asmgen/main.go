// Command asmgen writes the AVX2 and AVX-512 bodies of internal/bitvec from one
// description of each. That package documents what they compute.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.Package("github.com/verdict-solver/verdict/tools/asmgen/shapes")
	for _, set := range []isa{{"AVX2", 4}, {"AVX512", 8}} {
		set.or()
		set.orAnd()
		set.meet()
		set.cut("and", width.and)
		set.cut("andNot", width.without)
		set.orCells()
		set.settle("decide", "found", width.and)
		set.settle("trap", "escapes", width.without)
		set.spread()
		set.carry()
		set.neighbours()
		set.slide()
		set.scatter()
		set.gather()
		set.dropEmpty()
		set.bands()
		set.bytes()
		set.steps()
		set.renumber()
	}
	patches()
	below()
	rank()
	claim()
	countDown()
	transpose()
	transposeBits()
	build.Generate()
}

// overWords runs the body on every register-sized run of some slices of equal length.
func (set isa) overWords(params []string, body func(w width, at []operand.Mem)) {
	set.overRange(params, nil, length(params[0]), body)
}

// overCells runs the body on every register-sized run of each listed cell, between before and after.
func (set isa) overCells(params []string, before func(), body func(w width, at []operand.Mem), after func(cell reg.GPVirtual, entry operand.Mem)) {
	next, left := operand.Mem{Base: pointer("cells")}, length("cells")
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("cell")
	cell := build.GP64()
	build.MOVLQZX(next, cell)
	start := copyOf(cell)
	build.IMULQ(address("words"), start)
	before()
	set.overRange(params, start, number("words"), body)
	after(cell, next)
	build.ADDQ(operand.U8(4), next.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("cell"))
	build.Label("done")
}

// overRange runs the body on a count of words of some slices, from the word start if that is not nil.
func (set isa) overRange(params []string, start, words reg.Register, body func(w width, at []operand.Mem)) {
	pointers := make([]reg.Register, len(params))
	for i, param := range params {
		pointers[i] = pointer(param)
		if start != nil {
			build.LEAQ(operand.Mem{Base: pointers[i], Index: start, Scale: 8}, pointers[i])
		}
	}
	overChunks(words, set.chunks(), pointers, func(c chunk) {
		c.each(func(_ int, w width, offset int) {
			at := make([]operand.Mem, len(pointers))
			for i, p := range pointers {
				at[i] = operand.Mem{Base: p, Disp: offset}
			}
			body(w, at)
		})
	})
}

// orMemory does *dst |= r.
func (w width) orMemory(dst operand.Mem, r operand.Op) { w.move(w.or(w.source(dst), r), dst) }

func (set isa) or() {
	set.begin("or", "func(dst, src []uint64)")
	set.overWords([]string{"dst", "src"}, func(w width, at []operand.Mem) { w.orMemory(at[0], w.load(at[1])) })
	end()
}

func (set isa) orAnd() {
	set.begin("orAnd", "func(dst, src, mask []uint64)")
	set.overWords([]string{"dst", "src", "mask"}, func(w width, at []operand.Mem) {
		w.orMemory(at[0], w.and(w.source(at[2]), w.load(at[1])))
	})
	end()
}

func (set isa) meet() {
	set.begin("meet", "func(dst, a, b []uint64, bits uint64)")
	bits := set.broadcast(number("bits"))
	set.overWords([]string{"dst", "a", "b"}, func(w width, at []operand.Mem) {
		w.move(w.and(w.source(at[1]), w.or(w.source(at[2]), w.view(bits))), at[0])
	})
	end()
}

// cut writes And or AndNot, which differ in the bits of dst that they keep.
func (set isa) cut(name string, keep func(w width, dst, src operand.Op) reg.VecVirtual) {
	set.begin(name, "func(dst, src []uint64)")
	set.overWords([]string{"dst", "src"}, func(w width, at []operand.Mem) {
		w.move(keep(w, w.source(at[0]), w.load(at[1])), at[0])
	})
	end()
}

func (set isa) orCells() {
	set.begin("orCells", "func(dst, src []uint64, words int, cells []uint32)")
	set.overCells([]string{"dst", "src"}, func() {},
		func(w width, at []operand.Mem) { w.orMemory(at[0], w.load(at[1])) }, func(reg.GPVirtual, operand.Mem) {})
	end()
}

// settle writes Decide or Trap, which differ in how they pick bits of open.
func (set isa) settle(name, param string, pick func(w width, open, other operand.Op) reg.VecVirtual) {
	set.begin(name, "func("+param+", open []uint64, words int, cells []uint32) int")
	set.keepCells([]string{param, "open"}, func(w width, at []operand.Mem) reg.VecVirtual {
		open := w.load(at[1])
		picked := pick(w, open, w.load(at[0]))
		w.move(picked, at[0])
		w.move(w.without(open, picked), at[1])
		return picked
	})
	end()
}

func (set isa) dropEmpty() {
	set.begin("dropEmpty", "func(set []uint64, words int, cells []uint32) int")
	set.keepCells([]string{"set"}, func(w width, at []operand.Mem) reg.VecVirtual { return w.load(at[0]) })
	end()
}

// keepCells runs the body on every register-sized run of each listed cell, keeps in the list the cells for which it gave any bit, and returns their count.
//
// It first marks the others where they are. Many virtual machines let no load pass a store whose address
// is not yet known, so closing up the list on the way would make each cell wait for the one before.
func (set isa) keepCells(params []string, body func(w width, at []operand.Mem) reg.VecVirtual) {
	all := set.words.register()
	dropped := copyOf(operand.I32(-1))
	set.overCells(params, func() {
		build.VPXOR(all.AsX(), all.AsX(), all.AsX())
	}, func(w width, at []operand.Mem) {
		// A narrow instruction zeroes the rest of its register.
		set.words.orInto(all, set.words.view(body(w, at)), all)
	}, func(cell reg.GPVirtual, entry operand.Mem) {
		if set.words == 8 {
			high := build.YMM()
			build.VEXTRACTI64X4(operand.U8(1), all, high)
			build.VPOR(high, all.AsY(), all.AsY())
		}
		build.VPTEST(all.AsY(), all.AsY())
		build.CMOVQEQ(dropped, cell)
		build.MOVL(cell.As32(), entry)
	})
	build.Store(closeUp(dropped), build.ReturnIndex(0))
}

// closeUp takes the dropped cells out of the list without a branch, four at a time while it can, and returns how many are left.
func closeUp(dropped reg.GPVirtual) reg.GPVirtual {
	list, next, left := pointer("cells"), operand.Mem{Base: pointer("cells")}, length("cells")
	kept := copyOf(operand.U32(0))
	for _, batch := range []int{4, 1} {
		loop, done := newLabel("close"), newLabel("closed")
		build.Label(loop)
		build.CMPQ(left, operand.U8(batch))
		build.JB(operand.LabelRef(done))
		cells := make([]reg.GPVirtual, batch)
		for i := range cells {
			cells[i] = build.GP64()
			build.MOVLQZX(next.Offset(4*i), cells[i])
		}
		for _, cell := range cells {
			build.MOVL(cell.As32(), operand.Mem{Base: list, Index: kept, Scale: 4})
			build.CMPL(cell.As32(), dropped.As32())
			build.ADCQ(operand.U8(0), kept)
		}
		build.ADDQ(operand.U8(4*batch), next.Base)
		build.SUBQ(operand.U8(batch), left)
		build.JMP(operand.LabelRef(loop))
		build.Label(done)
	}
	return kept
}

// sideways returns a function that gives the squares beside those of a register, and the grid's address.
func (set isa) sideways() (func(w width, words operand.Op) reg.VecVirtual, operand.Mem) {
	grid := operand.Mem{Base: number("grid")}
	notFirst := set.broadcast(grid.Offset(8))
	notLast := set.broadcast(grid.Offset(16))
	return func(w width, words operand.Op) reg.VecVirtual {
		return w.or(
			w.and(w.view(notFirst), w.shift(build.VPSLLQ, operand.U8(1), words)),
			w.and(w.view(notLast), w.shift(build.VPSRLQ, operand.U8(1), words)))
	}, grid
}

func (set isa) spread() {
	set.begin("spread", "func(dst, src []uint64, grid *Grid)")
	sideways, grid := set.sideways()
	files := set.broadcast(grid)
	set.overWords([]string{"dst", "src"}, func(w width, at []operand.Mem) {
		words := w.load(at[1])
		side := sideways(w, words)
		wide := w.or(side, words)
		upDown := w.or(w.shift(build.VPSLLVQ, w.view(files), wide), w.shift(build.VPSRLVQ, w.view(files), wide))
		w.orMemory(at[0], w.or(side, upDown))
	})
	end()
}

func (set isa) carry() {
	set.begin("carry", "func(dst, src, mask []uint64, grid *Grid, left, right uint64)")
	sideways, _ := set.sideways()
	left := set.broadcast(number("left"))
	right := set.broadcast(number("right"))
	set.overWords([]string{"dst", "src", "mask"}, func(w width, at []operand.Mem) {
		words := w.load(at[1])
		moved := w.shift(build.VPSRLVQ, w.view(right), w.shift(build.VPSLLVQ, w.view(left), w.or(sideways(w, words), words)))
		w.orMemory(at[0], w.and(w.source(at[2]), moved))
	})
	end()
}

// neighbours holds each rank of a square of words in one register, or in two halves.
func (set isa) neighbours() {
	const side = 8
	set.begin("neighbours", "func(dst, src []uint64)")
	w := set.words
	dst, src := operand.Mem{Base: pointer("dst")}, operand.Mem{Base: pointer("src")}
	left := length("dst")
	zero := set.zero()
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("square")
	for file := 0; file < side; file += int(w) {
		// What has reached the rank before, and what that rank passes on.
		var pending, wideBefore reg.VecVirtual
		for rank := range side {
			at := 8 * (side*rank + file)
			words := w.load(src.Offset(at))
			beside := w.beside(words, zero, src.Offset(at), file)
			wide := w.or(beside, words)
			if rank > 0 {
				w.orMemory(dst.Offset(at-8*side), w.or(pending, wide))
				beside = w.or(beside, wideBefore)
			}
			pending, wideBefore = beside, wide
		}
		w.orMemory(dst.Offset(8*(side*(side-1)+file)), pending)
	}
	build.ADDQ(operand.U32(8*side*side), dst.Base)
	build.ADDQ(operand.U32(8*side*side), src.Base)
	build.SUBQ(operand.U8(side*side), left)
	build.JNZ(operand.LabelRef("square"))
	build.Label("done")
	end()
}

// beside returns the union of the words to the left and right of a register's, which was loaded from a file of a rank of eight.
func (w width) beside(words, zero reg.VecVirtual, from operand.Mem, file int) reg.VecVirtual {
	before, after := w.register(), w.register()
	switch {
	case w == 8:
		build.VALIGNQ(operand.U8(7), zero, words, before)
		build.VALIGNQ(operand.U8(1), words, zero, after)
	case file == 0:
		build.VPERMQ(operand.U8(0b10_01_00_00), words, before)
		build.VPBLENDD(operand.U8(0b00000011), zero, before, before)
		after = w.load(from.Offset(8))
	default:
		build.VPERMQ(operand.U8(0b11_11_10_01), words, after)
		build.VPBLENDD(operand.U8(0b11000000), zero, after, after)
		before = w.load(from.Offset(-8))
	}
	return w.or(before, after)
}

// field loads a uint16 and multiplies it by a count of words, giving bytes.
func field(at operand.Mem, words operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVWQZX(at, r)
	build.IMULQ(words, r)
	build.SHLQ(operand.U8(3), r)
	return r
}

// startOf returns the first word of the cell whose number is at an address.
func startOf(cell operand.Mem, words operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVLQZX(cell, r)
	build.IMULQ(words, r)
	return r
}

func address(param string) operand.Mem {
	basic, err := build.Param(param).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func (set isa) slide() {
	set.begin("slide", "func(dst, src, free []uint64, cell int, cells []uint32, lines []Line)")
	line, linesLeft := operand.Mem{Base: pointer("lines")}, length("lines")
	build.Label("line")
	dst := pointer("dst")
	src := pointer("src")
	free := pointer("free")
	entry := operand.Mem{Base: pointer("cells")}
	step := build.GP64()
	build.MOVWQZX(line, step)
	build.LEAQ(entry.Idx(step, 4), entry.Base)
	build.MOVWQZX(line.Offset(2), step)
	build.SHLQ(operand.U8(2), step)
	freeAt := field(line, address("cell"))
	freeStep := field(line.Offset(2), address("cell"))
	overChunks(number("cell"), set.chunks(), []reg.Register{dst, src, free}, func(c chunk) {
		// Out along the line, then back, which restores the offsets.
		for way, advance := range []func(a, b operand.Op){build.ADDQ, build.SUBQ} {
			runs := make([]reg.VecVirtual, len(c))
			end := startOf(entry, address("cell"))
			c.each(func(i int, w width, offset int) {
				runs[i] = w.load(operand.Mem{Base: src, Index: end, Scale: 8, Disp: offset})
			})
			left := build.GP64()
			square := newLabel("square")
			done := newLabel("done")
			build.MOVWQZX(line.Offset(4), left)
			build.DECQ(left)
			build.JZ(operand.LabelRef(done))
			build.Label(square)
			advance(step, entry.Base)
			at := startOf(entry, address("cell"))
			advance(freeStep, freeAt)
			// The squares of an outer axis are more streams than the processor follows by itself.
			for ahead := 192; way == 0 && ahead <= 256; ahead += 64 {
				build.PREFETCHT0(operand.Mem{Base: src, Index: at, Scale: 8, Disp: ahead})
				build.PREFETCHT0(operand.Mem{Base: dst, Index: at, Scale: 8, Disp: ahead})
			}
			c.each(func(i int, w width, offset int) {
				open := w.and(w.source(operand.Mem{Base: free, Index: freeAt, Scale: 1, Disp: offset}), runs[i])
				w.orMemory(operand.Mem{Base: dst, Index: at, Scale: 8, Disp: offset}, open)
				here := w.source(operand.Mem{Base: src, Index: at, Scale: 8, Disp: offset})
				w.orInto(runs[i], here, open)
			})
			build.DECQ(left)
			build.JNZ(operand.LabelRef(square))
			build.Label(done)
		}
	})
	build.ADDQ(operand.U8(6), line.Base)
	build.DECQ(linesLeft)
	build.JNZ(operand.LabelRef("line"))
	end()
}

func (set isa) scatter() {
	set.begin("scatter", "func(dst, src, free []uint64, cells []uint32, targets []uint16)")
	dst := pointer("dst")
	src := pointer("src")
	free := pointer("free")
	cell := length("src")
	cells := operand.Mem{Base: pointer("cells")}
	overChunks(copyOf(cell), set.chunks(), []reg.Register{dst, src, free}, func(c chunk) {
		words := make([]reg.VecVirtual, len(c))
		c.each(func(i int, w width, offset int) { words[i] = w.load(operand.Mem{Base: src, Disp: offset}) })
		target := operand.Mem{Base: pointer("targets")}
		left := length("targets")
		loop := newLabel("target")
		build.Label(loop)
		freeAt := build.GP64()
		build.MOVWQZX(target, freeAt)
		at := startOf(cells.Idx(freeAt, 4), cell)
		build.IMULQ(cell, freeAt)
		c.each(func(i int, w width, offset int) {
			open := w.and(w.source(operand.Mem{Base: free, Index: freeAt, Scale: 8, Disp: offset}), words[i])
			w.orMemory(operand.Mem{Base: dst, Index: at, Scale: 8, Disp: offset}, open)
		})
		build.ADDQ(operand.U8(2), target.Base)
		build.DECQ(left)
		build.JNZ(operand.LabelRef(loop))
	})
	end()
}

func (set isa) gather() {
	set.begin("gather", "func(dst, src []uint64, words int, plan []uint32)")
	plan := operand.Mem{Base: pointer("plan")}
	planEnd := length("plan")
	build.LEAQ(plan.Idx(planEnd, 4), planEnd)
	words := number("words")
	build.Label("run")
	dst, src := pointer("dst"), pointer("src")
	build.LEAQ(operand.Mem{Base: dst, Index: startOf(plan, words), Scale: 8}, dst)
	next := build.GP64()
	build.MOVLQZX(plan.Offset(4), next)
	build.LEAQ(plan.Offset(8).Idx(next, 4), next)
	overChunks(copyOf(words), set.chunks(), []reg.Register{dst, src}, func(c chunk) {
		sums := make([]reg.VecVirtual, len(c))
		c.each(func(i int, w width, offset int) { sums[i] = w.load(operand.Mem{Base: dst, Disp: offset}) })
		source := operand.Mem{Base: build.GP64()}
		build.LEAQ(plan.Offset(8), source.Base)
		loop := newLabel("source")
		build.Label(loop)
		at := startOf(source, words)
		c.each(func(i int, w width, offset int) {
			w.orInto(sums[i], w.source(operand.Mem{Base: src, Index: at, Scale: 8, Disp: offset}), sums[i])
		})
		build.ADDQ(operand.U8(4), source.Base)
		build.CMPQ(source.Base, next)
		build.JB(operand.LabelRef(loop))
		c.each(func(i int, w width, offset int) { w.move(sums[i], operand.Mem{Base: dst, Disp: offset}) })
	})
	build.MOVQ(next, plan.Base)
	build.CMPQ(plan.Base, planEnd)
	build.JB(operand.LabelRef("run"))
	end()
}
