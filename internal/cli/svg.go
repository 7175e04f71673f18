package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
)

// svgFlag asks for a picture of each position.
type svgFlag struct {
	SVG svgPath `name:"svg" placeholder:"FILE" help:"Also write the diagram with its marks. Further positions go to FILE-2, FILE-3 and so on."`
}

type svgPath string

// Validate catches an input that was taken for the flag's value.
func (p svgPath) Validate() error {
	path := string(p)
	if ext := filepath.Ext(path); !strings.EqualFold(ext, ".svg") && (ext != "" || path == "-") {
		return fmt.Errorf("want a file to write, such as board.svg, not %q", path)
	}
	return checkReplaceable(path)
}

// checkReplaceable fails for a file that holds anything but an earlier drawing.
func checkReplaceable(path string) error {
	const firstLine = 512
	if !holdsData(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	start, err := io.ReadAll(io.LimitReader(file, firstLine))
	if err == nil && !draw.IsDrawing(string(start)) {
		return fmt.Errorf("%s is there already and is no drawing of Verdict's, so it was left alone: give --svg another name", path)
	}
	return err
}

// draw writes the position with a caption, and an arrow for the first move of the line.
func (f svgFlag) draw(out *console, p game.Position, caption string, line []game.BoundMove) error {
	return f.write(out, func() string { return report.SVG(p, caption, line[:min(1, len(line))]) })
}

// write makes a drawing and writes it, if one is asked for.
func (f svgFlag) write(out *console, drawing func() string) error {
	if f.SVG == "" {
		return nil
	}
	path := string(f.SVG)
	out.drawings++
	if out.drawings > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, filepath.Ext(path)), out.drawings, filepath.Ext(path))
	}
	if err := checkReplaceable(path); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(drawing()), 0o666); err != nil {
		return fmt.Errorf("writing the drawing for --svg: %w", err)
	}
	return nil
}
