package pairs

import (
	"cmp"
	"math"
	"slices"
)

// dictionary is the symbols of a section while they are chosen. A symbol comes after its halves.
type dictionary struct {
	words []word
	// spelling has the entries of each symbol, and eight bytes more.
	spelling []byte
}

type word struct {
	pair
	spelled uint32 // where its entries start
	span    uint16
	// uses is how often it came up in the last passages that were parsed.
	uses int
}

// isSingle cannot go by the right half, since a growing dictionary has more symbols than a file.
func (w word) isSingle() bool { return w.span == 1 }

func newDictionary(entries []uint8) *dictionary {
	d := new(dictionary)
	for _, entry := range entries {
		d.words = append(d.words, word{pair: pair{symbol(entry), single}, span: 1, uses: 1})
	}
	d.spell()
	return d
}

func (d *dictionary) spell() {
	d.spelling = d.spelling[:0]
	for i := range d.words {
		w := &d.words[i]
		w.spelled = uint32(len(d.spelling))
		if w.isSingle() {
			d.spelling = append(d.spelling, uint8(w.left))
		} else {
			d.spelling = append(append(d.spelling, d.entriesOf(w.left)...), d.entriesOf(w.right)...)
		}
	}
	d.spelling = append(d.spelling, make([]byte, 8)...)
}

func (d *dictionary) entriesOf(s symbol) []byte {
	return d.spelling[d.words[s].spelled:][:d.words[s].span]
}

// merits says how much each symbol is wanted where it fits: the longer the better, and the shorter its code. A pair that is not used is not wanted.
func (d *dictionary) merits() []int16 {
	const perEntry, perBit = 64, 19
	total := 0
	for _, w := range d.words {
		total += w.uses
	}
	merits := make([]int16, len(d.words))
	for i, w := range d.words {
		if w.uses > 0 || w.isSingle() {
			bits := math.Log2(float64(total) / float64(max(1, w.uses)))
			merits[i] = int16(perEntry*float64(w.span) + perBit*(maxCodeBits-bits))
		}
	}
	return merits
}

// count notes the uses of each symbol in some parsed passages.
func (d *dictionary) count(parsed [][]symbol) (total int) {
	for i := range d.words {
		d.words[i].uses = 0
	}
	for _, symbols := range parsed {
		total += len(symbols)
		for _, s := range symbols {
			d.words[s].uses++
		}
	}
	return total
}

// neighbours returns the pairs of symbols that follow each other at least some times, in the passages that were counted. The most frequent come first.
func (d *dictionary) neighbours(parsed [][]symbol, least int) (found []word) {
	// The followers of each symbol are brought together.
	starts := make([]int, len(d.words)+1)
	for i, w := range d.words {
		starts[i+1] = starts[i] + w.uses
	}
	ends, followers := slices.Clone(starts), make([]symbol, starts[len(d.words)])
	for _, symbols := range parsed {
		for i := 1; i < len(symbols); i++ {
			followers[ends[symbols[i-1]]] = symbols[i]
			ends[symbols[i-1]]++
		}
	}
	times := make([]int32, len(d.words))
	for left, w := range d.words {
		own := followers[starts[left]:ends[left]]
		for _, right := range own {
			times[right]++
		}
		for _, right := range own {
			uses := int(times[right])
			times[right] = 0
			if int(right) == left {
				uses = (uses + 1) / 2 // in a run they overlap
			}
			if uses >= least && w.span+d.words[right].span <= maxSpan {
				found = append(found, word{pair: pair{symbol(left), right}, span: w.span + d.words[right].span, uses: uses})
			}
		}
	}
	slices.SortFunc(found, func(a, b word) int { return cmp.Or(b.uses-a.uses, int(a.left)-int(b.left), int(a.right)-int(b.right)) })
	return found
}

// grow adds some of the most frequent pairs of neighbours in the passages that were counted, and puts them in place of their halves there.
// It adds at most some, and none with fewer than least uses. It returns how many it has added.
func (d *dictionary) grow(parsed [][]symbol, most, least int) (added int) {
	found := d.neighbours(parsed, least)
	// A pair that is far rarer than the first would spoil the longer ones that this one is to be a part of.
	if end := slices.IndexFunc(found, func(w word) bool { return 2*w.uses < found[0].uses }); end > 0 {
		most = min(most, max(end, len(d.words)/8))
	}
	found = found[:min(len(found), most)]
	// The new symbols of each left half are in a list, the most frequent first.
	firsts, nexts := make([]symbol, len(d.words)), make([]symbol, len(d.words)+len(found))
	for i, w := range slices.Backward(found) {
		nexts[len(d.words)+i] = firsts[w.left]
		firsts[w.left] = symbol(len(d.words) + i)
	}
	d.words = append(d.words, found...)
	for i, symbols := range parsed {
		merged := symbols[:0]
		for at := 0; at < len(symbols); at++ {
			s := symbols[at]
			for pair := firsts[s]; pair != 0 && at+1 < len(symbols); pair = nexts[pair] {
				if d.words[pair].right == symbols[at+1] {
					s = pair
					at++
					break
				}
			}
			merged = append(merged, s)
		}
		parsed[i] = merged
	}
	return len(found)
}

// prune drops the symbols with fewer than some uses, and then the least used until a file has room for the rest.
func (d *dictionary) prune(least int) {
	isKept, kept := d.used(least)
	for kept > maxSymbols {
		least += max(1, least/32)
		isKept, kept = d.used(least)
	}
	d.keep(isKept)
}

// used marks the single entries, the symbols that have at least some uses, and the halves of all that it marks.
func (d *dictionary) used(least int) (isMarked []bool, marked int) {
	isMarked = make([]bool, len(d.words))
	for i, w := range slices.Backward(d.words) {
		isMarked[i] = isMarked[i] || w.uses >= least || w.isSingle()
		if !isMarked[i] {
			continue
		}
		marked++
		if !w.isSingle() {
			isMarked[w.left] = true
			isMarked[w.right] = true
		}
	}
	return isMarked, marked
}

// keep drops the symbols that are not marked, and so numbers the others anew.
func (d *dictionary) keep(isMarked []bool) {
	numbers := make([]symbol, len(d.words))
	kept := d.words[:0]
	for i, w := range d.words {
		if !isMarked[i] {
			continue
		}
		if !w.isSingle() {
			w.pair = pair{numbers[w.left], numbers[w.right]}
		}
		numbers[i] = symbol(len(kept))
		kept = append(kept, w)
	}
	d.words = kept
	d.spell()
}
