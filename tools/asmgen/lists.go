package main

import (
	"math/big"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// overList runs the body on each 32-bit value of a parameter, in every lane of a register.
func (set isa) overList(param string, body func(value reg.VecVirtual)) {
	loop, done := newLabel("value"), newLabel("listed")
	next, left := pointer(param), length(param)
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(done))
	build.Label(loop)
	value := set.words.register()
	build.VPBROADCASTD(operand.Mem{Base: next}, value)
	body(value)
	build.ADDQ(operand.U8(4), next)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(loop))
	build.Label(done)
}

// lanes returns how many 32-bit values a register holds.
func (set isa) lanes() int { return 2 * int(set.words) }

func (set isa) laneNumbers() reg.VecVirtual {
	return set.words.load(operand.Mem{Base: table("laneNumbers", 8, func(i int) uint64 { return uint64(2*i+1)<<32 | uint64(2*i) })})
}

// overSets runs the body on each register of the parameter "sets". The lanes after the last set are 0.
// The body is given the lanes in use: an opmask, or for AVX2 a register with all ones in those.
func (set isa) overSets(body func(sets reg.VecVirtual, used reg.Register)) {
	w := set.words
	next, left := pointer("sets"), length("sets")
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	numbers := set.laneNumbers()
	build.Label("sets")
	sets, count := w.register(), set.broadcast(left)
	build.VPSHUFD(operand.U8(0), count, count)
	var used reg.Register = count
	if w == 8 {
		used = build.K()
		build.VPCMPGTD(numbers, count, used)
		build.VMOVDQU32_Z(operand.Mem{Base: next}, used, sets)
	} else {
		build.VPCMPGTD(numbers, count, used)
		build.VPMASKMOVD(operand.Mem{Base: next}, used, sets)
	}
	body(sets, used)
	build.ADDQ(operand.U8(w.bytes()), next)
	build.SUBQ(operand.U8(set.lanes()), left)
	build.JG(operand.LabelRef("sets"))
	build.Label("done")
}

// appendSelected stores some lanes at a pointer, and moves it past them. They are given by an opmask,
// or for AVX2 by the top bits of a register. That needs the address of selectedPlaces.
func (set isa) appendSelected(next, places reg.Register, values reg.VecVirtual, selected reg.Register) {
	w, mask := set.words, build.GP64()
	if w == 8 {
		build.VPCOMPRESSD(values, selected, values)
		build.KMOVW(selected, mask.As32())
	} else {
		order := w.register()
		build.VMOVMSKPS(selected, mask.As32())
		build.VPMOVZXBD(operand.Mem{Base: places, Index: mask, Scale: 8}, order)
		build.VPERMD(values, order, values)
	}
	w.move(values, operand.Mem{Base: next})
	advance(next, mask, 4)
}

// bothMeet selects the lanes in which a register has a bit in common with each of two others.
func (set isa) bothMeet(a, first, second reg.VecVirtual) reg.Register {
	if set.words == 8 {
		selected := build.K()
		build.VPTESTMD(a, first, selected)
		build.VPTESTMD(a, second, selected, selected)
		return selected
	}
	selected := set.words.and(a, first)
	build.VPMINUD(set.words.and(a, second), selected, selected)
	build.VPCMPGTD(set.zero(), selected, selected)
	return selected
}

// ones returns a register with every bit set.
func (set isa) ones() reg.VecVirtual { return set.broadcast(copyOf(operand.I32(-1))) }

// storeCount returns the number of 32-bit values from the parameter "dst" to a pointer.
func storeCount(next reg.Register) {
	build.SUBQ(pointer("dst"), next)
	build.SHRQ(operand.U8(2), next)
	build.Store(next, build.ReturnIndex(0))
}

func (set isa) steps() {
	set.begin("steps", "func(dst, sets, links, lines []uint32) int")
	w, next, places, ones := set.words, pointer("dst"), selectedPlaces(), set.ones()
	set.overSets(func(sets reg.VecVirtual, _ reg.Register) {
		movable, empty := w.or(sets, sets), w.without(ones, sets)
		set.overList("lines", func(line reg.VecVirtual) {
			if w == 8 {
				isFull := build.K()
				build.VPTESTNMD(line, empty, isFull)
				build.VPANDND(movable, line, isFull, movable)
			} else {
				isFull := w.and(line, empty)
				build.VPCMPEQD(set.zero(), isFull, isFull)
				build.VPANDN(movable, w.and(line, isFull), movable)
			}
		})
		set.overList("links", func(link reg.VecVirtual) {
			moved := w.binary(build.VPXOR, build.VPXORQ, link, sets, w.register())
			set.appendSelected(next, places, moved, set.bothMeet(link, movable, empty))
		})
	})
	storeCount(next)
	end()
}

