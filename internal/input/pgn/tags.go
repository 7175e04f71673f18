package pgn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// readTag reads what starts with a bracket, and returns the rest of the line.
func (r *Reader) readTag(line int, rest string) string {
	tag, after, isWellFormed := CutTag(rest)
	written := rest[:max(0, len(rest)-len(after))]
	switch {
	case !isWellFormed && forumMark().MatchString(written):
		if r.hasText {
			r.stop(remainder{line: line, raw: after})
		}
	case !isWellFormed && (tag.Name == "" || r.hasText && !strings.Contains(written, `"`)):
		r.passOver(line, written)
	case r.hasText || r.isAnotherHeader(tag, rest):
		r.stop(remainder{line: line, raw: rest})
	case isWellFormed:
		r.addTag(line, tag)
	default:
		if !strings.Contains(written, "]") {
			tag.Value += r.restOfValue()
		}
		r.warn("line %d: %.40q is no sound tag, and was read as [%.40s %.40q]", line, written, tag.Name, tag.Value)
		r.addTag(line, tag)
	}
	return after
}

// passOver keeps as a comment what stands in brackets and is no tag. A bracket that is left open
// among the moves is a fault, since the text after it may hold moves.
func (r *Reader) passOver(line int, written string) {
	if r.isFragment || r.hasText && !strings.HasSuffix(written, "]") {
		r.fail(line, `%.40q is not a tag, want one such as [White "Name"]`, written)
		return
	}
	if !strings.HasPrefix(written, "[%") && written != "[#]" {
		r.warn("line %d: %.40q is not a tag, and was passed over", line, written)
	}
	r.add(Comment, line, written)
}

// restOfValue takes the next line, if it ends a tag that a line break has cut.
func (r *Reader) restOfValue() string {
	next, _ := r.lines.Next()
	value, endsTag := strings.CutSuffix(strings.TrimSpace(next.Text), `"]`)
	if endsTag && !strings.Contains(value, `"`) {
		return " " + value
	}
	r.lines.Unread(next)
	return ""
}

func (r *Reader) addTag(line int, tag Tag) {
	if len(r.game.Tags) == maxTags || r.size > maxText {
		r.fail(line, "the game has more than %d tags, or %d MiB of them", maxTags, maxText>>20)
		return
	}
	for _, comment := range r.game.Tokens {
		r.game.Preamble = append(r.game.Preamble, comment.Text)
	}
	r.game.Tokens = r.game.Tokens[:0]
	if len(r.game.Tags) == 0 && r.fault == nil {
		r.game.Line = line
	}
	r.size += len(tag.Name) + len(tag.Value)
	switch i := r.game.tagIndex(tag.Name); {
	case i < 0:
		r.game.Tags = append(r.game.Tags, tag)
	case r.game.Tags[i].Value == tag.Value:
	case strings.EqualFold(tag.Name, "FEN") || strings.EqualFold(tag.Name, "Variant") || strings.EqualFold(tag.Name, "VariantMen"):
		r.fail(line, "it has two %s tags that differ", tag.Name)
	default:
		r.warn("line %d: the %.40s tag stands twice, and the later one counts", line, tag.Name)
		r.game.Tags[i].Value = tag.Value
	}
}

// isAnotherHeader reports whether a tag that the game has already starts the next game, so that this one has no moves.
// It does if it and the tags below it name another event or other players: one such tag after a blank line, and else two.
func (r *Reader) isAnotherHeader(tag Tag, rest string) bool {
	if r.hasComparedTags || r.game.tagIndex(tag.Name) < 0 {
		return false
	}
	r.hasComparedTags = true
	needed := 2
	if r.followsBlank {
		needed = 1
	}
	for line := range r.ahead(rest, func(line string) bool { return strings.HasPrefix(trimStart(line), "[") }) {
		later, _, _ := CutTag(trimStart(line))
		if i := r.game.tagIndex(later.Name); i >= 0 && r.game.Tags[i].tellsApart(later) {
			needed--
		}
		if needed == 0 {
			return true
		}
	}
	return false
}

// tellsApart reports whether a later tag of the same name is that of another game.
func (t Tag) tellsApart(later Tag) bool {
	namesGame := slices.Contains([]string{"event", "round", "white", "black", "fen"}, strings.ToLower(t.Name))
	return namesGame && t.Value != later.Value && strings.Trim(t.Value, "?") != "" && strings.Trim(later.Value, "?") != ""
}

var bracketless = text.RarePattern(`^[A-Za-z]\w* "[^"]*"\]\s*$`)

// lacksBracket holds for a tag whose first character is lost.
func lacksBracket(line string) bool { return line[0] >= 'A' && bracketless().MatchString(line) }

// CutTag reads a tag from text that starts with a bracket. It makes what it can
// of a malformed one, and the name is empty if it finds none.
func CutTag(s string) (tag Tag, rest string, isWellFormed bool) {
	end := strings.IndexFunc(s, func(r rune) bool { return r == '"' || r == ']' || r > '~' && text.Clean(string(r)) == `"` })
	if end >= 0 && s[end] != ']' {
		tag, rest, closer := cutQuotedTag(s)
		if closer == 0 {
			tag, rest, closer = cutQuotedTag(text.Clean(s))
		}
		if name := tagName(tag.Name); closer != 0 {
			return Tag{name, tag.Value}, rest, name == tag.Name && name != "" && closer == '"'
		}
		end = strings.LastIndexByte(s, ']')
	}
	if end >= 0 {
		rest = s[end+1:]
		s = s[:end]
	}
	inside := text.Clean(s[1:])
	nameEnd := strings.IndexAny(inside+" ", ` "=:`)
	if nameEnd == 0 || !unicode.IsLetter(rune(inside[0])) {
		return Tag{}, rest, false
	}
	return Tag{tagName(inside[:nameEnd]), strings.Trim(inside[nameEnd:], `"' =:`)}, rest, false
}

// tagName drops from a name what PGN does not allow there.
func tagName(written string) string {
	return strings.TrimRight(strings.Map(keepInName, written), ":=")
}

func keepInName(r rune) rune {
	if r >= 'a' && r <= 'z' || r > ' ' && r <= '~' && !strings.ContainsRune(`[]{}();\"`, r) {
		return r
	}
	return -1
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

var nextTag = text.RarePattern(`^\] *\[\w+ "`)

// cutQuotedTag takes a value to end at the quote before a bracket, since some programs do not escape
// theirs, or else at a bracket before the next tag. It returns which of the two did, or 0 if neither.
func cutQuotedTag(s string) (tag Tag, rest string, closer byte) {
	name, value, _ := strings.Cut(s[1:], `"`)
	tag.Name = strings.TrimSpace(name)
	for i := 0; i < len(value); i++ {
		switch {
		case value[i] == '\\' && !endsLine(value[i+1:]):
			i++
		case value[i] == '"' && strings.HasPrefix(trimStart(value[i+1:]), "]"), value[i] == ']' && nextTag().MatchString(value[i:]):
			tag.Value = value[:i]
			if strings.Contains(tag.Value, `\`) {
				tag.Value = unescaper.Replace(tag.Value)
			}
			_, rest, _ = strings.Cut(value[i:], "]")
			return tag, rest, value[i]
		}
	}
	return tag, "", 0
}

// endsLine reports whether the end of a tag is all that is left of a line.
func endsLine(rest string) bool {
	after, closes := strings.CutPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), `"]`)
	return closes && strings.TrimLeftFunc(after, unicode.IsSpace) == ""
}
