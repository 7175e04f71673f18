package pgn

import (
	"iter"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// readComment returns the line on which the comment ends, and the rest of it. By the standard
// it ends at the first }, but it goes on if it has opened a brace of its own and an unmatched } follows.
func (r *Reader) readComment(first int, rest string) (line int, after string) {
	if comment, after, closed := strings.Cut(rest, "}"); closed && !strings.Contains(comment, "{") {
		r.add(Comment, first, strings.TrimSpace(comment))
		return first, after
	}
	var comment []byte
	inner := 0   // braces that the comment has opened
	awaited := 0 // closing braces that are known to come before it can end
	for line = first; ; {
		part, after, closed := strings.Cut(rest, "}")
		if len(comment) <= maxText {
			comment = append(comment, part...)
		}
		inner += strings.Count(part, "{")
		if closed {
			awaited = max(0, awaited-1)
			if awaited == 0 && inner > 0 {
				awaited = r.bracesOfInner(after)
			}
			if awaited == 0 {
				r.add(Comment, first, strings.TrimSpace(string(comment)))
				return line, after
			}
			inner--
			comment = append(comment, '}')
			rest = after
			continue
		}
		next, ok := r.lines.Next()
		if startsGame(next.Text) && awaited == 0 {
			awaited = r.bracesOfQuote(next)
		}
		// The next game's first tag shows that a brace is missing, unless that turns up.
		if !ok || startsGame(next.Text) && awaited == 0 {
			r.fail(first, "the comment that starts here is not closed")
			r.stop(remainder{line: next.Number, raw: next.Text})
			return first, ""
		}
		if len(comment) <= maxText {
			comment = append(comment, ' ')
		}
		line = next.Number
		rest = next.Text
	}
}

var startsWithMove = text.RarePattern(`^\s*(\d+\.|\pL{0,3}\d|[O0]-[O0]|[($])`)

// bracesOfInner is bracesToUnmatched for the text after a } that may close only an inner pair of braces.
// If that text is moves and then another comment, the } did end the comment, and it returns 0.
func (r *Reader) bracesOfInner(after string) int {
	count := r.bracesToUnmatched(after, func(line string) bool { return strings.TrimSpace(line) != "" && !startsGame(line) })
	if count > 1 && startsWithMove().MatchString(after) {
		return 0
	}
	return count
}

// bracesOfQuote is bracesToUnmatched for an Event tag that stands within a comment. With an unmatched } after it,
// the comment only quotes a game.
func (r *Reader) bracesOfQuote(tag text.Line) int {
	count := r.bracesToUnmatched(tag.Text, func(string) bool { return true })
	if count > 0 {
		r.warn("line %d: this Event tag is inside a comment, so it starts no game", tag.Number)
	}
	return count
}

func startsGame(line string) bool { return strings.HasPrefix(line, `[Event "`) }

// bracesToUnmatched looks in some text and the lines after it for a } that closes nothing there.
// It returns the number of } up to that one, or 0 if there is none.
func (r *Reader) bracesToUnmatched(rest string, isInReach func(line string) bool) int {
	depth, count := 0, 0
	for line := range r.ahead(rest, isInReach) {
		for i := range len(line) {
			switch line[i] {
			case '{':
				depth++
			case '}':
				depth--
				count++
			}
			if depth < 0 {
				return count
			}
			if depth > 1 {
				return 0 // which also keeps two comments from looking through the same text
			}
		}
	}
	return 0
}

// ahead yields some text, and then the next few lines while they are in reach. They will be read again.
func (r *Reader) ahead(first string, isInReach func(line string) bool) iter.Seq[string] {
	const mostLines, mostBytes = 100, 1 << 20
	return func(yield func(string) bool) {
		var taken []text.Line
		bytes := 0
		for goesOn := yield(first); goesOn && len(taken) < mostLines && bytes < mostBytes; {
			line, ok := r.lines.Next()
			if !ok {
				break
			}
			taken = append(taken, line)
			bytes += len(line.Text)
			goesOn = isInReach(line.Text) && yield(line.Text)
		}
		r.lines.Unread(taken...)
	}
}