// renumber cuts a set into digits, each of which picks a lane from a register of its own.
func (set isa) renumber() {
	const points = 24
	set.begin("renumber", "func(dst, sets []uint32, numbering *Numbering) int")
	w, next, places, numbering := set.words, pointer("dst"), selectedPlaces(), number("numbering")
	digitBits := bits.TrailingZeros(uint(set.lanes()))
	digits, numbers := make([]reg.VecVirtual, points/digitBits), set.laneNumbers()
	for i := range digits {
		digits[i] = set.zero()
	}
	for bit := range digitBits {
		hasBit := w.shift(build.VPSLLD, operand.U8(31-bit), numbers)
		build.VPSRAD(operand.U8(31), hasBit, hasBit)
		for i, digit := range digits {
			renumbered := w.register()
			build.VPBROADCASTD(operand.Mem{Base: numbering, Disp: 4 * (i*digitBits + bit)}, renumbered)
			w.orInto(digit, digit, w.and(hasBit, renumbered))
		}
	}
	set.overSets(func(sets reg.VecVirtual, used reg.Register) {
		renumbered := set.zero()
		for i, digit := range digits {
			part := w.shift(build.VPSRLD, operand.U8(i*digitBits), sets)
			build.VPERMD(digit, part, part)
			w.orInto(renumbered, renumbered, part)
		}
		if w == 8 {
			build.VPCMPD(operand.U8(notLess), set.zero(), renumbered, used, used)
		} else {
			build.VPANDN(used, renumbered, used)
		}
		set.appendSelected(next, places, renumbered, used)
	})
	storeCount(next)
	end()
}

// notLess is a predicate of VPCMPD.
const notLess = 5

// rank takes a set's members from the lowest up, and looks each up by the zeros above it.
// It has no AVX2 body, since that can neither count zeros nor look up among so many.
func rank() {
	const maxMembers, placeBytes = 9, 32 * 4
	set := isa{"AVX512", 8}
	set.begin("rank", "func(dst, sets []uint32, added uint64, ranker *Ranker)")
	w, next := set.words, pointer("dst")
	weight := func(i int) uint64 { return new(big.Int).Binomial(int64(31-i%32), int64(i/32+1)).Uint64() }
	weights := table("memberWeights", maxMembers*placeBytes/8, func(i int) uint64 { return weight(2*i+1)<<32 | weight(2*i) })
	size := copyOf(operand.Mem{Base: number("ranker")})
	build.IMUL3Q(operand.U32(placeBytes), size, size)
	build.ADDQ(weights, size)
	added, minusOne := w.register(), set.ones()
	build.VPBROADCASTD(number("added").(reg.GPVirtual).As32(), added)
	set.overSets(func(sets reg.VecVirtual, _ reg.Register) {
		sum, places := set.zero(), operand.Mem{Base: copyOf(weights)}
		w.orInto(sets, sets, added)
		build.JMP(operand.LabelRef("test"))
		build.Label("member")
		less := w.register()
		build.VPADDD(minusOne, sets, less)
		zeros := w.without(sets, less)
		build.VPANDD(less, sets, sets)
		build.VPLZCNTD(zeros, zeros)
		build.VPERMI2D(places.Offset(w.bytes()), w.load(places), zeros)
		build.VPADDD(zeros, sum, sum)
		build.ADDQ(operand.U32(placeBytes), places.Base)
		build.Label("test")
		build.CMPQ(places.Base, size)
		build.JB(operand.LabelRef("member"))
		w.move(sum, operand.Mem{Base: next})
		build.ADDQ(operand.U8(w.bytes()), next)
	})
	end()
}

// sift cuts the parameter "places" down to those for which the body leaves a register at 1, not 0, and returns their number.
// It reads four before it changes anything, since many virtual machines hold back a load until earlier stores have their addresses.
func sift(body func(place, isKept reg.GPVirtual)) {
	first, left := pointer("places"), length("places")
	next, count, isKept := copyOf(first), copyOf(operand.U32(0)), build.GP64()
	for _, batch := range []int{4, 1} {
		loop, done := newLabel("places"), newLabel("sifted")
		build.Label(loop)
		build.CMPQ(left, operand.U8(batch))
		build.JB(operand.LabelRef(done))
		places := make([]reg.GPVirtual, batch)
		for i := range places {
			places[i] = build.GP64()
			build.MOVLQZX(operand.Mem{Base: next, Disp: 4 * i}, places[i])
		}
		for _, place := range places {
			build.XORL(isKept.As32(), isKept.As32())
			body(place, isKept)
			build.MOVL(place.As32(), operand.Mem{Base: first, Index: count, Scale: 4})
			build.ADDQ(isKept, count)
		}
		build.ADDQ(operand.U8(4*batch), next)
		build.SUBQ(operand.U8(batch), left)
		build.JMP(operand.LabelRef(loop))
		build.Label(done)
	}
	build.Store(count, build.ReturnIndex(0))
	build.RET()
}

// claim and countDown take no vectors, but fewer instructions than the compiler's.
func claim() {
	isa{"AVX2", 4}.begin("claim", "func(places []uint32, taken []uint64) int")
	taken := pointer("taken")
	sift(func(place, isKept reg.GPVirtual) {
		index, word := copyOf(place), build.GP32()
		build.SHRQ(operand.U8(5), index)
		at := operand.Mem{Base: taken, Index: index, Scale: 4}
		build.MOVL(at, word)
		build.BTSL(place.As32(), word)
		build.SETCC(isKept.As8())
		build.MOVL(word, at)
	})
}

// countDown needs no comparison, since a byte overflows as it goes from 128 to bitvec.Spent.
func countDown() {
	isa{"AVX2", 4}.begin("countDown", "func(places []uint32, counts []byte) int")
	counts := pointer("counts")
	sift(func(place, isKept reg.GPVirtual) {
		build.SUBB(operand.U8(1), operand.Mem{Base: counts, Index: place, Scale: 1})
		build.SETOS(isKept.As8())
	})
}
