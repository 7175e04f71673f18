package format

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
)

// ChecksumBytes is the size of the checksum with which a file ends.
const ChecksumBytes = 16

// chunkBytes is how much of a file has a hash of its own.
const chunkBytes = 1 << 24

// checksum takes the bytes before a file's checksum. That is a hash of the hashes of their chunks.
type checksum struct {
	size   int64
	chunk  []byte
	hashes []byte
}

func (c *checksum) Write(data []byte) (int, error) {
	c.size += int64(len(data))
	for rest := data; len(rest) > 0; {
		taken := min(len(rest), chunkBytes-len(c.chunk))
		c.chunk = append(c.chunk, rest[:taken]...)
		rest = rest[taken:]
		if len(c.chunk) == chunkBytes {
			c.endChunk()
		}
	}
	return len(data), nil
}

func (c *checksum) endChunk() {
	if len(c.chunk) > 0 {
		c.hashes, _ = hashChunk(c.hashes, bytes.NewReader(c.chunk), int64(len(c.chunk))) // memory cannot fail to be read
		c.chunk = c.chunk[:0]
	}
}

func (c *checksum) bytes() []byte {
	c.endChunk()
	return hashOfHashes(c.hashes)
}

func hashChunk(hashes []byte, chunk io.ReaderAt, size int64) ([]byte, error) {
	hash, err := cityCRC256(chunk, size)
	hashes, _ = binary.Append(hashes, binary.LittleEndian, hash) // it takes any array of numbers
	return hashes, err
}

func hashOfHashes(hashes []byte) []byte {
	sum, _ := binary.Append(nil, binary.LittleEndian, cityCRC128(hashes)) // it takes any array of numbers
	return sum
}

// Check holds a file whose header is sound to its checksum.
func Check(ctx context.Context, file io.ReaderAt, size int64) (err error) {
	var hashes []byte
	end := size - ChecksumBytes
	for first := int64(0); first < end; first += chunkBytes {
		length := min(chunkBytes, end-first)
		hashes, err = hashChunk(hashes, io.NewSectionReader(file, first, length), length)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	c := &cursor{file: file, offset: end}
	if !bytes.Equal(c.bytes(ChecksumBytes), hashOfHashes(hashes)) {
		c.fail("its checksum does not match")
	}
	return c.err
}
