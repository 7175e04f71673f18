package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// isFree reports whether a file may be written.
func (to Destination) isFree(f syzygy.File) bool {
	_, err := os.Lstat(f.Path)
	return to.Force || err != nil
}

// prepare makes the folder. If it is to be written in, that is tried now, and not after a long build.
func (to Destination) prepare(isWritten bool) error {
	err := os.MkdirAll(to.Folder, 0o777)
	if err == nil && isWritten {
		err = store.TryWriting(to.Folder)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write files in %s (%w)", to.Folder, pathError.Err)
	}
	return err
}

// write gives a file its name only once it is whole and on the disk. Until then it is hidden, and what a kill leaves of it goes when it is next written.
func (to Destination) write(ctx context.Context, f syzygy.File, write func(io.Writer) error) error {
	prefix := "." + filepath.Base(f.Path) + ".part"
	entries, err := os.ReadDir(to.Folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(to.Folder, entry.Name())) // if it stays, it is in no reader's way
		}
	}
	// Unlike os.CreateTemp, this leaves it to the user's mask who may read the file.
	part, err := os.OpenFile(filepath.Join(to.Folder, fmt.Sprint(prefix, rand.Uint32())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(part.Name()) }() // it is gone if all went well
	err = write(writerFunc(func(data []byte) (int, error) {
		written, err := part.Write(data)
		return written, cmp.Or(err, ctx.Err())
	}))
	if err := cmp.Or(err, part.Sync(), part.Close()); err != nil || !to.isFree(f) {
		return err
	}
	if err := os.Rename(part.Name(), f.Path); err != nil {
		return fmt.Errorf("cannot replace %s (%w)", f.Path, errors.Unwrap(err))
	}
	return nil
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(data []byte) (int, error) { return w(data) }
