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
	movingSector   *movingSector
	stepper        stepper
	steps          pointTables[linkSet]
	closed         []uint64 // a bit for each set with a mill through one point
	closingColumns []uint32
	// These hold, by column, the best capture after a move to it, and after a move from it.
	bestTo, bestFrom []score
	deepest          entry
}

// seed gives every position of a moving sector its first state, from its number of moves and its captures.
func (b *builder) seed(ctx context.Context, f *movingSector, progress func(float64)) (err error) {
	var arena machine.Arena
	defer arena.Release()
	template := seeder{movingSector: f}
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
	states, counting := s.stepper.states, s.movingSector.counting
	if s.flies() {
		fill(states, counting+entry(s.maxMoves()))
		return
	}
	s.steps.fill(s.stepper.free, func(point morris.Stones) linkSet { return linksFrom(point) & s.stepper.open })
	steps := &s.steps
	for column, set := range s.sets()[:len(states)] {
		states[column] = counting + entry(bits.OnesCount32(uint32(steps.of(set))))
	}
	for blocked := states; bytes.IndexByte(blocked, counting) >= 0; {
		blocked = blocked[bytes.IndexByte(blocked, counting):]
		blocked[0] = entryFor[noMove]
		s.deepest = max(s.deepest, entryFor[noMove])
		s.movingSector.due[row].add(entryFor[noMove])
	}
}

// addCaptures takes out of a row's counts the moves that close a mill, and puts the best of them in their place.
func (s *seeder) addCaptures(row int) {
	s.bestTo = slices.Grow(s.bestTo[:0], s.columns)[:s.columns]
	s.bestFrom = slices.Grow(s.bestFrom[:0], s.columns)[:s.columns]
	s.findCaptures(row, func() {})
	for i, column := range s.ranks {
		s.bestTo[column] = s.best[i]
	}
	var onLines morris.Stones
	for _, line := range s.mills.lines {
		onLines |= line
	}
	for to := range onLines.All() {
		s.closed = s.mills.through(s.closed, to.Stones())
		origins := s.stepper.free &^ to.Stones()
		if !s.flies() {
			origins &= to.Stones().Neighbors()
		}
		for from := range origins.All() {
			s.takeBackClosings(s.mills.holders(from.Stones()), s.stepper.pack(s.rings, from.Stones()|to.Stones()))
		}
	}
	s.settleCaptures(row)
}

// takeBackClosings takes one move back from the sets in which it has closed a mill, unless they hold the point that it came from.
func (s *seeder) takeBackClosings(holdingOrigin []uint64, move packed) {
	columns := s.closingColumns[:0]
	for i, word := range s.closed {
		for word &^= holdingOrigin[i]; word != 0; word &= word - 1 {
			columns = append(columns, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	s.closingColumns = columns
	states, sets, ranker, bestFrom, bestTo := s.stepper.states, s.sets(), s.movers, s.bestFrom, s.bestTo
	for _, column := range columns {
		origin := ranker.rank(sets[column] ^ move)
		states[origin]--
		bestFrom[origin] = greater(bestFrom[origin], bestTo[column])
	}
}

// settleCaptures gives a row's positions the wins by their best captures. Captures
// that do not win count as one move: for good if one draws, else until the slowest loses.
func (s *seeder) settleCaptures(row int) {
	var seen [256]bool
	states, sets := s.stepper.states, s.sets()
	for column, best := range s.bestFrom[:len(states)] {
		seen[best] = true
		wins := -score((uint32(drawScore) - uint32(best)) >> 31)
		states[column] = entryFor[best]&wins | (states[column]+lesser(best, 1))&^wins
		if best-1 < drawScore-1 {
			s.movingSector.delay(row, sets[column], entryFor[best])
		}
	}
	clear(s.bestFrom)
	for best := noMove + 1; best != noMove; best++ {
		if seen[best] {
			s.deepest = max(s.deepest, entryFor[best])
		}
		if seen[best] && best > drawScore {
			s.movingSector.due[row].add(entryFor[best])
		}
	}
}

func (f *movingSector) delay(row int, set packed, e entry) {
	chunk := row / f.rowsPerChunk
	if f.delayed[chunk] == nil {
		f.delayed[chunk] = map[entry][]place{}
	}
	f.delayed[chunk][e] = append(f.delayed[chunk][e], placeOf(uint8(row%f.rowsPerChunk), set))
}
