// Package unpack reads packed files as streams, so that its memory does not grow with them.
package unpack

import (
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Member is one file of an archive, or all of a file that is no archive, which has no name.
type Member struct {
	Name string
	io.Reader
}

// Members yields what a file holds, going by the end of its name: .gz, .bz2, .zst, .zip, or
// anything else for plain bytes. A member can be read until the next is asked for.
func Members(name string, file io.Reader) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		if suffix(name) == ".zip" {
			readZip(file, yield)
		} else {
			readStream(suffix(name), Member{Reader: file}, yield)
		}
	}
}

// IsPacked reports whether Members would unpack a file of some name.
func IsPacked(name string) bool {
	return slices.Contains([]string{".gz", ".bz2", ".zst", ".zip"}, suffix(name))
}

func suffix(name string) string { return strings.ToLower(filepath.Ext(name)) }

// readStream yields a member, unpacked as a suffix says.
func readStream(suffix string, m Member, yield func(Member, error) bool) bool {
	// The zstd program itself needs a flag for a longer one.
	const longestWindow = 128 << 20
	var unpacked io.Reader
	var err error
	switch suffix {
	case ".gz":
		unpacked, err = gzip.NewReader(m.Reader)
	case ".bz2":
		unpacked = bzip2.NewReader(m.Reader)
	case ".zst":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(m.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(longestWindow))
		if err == nil {
			defer decoder.Close()
		}
		unpacked = decoder
	default:
		return yield(m, nil)
	}
	if err != nil {
		return yield(m, explain(suffix, err))
	}
	return yield(Member{m.Name, &explainer{suffix: suffix, decoder: unpacked}}, nil)
}

var errCutOff = errors.New("the archive is cut off")

// explain says what a decoder's error means for the file.
func explain(suffix string, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errCutOff
	case errors.Is(err, errCutOff), errors.As(err, new(*fs.PathError)):
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("it takes more than 128 MiB of memory to unpack: unpack it with zstd first")
	default:
		return fmt.Errorf("it is damaged, or is not the %s file that its name says (%w)", suffix, err)
	}
}

// explainer reads from a decoder, and explains its errors.
type explainer struct {
	suffix    string
	decoder   io.Reader
	hasFailed bool // in the last Read
}

func (e *explainer) Read(p []byte) (int, error) {
	n, err := e.decoder.Read(p)
	e.hasFailed = err != nil && !errors.Is(err, io.EOF)
	if e.hasFailed {
		err = explain(e.suffix, err)
	}
	return n, err
}
