package bitvec

import (
	"encoding/binary"
	"math/bits"
)

// The operations on bytes take a mask with a bit for each byte, and so 64 bytes for each of its
// words. Both slices must have the capacity for those. Every byte that is compared must be below 128.
type byteBodies struct {
	compress  func(dst, src []byte, mask []uint64) int
	expandMax func(dst, src []byte, mask []uint64)
	expandMin func(dst, src []byte, mask []uint64)
	max       func(dst, src []byte)
	increment func(dst []byte, mask []uint64)
	below     func(mask []uint64, src []byte, limit uint64)
	transpose func(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32)

	transposeBits func(square *[64]uint64)
}

// Compress copies the bytes of src that a mask selects to the start of dst, and returns their number. It spoils the rest of dst.
func Compress(dst, src []byte, mask []uint64) int {
	return active.compress(dst[:64*len(mask)], src[:64*len(mask)], mask)
}

// ExpandMax deals the bytes of src, in order, to those of dst that a mask selects. Each keeps the greater.
func ExpandMax(dst, src []byte, mask []uint64) {
	active.expandMax(dst[:64*len(mask)], src[:64*len(mask)], mask)
}

// ExpandMin is ExpandMax for the lesser.
func ExpandMin(dst, src []byte, mask []uint64) {
	active.expandMin(dst[:64*len(mask)], src[:64*len(mask)], mask)
}

// Max does dst = max(dst, src), for a multiple of 64 bytes.
func Max(dst, src []byte) { active.max(dst[:len(dst)&^63], src[:len(dst)]) }

// Increment adds one to the bytes that a mask selects. None may be 255.
func Increment(dst []byte, mask []uint64) { active.increment(dst[:64*len(mask)], mask) }

// Below sets a mask to the bytes that are less than a limit, which is from 1 to 128. They may be any bytes.
func Below(mask []uint64, src []byte, limit byte) {
	active.below(mask, src[:64*len(mask)], uint64(limit))
}

// The portable bodies hold eight bytes in a word.
const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
)

func belowGo(mask []uint64, src []byte, limit uint64) {
	const gathersTopBits = 0x0002040810204081
	toTop := (128 - limit) * eachByte
	for i := range mask {
		var reaching uint64
		for part, group := 0, (*[64]byte)(src[64*i:]); part < 64; part += 8 {
			word := binary.LittleEndian.Uint64(group[part:])
			reaching |= (word&^topBits + toTop | word) & topBits * gathersTopBits >> 56 << part
		}
		mask[i] = ^reaching
	}
}

func incrementGo(dst []byte, mask []uint64) {
	for i, selected := range mask {
		for part, group := 0, (*[64]byte)(dst[64*i:]); part < 64; part += 8 {
			sum := binary.LittleEndian.Uint64(group[part:]) + squeezes[uint8(selected>>part)].selected&eachByte
			binary.LittleEndian.PutUint64(group[part:], sum)
		}
	}
}

// squeeze says how some bytes of a word close up: in three rounds, in which some go down by one place, two and four.
type squeeze struct {
	selected uint64
	moving   [3]uint64 // by round: where those bytes stand before it
}

var squeezes = func() (all [256]squeeze) {
	for mask := range all {
		for place := range 8 {
			if mask>>place&1 == 0 {
				continue
			}
			all[mask].selected |= 0xFF << (8 * place)
			gap := bits.OnesCount(uint(^mask & (1<<place - 1)))
			for round := range 3 {
				all[mask].moving[round] |= uint64(gap>>round&1) * 0xFF << (8 * (place - gap%(1<<round)))
			}
		}
	}
	return all
}()

func compressGo(dst, src []byte, mask []uint64) (count int) {
	for i, selected := range mask {
		if selected == ^uint64(0) {
			count += copy(dst[count:], src[64*i:][:64])
			continue
		}
		for at := 64 * i; selected != 0; at, selected = at+8, selected>>8 {
			s := &squeezes[uint8(selected)]
			word := binary.LittleEndian.Uint64(src[at:]) & s.selected
			word = word&^s.moving[0] | word&s.moving[0]>>8
			word = word&^s.moving[1] | word&s.moving[1]>>16
			word = word&^s.moving[2] | word&s.moving[2]>>32
			binary.LittleEndian.PutUint64(dst[count:], word)
			count += bits.OnesCount8(uint8(selected))
		}
	}
	return count
}

// atLeast has all ones in the bytes in which a is at least b, which must be below 128 in every byte.
func atLeast(a, b uint64) uint64 { return (a | topBits - b) & topBits >> 7 * 0xFF }

func expandMaxGo(dst, src []byte, mask []uint64) { expandGo(dst, src, mask, 0) }
func expandMinGo(dst, src []byte, mask []uint64) { expandGo(dst, src, mask, ^uint64(0)) }

// expandGo keeps the greater byte, or if reversed has all ones, the lesser.
func expandGo(dst, src []byte, mask []uint64, reversed uint64) {
	count := 0
	for i, selected := range mask {
		for at := 64 * i; selected != 0; at, selected = at+8, selected>>8 {
			s := &squeezes[uint8(selected)]
			word, old := binary.LittleEndian.Uint64(src[count:]), binary.LittleEndian.Uint64(dst[at:])
			word ^= (word ^ word<<32) & s.moving[2]
			word ^= (word ^ word<<16) & s.moving[1]
			word ^= (word ^ word<<8) & s.moving[0]
			replaced := (atLeast(word, old&^topBits) ^ reversed) & s.selected
			binary.LittleEndian.PutUint64(dst[at:], old^(old^word)&replaced)
			count += bits.OnesCount8(uint8(selected))
		}
	}
}

func maxGo(dst, src []byte) {
	for at := 0; at < len(dst); at += 8 {
		word, old := binary.LittleEndian.Uint64(src[at:]), binary.LittleEndian.Uint64(dst[at:])
		binary.LittleEndian.PutUint64(dst[at:], old^(old^word)&atLeast(word, old))
	}
}
