// Package supply makes the tables that questions lack. It plans, budgets, builds
// and repairs, and nothing else starts a build. It knows no game.
package supply

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/jellydator/ttlcache/v3"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Config is a supplier's settings. A zero field takes its default.
type Config struct {
	Folder string
	// Syzygy is folders of Syzygy files. Those of $VERDICT_SYZYGY are the default.
	Syzygy  []string
	Memory  int64
	Threads int
	// Borrow lets builds go to a temporary folder, removed on Close, if Folder cannot be written.
	Borrow bool
	// Warn is never called by two threads at once, nor while some progress is told.
	Warn func(table.Warning)
}

// Supplier is safe for concurrent use, also beside other processes that share its folder.
type Supplier struct {
	*shared
	progress func(Progress) // may be nil
}

// shared is what a supplier has in common with those that Reporting returns.
type shared struct {
	Shelf *store.Shelf
	Pool  *machine.Pool

	config  Config
	telling sync.Mutex // held while progress or a warning is told

	building sync.Map // a *turn for each store.Spec that is being built

	// refusals are remembered for a moment, since planning a table again for each of its positions is slow.
	refusals *ttlcache.Cache[store.Spec, error]

	mutex    sync.Mutex
	borrowed store.Folder
}

// New returns a supplier. It touches no file until a table is needed.
func New(config Config) *Supplier {
	pool := machine.NewPool(config.Memory, config.Threads)
	folder := store.Folder(cmp.Or(config.Folder, os.Getenv("VERDICT_TABLES"), defaultFolder()))
	return &Supplier{shared: &shared{
		Shelf: store.NewShelf(folder, store.NewCache(pool.CacheMemory())), Pool: pool, config: config,
		refusals: store.NewMemo[error](),
	}}
}

// Reporting returns the same supplier for one caller, who is told how its own builds are going. No two threads tell of progress at once.
func (s *Supplier) Reporting(progress func(Progress)) *Supplier { return &Supplier{s.shared, progress} }

func defaultFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "verdict")
}

// Close releases the files. The supplier must not be in use.
func (s *Supplier) Close() error {
	err := s.Shelf.Close()
	if s.borrowed != "" {
		err = errors.Join(err, os.RemoveAll(string(s.borrowed)))
	}
	return err
}

// SyzygyFolders returns the folders that the user has named for Syzygy files. The folder of tables may have some too.
func (s *Supplier) SyzygyFolders() []string {
	if len(s.config.Syzygy) > 0 {
		return s.config.Syzygy
	}
	return SplitFolders(os.Getenv("VERDICT_SYZYGY"))
}

// SplitFolders reads a list of folders, which is written as the system's PATH is.
func SplitFolders(list string) []string {
	return slices.DeleteFunc(filepath.SplitList(list), func(folder string) bool { return folder == "" })
}

// CheckFolders returns an error for the first of some paths that is no folder.
func CheckFolders(paths []string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return fmt.Errorf("%q is not a folder", path)
		}
	}
	return nil
}

// Warn tells the user of trouble that the work gets past.
func (s *Supplier) Warn(w table.Warning) {
	if s.config.Warn != nil {
		s.telling.Lock()
		defer s.telling.Unlock()
		s.config.Warn(w)
	}
}

// writable returns the folder that builds go to.
func (s *Supplier) writable() (store.Folder, error) {
	err := s.Shelf.Folder.Prepare()
	unwritable, ok := errors.AsType[*table.FolderError](err)
	if !ok || !s.config.Borrow {
		return s.Shelf.Folder, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.borrowed == "" {
		path, errTemp := os.MkdirTemp("", "verdict")
		if errTemp != nil {
			return "", err
		}
		s.borrowed = store.Folder(path)
		s.Warn(table.Warning{Borrowed: unwritable})
	}
	return s.borrowed, s.borrowed.Prepare()
}
