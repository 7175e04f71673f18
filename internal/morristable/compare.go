package morristable

import (
	"bytes"
	"context"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/morris"
)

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
	fresh, err := t.workerFor(work).findMoveScores(ctx, l.Sector, exact, &arena)
	if err != nil {
		return err
	}
	stored, err := old.workerFor(work).findMoveScores(ctx, l.Sector, exact, &arena)
	if err != nil || bytes.Equal(stored.scores, fresh.scores) {
		return err
	}
	at := 0
	for stored.scores[at] == fresh.scores[at] {
		at++
	}
	row := at / fresh.columns
	other := fresh.others.rows[row].unpack(l.rings, fresh.sets()[at%fresh.columns])
	return &table.MismatchError{
		Position: l.position(fresh.others.stones(row), other, morris.White).String(),
		Stored:   valueOf(entryBefore[stored.scores[at]]), Want: valueOf(entryBefore[fresh.scores[at]]),
	}
}
