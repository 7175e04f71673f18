package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/verdict-solver/verdict/findings"
	"github.com/verdict-solver/verdict/internal/report/render"
)

// exerciseFile takes the mistakes of a review. A nil exerciseFile takes nothing.
type exerciseFile struct {
	file   *os.File
	writer *bufio.Writer
	count  int
}

// createExerciseFile is called before the review, so that a bad name wastes no budget.
func createExerciseFile(path string, force bool, sources []source) (*exerciseFile, error) {
	if path == "-" {
		return nil, usageError("--exercises wants the name of a file")
	}
	if existing, err := os.Stat(path); err == nil && existing.Mode().IsRegular() {
		for _, s := range sources {
			if s.isFile(existing) {
				return nil, fmt.Errorf("%s is being reviewed, so the exercises need another file", path)
			}
		}
		if existing.Size() > 0 && !force {
			return nil, errThereAlready(path)
		}
	}
	file, err := os.Create(filepath.Clean(path))
	if err != nil {
		return nil, fmt.Errorf("writing the exercises: %w", err)
	}
	return &exerciseFile{file: file, writer: bufio.NewWriter(file)}, nil
}

func errThereAlready(path string) error {
	return fmt.Errorf("%s is there already, so nothing was written: pass --force to overwrite it", path)
}

func (f *exerciseFile) add(found *findings.Game) {
	if f != nil {
		count, _ := found.WriteExercises(f.writer) // the writer keeps any failure for close
		f.count += count
	}
}

func (f *exerciseFile) close(out *console) error {
	const mostChapters = 64
	if f == nil {
		return nil
	}
	if err := errors.Join(f.writer.Flush(), f.file.Close()); err != nil {
		return fmt.Errorf("writing the exercises: %w", err)
	}
	message := fmt.Sprintf("wrote %s to %s", render.Count(f.count, "exercise"), f.file.Name())
	if f.count > mostChapters {
		message += fmt.Sprintf("; a Lichess study holds %d, so import them in parts, or choose with --player", mostChapters)
	}
	out.say(message)
	return nil
}
