package store

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/jellydator/ttlcache/v3"

	"github.com/verdict-solver/verdict/internal/table"
)

// ErrMissing is the error for a table that is not stored, or that was dropped while it was being read.
var ErrMissing = errors.New("the table is not stored")

// Shelf is a folder's tables in use. It opens each once, and is safe for concurrent use.
type Shelf struct {
	Folder Folder
	Cache  *Cache

	absent *ttlcache.Cache[Spec, struct{}] // the tables that were lately not found

	mutex sync.RWMutex
	open  map[Spec]opened
	// passedOver holds the damaged tables that could not be deleted.
	passedOver map[table.ID]bool
}

type opened struct {
	contents Contents
	file     *File
}

// NewShelf returns a shelf. It touches no file until a table is asked for.
func NewShelf(folder Folder, cache *Cache) *Shelf {
	return &Shelf{Folder: folder, Cache: cache, open: map[Spec]opened{}, absent: NewMemo[struct{}](), passedOver: map[table.ID]bool{}}
}

// Get is Find for a loop over positions. It remembers for a while that a table was missing, and so may miss one that another process has just stored.
func (s *Shelf) Get(spec Spec) (Contents, error) {
	s.mutex.RLock()
	held, isOpen := s.open[spec]
	s.mutex.RUnlock()
	switch {
	case isOpen:
		return held.contents, nil
	case s.absent.Has(spec):
		return nil, ErrMissing
	default:
		return s.Find(spec)
	}
}

// Find returns a table's contents. The error is ErrMissing, or else as for Folder.Open.
func (s *Shelf) Find(spec Spec) (Contents, error) {
	s.mutex.RLock()
	held, isOpen := s.open[spec]
	isPassedOver := !isOpen && s.passedOver[spec.ID()]
	s.mutex.RUnlock()
	if isOpen {
		return held.contents, nil
	}
	id := spec.ID()
	// Laying a table out takes a while, so that waits until it has a file.
	if isPassedOver || !s.Folder.Has(id) || spec.CheckReach() != nil {
		s.absent.Set(spec, struct{}{}, ttlcache.DefaultTTL)
		return nil, ErrMissing
	}
	contents := spec.LayOut(s.Cache)
	file, err := s.Folder.Open(id, contents.Blocks())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	}
	if err != nil {
		return nil, err
	}
	return s.Adopt(spec, contents, file)
}

// NewMemo returns a cache that remembers something about each table for a moment, however often it is asked.
func NewMemo[V any]() *ttlcache.Cache[Spec, V] {
	const remembered, most = 2 * time.Second, 4096
	return ttlcache.New(ttlcache.WithTTL[Spec, V](remembered), ttlcache.WithCapacity[Spec, V](most), ttlcache.WithDisableTouchOnHit[Spec, V]())
}

// Adopt takes over a table's open file, and returns the contents that are then in use.
// Those are another thread's if it came first.
func (s *Shelf) Adopt(spec Spec, contents Contents, file *File) (Contents, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if held, isOpen := s.open[spec]; isOpen {
		return held.contents, file.Close()
	}
	contents.ReadFrom(file)
	s.open[spec] = opened{contents, file}
	delete(s.passedOver, file.id)
	return contents, nil
}

// Forget closes a table's file, if it is open, so that another can take its place.
// Threads that are still reading it get ErrMissing.
func (s *Shelf) Forget(spec Spec) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if held, isOpen := s.open[spec]; isOpen {
		_ = held.file.Close() // it was only read
		delete(s.open, spec)
	}
}

// Drop makes a damaged table count as missing, and reports whether it is the first to do so.
// It closes the file before it deletes it, since Windows deletes no file that is open.
// Threads that are still reading it get ErrMissing.
func (s *Shelf) Drop(damage *table.DamageError) (isFirst bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for spec, held := range s.open {
		if held.file.id == damage.ID && os.SameFile(held.file.info, damage.File) {
			_ = held.file.Close() // it was only read
			delete(s.open, spec)
		}
	}
	now, err := os.Stat(damage.Path)
	if err != nil || !isUnchanged(damage.File, now) || s.passedOver[damage.ID] {
		return false
	}
	if os.Remove(damage.Path) != nil {
		s.passedOver[damage.ID] = true
	}
	return true
}

// isUnchanged tells a file from one that has since taken its place, and perhaps its number on the disk too.
func isUnchanged(then, now fs.FileInfo) bool {
	return os.SameFile(then, now) && then.ModTime().Equal(now.ModTime())
}

// Close releases the files. The shelf must not be in use.
func (s *Shelf) Close() (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, held := range s.open {
		err = errors.Join(err, held.file.Close())
	}
	clear(s.open)
	return err
}
