// Package syzygy looks positions up in Syzygy's files, of up to seven men. It only ever reads them.
// docs/syzygy.md says what they hold, package format has their layout, and package export writes them.
package syzygy

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
)

// Tablebase is the files of some folders. It opens each when it is first wanted, and is safe for concurrent use.
type Tablebase struct {
	cache *store.Cache
	warn  func(*table.SyzygyError)
	// slots has each material both ways round. It does not change.
	slots map[format.Material]*[2]slot
	// MostMen is the men of the largest file of results, or 0.
	MostMen   int
	unrounded unrounded
	missed    sync.Map // the materials that have been named as missing
}

// slot is one kind of file for a material.
type slot struct {
	isListed bool
	current  atomic.Pointer[file] // nil until it is open, and once it has failed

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
		s.isListed = true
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

// noteMissing warns, once for each material, that no folder has the results which a move from a table leads to.
func (t *Tablebase) noteMissing(from, to format.Material) {
	if t.slots[to] != nil && t.slots[to][format.WDL].isListed || to == bareKings {
		return
	}
	f := t.open(from, format.WDL)
	if f == nil {
		return
	}
	if _, isTold := t.missed.LoadOrStore(to.Named(), true); !isTold {
		t.warn(&table.SyzygyError{Path: "a part of " + f.Material.String() + format.WDL.Extension(), Cause: fmt.Errorf("it needs %s%s, which no folder has", to.Named(), format.WDL.Extension())})
	}
}
