package unpack

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// unpacked returns the members of a file, each after its name, and the errors that came.
func unpacked(t *testing.T, name string, packed []byte) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, packed, 0o600))
	file, err := os.Open(path)
	must(t, err)
	defer func() { must(t, file.Close()) }()
	var all strings.Builder
	var errs []error
	for member, err := range Members(name, file) {
		if err == nil {
			all.WriteString(member.Name)
			_, err = io.Copy(&all, member)
		}
		errs = append(errs, err)
	}
	return all.String(), errors.Join(errs...)
}

func stream(t *testing.T, newWriter func(io.Writer) io.WriteCloser, text string) []byte {
	t.Helper()
	var packed bytes.Buffer
	w := newWriter(&packed)
	_, err := io.WriteString(w, text)
	must(t, err, w.Close())
	return packed.Bytes()
}

func newGzip(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func newZstd(w io.Writer) io.WriteCloser {
	encoder, _ := zstd.NewWriter(w) // it has no options that could be wrong
	return encoder
}

// zipped takes each file's name and then its text.
func zipped(t *testing.T, files ...string) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		w, err := archive.Create(files[i])
		must(t, err)
		_, err = io.WriteString(w, files[i+1])
		must(t, err)
	}
	must(t, archive.Close())
	return packed.Bytes()
}

func TestWholeAndCutOffFiles(t *testing.T) {
	var lines strings.Builder
	for random := rand.New(rand.NewPCG(1, 1)); lines.Len() < 600_000; {
		fmt.Fprintln(&lines, random.Uint64())
	}
	text := lines.String()
	for _, c := range []struct {
		name, want string
		packed     []byte
	}{
		{"a.pgn.GZ", text + "more", append(stream(t, newGzip, text), stream(t, newGzip, "more")...)},
		{"a.pgn.zst", text, stream(t, newZstd, text)},
		{"a.zip", "d/a.pgn" + "first" + "b.pgn" + text, zipped(t, "d/", "", "d/a.pgn", "first", "__MACOSX/._a.pgn", "\x00", "b.pgn", text)},
	} {
		if got, err := unpacked(t, c.name, c.packed); got != c.want || err != nil {
			t.Errorf("%s: got %d bytes, want %d; %v", c.name, len(got), len(c.want), err)
		}
		got, err := unpacked(t, c.name, c.packed[:len(c.packed)*3/4])
		if len(got) < len(text)/2 || !strings.HasPrefix(c.want, got) || err == nil || err.Error() != errCutOff.Error() {
			t.Errorf("%s, cut off: got %d bytes and %v", c.name, len(got), err)
		}
		if _, err := unpacked(t, c.name, []byte("1. e4 e5 2. Nf3 Nc6 3. Bb5 *")); err == nil || !strings.Contains(err.Error(), "that its name says") {
			t.Errorf("%s, not packed: got %v", c.name, err)
		}
	}
}

func TestBzip2(t *testing.T) {
	const packed = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x58\x47\x6c\xa2\x00\x00\x02\xd9\x00\x00\x10\x40\x11\x24\x00\x02\x00\x20\x00\x22\x1a\x66\xa6\x21\x80\xe2\x40\xf7\x45\xdc\x91\x4e\x14\x24\x16\x11\xdb\x28\x80"
	if got, err := unpacked(t, "a.bz2", []byte(packed)); got != "1. e4 *\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := unpacked(t, "a.bz2", []byte(packed[:30])); !errors.Is(err, errCutOff) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestAnArchiveWithGamesLeavesOutItsNotes(t *testing.T) {
	inner := string(stream(t, newGzip, "=games"))
	for want, files := range map[string][]string{
		"a.pgn.gz=games":       {"README", "notes", "a.pgn.gz", inner},
		"a.txt=onea.epd=other": {"a.txt", "=one", "a.epd", "=other"},
	} {
		if got, err := unpacked(t, "a.zip", zipped(t, files...)); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
