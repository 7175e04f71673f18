package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/verdict-solver/verdict/internal/table"
)

// Folder is the path of a folder of tables, which processes may share.
type Folder string

// Path returns where a table's file is, or would be.
func (d Folder) Path(id table.ID) string { return filepath.Join(string(d), fileName(id)) }

// Has reports whether the table has a file, sound or not.
func (d Folder) Has(id table.ID) bool {
	_, err := os.Stat(d.Path(id))
	return err == nil
}

// Version returns the format of a table's file, or 0 if its start cannot be read.
func (d Folder) Version(id table.ID) int {
	handle, err := os.Open(d.Path(id))
	if err != nil {
		return 0
	}
	f := &File{os: handle}
	_ = f.readPrefix() // it leaves the version 0 unless the prefix is sound
	_ = f.Close()      // it was only read
	return f.Version()
}

// IsOld reports whether a table has a file in an older format than this program writes.
func (d Folder) IsOld(id table.ID) bool {
	version := d.Version(id)
	return 0 < version && version < Version
}

// Prepare creates the folder. If tables cannot be written in it, the error is a *table.FolderError.
func (d Folder) Prepare() error {
	err := os.MkdirAll(d.locks(), 0o777)
	if err == nil {
		err = TryWriting(string(d))
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return &table.FolderError{Folder: string(d), Cause: pathError.Err}
	}
	return err
}

// TryWriting makes a file in a folder, and removes it.
func TryWriting(folder string) error {
	probe, err := os.CreateTemp(folder, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func (d Folder) locks() string { return filepath.Join(string(d), ".locks") }

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Entry is a file in a folder, known by its name alone: its ID lacks the rules.
type Entry struct {
	ID         table.ID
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
		id, ok := idOf(name)
		info, err := os.Stat(filepath.Join(string(d), file.Name()))
		switch {
		case !ok || err != nil:
		case unfinished:
			entries = append(entries, Entry{id, d.UnfinishedBytes(id), true})
		default:
			entries = append(entries, Entry{id, info.Size(), false})
		}
	}
	return entries, nil
}
