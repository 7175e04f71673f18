// Package spool keeps on the disk what a long build cannot keep in memory, or must find again after a kill.
package spool

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"sync"
)

// Spool is a file of records, each after its size and its checksum. It is safe for concurrent use.
//
// It never syncs. What a power cut tears fails its checksum, and counts as never written.
type Spool struct {
	create func() (*os.File, error) // nil if the file is to be kept

	mutex sync.Mutex
	file  *os.File
	end   int64
	err   error // the first failure to write
}

// Ref is where a record is.
type Ref struct{ offset, size int64 }

const headerSize = 4 + 4

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	buffers    = sync.Pool{New: func() any { return new([]byte) }}
)

// checksum covers the size too, so that a run of zeros is no record.
func checksum(record []byte) uint32 { return crc32.Checksum(record[4:], castagnoli) }

// Temporary returns a spool that makes its file in a folder once it has a record, and leaves nothing behind.
func Temporary(folder string) *Spool {
	return &Spool{create: func() (*os.File, error) {
		file, err := os.CreateTemp(folder, ".spool")
		if err == nil {
			_ = os.Remove(file.Name()) // Windows refuses, and there Close removes it
		}
		return file, err
	}}
}

// Open returns the spool at a path, which it creates if need be. It shows visit each record,
// up to the first that is not sound or that visit turns down, and drops the rest.
func Open(path string, visit func(at Ref, data []byte) (isKept bool)) (*Spool, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	s := &Spool{file: file}
	if err := s.Cut(s.scan(visit)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return s, nil
}

// scan returns the place of the first record that is not kept.
func (s *Spool) scan(visit func(Ref, []byte) bool) (at Ref) {
	info, err := s.file.Stat()
	var buffer []byte
	for header := make([]byte, headerSize); err == nil; at.offset += at.size {
		_, err = s.file.ReadAt(header, at.offset)
		at.size = headerSize + int64(order.Uint32(header[4:]))
		if err != nil || at.offset+at.size > info.Size() {
			break
		}
		if data, err := s.Read(at, &buffer); err != nil || !visit(at, data) {
			break
		}
	}
	return at
}

// Append adds a record. If that fails, so do Err and every later Read.
func (s *Spool) Append(data []byte) Ref {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	record := order.AppendUint32(append((*buffer)[:0], 0, 0, 0, 0), uint32(len(data)))
	record = append(record, data...)
	order.PutUint32(record, checksum(record))
	*buffer = record

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil && s.err == nil {
		s.file, s.err = s.create()
	}
	at := Ref{s.end, int64(len(record))}
	if s.err == nil {
		_, s.err = s.file.WriteAt(record, at.offset)
		s.end += at.size
	}
	return at
}

// Err returns the first failure to write.
func (s *Spool) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// Read returns a record, in the space of a buffer that it may replace.
func (s *Spool) Read(at Ref, buffer *[]byte) ([]byte, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	record := slices.Grow((*buffer)[:0], int(at.size))[:at.size]
	*buffer = record
	if _, err := s.file.ReadAt(record, at.offset); err != nil {
		return nil, fmt.Errorf("reading %s: %w", s.file.Name(), err)
	}
	if order.Uint32(record) != checksum(record) {
		return nil, fmt.Errorf("%s has changed at byte %d since it was written", s.file.Name(), at.offset)
	}
	return record[headerSize:], nil
}

// Cut drops a record and all after it. The zero Ref is the first. Nothing may run beside it.
func (s *Spool) Cut(from Ref) error {
	s.end = from.offset
	if s.file == nil {
		return nil
	}
	return s.file.Truncate(s.end)
}

// Close releases the file. Nothing may run beside it.
func (s *Spool) Close() {
	if s.file == nil {
		return
	}
	_ = s.file.Close() // a record that this loses fails its checksum
	if s.create != nil {
		_ = os.Remove(s.file.Name()) // on most systems it is gone already
	}
}
