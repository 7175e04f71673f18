package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bytes writes the operations on bytes. AVX2 cannot compress or expand them, so it shuffles eight at a time by a table.
func (set isa) bytes() {
	set.compress()
	set.expand("expandMax", build.VPMAXUB)
	set.expand("expandMin", build.VPMINUB)
	set.max()
	set.increment()
}

var tables = map[string]operand.Mem{}

// table returns a register with the address of some read-only words, which the file holds once.
func table(name string, count int, word func(i int) uint64) reg.Register {
	if _, isWritten := tables[name]; !isWritten {
		tables[name] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for i := range count {
			build.DATA(8*i, operand.U64(word(i)))
		}
	}
	address := build.GP64()
	build.LEAQ(tables[name], address)
	return address
}

// selectedPlaces has, for each mask of eight bits, the numbers of its bits, a byte each.
// One more word lets a shuffle read sixteen bytes at the last.
func selectedPlaces() reg.Register {
	return table("selectedPlaces", 257, func(mask int) (places uint64) {
		for shift, rest := 0, uint8(mask); rest != 0; shift, rest = shift+8, rest&(rest-1) {
			places |= uint64(bits.TrailingZeros8(rest)) << shift
		}
		return places
	})
}

// selectedRanks is the inverse: a byte for each bit, which counts the bits below it, or has the top bit if it is not set.
func selectedRanks() reg.Register {
	return table("selectedRanks", 256, func(mask int) (ranks uint64) {
		for place := range 8 {
			rank := uint64(0x80)
			if mask>>place&1 != 0 {
				rank = uint64(bits.OnesCount(uint(mask & (1<<place - 1))))
			}
			ranks |= rank << (8 * place)
		}
		return ranks
	})
}

// overMask runs the body on each word of the parameter "mask", and the 64 bytes of a slice that it stands for.
func overMask(param string, body func(word reg.GPVirtual, bytes operand.Mem)) {
	mask, left, bytes := pointer("mask"), length("mask"), pointer(param)
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("word")
	body(copyOf(operand.Mem{Base: mask}), operand.Mem{Base: bytes})
	build.ADDQ(operand.U8(8), mask)
	build.ADDQ(operand.U8(64), bytes)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("word"))
	build.Label("done")
}

// overMaskWithRuns is overMask with short cuts: nothing for a word with no bit, and whole for one with all, after which next moves on.
// The masks of the later points are nearly all such words.
func overMaskWithRuns(param string, next reg.Register, whole func(bytes operand.Mem), mixed func(word reg.GPVirtual, bytes operand.Mem)) {
	overMask(param, func(word reg.GPVirtual, bytes operand.Mem) {
		build.TESTQ(word, word)
		build.JZ(operand.LabelRef("passed"))
		build.CMPQ(word, operand.I8(-1))
		build.JNE(operand.LabelRef("mixed"))
		whole(bytes)
		build.ADDQ(operand.U8(64), next)
		build.JMP(operand.LabelRef("passed"))
		build.Label("mixed")
		mixed(word, bytes)
		build.Label("passed")
	})
}

func maskRegister(word reg.GPVirtual) reg.OpmaskVirtual {
	k := build.K()
	build.KMOVQ(word, k)
	return k
}

// takeByte shifts the lowest byte out of a word, and returns it.
func takeByte(word reg.GPVirtual) reg.GPVirtual {
	low := build.GP64()
	build.MOVBLZX(word.As8(), low.As32())
	build.SHRQ(operand.U8(8), word)
	return low
}

// advance moves a pointer on by some bytes for each bit of a mask, which it spoils.
func advance(pointer reg.Register, mask reg.GPVirtual, bytes uint8) {
	build.POPCNTQ(mask, mask)
	build.LEAQ(operand.Mem{Base: pointer, Index: mask, Scale: bytes}, pointer)
}

// The AVX-512 bodies merge where they could zero, and into the register that they read:
// on some processors the zeroing forms wait for the last value of their target.
func (set isa) compress() {
	set.begin("compress", "func(dst, src []byte, mask []uint64) int")
	next := pointer("dst")
	if set.words == 8 {
		overMask("src", func(word reg.GPVirtual, src operand.Mem) {
			bytes := set.words.load(src)
			build.VPCOMPRESSB(bytes, maskRegister(word), bytes)
			set.words.move(bytes, operand.Mem{Base: next})
			advance(next, word, 1)
		})
	} else {
		compressByTable(next)
	}
	build.SUBQ(pointer("dst"), next)
	build.Store(next, build.ReturnIndex(0))
	end()
}

// compressByTable reads all of a word's bytes before it writes any, since many virtual machines hold back a load until earlier stores have their addresses.
func compressByTable(next reg.Register) {
	const w width = 4
	places := selectedPlaces()
	overMaskWithRuns("src", next, func(src operand.Mem) {
		first, second := w.load(src), w.load(src.Offset(32))
		w.move(first, operand.Mem{Base: next})
		w.move(second, operand.Mem{Base: next, Disp: 32})
	}, func(word reg.GPVirtual, src operand.Mem) {
		var parts [8]reg.VecVirtual
		var masks [8]reg.GPVirtual
		for i := range parts {
			masks[i] = takeByte(word)
			parts[i] = width(1).load(src.Offset(8 * i))
			build.VPSHUFB(operand.Mem{Base: places, Index: masks[i], Scale: 8}, parts[i], parts[i])
		}
		for i, part := range parts {
			build.VMOVQ(part, operand.Mem{Base: next})
			advance(next, masks[i], 1)
		}
	})
}

