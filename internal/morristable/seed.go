package morristable

import (
	"bytes"
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// seed gives every position of a moving sector its first state, from its number of moves and its captures.
func (b *builder) seed(ctx context.Context, f *front, movers []*mover, progress func(float64)) error {
	var arena machine.Arena
	defer arena.Release()
	template, err := b.newCapturer(ctx, f.layout, exact, &arena)
	if err != nil {
		return err
	}
	capturers := repeat(template, b.threads)
	return machine.Each(ctx, b.threads, f.chunks(), func(thread, chunk int) error {
		progress(float64(chunk) / float64(f.chunks()))
		for row := chunk * f.rowsPerChunk; row < min(f.rows(), (chunk+1)*f.rowsPerChunk); row++ {
			movers[thread].seedRow(f, row, capturers[thread])
		}
		return nil
	})
}

func (m *mover) seedRow(f *front, row int, c *capturer) {
	s, states := &m.steppers[0], f.row(row)
	s.enter(f.layout, row)
	m.sets = s.unpackAll(m.sets, f.rings, f.sets())
	withMills := m.countMoves(f, row, s)
	m.millSets = m.millSets[:0]
	for _, set := range withMills {
		m.millSets = append(m.millSets, s.pack(f.rings, set))
	}
	m.exits = c.best(m.exits, row, m.millSets)
	m.captures = slices.Grow(m.captures[:0], f.columns)[:f.columns] // all noMove between rows
	m.origins = m.origins[:0]
	for i, set := range withMills {
		known := len(m.origins)
		m.origins = s.appendOrigins(m.origins, 0, set, set.InMills())
		for _, column := range m.origins[known:] {
			states[column]--
			m.captures[column] = greater(m.captures[column], m.exits[i])
		}
	}
	for _, column := range m.origins {
		best := m.captures[column]
		if best == noMove {
			continue // it was listed twice
		}
		m.captures[column] = noMove
		e := entryFor[best]
		m.deepest = max(m.deepest, e)
		// Unless they win, the captures count as one move: for good if one draws, else until the slowest loses.
		states[column]++
		if best > drawScore {
			states[column] = e
			f.due[row].add(e)
		} else if best < drawScore {
			f.delay(row, column, e)
		}
	}
}

// countMoves starts a row's states at their numbers of moves. It returns the sets that hold a mill, in the space of m.sets.
func (m *mover) countMoves(f *front, row int, s *stepper) []morris.Stones {
	sets, kept := m.sets, 0
	states := f.row(row)[:len(sets)]
	from := &s.edges.from
	to := &s.edges.to
	open := s.open
	counting := f.counting
	for column, set := range sets {
		states[column] = counting + entry(bits.OnesCount64(uint64(from.of(set)&open&^to.of(set))))
		sets[kept] = set
		kept += int(-uint64(set.InMills()) >> 63)
	}
	if f.flies() {
		for column := range states {
			states[column] = counting + entry(f.maxMoves())
		}
	}
	for blocked := states; bytes.IndexByte(blocked, counting) >= 0; {
		blocked = blocked[bytes.IndexByte(blocked, counting):]
		blocked[0] = entryFor[noMove]
		m.deepest = max(m.deepest, entryFor[noMove])
		f.due[row].add(entryFor[noMove])
	}
	return sets[:kept]
}

func (f *front) delay(row int, column place, e entry) {
	chunk := row / f.rowsPerChunk
	if f.delayed[chunk] == nil {
		f.delayed[chunk] = map[entry][]place{}
	}
	f.delayed[chunk][e] = append(f.delayed[chunk][e], placeOf(row%f.rowsPerChunk, 0)|column)
}
