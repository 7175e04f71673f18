// Package syzygy looks positions up in Syzygy's files, of up to seven men. It only ever reads them.
// docs/syzygy.md says what they hold, package format has their layout, and package export writes them.
package syzygy

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// File is a file in a folder, known by its name alone.
type File struct {
	Path     string
	Material format.Material
	Kind     format.Kind
}

// List returns the files in a folder that are named as Syzygy's are, in order of name.
func List(folder string) (files []File, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		for _, kind := range [...]format.Kind{format.WDL, format.DTZ} {
			name, isKind := strings.CutSuffix(entry.Name(), kind.Extension())
			if !isKind {
				continue
			}
			if material, ok := format.ParseMaterial(name); ok {
				files = append(files, File{filepath.Join(folder, entry.Name()), material, kind})
			}
		}
	}
	return files, err
}

// Find returns the files of some folders that the user has named, and then those of Verdict's own. It also returns what is wrong with any of the first.
func Find(named []string, own string) (files []File, faults []*table.SyzygyError) {
	for i, folder := range append(slices.Clip(named), own) {
		found, err := List(folder)
		if err == nil && len(found) == 0 {
			err = errors.New("it has no .rtbw or .rtbz file, and folders within it are not searched")
		}
		if err != nil && i < len(named) {
			faults = append(faults, File{Path: folder}.fault(err))
		}
		if !slices.ContainsFunc(named[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(folder) }) {
			files = append(files, found...)
		}
	}
	return files, faults
}

// open opens the file, and holds it to its checksum unless it has more than some bytes.
func (f File) open(ctx context.Context, cache *store.Cache, mostChecked int64) (*file, *os.File, error) {
	// To open a pipe would wait for ever.
	info, err := os.Stat(f.Path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, errors.New("it is not a file")
	}
	handle, err := os.Open(f.Path)
	if err != nil {
		return nil, nil, err
	}
	opened, err := newFile(handle, info.Size(), f.Kind, f.Material, cache)
	if err == nil && info.Size() <= mostChecked {
		err = opened.check(ctx)
	}
	if err != nil {
		return nil, nil, errors.Join(err, handle.Close())
	}
	return opened, handle, nil
}

// Verify holds the file to its name and to its checksum. The error is ctx's, or a *table.SyzygyError.
func (f File) Verify(ctx context.Context) error { return f.verify(ctx, 1<<62) }

// Glance is Verify as far as a look-up goes before it trusts the file.
func (f File) Glance(ctx context.Context) error { return f.verify(ctx, checkedOnOpening) }

func (f File) verify(ctx context.Context, mostChecked int64) error {
	_, handle, err := f.open(ctx, nil, mostChecked)
	switch {
	case err == nil:
		return handle.Close()
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return f.fault(err)
	}
}

func (f File) fault(cause error) *table.SyzygyError {
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	return &table.SyzygyError{Path: f.Path, Cause: cause}
}

// checkedOnOpening is the size up to which a file is held to its checksum before its first use, which takes some
// milliseconds. That covers every file of up to five men. To read a larger one would keep a question waiting.
const checkedOnOpening = 32 << 20

// Tablebase is the files of some folders. It opens each when it is first wanted, and is safe for concurrent use.
type Tablebase struct {
	cache *store.Cache
	warn  func(*table.SyzygyError)
	// slots has each material both ways round. It does not change.
	slots map[format.Material]*[2]slot
	// MostMen is the men of the largest file of results, or 0.
	MostMen int
}

// slot is one kind of file for a material.
type slot struct {
	current atomic.Pointer[file] // nil until it is open, and once it has failed

	mutex sync.Mutex
	// copies has the files that are not yet known to be damaged, in the order of their folders. The first is the one in use.
	copies  []File
	handles []*os.File
}

// New returns the tablebase of some files, of which the first sound one of each name counts. A file that turns out to be
// damaged is passed over from then on, and warn is told.
func New(files []File, cache *store.Cache, warn func(*table.SyzygyError)) *Tablebase {
	t := &Tablebase{cache: cache, warn: warn, slots: map[format.Material]*[2]slot{}}
	for _, f := range files {
		if t.slots[f.Material] == nil {
			t.slots[f.Material] = new([2]slot)
			t.slots[f.Material.Swapped()] = t.slots[f.Material]
		}
		s := &t.slots[f.Material][f.Kind]
		s.copies = append(s.copies, f)
		if f.Kind == format.WDL {
			t.MostMen = max(t.MostMen, len(f.Material.Men()))
		}
	}
	return t
}

// Close releases the files. The tablebase must not be in use.
func (t *Tablebase) Close() (err error) {
	for _, slots := range t.slots {
		for kind := range slots {
			for _, handle := range slots[kind].handles {
				err = errors.Join(err, handle.Close())
			}
			slots[kind].handles = nil
		}
	}
	return err
}

// open returns the file of a material, or nil.
func (t *Tablebase) open(m format.Material, kind format.Kind) *file {
	slots := t.slots[m]
	if slots == nil {
		return nil
	}
	s := &slots[kind]
	if f := s.current.Load(); f != nil {
		return f
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.current.Load() == nil && len(s.copies) > 0 {
		f, handle, err := s.copies[0].open(context.Background(), t.cache, checkedOnOpening)
		if err != nil {
			t.passOver(s, err)
			continue
		}
		s.handles = append(s.handles, handle)
		s.current.Store(f)
	}
	return s.current.Load()
}

func (t *Tablebase) passOver(s *slot, cause error) {
	t.warn(s.copies[0].fault(cause))
	s.copies = s.copies[1:]
	s.current.Store(nil)
}

// isSound reports whether a read of a file has met no error. If it has, the file is passed over from then on.
func (t *Tablebase) isSound(f *file, err error) bool {
	if err == nil {
		return true
	}
	s := &t.slots[f.Material][f.Kind]
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.current.Load() == f {
		t.passOver(s, err)
	}
	return false
}
