package bitvec

// portable runs on every processor, and is the twin that tests hold the assembly to.
var portable = bodies{"go", orGo, orAndGo, andGo, andNotGo, orCellsGo, decideGo, trapGo, spreadGo, carryGo, neighboursGo, slideGo, scatterGo, gatherGo, dropEmptyGo, meetGo, differGo, writeSpansGo, readSpansGo,
	bandStepsGo, bandBesideGo, bandSlideGo, bandDecideGo, bandTrapGo, bandRemoveGo, bandRemoveIntoGo,
	byteBodies{compressGo, expandMaxGo, expandMinGo, maxGo, incrementGo, belowGo, transposeGo, transposeBitsGo}, listBodies{stepsGo, renumberGo, rankGo, claimGo, countDownGo}}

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

func meetGo(dst, a, b []uint64, bits uint64) {
	for i, word := range a {
		dst[i] = word & (b[i] | bits)
	}
}

func andGo(dst, src []uint64) {
	for i, word := range src {
		dst[i] &= word
	}
}

func andNotGo(dst, src []uint64) {
	for i, word := range src {
		dst[i] &^= word
	}
}

func orCellsGo(dst, src []uint64, words int, cells []uint32) {
	for _, cell := range cells {
		orGo(dst[int(cell)*words:], src[int(cell)*words:][:words])
	}
}

func decideGo(found, open []uint64, words int, cells []uint32) int {
	return settle(found, open, words, cells, 0)
}

func trapGo(escapes, open []uint64, words int, cells []uint32) int {
	return settle(escapes, open, words, cells, ^uint64(0))
}

// settle moves from open to picked the bits that picked has, or with invert set, lacks.
func settle(picked, open []uint64, words int, cells []uint32, invert uint64) (kept int) {
	for _, cell := range cells {
		var all uint64
		picked := picked[int(cell)*words:][:words]
		open := open[int(cell)*words:][:words]
		for i := range picked {
			picked[i] = open[i] & (picked[i] ^ invert)
			open[i] &^= picked[i]
			all |= picked[i]
		}
		cells[kept] = cell
		if all != 0 {
			kept++
		}
	}
	return kept
}

func (g *Grid) sideways(word uint64) uint64 { return word<<1&g.NotFirst | word>>1&g.NotLast }

func spreadGo(dst, src []uint64, grid *Grid) {
	for i, word := range src {
		dst[i] |= grid.Steps(word)
	}
}

func carryGo(dst, src, mask []uint64, grid *Grid, left, right uint64) {
	for i, word := range src {
		dst[i] |= (word | grid.sideways(word)) << left >> right & mask[i]
	}
}

func neighboursGo(dst, src []uint64) {
	for ; len(dst) > 0; dst, src = dst[64:], src[64:] {
		to, from := (*[64]uint64)(dst), (*[64]uint64)(src)
		for i, word := range from {
			var beside uint64
			if i%8 > 0 {
				beside = from[i-1]
			}
			if i%8 < 7 {
				beside |= from[i+1]
			}
			to[i] |= beside
			if i >= 8 {
				to[i-8] |= beside | word
			}
			if i < 56 {
				to[i+8] |= beside | word
			}
		}
	}
}

func slideGo(dst, src, free []uint64, cell int, cells []uint32, lines []Line) {
	for _, line := range lines {
		first := int(line.First)
		step := int(line.Step)
		count := int(line.Count)
		for word := range cell {
			scan(dst[word:], src[word:], free[word:], cell, cells, first, step, count)
			scan(dst[word:], src[word:], free[word:], cell, cells, first+(count-1)*step, -step, count)
		}
	}
}

// scan carries along a line the placements that can still see a square of src behind them.
func scan(dst, src, free []uint64, cell int, cells []uint32, square, step, count int) {
	var run uint64
	for range count {
		run &= free[square*cell]
		at := int(cells[square]) * cell
		dst[at] |= run
		run |= src[at]
		square += step
	}
}

func scatterGo(dst, src, free []uint64, cells []uint32, targets []uint16) {
	for _, target := range targets {
		orAndGo(dst[int(cells[target])*len(src):], src, free[int(target)*len(src):])
	}
}

func gatherGo(dst, src []uint64, words int, plan []uint32) {
	for ; len(plan) > 0; plan = plan[2+plan[1]:] {
		for _, source := range plan[2:][:plan[1]] {
			orGo(dst[int(plan[0])*words:], src[int(source)*words:][:words])
		}
	}
}

func dropEmptyGo(set []uint64, words int, cells []uint32) (kept int) {
	for _, cell := range cells {
		var all uint64
		for _, word := range set[int(cell)*words:][:words] {
			all |= word
		}
		cells[kept] = cell
		kept += int((all | -all) >> 63)
	}
	return kept
}
