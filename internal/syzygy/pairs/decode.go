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

// prefixBits is how many bits one step of decoding looks at.
const prefixBits = 11

// step says what some prefixBits hold. Its low four bits count those that make whole codes, and the rest their entries.
// If no code is that short, it has no entries, and counts how much longer than the prefix the code is at least.
type step uint16

// Decoder reads the blocks of one section. It is safe for concurrent use.
type Decoder struct {
	steps    [1 << prefixBits]step
	shortest uint
	// The longer a code, the lower it is. floors has the lowest code of each length, from the top bit
	// of a word down, and offsets has what must be added to a code of that length to give its symbol.
	floors, offsets [64]uint64
	// In pairs, a symbol whose entries are all alike counts as single.
	pairs []pair
	spans []uint8 // one less than the entries of each symbol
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
	d := &Decoder{shortest: uint(shortest)}
	var lowest uint64
	for bits := longest; bits >= shortest; bits-- {
		first := number(bits - shortest)
		if bits < longest {
			lowest = (lowest + first - number(bits+1-shortest)) / 2
		}
		d.floors[bits] = lowest << (64 - bits)
		d.offsets[bits] = first - lowest
	}
	lengths := longest - shortest + 1
	if err := d.readPairs(code[4+2*lengths:], int(number(lengths))); err != nil {
		return nil, err
	}
	for prefix := range d.steps {
		d.steps[prefix] = d.stepOf(uint64(prefix) << (64 - prefixBits))
	}
	return d, nil
}

// next returns the symbol whose code is at the top of a word, and that code's length, which is at least some bits. A damaged file may not have the symbol.
func (d *Decoder) next(window uint64, bits uint) (uint64, uint) {
	for window < d.floors[bits&63] {
		bits++
	}
	return window>>(-bits&63) + d.offsets[bits&63], bits
}

func (d *Decoder) stepOf(prefix uint64) step {
	var used, entries uint
	for {
		// The ones that follow give the shortest code that can start so.
		s, bits := d.next((prefix|(1<<(64-prefixBits)-1))<<used, d.shortest)
		if used+bits <= prefixBits && s < uint64(len(d.spans)) {
			used += bits
			entries += uint(d.spans[s]) + 1
			continue
		}
		if used == 0 {
			return step(min(max(bits, prefixBits)-prefixBits, 15))
		}
		return step(entries<<4 | used)
	}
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
	if span > maxSpan {
		return span
	}
	d.spans[s] = uint8(span - 1)
	if left := d.pairs[d.pairs[s].left]; left.right == single && left == d.pairs[d.pairs[s].right] {
		d.pairs[s] = left
	}
	return span
}

// Bytes returns the memory that the decoder takes.
func (d *Decoder) Bytes() int { return 2*len(d.steps) + 16*len(d.floors) + 5*len(d.pairs) }

// Entry returns the entry at some place in a block, which has its Slack after it. It fails if the block does not reach so far.
func (d *Decoder) Entry(block []byte, place int) (entry int, ok bool) {
	var window uint64 // the next bits, from the top down
	var held uint     // how many of those come before the byte at next
	for next, left := 0, uint(place); next <= len(block)-8; {
		window |= binary.BigEndian.Uint64(block[next:]) >> (held & 63)
		next += int(63-held) >> 3
		held |= 56
		step := uint(d.steps[window>>(64-prefixBits)])
		entries, bits := step>>4, step&15
		// With no entries, the difference wraps around.
		if entries-1 >= left {
			bits += prefixBits
			if entries > 0 {
				bits = d.shortest
			}
			var s uint64
			s, bits = d.next(window, bits)
			if s >= uint64(len(d.spans)) {
				break
			}
			entries = uint(d.spans[s]) + 1
			if left < entries {
				return d.within(symbol(s), int(left)), true
			}
		}
		left -= entries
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
