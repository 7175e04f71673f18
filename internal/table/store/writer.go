package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/verdict-solver/verdict/internal/table/spool"
)

// Writer makes a table under a temporary name, which no reader looks for.
//
// Any thread may write any block, but the file takes them in a fixed order, so
// its bytes do not depend on the threads. A block that comes early waits in
// memory. Once all before it have come, it can be read back through File.
type Writer struct {
	*File

	mutex sync.Mutex
	end   uint64
	due   []int          // the blocks that the file has yet to take, in its order
	early map[int][]byte // compressed

	// These are for a writer that resumes.
	log *spool.Spool // the blocks that the file has taken
	had []bool       // by block: an earlier writer left it
}

const partExtension = ".part"

// Compression is how hard a block is compressed. A reader need not know it.
type Compression uint8

// Quick suits bytes that seldom repeat in runs, where a harder search gains nothing.
const (
	Quick Compression = iota
	Thorough
)

var encoders = [...]func() (*zstd.Encoder, error){Quick: lazyEncoder(zstd.SpeedFastest), Thorough: lazyEncoder(zstd.SpeedDefault)}

func lazyEncoder(level zstd.EncoderLevel) func() (*zstd.Encoder, error) {
	return sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true))
	})
}

// Create starts the table's file, in place of any that a dead process left unfinished.
func (l *Lock) Create(blocks int) (*Writer, error) {
	if err := removeUnfinished(l.path()); err != nil {
		return nil, err
	}
	return l.openPart(blocks)
}

// openPart returns a writer that has taken no block, and leaves any old bytes past the prefix.
func (l *Lock) openPart(blocks int) (*Writer, error) {
	handle, err := os.OpenFile(l.path()+partExtension, os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	w := &Writer{File: &File{id: l.id, version: Version, path: l.path(), os: handle, index: make([]extent, blocks)}, early: map[int][]byte{}}
	for i := range blocks {
		w.due = append(w.due, i)
	}
	if err := w.append(appendChecksum(order.AppendUint32([]byte(magic), Version))); err != nil {
		return nil, errors.Join(err, w.Abort())
	}
	return w, nil
}

func (w *Writer) append(data []byte) error {
	_, err := w.os.WriteAt(data, int64(w.end))
	w.end += uint64(len(data))
	return err
}

// Expect names the order in which the blocks will come, give or take the threads,
// if that is not by their numbers. It must list each once, before any is written.
func (w *Writer) Expect(blocks []int) { w.due = slices.DeleteFunc(blocks, w.Had) }

// Write stores block i, which is some parts one after the other, and may be empty. Every block must be written once, unless Had holds for it.
// Each part is compressed on its own, which suits bytes of different kinds.
func (w *Writer) Write(i int, level Compression, parts ...[]byte) error {
	packer, err := encoders[level]()
	if err != nil {
		return err
	}
	packed := buffers.Get().(*[]byte)
	defer buffers.Put(packed)
	*packed = (*packed)[:0]
	size := 0
	for _, part := range parts {
		size += len(part)
		if len(part) > 0 {
			*packed = packer.EncodeAll(part, *packed)
		}
	}
	if size > maxBlockSize {
		return fmt.Errorf("%s: block %d has %d bytes, more than the format's %d", w.path, i, size, maxBlockSize)
	}
	return w.place(i, *packed)
}

// LeaveOut marks block i, in place of a Write, as one that the file does not hold.
func (w *Writer) LeaveOut(i int) error {
	w.index[i] = leftOut
	return w.place(i, nil)
}

// place adds a compressed block to the file if it is due, and then those that waited for it.
func (w *Writer) place(i int, packed []byte) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.due[0] != i {
		w.early[i] = slices.Clone(packed)
		return nil
	}
	for isThere := true; isThere; {
		if len(packed) > 0 {
			w.index[w.due[0]] = extent{w.end, uint32(len(packed)), checksum(packed)}
			if err := w.append(packed); err != nil {
				return err
			}
		}
		w.logBlock(w.due[0])
		delete(w.early, w.due[0])
		w.due = w.due[1:]
		if len(w.due) == 0 {
			break
		}
		packed, isThere = w.early[w.due[0]]
	}
	return nil
}

// Commit puts the whole table on the disk, and only then gives it its name.
// Afterwards File reads the finished table. If it fails, it is as after Stop.
func (w *Writer) Commit() error {
	if err := w.finish(); err != nil {
		return errors.Join(err, w.Stop())
	}
	// Windows does not rename a file that is open.
	if err := errors.Join(w.os.Close(), os.Rename(w.path+partExtension, w.path)); err != nil {
		return errors.Join(err, w.Stop())
	}
	syncFolder(filepath.Dir(w.path))
	w.closeLog()
	_ = removeUnfinished(w.path) // the table is whole without that
	var err error
	w.os, err = os.Open(w.path)
	if err == nil {
		w.info, err = w.os.Stat()
	}
	return err
}

func (w *Writer) finish() error {
	if len(w.due) > 0 {
		return fmt.Errorf("%s: block %d was never written", w.path, w.due[0])
	}
	tail, err := json.Marshal(w.id)
	if err != nil {
		return err
	}
	idSize := len(tail)
	for _, e := range w.index {
		tail = e.appendTo(tail)
	}
	tail = order.AppendUint32(order.AppendUint32(order.AppendUint64(tail, w.end), uint32(idSize)), uint32(len(w.index)))
	if err := w.append(appendChecksum(tail)); err != nil {
		return err
	}
	return w.os.Sync()
}

// Abort removes the unfinished table.
func (w *Writer) Abort() error {
	w.closeAll()
	return removeUnfinished(w.path)
}

func (w *Writer) closeAll() {
	_ = w.os.Close() // it may be closed already, and any block that this loses fails its checksum
	w.closeLog()
}

// syncFolder makes a rename durable, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
