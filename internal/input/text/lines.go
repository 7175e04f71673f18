// Package text turns bytes, as people save them, into numbered lines of UTF-8.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the most bytes that a line may have.
const maxLine = 16 << 20

// Error is a fault in the input, with the line that it is on.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an *Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// WithoutLine returns the cause of an *Error, and any other error as it is.
func WithoutLine(err error) error {
	if located, ok := errors.AsType[*Error](err); ok {
		return located.Cause
	}
	return err
}

// Line is a line's text, without its end, and its number from 1.
type Line struct {
	Number int
	Text   string

	isClean bool // so that a line which is put back is not cleaned again
}

// CutWords returns up to n words from the start of a clean line, and the rest of it.
func (l Line) CutWords(n int) (words []string, rest Line) {
	for len(words) < n && l.Text != "" {
		word, after, _ := strings.Cut(l.Text, " ")
		words = append(words, word)
		l.Text = strings.TrimLeft(after, " ")
	}
	return words, l
}

// Reader reads lines that end in LF, CR LF or CR. They are in the encoding that a byte order
// mark names, or else in UTF-8 or Latin-1. It stops at a DOS end-of-file mark.
type Reader struct {
	scanner *bufio.Scanner
	afterCR bool
	scanned int // the bytes of the coming line that are known not to end it
	number  int
	unread  []Line
	ended   bool
	err     error
}

// NewReader returns a reader of the source's lines.
func NewReader(source io.Reader) *Reader {
	decoded := transform.NewReader(bufio.NewReaderSize(source, 64<<10), unicode.BOMOverride(transform.Nop))
	r := &Reader{scanner: bufio.NewScanner(decoded)}
	r.scanner.Buffer(nil, maxLine)
	r.scanner.Split(r.split)
	return r
}

func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if r.afterCR {
		// The rest of CR LF, or of the CR CR LF that a second conversion leaves.
		if bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		} else if bytes.HasPrefix(data, []byte("\r\n")) {
			start = 2
		}
	}
	from := min(max(start, r.scanned), len(data))
	if length := bytes.IndexAny(data[from:], "\r\n\x00"); length >= 0 {
		end := from + length
		// Some programs write a line with the zero byte that ends its string, or with a few.
		const mostZeros = 4
		last := end
		for last < len(data) && data[last] == 0 && last-end < mostZeros {
			last++
		}
		switch {
		case last == len(data) && !atEOF:
			r.scanned = end
			return 0, nil, nil
		case last < len(data) && data[last] != '\r' && data[last] != '\n':
			return 0, nil, ErrZeroByte
		}
		r.afterCR = last < len(data) && data[last] == '\r'
		r.scanned = 0
		return min(last+1, len(data)), data[start:end], nil
	}
	// After a failure to read, what is left is only a part of a line.
	if atEOF && len(data) > start && r.scanner.Err() == nil {
		r.scanned = 0
		return len(data), data[start:], nil
	}
	r.scanned = len(data)
	return 0, nil, nil
}

// ErrZeroByte is the cause for bytes that are no text, or are UTF-16 without its mark.
var ErrZeroByte = errors.New("this is not text: it holds a zero byte")

// Next returns the next line as it was written. At the end, or after a failure, it returns false.
func (r *Reader) Next() (Line, bool) {
	if n := len(r.unread); n > 0 {
		line := r.unread[n-1]
		r.unread = r.unread[:n-1]
		return line, true
	}
	if r.ended || !r.scanner.Scan() {
		r.end(r.scanner.Err())
		return Line{}, false
	}
	r.number++
	line := r.scanner.Text()
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line) // every byte has a character
	}
	line, rest, marked := strings.Cut(line, "\x1a")
	if marked && r.hasMore(rest) {
		r.end(Errorf(r.number, "this is not plain text: it goes on after an end-of-file mark"))
		return Line{}, false
	}
	// Joined files have a byte order mark at each join.
	return Line{Number: r.number, Text: strings.TrimPrefix(line, "\uFEFF")}, true
}

// hasMore reports whether anything but padding follows an end-of-file mark.
func (r *Reader) hasMore(rest string) bool {
	for strings.Trim(rest, " \t\x1a") == "" {
		if !r.scanner.Scan() {
			return r.scanner.Err() != nil
		}
		rest = r.scanner.Text()
	}
	return true
}

func (r *Reader) end(err error) {
	switch {
	case r.ended:
	case errors.Is(err, bufio.ErrTooLong):
		r.err = Errorf(r.number+1, "the line is longer than %d MiB", maxLine>>20)
	case errors.As(err, new(*Error)):
		r.err = err
	case errors.Is(err, ErrZeroByte), err != nil && r.number > 0:
		r.err = &Error{r.number + 1, err}
	default:
		r.err = err
	}
	r.ended = true
}

// NextClean returns the next line after Clean.
func (r *Reader) NextClean() (Line, bool) {
	line, ok := r.Next()
	if !line.isClean {
		line.Text = Clean(line.Text)
		line.isClean = true
	}
	return line, ok
}

// IsComment reports whether a clean line starts with #.
func (l Line) IsComment() bool { return strings.HasPrefix(l.Text, "#") }

// NextFilled is NextClean, passing over blank lines and comments.
func (r *Reader) NextFilled() (Line, bool) {
	for {
		if line, ok := r.NextClean(); !ok || line.Text != "" && !line.IsComment() {
			return line, ok
		}
	}
}

// Unread makes some lines the next to be read, in their order. It ignores the zero Line that comes at the end of the input.
func (r *Reader) Unread(lines ...Line) {
	for _, line := range slices.Backward(lines) {
		if line.Number > 0 {
			r.unread = append(r.unread, line)
		}
	}
}

// HasUnread reports whether a line that was put back is still to be read.
func (r *Reader) HasUnread() bool { return len(r.unread) > 0 }

// LastNumber returns the number of the last line taken from the source, or 1 if there was none.
func (r *Reader) LastNumber() int { return max(r.number, 1) }

// Err returns what stopped the reading, unless it was the end of the input.
func (r *Reader) Err() error { return r.err }

// WithoutFirstLine is WithoutLine for a fault on the first line alone, since most texts that are typed have no other.
func WithoutFirstLine(err error) error {
	if fault, ok := errors.AsType[*Error](err); ok && fault.Line == 1 {
		return fault.Cause
	}
	return err
}
