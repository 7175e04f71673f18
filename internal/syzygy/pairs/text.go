package pairs

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// Text is what is to be compressed: a letter for each index, which stands for a pattern.
type Text struct {
	Size int64
	// Read fills in the letters from an index on. Threads call it at once.
	Read     func(first int64, letters []byte)
	Patterns *Patterns
	// Entries is those that may be used, in rising order: at least two, all below 255, and among them the Entry of each pattern in the text but the zero one.
	Entries []uint8
}

// width is one more than the entry that ends a passage, which fits no symbol.
func (t *Text) width() int { return int(t.Entries[len(t.Entries)-1]) + 2 }

func (t *Text) passages() int { return int((t.Size-1)/passageSize) + 1 }

// load makes a passage of the patterns from an index on, as far as some size or the end of the text.
func (t *Text) load(p *passage, first int64, size int) {
	p.size = int(min(int64(size), t.Size-first))
	p.values = slices.Grow(p.values[:0], p.size+passageRoom)[:p.size+passageRoom]
	p.cares = slices.Grow(p.cares[:0], p.size+passageRoom)[:p.size+passageRoom]
	t.Read(first, p.values[:p.size])
	// Eight letters at a time. Any past the end are overwritten or never looked at.
	for at := 0; at < p.size; at += 8 {
		letters := eight(p.values, at)
		low, high := t.Patterns.spread(uint32(letters)), t.Patterns.spread(uint32(letters>>32))
		binary.LittleEndian.PutUint64(p.values[at:], low&math.MaxUint32|high<<32)
		binary.LittleEndian.PutUint64(p.cares[at:], low>>32|high&^math.MaxUint32)
	}
	p.values[p.size] = uint8(t.width() - 1)
	p.cares[p.size] = 0xff
}

// passage is a run of patterns, in two arrays so that eight are compared at once.
// After its end come a pattern that no entry fits, and room for the longest symbol.
type passage struct {
	values, cares []byte
	size          int
}

const passageRoom = maxSpan + 8

// allCared is the cares of a passage that leaves no choice.
var allCared = sync.OnceValue(func() []byte { return bytes.Repeat([]byte{0xff}, passageSize+passageRoom) })

// extendRuns takes each pattern for the entry before it if it allows that. The first may be taken for the first of some entries.
func (p *passage) extendRuns(entries []uint8) {
	values, cares := p.values[:p.size], p.cares[:p.size]
	last := entries[0]
	if first := slices.Index(cares, 0xff); first >= 0 {
		last = values[first]
	}
	for i, value := range values {
		if (last^value)&cares[i] != 0 {
			last = value
		}
		values[i] = last
	}
}
