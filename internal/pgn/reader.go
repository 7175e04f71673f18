package pgn

import (
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/text"
)

// Reader reads games one at a time, so its memory does not grow with the file.
type Reader struct {
	lines *text.Reader
	ended bool

	game     *Game
	fault    error // the game's first
	size     int
	depth    int
	openLine int    // of the outermost open variation
	hasMoves bool   // in the main line
	number   string // since the last move
	done     bool
}

// NewReader returns a reader of the source's games.
func NewReader(source io.Reader) *Reader { return &Reader{lines: text.NewReader(source)} }

// Next returns the next game, or io.EOF. A game whose syntax is bad comes with
// a *text.Error, and the next can still be read. After a failure to read, the game is nil.
func (r *Reader) Next() (*Game, error) {
	*r = Reader{lines: r.lines, ended: r.ended, game: &Game{Tokens: make([]Token, 0, 128)}}
	for !r.done && !r.ended {
		line, ok := r.lines.Next()
		if r.ended = !ok; ok {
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
	if r.start(line); r.fault == nil {
		r.fault = text.Errorf(line, format, args...)
	}
}

func (r *Reader) start(line int) {
	if r.game.Line == 0 {
		r.game.Line = line
	}
}

// stop ends the game, and leaves the rest of a line for the next.
func (r *Reader) stop(number int, rest string) {
	if r.done = true; strings.TrimSpace(rest) != "" {
		r.lines.Unread(text.Line{Number: number, Text: rest})
	}
}

func (r *Reader) readLine(line text.Line) {
	rest := trimStart(line.Text)
	if strings.HasPrefix(rest, "%") || strings.HasPrefix(rest, "#") {
		return
	}
	// A record with no tags and no result ends where the next one's first move starts a line.
	if r.hasMoves && r.depth == 0 && strings.HasPrefix(rest, "1.") && !strings.HasPrefix(strings.TrimSpace(text.Clean(rest)[2:]), ".") {
		r.stop(line.Number, rest)
	}
	for rest != "" && !r.done {
		switch rest[0] {
		case '[':
			rest = r.readTag(line.Number, rest)
		case '{':
			line.Number, rest = r.readComment(line.Number, rest[1:])
		case ';':
			r.add(Comment, line.Number, strings.TrimSpace(rest[1:]))
			return
		default:
			end := strings.IndexAny(rest, "{;[")
			if end < 0 {
				end = len(rest)
			}
			left := r.readMoves(line.Number, text.Clean(rest[:end]))
			if rest = rest[end:]; r.done && strings.TrimSpace(left) == "" && strings.HasPrefix(rest, "{") {
				line.Number, rest = r.readComment(line.Number, rest[1:]) // on the result
			}
			if r.done {
				r.stop(line.Number, left+rest)
			}
		}
		rest = trimStart(rest)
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
		t.Number, r.number = r.number, ""
	}
	r.start(t.Line)
	if r.size += len(t.Text); len(r.game.Tokens) == MaxTokens || r.size > MaxText {
		r.fail(t.Line, "the game has more than %d moves and comments, or %d MiB of them", MaxTokens, MaxText>>20)
		return
	}
	r.game.Tokens = append(r.game.Tokens, t)
}

// readTag returns the rest of the line.
func (r *Reader) readTag(line int, rest string) string {
	tag, after, ok := parseTag(rest)
	if !ok {
		tag, after, ok = parseTag(text.Clean(rest))
	}
	hasMoveText := slices.ContainsFunc(r.game.Tokens, func(t Token) bool { return t.Kind != Comment })
	switch {
	case ok && (hasMoveText || (tag.Name == "Event" || tag.Name == "White") && r.game.tagIndex(tag.Name) >= 0):
		r.stop(line, rest)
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
		r.game.Tags, r.game.Tokens, r.size = append(r.game.Tags, tag), r.game.Tokens[:0], r.size+len(tag.Name)+len(tag.Value)
	}
	return after
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// parseTag takes a value to end at the quote before a bracket, since some programs do not escape theirs.
func parseTag(s string) (tag Tag, rest string, ok bool) {
	name, value, _ := strings.Cut(s[1:], `"`)
	if tag.Name = strings.TrimSpace(name); tag.Name == "" || strings.ContainsFunc(tag.Name, isNotInName) {
		return tag, "", false
	}
	for i := 0; i < len(value); i++ {
		if value[i] == '\\' && strings.TrimSpace(value[i+1:]) != `"]` {
			i++
		} else if after := trimStart(value[i+1:]); value[i] == '"' && strings.HasPrefix(after, "]") {
			if tag.Value = value[:i]; strings.Contains(tag.Value, `\`) {
				tag.Value = unescaper.Replace(tag.Value)
			}
			return tag, after[1:], true
		}
	}
	return tag, "", false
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
			r.stop(next.Number, next.Text)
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
