package store

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/verdict-solver/verdict/internal/table"
)

// Lock is the right to change one table. The system frees it if its process dies.
type Lock struct {
	folder Folder
	id     table.ID
	unlock func() error
}

// Lock waits for the right to change a table, in a folder that was prepared.
// If another process holds it, Lock first calls waiting.
func (d Folder) Lock(ctx context.Context, id table.ID, waiting func()) (*Lock, error) {
	unlock, err := lockFile(ctx, filepath.Join(d.locks(), fileName(id)+".lock"), waiting)
	if err != nil {
		return nil, err
	}
	return &Lock{d, id, unlock}, nil
}

func (l *Lock) path() string { return l.folder.Path(l.id) }

// Remove deletes the table and any unfinished copy. It leaves alone, and reports, a file for which table.IsForeign holds.
func (l *Lock) Remove() error {
	// No table has no blocks, so this fails one way or another.
	if _, err := l.folder.Open(l.id, 0); table.IsForeign(err) {
		return err
	}
	return errors.Join(removeIfThere(l.path()), removeUnfinished(l.path()))
}

// Unlock gives the right up.
func (l *Lock) Unlock() error { return l.unlock() }
