package supply

import (
	"context"
	"fmt"
	"slices"

	"github.com/verdict-solver/verdict/internal/table/store"
)

// Convert builds again those of the targets that are stored in an older format, with any table that they need and lack.
// Each takes the old one's place only once it is whole, and every value of the two agrees.
func (s *Supplier) Convert(ctx context.Context, targets ...store.Spec) error {
	// A damaged table is dropped on the way, and is then built as a missing one.
	old := slices.DeleteFunc(slices.Clone(targets), func(spec store.Spec) bool { return !s.Shelf.Folder.IsOld(spec.ID()) })
	return s.buildAll(ctx, survey{converted: old}, old)
}

// oldTable is a table in an older format, while its successor is built.
type oldTable struct {
	spec     store.Spec
	contents store.Contents
	file     *store.File
}

func (s *Supplier) openOld(ctx context.Context, spec store.Spec) (*oldTable, error) {
	contents, file, err := s.openChecked(ctx, s.Shelf.Folder, spec)
	if err != nil {
		return nil, err
	}
	contents.ReadFrom(file)
	return &oldTable{spec, contents, file}, nil
}

func (old *oldTable) close() { _ = old.file.Close() } // it was only read, and may be closed already

// retire holds a build's output to an old table, and then closes that, since Windows replaces no file that is open.
func (s *Supplier) retire(ctx context.Context, old *oldTable, b store.Build) error {
	// These contents have cached nothing, so every value comes from the new file.
	written := old.spec.LayOut(s.Shelf.Cache)
	written.ReadFrom(b.Output.File)
	if err := written.Compare(ctx, b.Work, old.contents); err != nil {
		return fmt.Errorf("checking it against the old table, which is kept: %w", err)
	}
	old.close()
	s.Shelf.Forget(old.spec)
	return nil
}