func (set isa) expand(name string, keep instruction) {
	set.begin(name, "func(dst, src []byte, mask []uint64)")
	w, next := set.words, pointer("src")
	if w == 8 {
		overMask("dst", func(word reg.GPVirtual, dst operand.Mem) {
			mask, bytes, kept := maskRegister(word), w.load(operand.Mem{Base: next}), w.load(dst)
			build.VPEXPANDB(bytes, mask, bytes)
			keep(bytes, kept, mask, kept)
			w.move(kept, dst)
			advance(next, word, 1)
		})
		end()
		return
	}
	ranks := selectedRanks()
	// A shuffle numbers sixteen bytes, so every second eight start at 8.
	starts := w.load(operand.Mem{Base: table("eighthStarts", 4, func(i int) uint64 { return uint64(i%2) * 0x0808080808080808 })})
	overMaskWithRuns("dst", next, func(dst operand.Mem) {
		halves := [2]reg.VecVirtual{w.load(operand.Mem{Base: next}), w.load(operand.Mem{Base: next, Disp: 32})}
		for half, bytes := range halves {
			keep(dst.Offset(32*half), bytes, bytes)
			w.move(bytes, dst.Offset(32*half))
		}
	}, func(word reg.GPVirtual, dst operand.Mem) {
		for half := range 2 {
			bytes, order := w.register(), w.register()
			for part := range 4 {
				mask := takeByte(word)
				insertWord(bytes, operand.Mem{Base: next}, part)
				insertWord(order, operand.Mem{Base: ranks, Index: mask, Scale: 8}, part)
				advance(next, mask, 1)
			}
			old := w.load(dst.Offset(32 * half))
			build.VPOR(starts, order, order)
			build.VPSHUFB(order, bytes, bytes)
			keep(old, bytes, bytes)
			build.VPBLENDVB(order, old, bytes, bytes)
			w.move(bytes, dst.Offset(32*half))
		}
	})
	end()
}

// insertWord loads one of an AVX2 register's four words. The first must come first.
func insertWord(dst reg.VecVirtual, word operand.Mem, place int) {
	if place == 0 {
		build.VPBROADCASTQ(word, dst)
		return
	}
	everywhere := build.YMM()
	build.VPBROADCASTQ(word, everywhere)
	build.VPBLENDD(operand.U8(0b11<<(2*place)), everywhere, dst, dst)
}

func (set isa) max() {
	set.begin("max", "func(dst, src []byte)")
	w, words := set.words, length("dst")
	build.SHRQ(operand.U8(3), words)
	dst, src := pointer("dst"), pointer("src")
	overChunks(words, []chunk{{w}}, []reg.Register{dst, src}, func(chunk) {
		greater := w.load(operand.Mem{Base: src})
		build.VPMAXUB(operand.Mem{Base: dst}, greater, greater)
		w.move(greater, operand.Mem{Base: dst})
	})
	end()
}

func (set isa) increment() {
	set.begin("increment", "func(dst []byte, mask []uint64)")
	w, minusOne, ranks := set.words, set.ones(), selectedRanks()
	overMask("dst", func(word reg.GPVirtual, dst operand.Mem) {
		if w == 8 {
			bytes := w.load(dst)
			build.VPSUBB(minusOne, bytes, maskRegister(word), bytes)
			w.move(bytes, dst)
			return
		}
		for half := range 2 {
			bytes, selected := w.load(dst.Offset(32*half)), w.register()
			for part := range 4 {
				insertWord(selected, operand.Mem{Base: ranks, Index: takeByte(word), Scale: 8}, part)
			}
			build.VPCMPGTB(minusOne, selected, selected)
			build.VPSUBB(selected, bytes, bytes)
			w.move(bytes, dst.Offset(32*half))
		}
	})
	end()
}

// below has only an AVX2 body, since memory sets its pace.
func below() {
	set := isa{"AVX2", 4}
	set.begin("below", "func(mask []uint64, src []byte, limit uint64)")
	w, limit := set.words, number("limit")
	build.DECQ(limit)
	greatest := set.broadcast(limit)
	build.VPBROADCASTB(greatest.AsX(), greatest)
	next := pointer("mask")
	overMask("src", func(_ reg.GPVirtual, src operand.Mem) {
		for half := range 2 {
			isBelow, found := w.register(), build.GP32()
			build.VPMAXUB(src.Offset(32*half), greatest, isBelow)
			build.VPCMPEQB(greatest, isBelow, isBelow)
			build.VPMOVMSKB(isBelow, found)
			build.MOVL(found, operand.Mem{Base: next, Disp: 4 * half})
		}
		build.ADDQ(operand.U8(8), next)
	})
	end()
}
