package morristable

import (
	"bytes"
	"context"
	"math/bits"
	"slices"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// seeder is one thread's space for giving the positions of a moving sector their first states.
type seeder struct {
	capturer
	front   *front
	stepper stepper
	steps   halfTables[linkSet]
	origins []place
	best    []score // by column: of its captures. All are noMove between rows.
	deepest entry
}

// seed gives every position of a moving sector its first state, from its number of moves and its captures.
func (b *builder) seed(ctx context.Context, f *front, progress func(float64)) (err error) {
	var arena machine.Arena
	defer arena.Release()
	template := seeder{front: f}
	template.capturer, err = b.newCapturer(ctx, f.layout, f.layout, exact, &arena)
	if err != nil {
		return err
	}
	seeders := repeat(template, b.threads)
	err = machine.Each(ctx, b.threads, f.chunks(), func(thread, chunk int) error {
		progress(float64(chunk) / float64(f.chunks()))
		for row := chunk * f.rowsPerChunk; row < min(f.rows(), (chunk+1)*f.rowsPerChunk); row++ {
			seeders[thread].stepper.enter(f, row)
			seeders[thread].countMoves(row)
			seeders[thread].addCaptures(row)
		}
		return nil
	})
	for _, s := range seeders {
		f.deepest = max(f.deepest, s.deepest)
	}
	return err
}

// countMoves starts a row's states at their numbers of moves.
func (s *seeder) countMoves(row int) {
	states, counting := s.stepper.states, s.front.counting
	if s.flies() {
		fill(states, counting+entry(s.maxMoves()))
		return
	}
	s.steps.fill(s.stepper.free, func(point morris.Stones) linkSet { return linksFrom(point) & s.stepper.open })
	steps := s.steps
	for column, set := range s.sets()[:len(states)] {
		states[column] = counting + entry(bits.OnesCount32(uint32(steps.of(set))))
	}
	for blocked := states; bytes.IndexByte(blocked, counting) >= 0; {
		blocked = blocked[bytes.IndexByte(blocked, counting):]
		blocked[0] = entryFor[noMove]
		s.deepest = max(s.deepest, entryFor[noMove])
		s.front.due[row].add(entryFor[noMove])
	}
}

// addCaptures takes out of a row's counts the moves that close a mill, and puts the best of them in their place.
func (s *seeder) addCaptures(row int) {
	s.best = slices.Grow(s.best[:0], s.columns)[:s.columns]
	states, best, origins, ranker := s.stepper.states, s.best, s.origins[:0], s.movers
	_, sets, scores := s.closings(row)
	for i, set := range sets {
		known, stones := len(origins), s.stepper.unpack(s.rings, set)
		origins = s.stepper.appendMoves(origins, s.layout, place(set), stones, stones.InMills())
		for _, origin := range origins[known:] {
			column := ranker.rank(packed(origin))
			states[column]--
			best[column] = greater(best[column], scores[i])
		}
	}
	s.origins = origins
	due := &s.front.due[row]
	for _, origin := range origins {
		column := ranker.rank(packed(origin))
		score := best[column]
		if score == noMove {
			continue // it was listed twice
		}
		best[column] = noMove
		e := entryFor[score]
		s.deepest = max(s.deepest, e)
		// Unless they win, the captures count as one move: for good if one draws, else until the slowest loses.
		states[column]++
		if score > drawScore {
			states[column] = e
			due.add(e)
		} else if score < drawScore {
			s.front.delay(row, packed(origin), e)
		}
	}
}

func (f *front) delay(row int, set packed, e entry) {
	chunk := row / f.rowsPerChunk
	if f.delayed[chunk] == nil {
		f.delayed[chunk] = map[entry][]place{}
	}
	f.delayed[chunk][e] = append(f.delayed[chunk][e], placeOf(uint8(row%f.rowsPerChunk), set))
}
