package pairs

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// code is a symbol's Huffman code, with the entries that it stands for.
type code struct {
	value uint32
	bits  uint8 // 0 for a symbol that is only a half of others
	span  uint16
}

// codeLengths returns the bits of each symbol's Huffman code, given how often it is used. At least two must be.
func codeLengths(uses []int) []uint8 {
	type tree struct{ weight, parent int }
	var used []int
	total := 0
	for s, count := range uses {
		total += count
		if count > 0 {
			used = append(used, s)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(uses[a], uses[b]) })
	// The leaves and the joined trees are each in order of weight, so the lightest is at the front of one.
	// A leaf weighs at least a millionth of all, and so lies at most 29 deep.
	trees := make([]tree, len(used), 2*len(used))
	for i, s := range used {
		trees[i].weight = max(uses[s], total>>20+1)
	}
	for leaf, joined := 0, len(used); len(trees) < 2*len(used)-1; {
		weight := 0
		for range 2 {
			lightest := &joined
			if leaf < len(used) && (joined == len(trees) || trees[leaf].weight <= trees[joined].weight) {
				lightest = &leaf
			}
			weight += trees[*lightest].weight
			trees[*lightest].parent = len(trees)
			*lightest++
		}
		trees = append(trees, tree{weight: weight})
	}
	depths := make([]uint8, len(trees))
	for i := len(trees) - 2; i >= 0; i-- {
		depths[i] = depths[trees[i].parent] + 1
	}
	lengths := make([]uint8, len(uses))
	for i, s := range used {
		lengths[s] = depths[i]
	}
	return lengths
}

// codes gives a code to each symbol that is used and to each single entry, and describes them as NewDecoder reads it.
func (d *dictionary) codes() (codes []code, description []byte) {
	uses := make([]int, len(d.words))
	for s, w := range d.words {
		uses[s] = w.uses
		if w.right == single {
			uses[s] = max(1, w.uses)
		}
	}
	lengths := codeLengths(uses)
	// A file numbers its symbols from the longest code to the shortest.
	var order []symbol
	isNeeded, _ := d.used(1)
	for s, is := range isNeeded {
		if is {
			order = append(order, symbol(s))
		}
	}
	slices.SortStableFunc(order, func(a, b symbol) int { return cmp.Compare(lengths[b], lengths[a]) })
	codes = make([]code, len(d.words))
	var firsts []uint16 // by length, from the longest down
	longest, value, number := lengths[order[0]], uint32(0), 0
	for bits := longest; number < len(order) && lengths[order[number]] > 0; bits-- {
		firsts = append(firsts, uint16(number))
		for ; number < len(order) && lengths[order[number]] == bits; number++ {
			codes[order[number]] = code{value, bits, d.words[order[number]].span}
			value++
		}
		value /= 2
	}
	slices.Reverse(firsts)
	description, _ = binary.Append([]byte{longest, longest + 1 - uint8(len(firsts))}, binary.LittleEndian, append(firsts, uint16(len(order)))) // it takes any slice of numbers
	return codes, d.appendPairs(description, order)
}

func (d *dictionary) appendPairs(description []byte, order []symbol) []byte {
	numbers := make([]symbol, len(d.words))
	for number, s := range order {
		numbers[s] = symbol(number)
	}
	for _, s := range order {
		p := d.words[s].pair
		if p.right != single {
			p = pair{numbers[p.left], numbers[p.right]}
		}
		description = append(description, byte(p.left), byte(p.left>>8|p.right<<4), byte(p.right>>4))
	}
	return append(description, make([]byte, len(order)%2)...)
}

// nextBlock returns how many of some symbols fit a block, and their entries.
func nextBlock(codes []code, symbols []symbol, blockBits uint8) (count, entries int) {
	room := 8 << blockBits
	for ; count < len(symbols); count++ {
		c := codes[symbols[count]]
		if int(c.bits) > room || entries+int(c.span) > maxBlockEntries {
			break
		}
		room -= int(c.bits)
		entries += int(c.span)
	}
	return count, entries
}

// pack returns the blocks of some symbols.
func pack(codes []code, symbols []symbol, blockBits uint8) (blocks []byte) {
	for len(symbols) > 0 {
		count, _ := nextBlock(codes, symbols, blockBits)
		end := len(blocks) + 1<<blockBits
		var pending uint64 // the bits that are not yet written, from the top down
		held := uint8(0)
		for _, s := range symbols[:count] {
			held += codes[s].bits
			pending |= uint64(codes[s].value) << (-held & 63)
			if held >= 32 {
				blocks = binary.BigEndian.AppendUint32(blocks, uint32(pending>>32))
				pending <<= 32
				held -= 32
			}
		}
		if held > 0 {
			blocks = binary.BigEndian.AppendUint32(blocks, uint32(pending>>32))
		}
		blocks = append(blocks, make([]byte, end-len(blocks))...)
		symbols = symbols[count:]
	}
	return blocks
}
