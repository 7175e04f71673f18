package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/input/unpack"
)

// encodingFlag says how the bytes of files are to be read.
type encodingFlag struct {
	Encoding text.Encoding `placeholder:"NAME" help:"The encoding of the files, such as windows-1251. Default: UTF-8, Latin-1, or what a byte order mark says."`
}

// openText is a source, or one file of an archive, unpacked and decoded.
type openText struct {
	source
	io.Reader
	file   *os.File // nil unless it is a plain file on a disk, packed or not
	opened time.Time
}

// texts yields the text of each source, which can be read until the next is asked for.
// One that cannot be opened comes with its error. It stops when ctx ends, or the answer cannot be written.
func (f encodingFlag) texts(ctx context.Context, out *console, sources []source) iter.Seq2[openText, error] {
	return func(yield func(openText, error) bool) {
		for _, s := range sources {
			for t, err := range s.open(ctx, out) {
				if err == nil && t.path != "" {
					t.Reader = f.Encoding.Decode(bufio.NewReaderSize(t.Reader, 64<<10))
				}
				t.Reader = stoppableReader{ctx, t.Reader}
				t.opened = time.Now()
				if ctx.Err() != nil || out.writeErr != nil || !yield(t, err) {
					return
				}
			}
		}
	}
}

// open yields the source's bytes, or those of each file in its archive.
func (s source) open(ctx context.Context, out *console) iter.Seq2[openText, error] {
	return func(yield func(openText, error) bool) {
		switch s.path {
		case "":
			yield(openText{source: s, Reader: strings.NewReader(s.typed)}, nil)
		case "-":
			if isTerminal(out.stdin) {
				out.say("reading standard input; end it with Ctrl-D")
			}
			yield(openText{source: s, Reader: pipeReader{ctx, out.stdin, out}}, nil)
		default:
			s.openFile(ctx, out, yield)
		}
	}
}

func (s source) openFile(ctx context.Context, out *console, yield func(openText, error) bool) {
	file, err := os.Open(filepath.Clean(s.path))
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("no such file")
	}
	if err != nil {
		yield(openText{source: s}, err)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	t := openText{source: s, file: file}
	var bytes io.Reader = file
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		t.file = nil
		bytes = pipeReader{ctx, file, out}
	}
	for member, err := range unpack.Members(s.path, bytes) {
		t.source = s
		t.Reader = member.Reader
		if member.Name != "" {
			t.name += "/" + member.Name
			t.isMember = true
		}
		if !yield(t, err) {
			return
		}
	}
}

// share returns how much of the file has been read, or 0 if that is not known.
func (t openText) share() float64 {
	if t.file == nil {
		return 0
	}
	offset, errSeek := t.file.Seek(0, io.SeekCurrent)
	info, errStat := t.file.Stat()
	if errSeek != nil || errStat != nil {
		return 0
	}
	return float64(offset) / float64(max(info.Size(), 1))
}

// stoppableReader lets Ctrl-C end the reading of a file that unpacks to nothing but blank lines.
type stoppableReader struct {
	ctx    context.Context //nolint:containedctx // io.Reader has no other way to take one
	source io.Reader
}

func (r stoppableReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}

// pipeReader prints the answers so far before it waits for input, so that another program can ask one question at a time.
// Ctrl-C ends the wait.
type pipeReader struct {
	ctx    context.Context //nolint:containedctx // io.Reader has no other way to take one
	source io.Reader
	out    *console
}

func (r pipeReader) Read(p []byte) (int, error) {
	const pause = 300 * time.Millisecond
	r.out.flush()
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func(buffer []byte) {
		n, err := r.source.Read(buffer)
		done <- result{buffer[:n], err}
	}(make([]byte, len(p)))
	for idle := time.After(pause); ; {
		select {
		case got := <-done:
			return copy(p, got.data), got.err
		case <-idle:
			r.out.onIdle()
			r.out.flush()
		case <-r.ctx.Done():
			return 0, r.ctx.Err()
		}
	}
}
