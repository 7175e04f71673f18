package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// Reader reads games one at a time, so its memory does not grow with the file.
type Reader struct {
	lines       *text.Reader
	left        remainder // of the line on which the last game ended
	followsGame bool
	// isFragment is set for moves that are given on their own, as by --moves. Any other text among them is a fault.
	isFragment bool

	game      *Game
	fault     error // the game's first
	size      int
	depth     int
	openLine  int  // of the outermost open variation
	hasText   bool // tokens other than annotations
	mainMoves int
	lastMove  int    // the place of the last move among the tokens, from 1; 0 if a bracket has followed it
	number    string // since the last move
	done      bool

	followsBlank    bool // the line before this one was blank
	hasComparedTags bool // since the last blank line
	hasProse        bool
}

// NewReader returns a reader of the source's games.
func NewReader(source io.Reader) *Reader { return &Reader{lines: text.NewReader(source)} }

// ParseMoves reads some moves that are written as in a game. A fault is a *text.Error.
func ParseMoves(moves string) ([]Token, error) {
	r := NewReader(strings.NewReader(strings.ReplaceAll(moves, "\n", " ")))
	r.isFragment = true
	g, err := r.Next()
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if _, err := r.Next(); !errors.Is(err, io.EOF) {
		return nil, text.Errorf(1, "they go on after a result")
	}
	return g.Tokens, nil
}

// Next returns the next game, or io.EOF. A game whose syntax is bad comes with
// a *text.Error, and the next can still be read. After a failure to read, the game is nil.
func (r *Reader) Next() (*Game, error) {
	left := r.left
	*r = Reader{lines: r.lines, followsGame: r.game != nil, isFragment: r.isFragment, game: &Game{Tags: make([]Tag, 0, 16), Tokens: make([]Token, 0, 128)}}
	if !isEscaped(cmp.Or(left.moves, left.raw)) {
		left.moves = r.afterProse(left.line, left.moves)
		if left.moves == "" {
			left.raw = r.afterProse(left.line, left.raw)
		}
		r.readRest(left)
	}
	for !r.done {
		line, ok := r.lines.Next()
		if !ok {
			break
		}
		r.readLine(line)
	}
	if !r.done && r.lines.Err() != nil {
		return nil, r.lines.Err()
	}
	if r.game.Line == 0 {
		return nil, io.EOF
	}
	if r.depth > 0 {
		r.fail(r.openLine, "the variation that starts here is not closed")
	}
	if !r.isFragment {
		r.game.takeForfeit()
	}
	if last, score := r.game.Result, r.game.Score(); last != "" && last != Unfinished && last != score {
		r.warn("the Result tag says %s and the moves end in %s; the tag counts", score, last)
	}
	r.game.isMalformed = r.fault != nil
	return r.game, r.fault
}

func (r *Reader) fail(line int, format string, args ...any) {
	r.start(line)
	if r.fault == nil {
		r.fault = text.Errorf(line, format, args...)
	}
}

func (r *Reader) warn(format string, args ...any) {
	const mostWarnings = 10
	if len(r.game.Warnings) < mostWarnings {
		r.game.Warnings = append(r.game.Warnings, fmt.Sprintf(format, args...))
	}
}

func (r *Reader) start(line int) {
	if r.game.Line == 0 {
		r.game.Line = line
	}
}

// remainder is what is left of a line: moves that are ready for readMoves, and
// then text as it was written. One line may hold any number of games, and none
// of them goes over its text again.
type remainder struct {
	line       int
	moves, raw string
}

// stop ends the game, and leaves the rest of a line for the next.
func (r *Reader) stop(rest remainder) {
	r.done = true
	r.left = remainder{rest.line, trimStart(rest.moves), trimStart(rest.raw)}
}

// isEscaped reports whether text starts with a mark that tells readers to pass over its line.
func isEscaped(s string) bool { return strings.HasPrefix(s, "%") || strings.HasPrefix(s, "#") }

func (r *Reader) readLine(line text.Line) {
	rest := remainder{line: line.Number, raw: trimStart(line.Text)}
	switch {
	case rest.raw == "":
		r.hasComparedTags = false
	case isEscaped(rest.raw), isSeparator(rest.raw):
	// A record with no result ends where the next one's first move starts a line.
	case r.mainMoves > 0 && r.depth == 0 && isFirstMove(rest.raw) && !r.awaitsFirstReply():
		r.stop(rest)
	case !r.hasText && rest.raw[0] != '[' && lacksBracket(rest.raw):
		r.warn("line %d: the tag lacks its [", line.Number)
		r.readRest(remainder{line: line.Number, raw: "[" + rest.raw})
	default:
		r.readRest(remainder{line: line.Number, raw: r.afterProse(line.Number, rest.raw)})
	}
	r.followsBlank = rest.raw == ""
}

// awaitsFirstReply reports whether a second "1." is the number of Black's first move.
func (r *Reader) awaitsFirstReply() bool {
	return r.mainMoves == 1 && (len(r.game.Tags) > 0 || !r.followsBlank)
}

// isFirstMove holds for text that starts with "1." but not with "1...".
func isFirstMove(s string) bool {
	return strings.HasPrefix(s, "1.") && !strings.HasPrefix(text.Clean(s[2:]), ".")
}

// readRest reads to the end of a line or of the game.
func (r *Reader) readRest(rest remainder) {
	for !r.done && (rest.moves != "" || rest.raw != "") {
		switch {
		case rest.moves != "":
			rest.moves = r.readMoves(rest.line, rest.moves)
			if r.done {
				r.stopAtResult(rest)
			}
		case rest.raw[0] == '[':
			rest.raw = r.readTag(rest.line, rest.raw)
		case rest.raw[0] == '{':
			rest.line, rest.raw = r.readComment(rest.line, rest.raw[1:])
		case rest.raw[0] == ';':
			r.add(Comment, rest.line, strings.TrimSpace(rest.raw[1:]))
			return
		default:
			end := strings.IndexAny(rest.raw, "{;[")
			if end < 0 {
				end = len(rest.raw)
			}
			rest.moves = normalised(text.Clean(rest.raw[:end]))
			rest.raw = rest.raw[end:]
		}
		rest.raw = trimStart(rest.raw)
	}
}

// stopAtResult ends the game after any comment on its result.
func (r *Reader) stopAtResult(rest remainder) {
	if rest.moves == "" && strings.HasPrefix(rest.raw, "{") {
		rest.line, rest.raw = r.readComment(rest.line, rest.raw[1:])
	}
	// A comment that is not closed has stopped the game at a later line.
	if r.left.raw == "" {
		r.stop(rest)
	}
}

func trimStart(s string) string {
	if s != "" && s[0] > ' ' && s[0] <= '~' {
		return s
	}
	return strings.TrimLeft(s, " \t\u00A0\uFEFF")
}

func (r *Reader) add(kind Kind, line int, word string) {
	t := Token{Kind: kind, Line: line, Text: word}
	if kind == Move {
		t.Number = r.number
		r.number = ""
	}
	r.start(t.Line)
	r.size += len(t.Text)
	if len(r.game.Tokens) == MaxTokens || r.size > maxText {
		r.fail(t.Line, "the game has more than %d moves and comments, or %d MiB of them", MaxTokens, maxText>>20)
		return
	}
	r.game.Tokens = append(r.game.Tokens, t)
	if t.IsAnnotation() {
		return
	}
	r.hasText = true
	r.lastMove = 0
	if kind == Move {
		r.lastMove = len(r.game.Tokens)
	}
}
