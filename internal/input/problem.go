package input

import (
	"slices"
	"strconv"
	"strings"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// Problem is what the text beside a position says of its mate. The zero Problem says nothing.
type Problem struct {
	// MateIn is the length in moves, or 0.
	MateIn int
	// IsComposed is set if the length is a stipulation such as #2, which must have just one key. EPD's dm may have more.
	IsComposed bool
	// Best is the moves of EPD's bm, as they are written.
	Best []string

	language Language // of those
}

// ParseBest reads one of the best moves, in the problem's position.
func (p Problem) ParseBest(at game.Position, written string) (m game.Move, ok bool) {
	tokens, err := pgn.ParseMoves(written)
	if err != nil {
		return m, false
	}
	line := readLine(at, tokens, p.language)
	if line.fault != nil || line.played.Plies() != 1 {
		return m, false
	}
	return line.played.At(0).Code, true
}

var (
	// mateSign has groups for what stands before it, its moves, and a half that makes it no direct mate.
	mateSign  = text.RarePattern(`(\bid +"|^|[\s;,|({\["])[#‡](\d{1,4})(\.5)?\b`)
	mateWords = text.RarePattern(`(?i)\b(?:check)?mates? in (\w+)`)
	numerals  = strings.Fields("zero one two three four five six seven eight nine ten")
)

// problemIn reads a stipulation from a caption: a sign such as #2, or words such as "mate in two".
func problemIn(caption string) Problem {
	if strings.ContainsAny(caption, "#‡") {
		if sign := mateSign().FindStringSubmatch(withoutProse(caption)); sign != nil && !strings.HasPrefix(sign[1], "id") && sign[3] == "" {
			moves, _ := strconv.Atoi(sign[2]) // the pattern has taken only digits
			return Problem{MateIn: moves, IsComposed: true}
		}
	}
	if strings.Contains(caption, " in ") || strings.Contains(caption, " IN ") {
		if words := mateWords().FindStringSubmatch(caption); words != nil {
			moves, _ := strconv.Atoi(words[1]) // 0 for a numeral
			return Problem{MateIn: max(moves, slices.Index(numerals, strings.ToLower(words[1])))}
		}
	}
	return Problem{}
}

// or returns the problem with the length of another, if it has none.
func (p Problem) or(other Problem) Problem {
	if p.MateIn == 0 {
		p.MateIn, p.IsComposed = other.MateIn, other.IsComposed
	}
	return p
}

// addOperation takes one of EPD's. Some suites give the length as "bm #3". A negative one is a mate by the other side, and stays so.
func (p *Problem) addOperation(name, operands string) {
	if name != "dm" && name != "bm" {
		return
	}
	words := strings.Fields(strings.ReplaceAll(operands, ",", " "))
	if len(words) == 0 {
		return
	}
	length, isLength := strings.CutPrefix(words[0], "#")
	if name == "bm" && !isLength {
		p.Best = append(p.Best, slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "0123456789.") == "" })...)
		return
	}
	p.MateIn, _ = strconv.Atoi(strings.Trim(length, `"`)) // anything else gives no length
}

// problemInTags reads a stipulation from its own tag, or else from where collections and Lichess put one.
func problemInTags(tags *pgn.Game) Problem {
	p := problemIn(tags.Tag("Stipulation"))
	if tags.Tag("FEN") == "" || tags.Tag("Stipulation") != "" {
		return p
	}
	for _, name := range []string{"White", "Black", "Event"} {
		// "Study #3" has only a number.
		if value := tags.Tag(name); bareMate().MatchString(value) || !strings.ContainsAny(value, "#‡") {
			p = p.or(problemIn(value))
		}
	}
	return problemIn(tags.Tag("Termination")).or(p)
}

// problemInComment is problemIn for a line that starts with #, which may just have a number, as "#12 Loyd" has.
func problemInComment(line string) Problem {
	if bareMate().MatchString(line) {
		return problemIn(line)
	}
	return problemIn(strings.ReplaceAll(line, "#", " "))
}
