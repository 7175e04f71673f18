// Package diagram reads boards that are drawn in text. Its lines have been through text.Clean.
package diagram

import (
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/morris"
)

// MorrisRows is the height of the small Morris diagram.
const MorrisRows = 7

// morrisShape is the small diagram: o is a point, and the dot is the centre.
var morrisShape = [MorrisRows]string{"o--o--o", "|o-o-o|", "||ooo||", "ooo.ooo", "||ooo||", "|o-o-o|", "o--o--o"}

var morrisSymbols = strings.NewReplacer("·", ".", "•", ".", "│", "|", "¦", "|", "─", "-", "w", "W", "b", "B")

// Morris reads the 7×7 diagram of Cowboy Checkers, and returns the 24 points in reading order.
func Morris(rows [MorrisRows]text.Line) (string, error) {
	var points []rune
	for y, line := range rows {
		row := []rune(morrisRow(line.Text, y))
		if len(row) != MorrisRows {
			return "", text.Errorf(line.Number, "row has length %d, want %d, as in %s", len(row), MorrisRows, emptyRow(y))
		}
		for x, shape := range morrisShape[y] {
			place := string(rune('a'+x)) + string(rune('7'-y))
			switch {
			case shape == 'o' && strings.ContainsRune("WB.", row[x]):
				points = append(points, row[x])
			case shape == 'o':
				return "", text.Errorf(line.Number, "point %s holds %q, want W, B or a dot", place, row[x])
			case row[x] != shape:
				return "", text.Errorf(line.Number, "%s is not a point and holds %q, want %q as in %s", place, row[x], shape, emptyRow(y))
			}
		}
	}
	return string(points), nil
}

func emptyRow(y int) string { return strings.ReplaceAll(morrisShape[y], "o", ".") }

// morrisRow undoes the harmless ways in which a row gets changed.
func morrisRow(row string, y int) string {
	row = morrisSymbols.Replace(row)
	if y == MorrisRows/2 && len(row) == MorrisRows && row[3] == ' ' {
		return row[:3] + "." + row[4:]
	}
	row = strings.ReplaceAll(row, " ", "")
	// A word processor turns each pair of hyphens into one dash.
	if y%(MorrisRows-1) == 0 && len(row) == 5 && row[1] == '-' && row[3] == '-' {
		return strings.ReplaceAll(row, "-", "--")
	}
	return row
}

// MorrisDrawing reads a larger drawing, with lines of any length, and returns the 24 points in reading order.
func MorrisDrawing(lines []text.Line) (string, error) {
	var points strings.Builder
	y := 0
	for _, line := range lines {
		row := strings.Map(func(r rune) rune {
			if strings.ContainsRune(" -|()[]1234567", r) {
				return -1
			}
			return r
		}, morrisSymbols.Replace(line.Text))
		if row == "" || strings.EqualFold(row, "abcdefg") {
			continue
		}
		if y == MorrisRows {
			return "", text.Errorf(line.Number, "the Morris board has more than %d rows of points", MorrisRows)
		}
		if y == MorrisRows/2 && len(row) == MorrisRows && row[3] == '.' {
			row = row[:3] + row[4:]
		}
		if want := strings.Count(morrisShape[y], "o"); len(row) != want || strings.Trim(row, "WB.") != "" {
			return "", text.Errorf(line.Number, "row holds %.20q, want %d points, each W, B or a dot", row, want)
		}
		points.WriteString(row)
		y++
	}
	if y < MorrisRows {
		return "", text.Errorf(lines[len(lines)-1].Number, "the Morris board has %d rows of points, want %d", y, MorrisRows)
	}
	return points.String(), nil
}

// WriteMorris returns the small diagram of a position.
func WriteMorris(p morris.Position) string {
	board, _, _ := strings.Cut(strings.ReplaceAll(p.String(), "/", ""), " ")
	drawn := []byte(strings.Join(morrisShape[:], "\n") + "\n")
	for i := range drawn {
		if drawn[i] == 'o' {
			drawn[i] = board[0]
			board = board[1:]
		}
	}
	return string(drawn)
}
