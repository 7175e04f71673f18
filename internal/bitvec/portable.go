package bitvec

import "encoding/binary"

// portable runs on every processor, and is the twin that tests hold the assembly to.
var portable = bodies{"go", orGo, orAndGo, claimGo, trapGo, spreadGo, carryGo, slideGo, scatterGo, depositGo, extractGo}

func orGo(dst, src []uint64) {
	for i, word := range src {
		dst[i] |= word
	}
}

func orAndGo(dst, src, mask []uint64) {
	for i, word := range src {
		dst[i] |= word & mask[i]
	}
}

func claimGo(found, open []uint64) bool {
	var all uint64
	for i := range found {
		found[i] &= open[i]
		open[i] &^= found[i]
		all |= found[i]
	}
	return all != 0
}

func trapGo(escapes, open []uint64) bool {
	var all uint64
	for i := range escapes {
		escapes[i] = open[i] &^ escapes[i]
		open[i] &^= escapes[i]
		all |= escapes[i]
	}
	return all != 0
}

func (g *Grid) sideways(word uint64) uint64 { return word<<1&g.NotFirst | word>>1&g.NotLast }

func spreadGo(dst, src []uint64, grid *Grid) {
	for i, word := range src {
		side := grid.sideways(word)
		dst[i] |= side | (side|word)<<grid.Files | (side|word)>>grid.Files
	}
}

func carryGo(dst, src, mask []uint64, grid *Grid, left, right uint64) {
	for i, word := range src {
		dst[i] |= (word | grid.sideways(word)) << left >> right & mask[i]
	}
}

func slideGo(dst, src, free []uint64, cell, stride int, lines []Line) {
	for _, line := range lines {
		first, step, count := int(line.First), int(line.Step), int(line.Count)
		for word := range cell {
			scan(dst[word:], src[word:], free[word:], cell, stride, first, step, count)
			scan(dst[word:], src[word:], free[word:], cell, stride, first+(count-1)*step, -step, count)
		}
	}
}

// scan carries along a line the placements that can still see a square of src behind them.
func scan(dst, src, free []uint64, cell, stride, square, step, count int) {
	var run uint64
	for range count {
		run &= free[square*cell]
		dst[square*stride] |= run
		run |= src[square*stride]
		square += step
	}
}

func scatterGo(dst, src, free []uint64, stride int, targets []uint16) {
	for _, target := range targets {
		orAndGo(dst[int(target)*stride:], src, free[int(target)*len(src):])
	}
}

const eachByte = 0x0101010101010101

func depositGo(bytes []byte, plane []uint64, value uint64) {
	for i := range len(bytes) / 8 {
		// Copy eight bits into every byte, keep bit k in byte k, and carry it to that byte's top.
		spread := (plane[i/8] >> (i % 8 * 8) & 0xFF) * eachByte & 0x8040201008040201
		ones := (spread + 0x7F*eachByte) >> 7 & eachByte
		binary.LittleEndian.PutUint64(bytes[8*i:], binary.LittleEndian.Uint64(bytes[8*i:])|ones*value)
	}
}

func extractGo(plane []uint64, bytes []byte, shift uint64) {
	clear(plane)
	for i := range len(bytes) / 8 {
		// The product gathers the low bit of each byte in the top byte.
		ones := binary.LittleEndian.Uint64(bytes[8*i:]) >> (7 - shift) & eachByte
		plane[i/8] |= ones * 0x0102040810204080 >> 56 << (i % 8 * 8)
	}
}
