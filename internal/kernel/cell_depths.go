package kernel

import "math/bits"

// WordDepths is the depths of 64 positions at once: those after one move, or after the best of several.
type WordDepths struct {
	legal uint64               // where the move can be made
	Won   uint64               // where the attacker then wins
	Depth [MaxDepthBits]uint64 // bit planes; meaningful where won
}

// CellDepths is the depths of a cell, word by word.
type CellDepths struct {
	Words []WordDepths
	Bits  int // the planes in use
}

func newCellDepths(words int) *CellDepths { return &CellDepths{Words: make([]WordDepths, words)} }

// Widen brings more planes into use, as zeros.
func (o *CellDepths) Widen(width int) {
	for ; o.Bits < width; o.Bits++ {
		for i := range o.Words {
			o.Words[i].Depth[o.Bits] = 0
		}
	}
}

// restrict keeps the move only in the given positions.
func (o *CellDepths) restrict(cell []uint64) {
	for i := range o.Words {
		o.Words[i].legal &= cell[i]
		o.Words[i].Won &= cell[i]
	}
}

// lengthen adds one to every depth.
func (o *CellDepths) lengthen() {
	o.Widen(min(o.Bits+1, MaxDepthBits))
	for i := range o.Words {
		carry, depth := ^uint64(0), o.Words[i].Depth[:o.Bits]
		for j, bit := range depth {
			depth[j] = bit ^ carry
			carry &= bit
		}
	}
}

// choose makes o the better of two moves for the side that has the choice:
// the quicker win for the attacker, an escape or the slower loss for the defender.
func (o *CellDepths) choose(other *CellDepths, chooser Half) {
	o.Widen(other.Bits)
	other.Widen(o.Bits)
	for i := range o.Words {
		a, b := &o.Words[i], &other.Words[i]
		var deeper uint64 // where b's depth is greater than a's
		for j, bit := range b.Depth[:o.Bits] {
			differ := a.Depth[j] ^ bit
			deeper = differ&bit | deeper&^differ
		}
		take, won := b.Won&^(a.Won&deeper), a.Won|b.Won
		if chooser == Losses {
			take = b.Won & (deeper | ^a.Won)
			won &^= a.legal&^a.Won | b.legal&^b.Won
		}
		for j, bit := range b.Depth[:o.Bits] {
			a.Depth[j] ^= (a.Depth[j] ^ bit) & take
		}
		a.legal |= b.legal
		a.Won = won
	}
}

// Nonzero returns the positions of word i that have a depth.
func (o *CellDepths) Nonzero(i int) (positions uint64) {
	for _, bit := range o.Words[i].Depth[:o.Bits] {
		positions |= bit
	}
	return positions
}

// Above returns the positions of word i whose depths are greater than a limit.
func (o *CellDepths) Above(i int, limit Depth) (above uint64) {
	if limit>>o.Bits != 0 {
		return 0
	}
	for j, bit := range o.Words[i].Depth[:o.Bits] {
		if limit>>j&1 == 0 {
			above |= bit
		} else {
			above &= bit
		}
	}
	return above
}

// Set gives some positions of word i a depth.
func (o *CellDepths) Set(i int, positions uint64, d Depth) {
	if positions == 0 {
		return
	}
	o.Widen(bits.Len(uint(d)))
	for j, bit := range o.Words[i].Depth[:o.Bits] {
		o.Words[i].Depth[j] = bit&^positions | positions&-uint64(d>>j&1)
	}
}

// Coarsen keeps of a half's depths only what decides whether a position, or one a ply before it, is won.
// They become 1, but under DTZ those at the limit stay, and those past it become 0.
func (o *CellDepths) Coarsen(metric Metric, h Half) {
	for i := range o.Words {
		kept, atLimit := o.Nonzero(i), uint64(0)
		if metric == DTZ {
			kept &^= o.Above(i, h.Limit())
			atLimit = kept & o.Above(i, h.Limit()-1)
		}
		for j := range o.Bits {
			o.Words[i].Depth[j] &= atLimit
		}
		o.Words[i].Depth[0] |= kept &^ atLimit
	}
}

// Next returns the depth of the lowest of some positions, and all those of them that share it.
func (o *WordDepths) Next(positions uint64, width int) (d Depth, alike uint64) {
	lowest := uint(bits.TrailingZeros64(positions)) & 63
	for j := width - 1; j >= 0; j-- {
		bit := o.Depth[j] >> lowest & 1
		d = d<<1 | Depth(bit)
		positions &^= o.Depth[j] ^ -bit
	}
	return d, positions
}
