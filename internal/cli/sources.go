package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// source is one INPUT of a command line: a file, standard input, or text typed in place.
type source struct {
	name     string // for messages
	path     string // "-" for standard input; empty if typed
	typed    string
	isMember bool // of an archive
	isAlone  bool // it is one typed line, and the only source
}

// fileSources takes every argument as a file. With none it gives standard input.
func fileSources(args []string) (sources []source) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	for _, arg := range args {
		if arg == "-" {
			sources = append(sources, source{name: "stdin", path: arg})
		} else {
			sources = append(sources, source{name: arg, path: arg})
		}
	}
	return sources
}

var (
	// laterField is a field that can follow a board, or a square of a pawn race.
	laterField = regexp.MustCompile(`(?i)^([wb]|white|black|[-–—]|[kq]{1,4}|[a-z]\d\d?|\d+)$`)
	square     = regexp.MustCompile(`(?i)^[a-z]\d\d?$`)
	// fileName has an extension, or is a word, or starts as a path does.
	fileName = regexp.MustCompile(`^(.*\w\.[A-Za-z]\w{1,4}|[A-Za-z][\w-]*|(~|\.\.?)?/\w.*|[\w-]+/[\w-]+)$`)
)

// sourcesOf tells files from positions, and joins again a position that the shell has split.
func sourcesOf(args []string) (sources []source) {
	if len(args) == 0 {
		return fileSources(args)
	}
	for len(args) > 0 {
		taken := 1
		if _, err := os.Stat(args[0]); err == nil || args[0] == "-" || isFileName(args[0]) {
			sources = append(sources, fileSources(args[:1])...)
		} else {
			taken = typedLength(args)
			sources = append(sources, source{name: fmt.Sprintf("argument %d", len(sources)+1), typed: strings.Join(args[:taken], " ")})
		}
		args = args[taken:]
	}
	sources[0].isAlone = len(sources) == 1 && sources[0].path == "" && !strings.Contains(sources[0].typed, "\n")
	return sources
}

// typedLength returns how many arguments make up the position that the first one starts.
func typedLength(args []string) int {
	var typed typedPosition
	typed.add(args[0])
	length := 1
	for length < len(args) && typed.goesOnWith(args[length:]) {
		typed.add(args[length])
		length++
	}
	return length
}

// typedPosition is the part of a position that the arguments so far hold.
type typedPosition struct {
	fields  []string
	board   int  // the place of the first field with a slash, from 1; 0 if there is none
	hasDot  bool // as a Morris board has
	hasTail bool // the word "moves" or an EPD operation has come
}

func (t *typedPosition) add(arg string) {
	for field := range strings.FieldsSeq(arg) {
		t.fields = append(t.fields, field)
		if t.board == 0 && strings.Contains(field, "/") {
			t.board = len(t.fields)
		}
		t.hasTail = t.hasTail || startsTail(field)
	}
	t.hasDot = t.hasDot || strings.Contains(arg, ".")
}

func isFileName(arg string) bool {
	isPosition := strings.Contains(arg, "://") || isLeadIn(arg) || strings.EqualFold(arg, "startpos") || strings.Trim(arg, "WBwb./") == ""
	return !isPosition && fileName.MatchString(arg)
}

// isLeadIn holds for the words that may stand before a board.
func isLeadIn(typed string) bool {
	return slices.Contains([]string{"twopawns", "fen", "fen:", "position", "position fen"}, strings.ToLower(typed))
}

// startsTail holds for the words after which everything belongs to the same position.
func startsTail(word string) bool { return strings.EqualFold(word, "moves") || input.IsOpcode(word) }

// goesOnWith reports whether the first of the remaining arguments belongs to the position.
func (t *typedPosition) goesOnWith(rest []string) bool {
	switch {
	case len(t.fields) <= 2 && isLeadIn(strings.Join(t.fields, " ")):
		return true
	case !strings.Contains(rest[0], "/") && (t.hasTail || startsTail(rest[0])):
		return true
	case input.IsDefinition(rest[0]):
		return true
	case !laterField.MatchString(rest[0]) || len(t.fields) == 0:
		return false
	case strings.TrimLeft(t.fields[0], "0123456789") == "":
		return len(t.fields) < 4
	case rest[0] == "-":
		// Only a FEN's castling and en passant fields can be a dash. Anywhere else it is standard input.
		afterBoard := len(t.fields) - max(t.board, 1)
		return !t.hasDot && (afterBoard == 1 || afterBoard == 2)
	default:
		startsRace := len(rest) > 3 && square.MatchString(rest[1]) && square.MatchString(rest[2])
		return !startsRace
	}
}

// isFile reports whether the source reads a file that exists.
func (s source) isFile(file fs.FileInfo) bool {
	own, err := os.Stat(s.path)
	if s.path == "-" {
		own, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(own, file)
}

// locate puts the source's name, and the line if there is one, before a message.
func (s source) locate(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == filepath.Clean(s.path) {
		err = pathError.Err
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		return fmt.Errorf("%s:%d: %w", s.name, fault.Line, fault.Cause)
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

// at puts the source's name and a line before a message, unless the whole input is one typed line.
func (s source) at(line int, message string) string {
	if s.isAlone {
		return message
	}
	return fmt.Sprintf("%s:%d: %s", s.name, line, message)
}
