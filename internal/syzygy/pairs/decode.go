// Package pairs is the compression of Syzygy's files.
//
// A symbol is a single entry, or a pair of symbols, and stands for up to 256 entries. A section has up to 4,095 symbols, each with a
// Huffman code, and a block is as many whole codes as fit. So one entry is found by adding up the spans of a block's symbols.
package pairs

import (
	"encoding/binary"
	"errors"
)

const (
	maxSymbols = 1<<12 - 1
	maxSpan    = 256
	// maxCodeBits is the longest code that every reader can take.
	maxCodeBits = 32
	// maxBlockEntries is what two bytes can count.
	maxBlockEntries = 1 << 16
)

// symbol is the number of a symbol.
type symbol uint16

// single stands as the right half of a symbol that is one entry. The left half is then that entry.
const single symbol = maxSymbols

type pair struct{ left, right symbol }

// Slack is how many bytes after its block Entry may read. They need mean nothing.
const Slack = 16

// prefixBits is how many of a code's first bits choose its length, if it is no longer than that.
const prefixBits = 12

// Decoder reads the blocks of one section. It is safe for concurrent use.
type Decoder struct {
	// leastBits has, by a code's first bits, the least length that it may have.
	leastBits [1 << prefixBits]uint8
	// The longer a code, the lower it is. floors has the lowest code of each length, from the top bit
	// of a word down, and offsets has what must be added to a code of that length to give its symbol.
	floors, offsets [64]uint64
	pairs           []pair
	spans           []uint8 // one less than the entries of each symbol
}

// errCode is for a description that no writer makes.
var errCode = errors.New("its code is not sound")

// NewDecoder reads the description of a code, whose size must agree with the counts in it.
func NewDecoder(code []byte) (*Decoder, error) {
	longest, shortest := int(code[0]), int(code[1])
	if shortest < 1 || shortest > longest || longest > maxCodeBits {
		return nil, errCode
	}
	// The first symbol of each length is followed by the number of symbols.
	number := func(i int) uint64 { return uint64(binary.LittleEndian.Uint16(code[2+2*i:])) }
	d := new(Decoder)
	var lowest uint64
	for bits := longest; bits >= shortest; bits-- {
		first := number(bits - shortest)
		if bits < longest {
			lowest = (lowest + first - number(bits+1-shortest)) / 2
		}
		d.floors[bits] = lowest << (64 - bits)
		d.offsets[bits] = first - lowest
	}
	bits := shortest
	for prefix := len(d.leastBits) - 1; prefix >= 0; prefix-- {
		for uint64(prefix+1)<<(64-prefixBits)-1 < d.floors[bits] {
			bits++
		}
		d.leastBits[prefix] = uint8(bits)
	}
	lengths := longest - shortest + 1
	return d, d.readPairs(code[4+2*lengths:], int(number(lengths)))
}

func (d *Decoder) readPairs(data []byte, count int) error {
	d.pairs = make([]pair, count)
	for i := range d.pairs {
		both := symbol(data[3*i+1])
		d.pairs[i] = pair{symbol(data[3*i]) | both&15<<8, both>>4 | symbol(data[3*i+2])<<4}
	}
	d.spans = make([]uint8, count)
	for s := range d.pairs {
		if d.measure(symbol(s), 0) > maxSpan {
			return errCode
		}
	}
	return nil
}

// measure returns the entries of a symbol, and notes them. It returns too many for one that lacks a half, or holds itself.
func (d *Decoder) measure(s symbol, depth int) int {
	switch {
	case int(s) >= len(d.pairs) || depth > maxSpan:
		return maxSpan + 1
	case d.pairs[s].right == single || d.spans[s] > 0:
		return int(d.spans[s]) + 1
	}
	span := d.measure(d.pairs[s].left, depth+1)
	if span <= maxSpan {
		span += d.measure(d.pairs[s].right, depth+1)
	}
	d.spans[s] = uint8(span - 1)
	return span
}

// Bytes returns the memory that the decoder takes.
func (d *Decoder) Bytes() int { return len(d.leastBits) + 16*len(d.floors) + 5*len(d.pairs) }

// Entry returns the entry at some place in a block, which has its Slack after it. It fails if the block does not reach so far.
func (d *Decoder) Entry(block []byte, place int) (entry int, ok bool) {
	var window uint64 // the next bits, from the top down
	var held uint     // how many of those come before the byte at next
	spans := d.spans
	for next := 0; next <= len(block)-8; {
		window |= binary.BigEndian.Uint64(block[next:]) >> (held & 63)
		next += int(63-held) >> 3
		held |= 56
		bits := uint(d.leastBits[window>>(64-prefixBits)])
		for window < d.floors[bits&63] {
			bits++
		}
		s := window>>(-bits&63) + d.offsets[bits&63]
		if s >= uint64(len(spans)) {
			break
		}
		if place <= int(spans[s]) {
			return d.within(symbol(s), place), true
		}
		place -= int(spans[s]) + 1
		window <<= bits & 63
		held -= bits
	}
	return 0, false
}

// within returns the entry at some place in a symbol.
func (d *Decoder) within(s symbol, place int) int {
	p := d.pairs[s]
	for p.right != single {
		half, rest := p.right, place-int(d.spans[p.left])-1
		if rest < 0 {
			half = p.left
			rest = place
		}
		p = d.pairs[half]
		place = rest
	}
	return int(p.left)
}
