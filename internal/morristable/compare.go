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
	for i, s := range t.sectors {
		readers := repeat([2]rowReader{{sector: old.(*Table).sectors[i]}, {sector: s}}, work.Threads)
		err := machine.Each(ctx, work.Threads, s.blocks(), func(thread, block int) (err error) {
			for row, end := s.rowsIn(block); row < end && err == nil; row++ {
				err = compareRow(&readers[thread][0], &readers[thread][1], row)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func compareRow(old, fresh *rowReader, row int) error {
	stored, err := old.row(row)
	if err != nil {
		return err
	}
	want, err := fresh.row(row)
	if err != nil || bytes.Equal(stored, want) {
		return err
	}
	column := 0
	for stored[column] == want[column] {
		column++
	}
	p := old.position(old.others.rows[row].unpack(old.rings, old.sets()[column]), old.others.stones(row), morris.White)
	return &table.MismatchError{Position: p.String(), Stored: valueOf(stored[column]), Want: valueOf(want[column])}
}
