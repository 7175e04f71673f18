package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/morris"
	"github.com/verdict-solver/verdict/pawnrace"
)

// List joins phrases as "a, b and c".
func List(phrases []string) string {
	if n := len(phrases); n > 1 {
		return strings.Join(phrases[:n-1], ", ") + " and " + phrases[n-1]
	}
	return strings.Join(phrases, "")
}

// Count returns such text as "1 table" or "3 tables".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capital returns ASCII text with its first letter in upper case.
func Capital[Text ~string](text Text) string {
	return strings.ToUpper(string(text[:min(1, len(text))])) + string(text[min(1, len(text)):])
}

// Wrap lays words out in lines of about 80 columns. The first line starts with the lead, and the rest line up with its end.
func Wrap(lead string, leadWidth int, words []string, gap string) string {
	const width = 80
	var out strings.Builder
	out.WriteString(lead)
	column := leadWidth
	for i, word := range words {
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case column+len(gap)+length > width:
			out.WriteString(strings.TrimRight(gap, " ") + "\n" + strings.Repeat(" ", leadWidth))
			column = leadWidth
		default:
			out.WriteString(gap)
			column += len(gap)
		}
		out.WriteString(word)
		column += length
	}
	return out.String() + "\n"
}

// Paragraph wraps a sentence or two.
func Paragraph(text string) string { return Wrap("", 0, strings.Fields(text), " ") }

// RaceEnd says how a pawn race that is over has ended.
func RaceEnd(p pawnrace.Position) string {
	return [...]string{
		pawnrace.Promoted: "The white pawn has promoted.",
		pawnrace.Taken:    "The white pawn is taken.",
		pawnrace.Blocked:  "The white pawn is blocked, so White has no move.",
	}[p.Ending()]
}

// Numbered pairs the moves of a line under their numbers, as in "7...Kd7" and "8.Qe5 Kc8".
func Numbered(moves []string, number int, blackFirst bool) (turns []string) {
	if blackFirst && len(moves) > 0 {
		turns = append(turns, fmt.Sprintf("%d...%s", number, moves[0]))
		moves = moves[1:]
		number++
	}
	for i := 0; i < len(moves); i += 2 {
		turns = append(turns, fmt.Sprintf("%d.%s", number+i/2, strings.Join(moves[i:min(i+2, len(moves))], " ")))
	}
	return turns
}

// Attack says which men attack a king, and adds them to the marks.
func Attack(p *chess.Position, king chess.Square, marks map[chess.Square]Mark) (sentence string, attacked bool) {
	var men []string
	for _, sq := range p.Attackers(king, p.At(king).Color().Other()) {
		men = append(men, fmt.Sprintf("the %s on %s", p.At(sq).Role(), sq))
		marks[sq] = max(marks[sq], Actor)
		marks[king] = Target
	}
	if len(men) == 0 {
		return fmt.Sprintf("Nothing attacks the %s on %s.", p.At(king), king), false
	}
	return fmt.Sprintf("The %s on %s is attacked by %s.", p.At(king), king, List(men)), true
}

// DoubleMill says what a double mill does, and adds its step to the marks.
func DoubleMill(d morris.DoubleMill, marks map[morris.Point]Mark) string {
	marks[d.Step.From] = Actor
	marks[d.Step.To] = Target
	return fmt.Sprintf("%s opens %s and closes %s", d.Step, d.Opens, d.Closes)
}
