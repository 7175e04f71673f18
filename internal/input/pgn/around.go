package pgn

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
)

// This file knows what stands around games in mail, forums and notes.

// isRule holds for a line such as "=====", or the fence of a block of code.
func isRule(line string) bool {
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
	return isRule(line) || strings.HasPrefix(line, "[") && forumMark().FindString(line) == line
}

var (
	// proseStart is a word of letters, first on its line or after a number or some signs.
	proseStart = text.RarePattern(`^[^\pL{[;]*\pL\pL+([^\pL\d=-]|-\pL\pL|$)`)
	gamePart   = text.RarePattern(`\d\. ?\pL*[a-z]\d|\[\w+ "`)
)

// takesAsProse keeps a line of words between games as a comment, and reports whether it did.
func (r *Reader) takesAsProse(line int, words string) bool {
	if r.isBare || r.hasText || len(r.game.Tags) > 0 || words == "" || words[0] == '[' {
		return false
	}
	// The start is enough to tell, and one line may hold any number of games.
	const telling = 200
	if start := words[:min(len(words), telling)]; !proseStart().MatchString(start) || gamePart().MatchString(start) {
		return false
	}
	if !r.hasProse {
		r.warn("line %d: %.30q is no part of a game, and was passed over", line, words)
	}
	r.hasProse = true
	r.add(Comment, line, words)
	return true
}
