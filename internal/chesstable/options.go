package chesstable

import "math/bits"

// option is one move, or the best of several, in 64 positions at once.
type option struct {
	legal uint64               // where the move can be made
	won   uint64               // where the attacker then wins
	depth [maxDepthBits]uint64 // bit planes; meaningful where won
}

// options is an option for each word of a cell.
type options struct {
	words []option
	bits  int // the planes in use
}

func newOptions(words int) *options { return &options{words: make([]option, words)} }

// widen brings more planes into use, as zeros.
func (o *options) widen(width int) {
	for ; o.bits < width; o.bits++ {
		for i := range o.words {
			o.words[i].depth[o.bits] = 0
		}
	}
}

// restrict keeps the move only in the given positions.
func (o *options) restrict(cell []uint64) {
	for i := range o.words {
		o.words[i].legal &= cell[i]
		o.words[i].won &= cell[i]
	}
}

// lengthen adds one to every depth.
func (o *options) lengthen() {
	o.widen(min(o.bits+1, maxDepthBits))
	for i := range o.words {
		carry, depth := ^uint64(0), o.words[i].depth[:o.bits]
		for j := range depth {
			depth[j], carry = depth[j]^carry, depth[j]&carry
		}
	}
}

// choose makes o the better of two moves for the side that has the choice:
// the quicker win for the attacker, an escape or the slower loss for the defender.
func (o *options) choose(other *options, chooser half) {
	o.widen(other.bits)
	other.widen(o.bits)
	for i := range o.words {
		a, b := &o.words[i], &other.words[i]
		var deeper uint64 // where b's depth is greater than a's
		for j, bit := range b.depth[:o.bits] {
			differ := a.depth[j] ^ bit
			deeper = differ&bit | deeper&^differ
		}
		take, won := b.won&^(a.won&deeper), a.won|b.won
		if chooser == losses {
			take = b.won & (deeper | ^a.won)
			won &^= a.legal&^a.won | b.legal&^b.won
		}
		for j, bit := range b.depth[:o.bits] {
			a.depth[j] ^= (a.depth[j] ^ bit) & take
		}
		a.legal |= b.legal
		a.won = won
	}
}

// next returns the depth of the lowest of some positions, and all those of them that share it.
func (o *option) next(positions uint64, width int) (d depth, alike uint64) {
	lowest := uint(bits.TrailingZeros64(positions)) & 63
	for j := width - 1; j >= 0; j-- {
		bit := o.depth[j] >> lowest & 1
		d = d<<1 | depth(bit)
		positions &^= o.depth[j] ^ -bit
	}
	return d, positions
}

// entry is some positions of one word of a set.
type entry struct {
	word      int
	positions uint64
}

// timeline holds the entries that fall due in each pass.
type timeline [][]entry

func (t *timeline) add(pass depth, word int, positions uint64) {
	for len(*t) <= int(pass) {
		if len(*t) < cap(*t) {
			*t = (*t)[:len(*t)+1]
			(*t)[len(*t)-1] = (*t)[len(*t)-1][:0]
		} else {
			*t = append(*t, nil)
		}
	}
	(*t)[pass] = append((*t)[pass], entry{word, positions})
}

func (t timeline) due(pass int) []entry {
	if pass >= len(t) {
		return nil
	}
	return t[pass]
}
