package pgn

import (
	"cmp"
	"io"
	"strings"
	"unicode"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// Reader reads games one at a time, so its memory does not grow with the file.
type Reader struct {
	lines *text.Reader
	ended bool
	left  remainder // of the line on which the last game ended

	game     *Game
	fault    error // the game's first
	size     int
	depth    int
	openLine int    // of the outermost open variation
	hasText  bool   // tokens other than comments
	hasMoves bool   // in the main line
	number   string // since the last move
	done     bool
}

// NewReader returns a reader of the source's games.
func NewReader(source io.Reader) *Reader { return &Reader{lines: text.NewReader(source)} }

// Next returns the next game, or io.EOF. A game whose syntax is bad comes with
// a *text.Error, and the next can still be read. After a failure to read, the game is nil.
func (r *Reader) Next() (*Game, error) {
	left := r.left
	*r = Reader{lines: r.lines, ended: r.ended, game: &Game{Tokens: make([]Token, 0, 128)}}
	if !isEscaped(cmp.Or(left.moves, left.raw)) {
		r.readRest(left)
	}
	for !r.done && !r.ended {
		line, ok := r.lines.Next()
		r.ended = !ok
		if ok {
			r.readLine(line)
		} else if r.lines.Err() != nil {
			return nil, r.lines.Err()
		}
	}
	if r.game.Line == 0 {
		return nil, io.EOF
	}
	if r.depth > 0 {
		r.fail(r.openLine, "the variation that starts here is not closed")
	}
	return r.game, r.fault
}

func (r *Reader) fail(line int, format string, args ...any) {
	r.start(line)
	if r.fault == nil {
		r.fault = text.Errorf(line, format, args...)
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
	case isEscaped(rest.raw):
	// A record with no tags and no result ends where the next one's first move starts a line.
	case r.hasMoves && r.depth == 0 && isFirstMove(rest.raw):
		r.stop(rest)
	default:
		r.readRest(rest)
	}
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
			rest.moves = respaced(text.Clean(rest.raw[:end]))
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
	if len(r.game.Tokens) == MaxTokens || r.size > MaxText {
		r.fail(t.Line, "the game has more than %d moves and comments, or %d MiB of them", MaxTokens, MaxText>>20)
		return
	}
	r.game.Tokens = append(r.game.Tokens, t)
	r.hasText = r.hasText || kind != Comment
}

// readTag returns the rest of the line.
func (r *Reader) readTag(line int, rest string) string {
	tag, after, ok := parseTag(rest)
	if !ok {
		tag, after, ok = parseTag(text.Clean(rest))
	}
	switch {
	case ok && (r.hasText || (tag.Name == "Event" || tag.Name == "White") && r.game.tagIndex(tag.Name) >= 0):
		r.stop(remainder{line: line, raw: rest})
	case !ok:
		r.fail(line, `%.40q is not a tag, want one such as [White "Name"]`, rest)
	case len(r.game.Tags) == MaxTags || r.size > MaxText:
		r.fail(line, "the game has more than %d tags, or %d MiB of them", MaxTags, MaxText>>20)
	default:
		for _, comment := range r.game.Tokens {
			r.game.Preamble = append(r.game.Preamble, comment.Text)
		}
		if len(r.game.Tags) == 0 && r.fault == nil {
			r.game.Line = line
		}
		r.game.Tags = append(r.game.Tags, tag)
		r.game.Tokens = r.game.Tokens[:0]
		r.size = r.size + len(tag.Name) + len(tag.Value)
	}
	return after
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// parseTag takes a value to end at the quote before a bracket, since some programs do not escape theirs.
func parseTag(s string) (tag Tag, rest string, ok bool) {
	name, value, _ := strings.Cut(s[1:], `"`)
	tag.Name = strings.TrimSpace(name)
	if tag.Name == "" || strings.ContainsFunc(tag.Name, isNotInName) {
		return tag, "", false
	}
	for i := 0; i < len(value); i++ {
		if value[i] == '\\' && !endsLine(value[i+1:]) {
			i++
		} else if value[i] == '"' && strings.HasPrefix(trimStart(value[i+1:]), "]") {
			tag.Value = value[:i]
			if strings.Contains(tag.Value, `\`) {
				tag.Value = unescaper.Replace(tag.Value)
			}
			return tag, trimStart(value[i+1:])[1:], true
		}
	}
	return tag, "", false
}

// endsLine reports whether the end of a tag is all that is left of a line.
func endsLine(rest string) bool {
	after, closes := strings.CutPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), `"]`)
	return closes && strings.TrimLeftFunc(after, unicode.IsSpace) == ""
}

func isNotInName(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`[]{}();\`, r) }

// readComment returns the line on which the comment ends, and the rest of it.
func (r *Reader) readComment(first int, rest string) (line int, after string) {
	if comment, after, closed := strings.Cut(rest, "}"); closed {
		r.add(Comment, first, strings.TrimSpace(comment))
		return first, after
	}
	comment := []byte(rest)
	for {
		next, ok := r.lines.Next()
		// The next game's first tag shows that a brace is missing.
		if !ok || strings.HasPrefix(next.Text, `[Event "`) {
			r.fail(first, "the comment that starts here is not closed")
			r.stop(remainder{line: next.Number, raw: next.Text})
			return first, ""
		}
		part, after, closed := strings.Cut(next.Text, "}")
		if len(comment) <= MaxText {
			comment = append(append(comment, ' '), part...)
		}
		if closed {
			r.add(Comment, first, strings.TrimSpace(string(comment)))
			return next.Number, after
		}
	}
}
