package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/verdict-solver/verdict/internal/table"
)

// Lock is the right to change one table. The system frees it if its process dies.
type Lock struct {
	folder Folder
	id     table.ID
	flock  *flock.Flock
}

// Lock waits for the right to change a table, in a folder that was prepared.
// If another process holds it, Lock first calls waiting.
func (d Folder) Lock(ctx context.Context, id table.ID, waiting func()) (*Lock, error) {
	path := filepath.Join(d.locks(), fileName(id)+".lock")
	createForEveryone(path)
	// NFS gives an exclusive lock only on a file that is open for writing.
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(everyone))
	held, err := lock.TryLock()
	if errors.Is(err, fs.ErrPermission) {
		// The file is another user's. A local disk locks it all the same.
		lock = flock.New(path)
		held, err = lock.TryLock()
	}
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, 25*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return &Lock{d, id, lock}, nil
}

const everyone = 0o666

// createForEveryone makes a file that the folder's other users can write, whatever
// the umask. It leaves one that is there, and any failure, to the one who opens it next.
func createForEveryone(path string) {
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, everyone); err == nil {
		_ = file.Chmod(everyone)
		_ = file.Close()
	}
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
func (l *Lock) Unlock() error { return l.flock.Unlock() }
