package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/verdict-solver/verdict/internal/table"
)

// File is a table's blocks, open for reading. It is safe for concurrent use.
type File struct {
	id      table.ID
	version uint32
	path    string
	os      *os.File
	info    fs.FileInfo
	index   []extent
}

var decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockSize))
})

// buffers holds space for compressed blocks.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Open opens a table that must have the given number of blocks. It checks all of the file but those, each of which is checked when it is read.
// The error is fs.ErrNotExist, a *table.DamageError, a *table.NewerError, a *table.RulesError, or a failure to read.
func (d Folder) Open(id table.ID, blocks int) (*File, error) {
	path := d.Path(id)
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{id: id, path: path, os: handle}
	if err := f.readIndex(blocks); err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	return f, nil
}

// Damaged returns the error that names this file and the cause.
func (f *File) Damaged(format string, args ...any) error {
	return &table.DamageError{ID: f.id, Path: f.path, Cause: fmt.Sprintf(format, args...), File: f.info}
}

func (f *File) readAt(data []byte, offset uint64) error {
	_, err := f.os.ReadAt(data, int64(offset))
	switch {
	case errors.Is(err, io.EOF):
		return f.Damaged("it is cut short")
	case errors.Is(err, fs.ErrClosed):
		return fmt.Errorf("%s: %w", f.path, ErrMissing)
	default:
		return err
	}
}

func (f *File) readPrefix() error {
	prefix := make([]byte, prefixSize)
	if err := f.readAt(prefix, 0); err != nil {
		return err
	}
	if string(prefix[:len(magic)]) != magic || !checked(prefix) {
		return f.Damaged("it does not start as a table does")
	}
	f.version = order.Uint32(prefix[len(magic):])
	if f.version > Version {
		return &table.NewerError{Path: f.path, Version: f.version, Newest: Version}
	}
	return nil
}

func (f *File) readIndex(blocks int) (err error) {
	f.info, err = f.os.Stat()
	if err != nil {
		return err
	}
	if err := f.readPrefix(); err != nil {
		return err
	}
	size := uint64(f.info.Size())
	trailer := make([]byte, trailerSize)
	if err := f.readAt(trailer, max(size, trailerSize)-trailerSize); err != nil {
		return err
	}
	start := order.Uint64(trailer)
	idSize := uint64(order.Uint32(trailer[8:]))
	count := uint64(order.Uint32(trailer[12:]))
	if start > size || size-start != idSize+count*extentSize+trailerSize {
		return f.Damaged("it is cut short, or its end is altered")
	}
	tail := make([]byte, size-start)
	if err := f.readAt(tail, start); err != nil {
		return err
	}
	var id table.ID
	if !checked(tail) || json.Unmarshal(tail[:idSize], &id) != nil {
		return f.Damaged("its index fails its checksum")
	}
	switch {
	case fileName(id) != fileName(f.id):
		return f.Damaged("it holds %s %s %s, which is another table", id.Name, id.Board, id.Metric)
	case id.Rules != f.id.Rules:
		return &table.RulesError{Path: f.path, Rules: id.Rules, Want: f.id.Rules}
	case count != uint64(blocks):
		return f.Damaged("it has %d blocks, want %d", count, blocks)
	}
	f.index = make([]extent, count)
	for i := range f.index {
		f.index[i] = extentOf(tail[int(idSize)+i*extentSize:])
		if e := f.index[i]; e.offset > start || uint64(e.size) > start-e.offset {
			return f.Damaged("block %d lies outside it", i)
		}
	}
	return nil
}

// Folder returns the path of the folder that the file is in.
func (f *File) Folder() string { return filepath.Dir(f.path) }

// Version returns the file's format.
func (f *File) Version() int { return int(f.version) }

// IsEmpty reports whether block i was written with no bytes.
func (f *File) IsEmpty(i int) bool { return f.index[i] == extent{} }

// IsLeftOut reports whether block i is one that the table must work out.
func (f *File) IsLeftOut(i int) bool { return f.index[i] == leftOut }

// IsBlank reports whether every block is empty.
func (f *File) IsBlank() bool {
	return !slices.ContainsFunc(f.index, func(e extent) bool { return e != extent{} })
}

// ReadSlack is the room past a block's end that lets Read take its fastest path.
const ReadSlack = 64

// Read returns block i, in the space of buffer if that has room.
func (f *File) Read(i int, buffer []byte) ([]byte, error) {
	return f.unpack(i, buffer, func(packed []byte) []byte { return packed })
}

// ReadPart is Read for one of the parts that the block was written in. Those that were empty do not count.
func (f *File) ReadPart(i, part int, buffer []byte) ([]byte, error) {
	return f.unpack(i, buffer, func(packed []byte) []byte {
		for range part {
			packed = packed[frameSize(packed):]
		}
		return packed[:frameSize(packed)]
	})
}

// frameSize returns the length of the first zstd frame of some bytes, or of them all if they do not start with a whole one.
func frameSize(packed []byte) int {
	var header zstd.Header
	if header.Decode(packed) != nil {
		return len(packed)
	}
	const headSize, repeatedByte, checksumSize = 3, 1, 4
	size := header.HeaderSize
	for isLast := false; !isLast && size+headSize <= len(packed); {
		head := int(order.Uint16(packed[size:])) | int(packed[size+2])<<16
		body := head >> 3
		if head>>1&3 == repeatedByte {
			body = 1
		}
		size += headSize + body
		isLast = head&1 == 1
	}
	if header.HasCheckSum {
		size += checksumSize
	}
	return min(size, len(packed))
}

// unpack decompresses those frames of block i that choose returns.
func (f *File) unpack(i int, buffer []byte, choose func(packed []byte) []byte) ([]byte, error) {
	if f.IsEmpty(i) {
		return buffer[:0], nil
	}
	packed := buffers.Get().(*[]byte)
	defer buffers.Put(packed)
	if err := f.readPacked(i, packed); err != nil {
		return nil, err
	}
	unpacker, err := decoder()
	if err != nil {
		return nil, err
	}
	block, err := unpacker.DecodeAll(choose(*packed), buffer[:0])
	if err != nil {
		return nil, f.Damaged("block %d does not decompress: %v", i, err)
	}
	return block, nil
}

func (f *File) readPacked(i int, packed *[]byte) error {
	e := f.index[i]
	*packed = slices.Grow((*packed)[:0], int(e.size))[:e.size]
	if err := f.readAt(*packed, e.offset); err != nil {
		return err
	}
	if checksum(*packed) != e.checksum {
		return f.Damaged("block %d fails its checksum", i)
	}
	return nil
}

// Check verifies every block's checksum, and returns the first damage that it finds.
func (f *File) Check(ctx context.Context) (err error) {
	var packed []byte
	for i := 0; i < len(f.index) && err == nil; i++ {
		err = cmp.Or(f.readPacked(i, &packed), ctx.Err())
	}
	return err
}

// Close releases the file.
func (f *File) Close() error { return f.os.Close() }
