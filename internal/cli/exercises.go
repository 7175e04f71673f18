package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
)

// exerciseFile takes the mistakes of a review. It leaves its file alone until there is one. A nil exerciseFile takes nothing.
type exerciseFile struct {
	path     string
	force    bool
	file     *os.File // nil until the first exercise
	buffered bufio.Writer
	count    int
	err      error // the first failure to write
}

// newExerciseFile is called before the review, so that a bad name wastes no budget.
func newExerciseFile(path string, force bool, sources []source) (*exerciseFile, error) {
	if path == "-" {
		return nil, usageError("--exercises wants the name of a file")
	}
	existing, err := os.Stat(path)
	if err == nil && existing.Mode().IsRegular() && slices.ContainsFunc(sources, func(s source) bool { return s.isFile(existing) }) {
		return nil, fmt.Errorf("%s is being reviewed, so the exercises need another file", path)
	}
	f := &exerciseFile{path: path, force: force}
	if err := f.checkFree(); err != nil {
		return nil, err
	}
	if err := checkWritable(path); err != nil {
		return nil, fmt.Errorf("writing the exercises: %w", err)
	}
	return f, nil
}

// checkWritable finds out whether a file can be written, and leaves it as it was.
func checkWritable(path string) error {
	info, errStat := os.Lstat(path)
	if errStat == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // to open and close a pipe would end its reader
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil || errStat == nil {
		return err
	}
	return os.Remove(path)
}

// holdsData reports whether to write a file would lose something.
func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

func (f *exerciseFile) checkFree() error {
	if holdsData(f.path) && !f.force {
		return errThereAlready(f.path)
	}
	return nil
}

func errThereAlready(path string) error {
	return fmt.Errorf("%s is there already, so nothing was written: pass --force to overwrite it", path)
}

func (f *exerciseFile) add(found report.Game) {
	if f != nil && f.err == nil {
		f.buffered.Reset(f)
		f.count += found.WriteExercises(&f.buffered)
		f.err = f.buffered.Flush()
	}
}

// Write opens the file at its first call.
func (f *exerciseFile) Write(p []byte) (n int, err error) {
	if f.file == nil {
		if err := f.checkFree(); err != nil {
			return 0, err
		}
		f.file, err = os.Create(f.path)
	}
	if err != nil {
		return 0, err
	}
	return f.file.Write(p)
}

func (f *exerciseFile) close(out *console) error {
	const mostChapters = 64
	if f == nil {
		return nil
	}
	if f.file != nil {
		f.err = errors.Join(f.err, f.file.Close())
	}
	if f.err != nil {
		return fmt.Errorf("writing the exercises: %w", f.err)
	}
	if f.count == 0 {
		out.say(fmt.Sprintf("there is no exercise, so %s was not written", f.path))
		return nil
	}
	out.say(fmt.Sprintf(`wrote %s to %s; to import them into a Lichess study, choose the analysis mode "Interactive lesson" and the orientation "Automatic"`, phrase.Count(f.count, "exercise"), f.path))
	if f.count > mostChapters {
		out.say(fmt.Sprintf("a study holds %d, so import them in parts, or choose with --player", mostChapters))
	}
	return nil
}
