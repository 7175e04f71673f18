package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

// Writer makes a table under a temporary name, which no reader looks for.
// Blocks may be written in any order, at once, and read back through File.
type Writer struct {
	*File
	end atomic.Uint64
}

const partExtension = ".part"

// Effort is how hard a block is compressed. Any effort is read alike.
type Effort uint8

// Quick suits bytes that seldom repeat in runs, where a harder search gains nothing.
const (
	Quick Effort = iota
	Thorough
)

var encoders = [...]func() (*zstd.Encoder, error){Quick: lazyEncoder(zstd.SpeedFastest), Thorough: lazyEncoder(zstd.SpeedDefault)}

func lazyEncoder(level zstd.EncoderLevel) func() (*zstd.Encoder, error) {
	return sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true))
	})
}

func createFile(path string, label Label, blocks int) (*Writer, error) {
	handle, err := os.Create(path + partExtension)
	if err != nil {
		return nil, err
	}
	w := &Writer{File: &File{label: label, path: path, os: handle, index: make([]extent, blocks)}}
	if _, err := w.append(appendChecksum(order.AppendUint32([]byte(magic), Version))); err != nil {
		return nil, errors.Join(err, w.Abort())
	}
	return w, nil
}

func (w *Writer) append(data []byte) (offset uint64, err error) {
	offset = w.end.Add(uint64(len(data))) - uint64(len(data))
	_, err = w.os.WriteAt(data, int64(offset))
	return offset, err
}

// Write stores block i. A block that is never written is empty.
func (w *Writer) Write(i int, block []byte, effort Effort) error {
	if len(block) > maxBlockSize {
		return fmt.Errorf("%s: block %d has %d bytes, more than the format's %d", w.path, i, len(block), maxBlockSize)
	}
	packer, err := encoders[effort]()
	if err != nil {
		return err
	}
	packed := buffers.Get().(*[]byte)
	defer buffers.Put(packed)
	*packed = packer.EncodeAll(block, (*packed)[:0])
	offset, err := w.append(*packed)
	w.index[i] = extent{offset, uint32(len(*packed)), checksum(*packed)}
	return err
}

// Commit puts the whole table on the disk, and only then gives it its name.
// Afterwards File reads the finished table. If it fails, nothing is left.
func (w *Writer) Commit() error {
	if err := w.finish(); err != nil {
		return errors.Join(err, w.Abort())
	}
	// Windows does not rename a file that is open.
	if err := errors.Join(w.os.Close(), os.Rename(w.path+partExtension, w.path)); err != nil {
		return errors.Join(err, w.Abort())
	}
	syncFolder(filepath.Dir(w.path))
	var err error
	w.os, err = os.Open(w.path)
	if err == nil {
		w.info, err = w.os.Stat()
	}
	return err
}

func (w *Writer) finish() error {
	tail, err := json.Marshal(w.label)
	if err != nil {
		return err
	}
	labelSize := len(tail)
	for _, e := range w.index {
		tail = order.AppendUint32(order.AppendUint32(order.AppendUint64(tail, e.offset), e.size), e.checksum)
	}
	tail = order.AppendUint32(order.AppendUint32(order.AppendUint64(tail, w.end.Load()), uint32(labelSize)), uint32(len(w.index)))
	if _, err := w.append(appendChecksum(tail)); err != nil {
		return err
	}
	return w.os.Sync()
}

// Abort removes the unfinished table.
func (w *Writer) Abort() error {
	_ = w.os.Close() // it may be closed already, and its contents no longer matter
	return removeIfThere(w.path + partExtension)
}

// syncFolder makes a rename durable, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
