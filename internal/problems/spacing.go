package problems

import "strings"

// Spacing is a way in which a judge's files differ from the statement's samples, in white space alone.
type Spacing struct {
	Name, Remedy string
	Apply        func(input string) string
}

func replacing(name, difference, old, replacement string) Spacing {
	return Spacing{name, difference + " Read words, not lines or characters.", strings.NewReplacer(old, replacement).Replace}
}

var (
	trailingSpaces = replacing("trailing-spaces", "Each line of this input ends in a space.", "\n", " \n")
	windowsLines   = replacing("windows-line-ends", "Each line of this input ends in CR LF.", "\n", "\r\n")
	noLastNewline  = Spacing{"no-last-newline", "The last line of this input has no line end.", func(input string) string { return strings.TrimSuffix(input, "\n") }}
	blankLastLine  = Spacing{"blank-last-line", "This input ends in a blank line.", func(input string) string { return input + "\n" }}

	spojSpacings = []Spacing{
		trailingSpaces, windowsLines, noLastNewline, blankLastLine,
		replacing("more-blank-lines", "This input has two blank lines between boards.", "\n\n", "\n\n\n"),
		replacing("no-blank-lines", "This input has no blank line between boards.", "\n\n", "\n"),
	}
	timusSpacings = []Spacing{
		trailingSpaces, windowsLines, noLastNewline, blankLastLine,
		replacing("several-spaces", "This input has several spaces between the squares.", " ", "   "),
	}
)
