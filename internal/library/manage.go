package library

import (
	"context"
	"errors"
	"io/fs"

	"github.com/verdict-solver/verdict/internal/census"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Census builds a table if need be, and counts its positions with White and with Black to move.
func (l *Library) Census(ctx context.Context, table plan.Named) (sides [2]census.Side, err error) {
	for _, part := range table.Parts {
		var found [2]census.Side
		err := l.Retry(func() error {
			p, err := l.Plan(part.Table)
			if err == nil {
				err = l.Build(ctx, p)
			}
			if err != nil {
				return err
			}
			contents, err := l.Required(part.Table)
			if err == nil {
				found, err = contents.Census(ctx, l.config.Threads, part.Swapped)
			}
			return err
		})
		if err != nil {
			return sides, err
		}
		for turn, side := range found {
			if side.Total() > 0 {
				sides[turn] = side
			}
		}
	}
	return sides, nil
}

// openChecked opens a table's file, and holds every block to its checksum.
func (l *Library) openChecked(ctx context.Context, folder store.Folder, table plan.Table) (plan.Contents, *store.File, error) {
	contents := table.LayOut(l.cache)
	file, err := folder.Open(table.Label(), contents.Blocks())
	if err != nil {
		return nil, nil, err
	}
	if err := file.Check(ctx); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return contents, file, nil
}

// Recheck reads the checksums of those tables that are stored, so that a damaged one counts as missing.
func (l *Library) Recheck(ctx context.Context, tables []plan.Table) error {
	for _, table := range tables {
		if table.CheckReach() != nil || !l.folder.Has(table.Label()) {
			continue
		}
		_, file, err := l.openChecked(ctx, l.folder, table)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !l.NoteDamage(err) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Report is what Verify found in a sound table.
type Report struct {
	Values uint64 // how many were held to their moves
	// Lacking lists the tables without which no value could be checked.
	Lacking []plan.Table
}

// Verify checks every block of a table's file, and then about sample values,
// or all if that is 0, against one ply of the ordinary move generator. It builds nothing.
func (l *Library) Verify(ctx context.Context, table plan.Table, sample int) (report Report, err error) {
	contents, file, err := l.openChecked(ctx, l.folder, table)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	contents.ReadFrom(file)
	// Damage met from here on is another table's, which then counts as lacking.
	err = l.Retry(func() error {
		var needs []plan.Contents
		report = Report{}
		for _, need := range table.Needs() {
			stored, err := l.Stored(need)
			if _, newer := errors.AsType[*store.NewerError](err); err != nil && !newer {
				return err
			} else if needs = append(needs, stored); stored == nil {
				report.Lacking = append(report.Lacking, need)
			}
		}
		if len(report.Lacking) > 0 {
			return nil
		}
		report.Values, err = contents.Check(ctx, needs, l.config.Threads, sample)
		return err
	})
	return report, err
}

// Remove deletes a table, after any build of it that is under way. It leaves a file of a newer format alone.
func (l *Library) Remove(ctx context.Context, table plan.Table) error {
	folder, err := l.writable()
	if err != nil {
		return err
	}
	lock, err := folder.Lock(ctx, table.Label(), func() { l.warn("waiting for another process that is building %s", table) })
	if err != nil {
		return err
	}
	// No table has no blocks, so this fails one way or another.
	_, err = folder.Open(table.Label(), 0)
	if !errors.As(err, new(*store.NewerError)) {
		err = lock.Remove()
	}
	return errors.Join(err, lock.Unlock())
}
