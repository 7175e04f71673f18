package draw

import (
	"fmt"
	"strings"

	"github.com/verdict-solver/verdict/morris"
)

// Morris draws a board with its coordinates. Unmarked and plain, it is a diagram that Verdict reads.
func Morris(p morris.Position, marks map[morris.Point]Mark, style Style) string {
	// A point has four columns and two rows of cells, with a margin of one column for a bracket.
	const side = 7
	var cells [2*side - 1][4*side - 1]string
	for y := range cells {
		for x := range cells[y] {
			cells[y][x] = " "
		}
	}
	at := func(point morris.Point) (x, y int) { return 4*point.File() + 1, 2 * (side - 1 - point.Rank()) }
	lines := [...][2]string{Plain: {"-", "|"}, Colored: {"─", "│"}}[style]
	for point := range morris.AllPoints.All() {
		x, y := at(point)
		for next := range point.Stones().Neighbors().All() {
			endX, endY := at(next)
			for i := x + 1; i < endX; i++ {
				cells[y][i] = lines[0]
			}
			for i := y + 1; i < endY; i++ {
				cells[i][x] = lines[1]
			}
		}
	}
	for point := range morris.AllPoints.All() {
		x, y := at(point)
		cells[y][x] = stone(p, point, style)
		if mark := marks[point]; mark != Unmarked {
			cells[y][x-1] = mark.brackets()[:1]
			cells[y][x+1] = mark.brackets()[1:]
		}
	}
	var out strings.Builder
	for y := range cells {
		label, row := " ", strings.TrimRight(strings.Join(cells[y][:], ""), " ")
		if y%2 == 0 {
			label = fmt.Sprint(side - y/2)
		}
		if style == Colored {
			row = fmt.Sprintf("\x1b[38;5;94;48;5;180m %s \x1b[0m", strings.Join(cells[y][:], ""))
		}
		fmt.Fprintf(&out, "%s %s\n", style.Paint(Faint, label), row)
	}
	indent := [...]string{Plain: "   ", Colored: "    "}[style]
	return out.String() + indent + style.Paint(Faint, "a   b   c   d   e   f   g") + "\n"
}

func stone(p morris.Position, point morris.Point, style Style) string {
	symbols := [...][3]string{
		Plain:   {"W", "B", "."},
		Colored: {"\x1b[38;5;231m●\x1b[38;5;94m", "\x1b[38;5;16m●\x1b[38;5;94m", "·"},
	}[style]
	for color := morris.White; color <= morris.Black; color++ {
		if p.Side(color).Board.Has(point) {
			return symbols[color]
		}
	}
	return symbols[2]
}

// DoubleMill says what a double mill does, and adds its step to the marks.
func DoubleMill(d morris.DoubleMill, marks map[morris.Point]Mark) string {
	marks[d.Step.From] = Actor
	marks[d.Step.To] = Target
	return fmt.Sprintf("%s opens %s and closes %s", d.Step, d.Opens, d.Closes)
}
