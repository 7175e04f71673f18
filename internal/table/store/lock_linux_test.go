package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// NFS turns the lock into a POSIX one, which needs a file that is open for writing.
func TestALockFileIsOpenForWritingAndToEveryone(t *testing.T) {
	folder := Folder(t.TempDir())
	must(t, start(t, folder).Abort())
	descriptors, err := filepath.Glob("/proc/self/fd/*")
	must(t, err)
	for _, descriptor := range descriptors {
		path, _ := os.Readlink(descriptor) // the one that listed them is closed
		if !strings.HasSuffix(path, ".lock") {
			continue
		}
		// The link's own mode shows how the file was opened.
		link, errLink := os.Lstat(descriptor)
		file, errFile := os.Stat(path)
		must(t, errors.Join(errLink, errFile))
		if link.Mode()&0o200 == 0 || file.Mode().Perm() != everyone {
			t.Errorf("it is open as %s, and has the mode %s", link.Mode(), file.Mode())
		}
		return
	}
	t.Error("no lock file is open")
}
