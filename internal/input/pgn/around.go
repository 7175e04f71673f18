package pgn

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// This file knows what stands around games in mail, forums and notes.

// isSeparator holds for a line such as "=====", or the fence of a block of code.
func isSeparator(line string) bool {
	const shortest = 3
	if len(line) < shortest || !strings.ContainsRune("=-_*~`", rune(line[0])) {
		return false
	}
	rest := strings.TrimSpace(strings.TrimLeft(line, line[:1]))
	return strings.HasPrefix(line, strings.Repeat(line[:1], shortest)) && (rest == "" || strings.EqualFold(rest, "pgn"))
}

// forumMark opens or closes a game in a forum's post.
var forumMark = text.RarePattern(`(?i)^\[/?pgn\d?( [^]"]{0,200})?\]`)

// IsDecoration reports whether a line only sets a game apart from the text around it.
func IsDecoration(line string) bool {
	return isSeparator(line) || strings.HasPrefix(line, "[") && forumMark().FindString(line) == line
}

var (
	// proseStart is a word of letters among a line's first two, a date, the number of an item, or the start of a signature.
	proseStart = text.RarePattern(`^[^\pL{[;]*(\pL )?\pL\pL+([^\pL\d=-]|-\pL\pL|$)|^\d{1,4}[./-]\d\d?[./-]\d{2,4}\s*$|^(\d+\)|--)\s*$`)
	// gamePart is text that cannot be passed over as prose: moves, or a tag that may change the position.
	gamePart  = text.RarePattern(`\d\. ?\pL*[a-z]\d|[a-h]\d \pL{0,2}[a-h]\d\b|\[\w+ "|^\W*(?i:fen|variant)\b`)
	forumOpen = text.RarePattern(`(?i)\[pgn\b`)
)

// afterProse keeps any words at the start of a line, before a game's moves, as a comment. It returns the rest.
func (r *Reader) afterProse(line int, rest string) string {
	if r.isFragment || r.hasText || rest == "" || rest[0] == '[' || len(r.game.Tags) > 0 && rest[0] < 'A' {
		return rest
	}
	// The start is enough to tell, and one line may hold any number of games.
	const enough = 200
	words, start := rest, rest[:min(len(rest), enough)]
	if mark := forumOpen().FindStringIndex(start); mark != nil {
		words = rest[:mark[0]]
		start = words
	}
	if !proseStart().MatchString(start) || gamePart().MatchString(start) {
		return rest
	}
	if !r.hasProse {
		r.warn("line %d: %.30q is no part of a game, and was passed over", line, words)
	}
	r.hasProse = true
	r.add(Comment, line, words)
	return rest[len(words):]
}
