package supply

import (
	"context"
	"errors"
	"io/fs"

	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// maxRepairs bounds the work on a disk that spoils every file that it is given.
const maxRepairs = 200

// repair drops the table that an error calls damaged, so that it counts as missing.
// It reports whether the work that failed is worth trying again.
func (s *Supplier) repair(err error) bool {
	if err == nil {
		return false
	}
	damage, isDamage := errors.AsType[*table.DamageError](err)
	if isDamage && s.Shelf.Drop(damage) {
		s.Warn(table.Warning{Dropped: damage})
	}
	return isDamage || errors.Is(err, store.ErrMissing)
}

// retry runs an action, and again each time that it meets a damaged table.
func (s *Supplier) retry(action func() error) error {
	err := action()
	for repairs := 0; repairs < maxRepairs && s.repair(err); repairs++ {
		err = action()
	}
	return err
}

// stored returns a table's contents, if it opens. A damaged one is dropped.
func (s *Supplier) stored(spec store.Spec) (contents store.Contents, isStored bool, err error) {
	contents, err = s.Shelf.Find(spec)
	if s.repair(err) {
		return nil, false, nil
	}
	return contents, err == nil, err
}

// openChecked opens a table's file, and holds every block to its checksum.
func (s *Supplier) openChecked(ctx context.Context, folder store.Folder, spec store.Spec) (store.Contents, *store.File, error) {
	contents := spec.LayOut(s.Shelf.Cache)
	file, err := folder.Open(spec.ID(), contents.Blocks())
	if err != nil {
		return nil, nil, err
	}
	if err := file.Check(ctx); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return contents, file, nil
}

// Recheck reads the checksums of those tables that are stored, so that a damaged one counts as missing.
func (s *Supplier) Recheck(ctx context.Context, specs []store.Spec) error {
	for _, spec := range specs {
		if spec.CheckReach() != nil || !s.Shelf.Folder.Has(spec.ID()) {
			continue
		}
		_, file, err := s.openChecked(ctx, s.Shelf.Folder, spec)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !s.repair(err) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
