// Package library is a folder of tables in use: it opens them, builds the
// missing ones within the limits, and replaces any that turn out damaged.
package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Config is a library's settings. A zero field takes its default.
type Config struct {
	Folder  string
	Memory  int64
	Threads int
	// Borrow lets builds go to a temporary folder, removed on Close, if Folder cannot be written.
	Borrow bool
	// Progress and Warn are never called by two threads at once.
	Progress func(Progress)
	Warn     func(string)
}

// Library is safe for concurrent use, also beside other processes that share its folder.
type Library struct {
	config  Config
	folder  store.Folder
	cache   *store.Cache
	limits  plan.Limits
	threads *semaphore.Weighted
	memory  *semaphore.Weighted
	telling sync.Mutex // held while Progress or Warn runs

	mutex    sync.RWMutex
	open     map[plan.Table]plan.Contents
	files    []*store.File // all that were opened, since a reader may outlast a table's replacement
	damaged  map[plan.Table]bool
	building map[plan.Table]chan struct{} // closed when that build ends
	borrowed store.Folder
}

// New returns a library. It touches no file until a table is needed.
func New(config Config) *Library {
	config.Memory = cmp.Or(config.Memory, machine.Memory())
	config.Threads = cmp.Or(config.Threads, machine.Threads())
	l := &Library{
		config: config, folder: store.Folder(cmp.Or(config.Folder, os.Getenv("VERDICT_TABLES"), defaultFolder())),
		cache: store.NewCache(cacheSize(config.Memory)),
		open:  map[plan.Table]plan.Contents{}, damaged: map[plan.Table]bool{}, building: map[plan.Table]chan struct{}{},
	}
	l.limits = plan.Limits{Threads: config.Threads, Memory: buildMemory(config.Memory)}
	l.threads = semaphore.NewWeighted(int64(config.Threads))
	l.memory = semaphore.NewWeighted(max(l.limits.Memory, 0))
	return l
}

func defaultFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "verdict")
}

func cacheSize(memory int64) int64 { return min(memory/8, 1<<30) }

// buildMemory is what builds may share, after the program and the cache with its garbage.
func buildMemory(memory int64) int64 { return memory - 2*cacheSize(memory) - 24<<20 }

// Folder returns where the tables are kept.
func (l *Library) Folder() store.Folder { return l.folder }

// Threads returns how many threads work may use.
func (l *Library) Threads() int { return l.config.Threads }

// Close releases the files. The library must not be in use.
func (l *Library) Close() (err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, file := range l.files {
		err = errors.Join(err, file.Close())
	}
	l.files = nil
	clear(l.open)
	if l.borrowed != "" {
		err = errors.Join(err, os.RemoveAll(string(l.borrowed)))
	}
	return err
}

func (l *Library) warn(format string, args ...any) {
	if l.config.Warn != nil {
		l.telling.Lock()
		defer l.telling.Unlock()
		l.config.Warn(fmt.Sprintf(format, args...))
	}
}

// InUse returns a table's contents if they are open already, or nil. It touches no file.
func (l *Library) InUse(table plan.Table) plan.Contents {
	l.mutex.RLock()
	defer l.mutex.RUnlock()
	return l.open[table]
}

// Stored returns a table's contents, or nil if it is missing, damaged or out of reach.
func (l *Library) Stored(table plan.Table) (plan.Contents, error) {
	l.mutex.RLock()
	contents, damaged := l.open[table], l.damaged[table]
	l.mutex.RUnlock()
	if contents != nil || damaged {
		return contents, nil
	}
	if !l.folder.Has(table.Label()) || table.CheckReach() != nil {
		return nil, nil //nolint:nilerr,nilnil // a table out of reach is missing, and that is no failure
	}
	contents = table.LayOut(l.cache)
	file, err := l.folder.Open(table.Label(), contents.Blocks())
	if l.NoteDamage(err) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil //nolint:nilnil // it is missing
	} else if err != nil {
		return nil, err
	}
	return l.adopt(table, contents, file), nil
}

// adopt puts a table in use, unless another thread just has.
func (l *Library) adopt(table plan.Table, contents plan.Contents, file *store.File) plan.Contents {
	contents.ReadFrom(file)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.files = append(l.files, file)
	delete(l.damaged, table)
	if l.open[table] == nil {
		l.open[table] = contents
	}
	return l.open[table]
}

// NoteDamage reports whether an error is a table's damage. If so the file is
// deleted, or where it cannot be, passed over, so the table counts as missing.
func (l *Library) NoteDamage(err error) bool {
	damage, ok := errors.AsType[*store.DamageError](err)
	if !ok {
		return false
	}
	table, ok := plan.FromLabel(damage.Label)
	if !ok {
		return false
	}
	l.mutex.Lock()
	gone, isNews := damage.Discard()
	isNews = isNews && !l.damaged[table]
	if !gone {
		l.damaged[table] = true
	}
	delete(l.open, table)
	l.mutex.Unlock()
	if isNews {
		l.warn("%v; it is dropped, and built again when needed", damage)
	}
	return true
}

// maxRepairs bounds Retry, in case a disk spoils every file that it is given.
const maxRepairs = 200

// Retry runs an action, and again each time that it meets a damaged table.
func (l *Library) Retry(action func() error) error {
	err := action()
	for repairs := 0; repairs < maxRepairs && l.NoteDamage(err); repairs++ {
		err = action()
	}
	return err
}

// writable returns the folder that builds go to.
func (l *Library) writable() (store.Folder, error) {
	err := l.folder.Prepare()
	if err == nil {
		return l.folder, nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	err = fmt.Errorf("cannot write tables in %s (%w): name another folder with --tables", l.folder, err)
	if !l.config.Borrow {
		return "", err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.borrowed == "" {
		path, errTemp := os.MkdirTemp("", "verdict")
		if errTemp != nil {
			return "", err
		}
		l.borrowed = store.Folder(path)
		l.warn("%v; for now they are built and not kept", err)
	}
	return l.borrowed, l.borrowed.Prepare()
}
