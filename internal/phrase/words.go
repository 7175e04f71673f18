package phrase

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// List joins phrases as "a, b and c".
func List(phrases []string) string { return english.WordSeries(phrases, "and") }

// Count returns such text as "1 table" or "3 plies".
func Count(n int, noun string) string {
	return fmt.Sprint(n, " ", english.PluralWord(n, noun, ""))
}

// Sentence gives a message its capital and its full stop.
func Sentence(message string) string { return Capital(message) + "." }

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

// Roughly writes a duration to the precision that an estimate has.
func Roughly(d time.Duration) string {
	seconds := d.Seconds()
	switch {
	case seconds < 0.095:
		return fmt.Sprintf("%d ms", max(1, d.Milliseconds()))
	case seconds < 9.95:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 100:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", d.Minutes())
	default:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
}

// TimeLeft writes the time that some work has still to run, in whole seconds and never as none.
func TimeLeft(d time.Duration) string { return Roughly(max(d, time.Second).Round(time.Second)) }

// budgetFor returns a round value of --budget that allows a build of the given length.
func budgetFor(d time.Duration) string {
	d += d / 10
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%.0fs", math.Ceil(d.Seconds()))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0fm", math.Ceil(d.Minutes()))
	default:
		return fmt.Sprintf("%.0fh", math.Ceil(d.Hours()))
	}
}

// Bytes writes a size such as "900 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// Build returns such text as "5 tables (about 3 min, 900 MB)".
func Build(tables int, estimate time.Duration, disk int64) string {
	return fmt.Sprintf("%s (about %s, %s)", Count(tables, "table"), Roughly(estimate), Bytes(disk))
}

// LongerBudget returns a budget that is worth trying after a proof has used one up. It is in whole minutes.
func LongerBudget(d time.Duration) time.Duration {
	minutes := math.Ceil(5 * d.Minutes())
	return time.Duration(max(1, minutes)) * time.Minute
}
