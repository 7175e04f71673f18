package morristable

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

// Verify checks that stored values follow from those of their moves, by the ordinary move generator. It returns
// how many it checked: about sample, or all if that is 0. A value that fails is a *table.MismatchError.
func (t *Table) Verify(ctx context.Context, work store.Work, sample int, progress func(done float64)) (uint64, error) {
	var checked atomic.Uint64
	for i, s := range t.sectors {
		// Neighbouring columns lead to the same few blocks, so a sample takes them in runs.
		const run = 8
		tasks := s.rows()
		if sample > 0 {
			tasks = ceilDiv(sample, run*len(t.sectors))
		}
		err := machine.Each(ctx, work.Threads, tasks, func(_, row int) error {
			progress((float64(i) + float64(row)/float64(tasks)) / float64(len(t.sectors)))
			pr := prober{tables: t.among(work)}
			sets := s.sets()
			if sample > 0 {
				random := rand.New(rand.NewPCG(uint64(row), 0))
				first := random.IntN(ceilDiv(len(sets), run)) * run
				row = random.IntN(s.rows())
				sets = sets[first:min(len(sets), first+run)]
			}
			for _, set := range s.others.rows[row].unpackAll(nil, sets) {
				if err := pr.verify(s.position(set, s.others.stones(row), morris.White)); err != nil || ctx.Err() != nil {
					return cmp.Or(err, ctx.Err())
				}
			}
			checked.Add(uint64(len(sets)))
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return checked.Load(), nil
}

func (pr *prober) verify(p morris.Position) error {
	want, err := pr.byMoves(p)
	if err != nil {
		return err
	}
	stored, isFinal, err := pr.stored(p)
	// A win that the file leaves out is by definition what its moves give.
	if err != nil || stored == want || !isFinal && onlyLoss[want] == 0 {
		return err
	}
	return &table.MismatchError{Position: p.String(), Stored: valueOf(stored), Want: valueOf(want)}
}

// Compare implements store.Contents.
func (t *Table) Compare(ctx context.Context, work store.Work, old store.Contents) error {
	for _, s := range t.sectors {
		if err := t.compareSector(ctx, work, old.(*Table), s.layout); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) compareSector(ctx context.Context, work store.Work, old *Table, l *layout) error {
	var arena machine.Arena
	defer arena.Release()
	fresh, err := t.workerFor(work).findMoveScores(ctx, l.Sector, &arena)
	if err != nil {
		return err
	}
	stored, err := old.workerFor(work).findMoveScores(ctx, l.Sector, &arena)
	if err != nil || bytes.Equal(stored.scores, fresh.scores) {
		return err
	}
	at := 0
	for stored.scores[at] == fresh.scores[at] {
		at++
	}
	row := at / fresh.stride()
	other := fresh.others.rows[row].unpack(l.rings, fresh.sets()[at%fresh.stride()])
	return &table.MismatchError{
		Position: l.position(fresh.others.stones(row), other, morris.White).String(),
		Stored:   valueOf(entryBefore[stored.scores[at]]), Want: valueOf(entryBefore[fresh.scores[at]]),
	}
}
