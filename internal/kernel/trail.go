package kernel

import (
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/kernel/bitvec"
)

// Trail is the order in which a flood decided its positions. Each call of Win or Pass adds a layer.
// The attacker's positions of a pass have a move into the layer before. Every move of the defender's
// that stays in the field leads to its own layer or an earlier one.
type Trail struct {
	// NewPage returns room for some cells, at least one. It may be called by several threads, but one at a time.
	NewPage func() Set
	// Pages is all that NewPage has returned.
	Pages []Set

	mu     sync.Mutex
	layers []layer
	room   Set
	inSrc  []bool
	inDst  []bool
}

type layer struct {
	isGiven bool
	runs    [2][]run // by the side to move
}

// run is some cells of a set, from a word on.
type run struct {
	first int
	words Set
}

// Layers returns the number of layers so far.
func (t *Trail) Layers() int { return len(t.layers) }

func (t *Trail) begin(isGiven bool) {
	if t != nil {
		t.layers = append(t.layers, layer{isGiven: isGiven})
	}
}

// add copies some cells of a set, which are counted from firstCell, to the last layer.
func (t *Trail) add(mover chess.Color, firstCell int, cells bitvec.Cells, set Set) {
	if t == nil || len(cells.List) == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	last := &t.layers[len(t.layers)-1].runs[mover]
	for from, to := range runs(cells) {
		for first := firstCell*cells.Words + from; from < to; {
			if len(t.room) < cells.Words {
				t.room = t.NewPage()
				t.Pages = append(t.Pages, t.room)
			}
			words := min(to-from, len(t.room)/cells.Words*cells.Words)
			copy(t.room, set[first:][:words])
			*last = append(*last, run{first, t.room[:words]})
			t.room = t.room[words:]
			first += words
			from += words
		}
	}
}

// LayerOf returns the layer that has a position, or -1.
func (t *Trail) LayerOf(mover chess.Color, p Point) int {
	return slices.IndexFunc(t.layers, func(l layer) bool {
		return slices.ContainsFunc(l.runs[mover], func(r run) bool {
			at := p.Word - r.first
			return at >= 0 && at < len(r.words) && r.words[at]&p.Bits != 0
		})
	})
}

// Follow plays forward from the positions in met, by the side to move, and replaces them with all that play reaches on the
// trail. The attacker moves only to the layer before, and play stops at any position that is not in within.
// For each layer that Win made, it calls given with the positions reached there, if there are any.
// Follow overwrites the trail. The spare set must be empty, and is so afterwards.
func (t *Trail) Follow(s *Sweeper, f *Field, met, within [2]Set, spare Set, given func(layer int, positions Set)) {
	cells := s.Index[len(f.Pieces)].Cells
	t.inDst = flags(t.inDst, cells, false)
	t.inSrc = flags(t.inSrc, cells, false)
	for i, l := range slices.Backward(t.layers) {
		for _, mover := range [...]chess.Color{chess.Black, chess.White} {
			if !t.gather(s, l.runs[mover], met[mover], within[mover], spare) {
				continue
			}
			if l.isGiven {
				given(i, spare)
			} else {
				s.stepFlagged(f, mover, met[mover.Other()], spare, t.inDst, t.inSrc)
			}
			s.flaggedCells(&s.listed, t.inSrc).Clear(spare)
			clear(t.inSrc)
		}
	}
	for mover, set := range met {
		clear(set)
		for _, l := range t.layers {
			for _, r := range l.runs[mover] {
				set[r.first:][:len(r.words)].Or(r.words)
			}
		}
	}
}

// gather copies to dst those positions of some runs that were met and are within a set, and flags their cells.
func (t *Trail) gather(s *Sweeper, from []run, met, within, dst Set) (found bool) {
	for _, r := range from {
		r.words.And(met[r.first:])
		r.words.And(within[r.first:])
		for at := 0; at < len(r.words); at += s.Words {
			if cell := r.words[at:][:s.Words]; !cell.IsEmpty() {
				copy(dst[r.first+at:], cell)
				t.inSrc[(r.first+at)/s.Words] = true
				found = true
			}
		}
	}
	return found
}
