package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Folder is the path of a folder of tables, which processes may share.
type Folder string

// Path returns where a table's file is, or would be.
func (d Folder) Path(label Label) string { return filepath.Join(string(d), label.fileName()) }

// Has reports whether the table has a file, sound or not.
func (d Folder) Has(label Label) bool {
	_, err := os.Stat(d.Path(label))
	return err == nil
}

// Open opens a table that must have the given number of blocks. The error is
// fs.ErrNotExist, a *DamageError, a *NewerError, or a failure to read.
func (d Folder) Open(label Label, blocks int) (*File, error) {
	return openFile(d.Path(label), label, blocks)
}

// Prepare creates the folder, and fails if tables cannot be written in it.
func (d Folder) Prepare() error {
	if err := os.MkdirAll(d.locks(), 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(string(d), ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func (d Folder) locks() string { return filepath.Join(string(d), ".locks") }

// Lock is the right to change one table. The system frees it if its process dies.
type Lock struct {
	folder Folder
	label  Label
	flock  *flock.Flock
}

// Lock waits for the right to change a table, in a folder that was prepared.
// If another process holds it, Lock first calls waiting.
func (d Folder) Lock(ctx context.Context, label Label, waiting func()) (*Lock, error) {
	lock := flock.New(filepath.Join(d.locks(), label.fileName()+".lock"), flock.SetPermissions(0o666))
	held, err := lock.TryLock()
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, 25*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return &Lock{d, label, lock}, nil
}

// Create starts the table's file, in place of any that a dead process left unfinished.
func (l *Lock) Create(blocks int) (*Writer, error) {
	return createFile(l.folder.Path(l.label), l.label, blocks)
}

// Remove deletes the table and any unfinished copy.
func (l *Lock) Remove() error {
	path := l.folder.Path(l.label)
	return errors.Join(removeIfThere(path), removeIfThere(path+partExtension))
}

// Unlock gives the right up.
func (l *Lock) Unlock() error { return l.flock.Unlock() }

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Entry is a file in a folder, known by its name alone: its label lacks the rules.
type Entry struct {
	Label      Label
	Bytes      int64
	Unfinished bool
}

// List returns the folder's tables in order of file name. A missing folder has none.
func (d Folder) List() ([]Entry, error) {
	files, err := os.ReadDir(string(d))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		name, unfinished := strings.CutSuffix(file.Name(), partExtension)
		label, ok := labelOf(name)
		if info, err := os.Stat(filepath.Join(string(d), file.Name())); ok && err == nil {
			entries = append(entries, Entry{label, info.Size(), unfinished})
		}
	}
	return entries, nil
}
