package morristable

import (
	"context"

	"github.com/verdict-solver/verdict/internal/bitvec"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/morris"
)

// seeder is one thread's space for what a moving sector starts from: its captures, and its numbers of moves.
type seeder struct {
	*mover
	before, after millSplitter // for the columns before a step, and after it

	stepping, eitherWay, stuck, waiting, losingColumns columnSet
	best, passed                                       []score
}

// seed readies a moving sector for its first round. It has one large array at a time, and leaves the last in the arena.
func (b *builder) seed(ctx context.Context, movers []*mover, arena *machine.Arena, progress func(float64)) (err error) {
	f := movers[0].movingSector
	columns := newColumnSets(f.layout)
	seeders := make([]*seeder, len(movers))
	for i, m := range movers {
		seeders[i] = &seeder{mover: m, before: millSplitter{columnSets: columns}, after: millSplitter{columnSets: columns}}
	}
	if err := b.findDoomed(ctx, seeders); err != nil {
		return err
	}
	progress(0.6)
	f.states, err = b.newMoveScores(ctx, f.afterQuiet(), arena)
	if err != nil {
		return err
	}
	if err := b.takeMovesBack(ctx, f.afterQuiet(), nil, f.states); err != nil {
		return err
	}
	progress(0.8)
	return b.eachRow(ctx, f.layout, func(thread, row int) {
		s, scores := seeders[thread], f.states.row(row)
		s.losingColumns = f.losing(s.losingColumns, scores)
		f.byRow[row].wins = s.agendas.sort(s.losingColumns, scores)
		f.byRow[row].exits = f.exitsOf(row)
		s.countMoves(row, scores)
	})
}

// countMoves sets a row to its first states. No column can step both ways along a link, so one sweep counts both.
func (s *seeder) countMoves(row int, states []score) {
	fill(states, counting)
	waiting := s.eachStep(row, func(from, to int, quiet, _ columnSet) {
		if from < to {
			s.eitherWay = append(s.eitherWay[:0], quiet...)
			return
		}
		bitvec.Or(s.eitherWay, quiet)
		bitvec.Increment(states, s.eitherWay)
	})
	bitvec.Increment(states, waiting)
}

func (b *builder) findDoomed(ctx context.Context, seeders []*seeder) error {
	var arena machine.Arena
	defer arena.Release()
	f := seeders[0].movingSector
	template, err := b.newCapturer(ctx, f.Sector, f.layout, &arena)
	if err != nil {
		return err
	}
	capturers := repeat(template, b.threads)
	return b.eachRow(ctx, f.layout, func(thread, row int) {
		f.byRow[row].doomed = seeders[thread].doomedOf(row, capturers[thread])
	})
}

func (s *seeder) doomedOf(row int, c *capturer) agenda {
	if s.best == nil {
		s.best = newRow(s.layout)
		s.passed = newRow(s.layout)
	}
	clear(s.best)
	var captures []score
	waiting := s.eachStep(row, func(from, to int, _, closingFrom columnSet) {
		if closingFrom == nil {
			return
		}
		if captures == nil {
			captures = c.bestCaptures(row)
		}
		_, closingTo := s.after.split(s.able(to, from), to, 1<<from)
		bitvec.Compress(s.passed, captures, closingTo)
		bitvec.ExpandMax(s.best, s.passed, closingFrom)
	})
	s.losingColumns = s.losing(s.losingColumns, s.best)
	bitvec.And(s.losingColumns, waiting)
	return s.agendas.sort(s.losingColumns, s.best)
}

// able returns the columns that can step from one point to another. They hold until the next call.
func (s *seeder) able(from, to int) columnSet {
	s.stepping = append(s.stepping[:0], s.before.holding[from]...)
	bitvec.And(s.stepping, s.before.lacking[to])
	return s.stepping
}

// eachStep visits each step between a row's free points, with the columns in which it is quiet and those in which
// it closes a mill. A link's step upward comes just before its step downward.
// It returns the columns that wait for something else than a quiet move: a capture, or having no move.
func (s *seeder) eachStep(row int, visit func(from, to int, quiet, closing columnSet)) (waiting columnSet) {
	s.enter(row)
	s.before.enter(s.others.rows[row])
	s.after.enter(s.others.rows[row])
	s.stuck = append(s.stuck[:0], s.before.every...)
	s.waiting = append(s.waiting[:0], s.before.every...)
	clear(s.waiting)
	for _, link := range s.links {
		ends := [2]int{link.lowest(), (link & (link - 1)).lowest()}
		for i, from := range ends {
			to := ends[1-i]
			quiet, closing := s.before.split(s.able(from, to), to, 1<<from)
			bitvec.AndNot(s.stuck, quiet)
			bitvec.Or(s.waiting[:len(closing)], closing)
			visit(from, to, quiet, closing)
		}
	}
	bitvec.Or(s.waiting, s.stuck)
	return s.waiting
}

// exitsOf lists where the winner's quiet moves lead from a row.
func (f *movingSector) exitsOf(row int) (exits []class) {
	var found [morris.MinStones * morris.PointCount]class
	exits = found[:0]
	stones, winner := f.others.stones(row), f.afterQuiet()
	for from := range stones.All() {
		staying := stones ^ from.Stones()
		for to := range (winner.reach(from.Stones()) &^ stones &^ staying.Closers()).All() {
			exits = append(exits, f.others.of(staying|to.Stones()))
		}
	}
	return append([]class(nil), exits...)
}
