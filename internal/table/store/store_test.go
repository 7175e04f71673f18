package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/table"
)

var (
	id     = table.ID{Game: "game", Rules: "rules", Board: "board", Name: "name", Metric: "metric"}
	blocks = [][]byte{bytes.Repeat([]byte("first"), 40), nil, []byte("third")}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start writes the blocks out of order, and leaves the table uncommitted.
func start(t *testing.T, folder Folder) *Writer {
	t.Helper()
	must(t, folder.Prepare())
	lock, err := folder.Lock(t.Context(), id, func() {})
	must(t, err)
	t.Cleanup(func() { must(t, lock.Unlock()) })
	w, err := lock.Create(len(blocks))
	must(t, err)
	must(t, errors.Join(w.Write(2, Quick, blocks[2]), w.Write(0, Thorough, blocks[0]), w.Write(1, Quick)))
	return w
}

func written(t *testing.T) (Folder, []byte) {
	t.Helper()
	folder := Folder(t.TempDir())
	w := start(t, folder)
	if folder.Has(id) {
		t.Fatal("the table has its name before it is whole")
	}
	must(t, errors.Join(w.Commit(), w.Close()))
	file, err := os.ReadFile(folder.Path(id))
	must(t, err)
	return folder, file
}

func readAll(t *testing.T, folder Folder, id table.ID) (all [][]byte, err error) {
	t.Helper()
	f, err := folder.Open(id, len(blocks))
	if err != nil {
		return nil, err
	}
	defer func() { must(t, f.Close()) }()
	for i := 0; i < len(blocks) && err == nil; i++ {
		var block []byte
		block, err = f.Read(i, nil)
		all = append(all, block)
	}
	return all, err
}

func TestBlocksComeBack(t *testing.T) {
	folder, _ := written(t)
	if got, err := readAll(t, folder, id); err != nil || !slices.EqualFunc(got, blocks, bytes.Equal) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEveryCutAndEveryFlippedBitIsDamage(t *testing.T) {
	folder, file := written(t)
	variants := [][]byte{append(slices.Clone(file), 0)}
	for i := range 8 * len(file) {
		flipped := slices.Clone(file)
		flipped[i/8] ^= 1 << (i % 8)
		variants = append(variants, flipped)
		if i%8 == 0 {
			variants = append(variants, file[:i/8])
		}
	}
	for i, variant := range variants {
		must(t, os.WriteFile(folder.Path(id), variant, 0o666))
		if _, err := readAll(t, folder, id); !errors.As(err, new(*table.DamageError)) {
			t.Fatalf("variant %d: got %v", i, err)
		}
	}
}

func TestARenamedFileIsNotBelieved(t *testing.T) {
	folder, file := written(t)
	other := id
	other.Name = "other"
	must(t, os.WriteFile(folder.Path(other), file, 0o666))
	if _, err := readAll(t, folder, other); !errors.As(err, new(*table.DamageError)) {
		t.Errorf("got %v", err)
	}
}

func TestAbortLeavesNothing(t *testing.T) {
	folder := Folder(t.TempDir())
	must(t, start(t, folder).Abort())
	if entries, err := folder.List(); len(entries) != 0 || err != nil {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestTheCacheDropsTheOldestBlockThatWasNotReadAgain(t *testing.T) {
	const size = 1000
	cache, slots := NewCache(2*(size+entryOverhead)), make([]Slot[int], 4)
	slots[0].Put(cache, new(0), size)
	slots[1].Put(cache, new(1), size)
	slots[0].Get()
	slots[2].Put(cache, new(2), size)
	slots[3].Put(cache, new(3), 3*size) // too large to keep
	if slots[0].Get() == nil || slots[1].Get() != nil || slots[2].Get() == nil || slots[3].Get() != nil {
		t.Error("the wrong block was dropped")
	}
}

func TestAFileOfOtherRulesIsNotDamage(t *testing.T) {
	folder, _ := written(t)
	other := id
	other.Rules = "other rules"
	if _, err := readAll(t, folder, other); !errors.As(err, new(*table.RulesError)) || errors.As(err, new(*table.DamageError)) {
		t.Errorf("got %v", err)
	}
}

func TestATableWithABlockUnwrittenIsNotKept(t *testing.T) {
	folder := Folder(t.TempDir())
	w, err := (&Lock{folder: folder, id: id}).Create(2)
	must(t, err)
	must(t, w.Write(1, Quick, blocks[0]))
	if err := w.Commit(); err == nil || folder.Has(id) {
		t.Errorf("got %v", err)
	}
}

// plain is a table whose contents are its blocks.
type plain struct{ Spec }

type plainContents struct {
	Contents
	file *File
}

func (plain) ID() table.ID                { return id }
func (plain) CheckReach() error           { return nil }
func (plain) LayOut(*Cache) Contents      { return &plainContents{} }
func (*plainContents) Blocks() int        { return len(blocks) }
func (c *plainContents) ReadFrom(f *File) { c.file = f }

func TestADroppedTableIsClosedAndItsSuccessorSpared(t *testing.T) {
	folder, sound := written(t)
	damaged := slices.Clone(sound)
	damaged[prefixSize] ^= 1
	must(t, os.WriteFile(folder.Path(id), damaged, 0o666))
	shelf := NewShelf(folder, nil)
	contents, err := shelf.Find(plain{})
	must(t, err)
	file := contents.(*plainContents).file
	_, err = file.Read(0, nil)
	damage, ok := errors.AsType[*table.DamageError](err)
	if !ok || !shelf.Drop(damage) || folder.Has(id) {
		t.Fatalf("it was not dropped after %v", err)
	}
	if _, err := file.Read(2, nil); !errors.Is(err, ErrMissing) {
		t.Errorf("a thread that still reads it gets %v", err)
	}
	// Another thread may report the same damage after the table is built again.
	must(t, os.WriteFile(folder.Path(id), sound, 0o666))
	must(t, os.Chtimes(folder.Path(id), time.Time{}, damage.File.ModTime().Add(time.Second)))
	if shelf.Drop(damage) || !folder.Has(id) {
		t.Error("the new file was dropped")
	}
}

func TestEachPartOfABlockComesBackAlone(t *testing.T) {
	folder := Folder(t.TempDir())
	must(t, folder.Prepare())
	lock, err := folder.Lock(t.Context(), id, func() {})
	must(t, err)
	w, err := lock.Create(1)
	must(t, err)
	defer func() { must(t, errors.Join(w.Abort(), lock.Unlock())) }()
	// These take zstd's three kinds of block, and several to a frame.
	noise := make([]byte, 300_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	parts := [][]byte{bytes.Repeat([]byte{7}, 300_000), noise, bytes.Repeat([]byte("mill"), 100_000), {1}}
	must(t, w.Write(0, Quick, parts...))
	for i, want := range append(parts, nil) {
		if got, err := w.ReadPart(0, i, nil); err != nil || !bytes.Equal(got, want) {
			t.Errorf("part %d: got %d bytes, %v; want %d", i, len(got), err, len(want))
		}
	}
}
