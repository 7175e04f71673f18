package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/verdict-solver/verdict"
)

// svgFlag asks for a picture of each position.
type svgFlag struct {
	SVG svgPath `name:"svg" placeholder:"FILE" help:"Also write the diagram with its marks. Further positions go to FILE-2, FILE-3 and so on."`
}

type svgPath string

// Validate keeps an input that was taken for the flag's value from being overwritten.
func (p svgPath) Validate() error {
	path := string(p)
	info, err := os.Stat(path)
	isOtherFile := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if ext := filepath.Ext(path); !strings.EqualFold(ext, ".svg") && (ext != "" || path == "-" || isOtherFile) {
		return fmt.Errorf("want a file to write, such as board.svg, not %q", path)
	}
	return nil
}

// draw writes the position with a caption, and an arrow for the first move of the line.
func (f svgFlag) draw(out *console, p verdict.Position, caption string, line []verdict.Move) error {
	if f.SVG == "" {
		return nil
	}
	path := string(f.SVG)
	out.drawings++
	if out.drawings > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, filepath.Ext(path)), out.drawings, filepath.Ext(path))
	}
	return os.WriteFile(path, []byte(verdict.SVG(p, caption, line[:min(1, len(line))]...)), 0o666)
}
