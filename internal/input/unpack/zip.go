package unpack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

// readZip yields the files of an archive. If some are PGN, the rest are taken for notes, and left out.
func readZip(file io.Reader, yield func(Member, error) bool) {
	archive, err := openZip(file)
	if err != nil {
		salvage(bufio.NewReader(file), err, yield)
		return
	}
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return isFolderOrHidden(f.Name) })
	isNote := func(f *zip.File) bool { return !strings.Contains(strings.ToLower(path.Base(f.Name)), ".pgn") }
	if games := slices.DeleteFunc(slices.Clone(files), isNote); len(games) > 0 {
		files = games
	}
	if len(files) == 0 {
		yield(Member{}, errors.New("the archive holds no file"))
	}
	for _, f := range files {
		if !readMember(f, yield) {
			return
		}
	}
}

// openZip reads the list of files, which is at the end. It leaves the file at its start.
func openZip(file io.Reader) (*zip.Reader, error) {
	whole, ok := file.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil, errors.New("a .zip file cannot be read through a pipe")
	}
	size, errEnd := whole.Seek(0, io.SeekEnd)
	_, errStart := whole.Seek(0, io.SeekStart)
	if err := cmp.Or(errEnd, errStart); err != nil {
		return nil, err
	}
	return zip.NewReader(whole, size)
}

// isFolderOrHidden holds for a folder, and for what an operating system hides in an archive.
func isFolderOrHidden(name string) bool {
	return strings.HasSuffix(name, "/") || strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(path.Base(name), ".")
}

const (
	isEncrypted = 1 << 0
	hasLateSize = 1 << 3 // the size follows the data
)

func readMember(f *zip.File, yield func(Member, error) bool) bool {
	if f.Flags&isEncrypted != 0 {
		return yield(Member{Name: f.Name}, errors.New("it has a password: unpack it first"))
	}
	data, err := f.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return yield(Member{Name: f.Name}, errors.New("it is packed by a method other than deflate: unpack it first"))
	} else if err != nil {
		return yield(Member{Name: f.Name}, explain(".zip", err))
	}
	defer func() { _ = data.Close() }() // Read has told any fault
	return readStream(suffix(f.Name), Member{f.Name, &explainer{suffix: ".zip", decoder: data}}, yield)
}

// localHeader stands before each file of an archive.
type localHeader struct {
	Signature               [4]byte
	_, Flags, Method        uint16
	_, _, PackedSize, _     uint32
	NameLength, ExtraLength uint16
}

var localSignature = []byte("PK\x03\x04")

// salvage yields the files of an archive that has lost its list, and then that it is cut off.
func salvage(file *bufio.Reader, cause error, yield func(Member, error) bool) {
	if start, _ := file.Peek(len(localSignature)); !errors.Is(cause, zip.ErrFormat) || !bytes.Equal(start, localSignature) {
		yield(Member{}, explain(".zip", cause))
		return
	}
	for {
		name, data, ok := nextLocalFile(file)
		if !ok {
			yield(Member{}, errCutOff)
			return
		}
		explained := &explainer{suffix: ".zip", decoder: data}
		// If the member itself ran into the cut, its reader has reported that already.
		if !isFolderOrHidden(name) && (!readStream(suffix(name), Member{name, explained}, yield) || explained.hasFailed) {
			return
		}
		_, _ = io.Copy(io.Discard, data) // after a fault, no header follows
	}
}

// nextLocalFile reads the header of the next file, which may follow the last one's size.
func nextLocalFile(file *bufio.Reader) (name string, data io.Reader, ok bool) {
	const longestGap = 24
	ahead, _ := file.Peek(longestGap + len(localSignature))
	var h localHeader
	if _, err := file.Discard(bytes.Index(ahead, localSignature)); err != nil || binary.Read(file, binary.LittleEndian, &h) != nil {
		return "", nil, false
	}
	fields := make([]byte, int(h.NameLength)+int(h.ExtraLength))
	if _, err := io.ReadFull(file, fields); err != nil || h.Flags&isEncrypted != 0 {
		return "", nil, false
	}
	name = string(fields[:h.NameLength])
	switch {
	case h.Method == zip.Deflate:
		return name, flate.NewReader(file), true
	case h.Method == zip.Store && (h.Flags&hasLateSize == 0 || isFolderOrHidden(name)):
		return name, &storedReader{io.LimitedReader{R: file, N: int64(h.PackedSize)}}, true
	default:
		return "", nil, false
	}
}

// storedReader reads a file that is not packed, and fails if that is shorter than its header says.
type storedReader struct{ rest io.LimitedReader }

func (r *storedReader) Read(p []byte) (int, error) {
	n, err := r.rest.Read(p)
	if errors.Is(err, io.EOF) && r.rest.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
