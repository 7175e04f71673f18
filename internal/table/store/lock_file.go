//go:build !js

package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

func lockFile(ctx context.Context, path string, waiting func()) (unlock func() error, err error) {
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
	return lock.Unlock, err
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
