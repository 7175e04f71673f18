package syzygy

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// List returns the files in a folder that are named as Syzygy's are, in order of name. It also returns a fault for
// each that has their extension and some other name, or one for the folder if that cannot be read.
func List(folder string) (files []File, faults []*table.SyzygyError) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, []*table.SyzygyError{File{Path: folder}.fault(err)}
	}
	for _, entry := range entries {
		for _, kind := range [...]format.Kind{format.WDL, format.DTZ} {
			if !strings.EqualFold(filepath.Ext(entry.Name()), kind.Extension()) || strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			material, ok := format.ParseMaterial(strings.TrimSuffix(entry.Name(), kind.Extension()))
			if f := (File{filepath.Join(folder, entry.Name()), material, kind}); ok {
				files = append(files, f)
			} else {
				faults = append(faults, f.fault(errors.New("its name is not that of a table, such as KRPvKR"+kind.Extension())))
			}
		}
	}
	return files, faults
}

// Find is List for some folders that the user has named, and then for Verdict's own, which need not be there or have any.
func Find(named []string, own string) (files []File, faults []*table.SyzygyError) {
	seen := map[string]bool{}
	for i, folder := range append(slices.Clip(named), own) {
		if seen[filepath.Clean(folder)] {
			continue
		}
		seen[filepath.Clean(folder)] = true
		found, wrong := List(folder)
		switch {
		case i == len(named):
			wrong = slices.DeleteFunc(wrong, func(fault *table.SyzygyError) bool { return fault.Path == folder })
		case len(found)+len(wrong) == 0:
			wrong = append(wrong, File{Path: folder}.fault(errors.New("it has no .rtbw or .rtbz file, and folders within it are not searched")))
		}
		files = append(files, found...)
		faults = append(faults, wrong...)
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
