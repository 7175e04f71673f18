// Package draw draws boards: as text for a terminal or a pipe, as SVG, and as plain data for the page.
package draw

// Style is how text is dressed.
type Style uint8

const (
	// Plain is ASCII with no escape codes.
	Plain Style = iota
	// Colored has colours and figurines, for a terminal.
	Colored
)

// Ink is a way to set text off.
type Ink string

// The inks, as the parameters of an ANSI escape code.
const (
	Bold  Ink = "1"
	Faint Ink = "2"
	Good  Ink = "1;32"
	Even  Ink = "1;33"
	Bad   Ink = "1;31"
)

// Paint returns text in an ink, where the style has colours.
func (s Style) Paint(ink Ink, text string) string {
	if s == Plain {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}
