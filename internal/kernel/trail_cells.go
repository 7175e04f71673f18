package kernel

import (
	"slices"
	"sync"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/bitvec"
)

// cellTrail is the Trail of a cellFlood. It has a copy of each cell in which a layer has anything.
type cellTrail struct {
	field   *Field
	newPage func() Set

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

func (t *cellTrail) begin(isGiven bool) {
	if t != nil {
		t.layers = append(t.layers, layer{isGiven: isGiven})
	}
}

// add copies some cells of a set, which are counted from firstCell, to the last layer.
func (t *cellTrail) add(mover chess.Color, firstCell int, cells bitvec.Cells, set Set) {
	if t == nil || len(cells.List) == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	last := &t.layers[len(t.layers)-1].runs[mover]
	for from, to := range runs(cells) {
		for first := firstCell*cells.Words + from; from < to; {
			if len(t.room) < cells.Words {
				t.room = t.newPage()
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

func (t *cellTrail) LayerOf(mover chess.Color, p Point) int {
	return slices.IndexFunc(t.layers, func(l layer) bool {
		return slices.ContainsFunc(l.runs[mover], func(r run) bool {
			at := p.Word - r.first
			return at >= 0 && at < len(r.words) && r.words[at]&p.Bits != 0
		})
	})
}

// Follow has the attacker make every move to the layer before.
func (t *cellTrail) Follow(s *Sweeper, met, within [2]Set, spare Set, given func(layer int, positions Set)) {
	f := t.field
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
	clear(met[chess.Black])
	for _, l := range t.layers {
		for _, r := range l.runs[chess.Black] {
			met[chess.Black][r.first:][:len(r.words)].Or(r.words)
		}
	}
}

// gather copies to dst those positions of some runs that were met and are within a set, and flags their cells.
func (t *cellTrail) gather(s *Sweeper, from []run, met, within, dst Set) (found bool) {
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
