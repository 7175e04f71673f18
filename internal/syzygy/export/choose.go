package export

import (
	"cmp"
	"context"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/syzygy/pairs"
)

// trial is a section in one order.
type trial struct {
	*ordering
	text      pairs.Text
	roughness float64
}

func newTrial(o *ordering, patterns *pairs.Patterns, found *findings) trial {
	var entries []uint8
	for letter, p := range patterns {
		if found.letters[letter] && p != 0 && !slices.Contains(entries, p.Entry()) {
			entries = append(entries, p.Entry())
		}
	}
	// Other programs take a constant section of distances for one of zeros.
	if len(entries) == 0 || len(entries) == 1 && patterns[drawn] == 0 && entries[0] != 0 {
		entries = append(entries, 0)
	}
	slices.Sort(entries)
	return trial{ordering: o, text: pairs.Text{Size: o.layout.Size, Read: o.read, Patterns: patterns, Entries: entries}}
}

func (t trial) isConstant() bool { return len(t.text.Entries) == 1 }

// choose returns the order of a grid that seems to compress best. It tries each kind of man as the one that changes quickest
// with the index. The less such a man's square matters, the earlier it comes.
func (e *exporter) choose(ctx context.Context, g *grid, patterns *pairs.Patterns, found *findings) trial {
	type kind struct {
		men       []format.Man
		roughness float64
	}
	kinds := []kind{{men: kings[:1]}, {men: kings[1:]}}
	for _, r := range g.runs {
		kinds = append(kinds, kind{men: g.pieces[r.first:r.end]})
	}
	inOrder := func(kinds []kind) trial {
		var men []format.Man
		for _, k := range kinds {
			men = append(men, k.men...)
		}
		return newTrial(g.inOrder(e.material, men), patterns, found)
	}
	if first := inOrder(kinds); first.isConstant() {
		return first
	}
	roughness := make([]float64, len(kinds))
	// If ctx ends, any order will do, since the next step fails.
	_ = machine.Each(ctx, e.work.Threads, len(kinds), func(_, i int) error {
		t := inOrder(slices.Concat(kinds[i:], kinds[:i]))
		roughness[i] = t.text.Roughness()
		return nil
	})
	for i := range kinds {
		kinds[i].roughness = roughness[i]
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(a.roughness, b.roughness) })
	best := inOrder(kinds)
	best.roughness = kinds[0].roughness
	return best
}
