package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/problems/kattis"
)

type casesCommand struct {
	Problem problemName `arg:"" help:"One of ${problems}."`
	Out     string      `required:"" placeholder:"DIR" help:"The problem package's folder. The cases go to data/sample and data/secret in it."`
	Package bool        `help:"Also write the rest of a Kattis package: problem.yaml, a statement, an input validator and an accepted submission."`
	seedFlag
	Count int  `default:"40" placeholder:"N" help:"The fewest secret cases to write. Default: 40."`
	Force bool `help:"Overwrite files that are there."`
}

func (casesCommand) Help() string {
	return `The cases are balanced between the answers, and named for the trap that each holds.

Examples:

	verdict cases cowboy --out cowboycheckers --seed 2
	verdict cases twopawns --out pawnrace --package`
}

func (c casesCommand) Run(ctx context.Context, out *console) error {
	const maxCount = 100_000
	if c.Count < 0 || c.Count > maxCount {
		return usageError(fmt.Sprintf("--count is %d, want 0 to %d", c.Count, maxCount))
	}
	samples := c.Problem.Samples()
	secret, err := c.Problem.Balanced(ctx, c.Seed, c.Count)
	if err != nil {
		return err
	}
	sampleFiles, errSample := kattis.Data(ctx, "sample", samples)
	secretFiles, errSecret := kattis.Data(ctx, "secret", secret)
	var skeleton []kattis.File
	if c.Package {
		skeleton, err = kattis.Skeleton(c.Problem.Problem, c.Seed)
	}
	if err := cmp.Or(errSample, errSecret, err); err != nil {
		return err
	}
	files := slices.Concat(sampleFiles, secretFiles, skeleton)
	if err := c.write(files); err != nil {
		return err
	}
	c.warnOfOthers(out, files)
	out.printf("wrote %s and %s in %s\n", phrase.Count(len(samples), "sample"), phrase.Count(len(secret), "secret case"), filepath.Join(c.Out, "data"))
	if c.Package {
		c.warnOfName(out)
		out.printf("wrote the rest of the package, which problemtools' verifyproblem can check; set its license in %s\n", c.pathOf(skeleton[0]))
	}
	return nil
}

func (c casesCommand) pathOf(file kattis.File) string {
	return filepath.Join(c.Out, filepath.FromSlash(file.Path))
}

// write writes nothing if any of the files is there already, unless it is forced.
func (c casesCommand) write(files []kattis.File) error {
	for i := 0; i < len(files) && !c.Force; i++ {
		if _, err := os.Lstat(c.pathOf(files[i])); !errors.Is(err, fs.ErrNotExist) {
			return cmp.Or(err, errThereAlready(c.pathOf(files[i])))
		}
	}
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(c.pathOf(file)), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(c.pathOf(file), []byte(file.Contents), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// warnOfOthers names a case that is in the package but is not of this run.
func (c casesCommand) warnOfOthers(out *console, files []kattis.File) {
	inputs, _ := filepath.Glob(filepath.Join(c.Out, "data", "*", "*.in")) // with a bad pattern there is only no warning
	written := map[string]bool{}
	for _, file := range files {
		written[c.pathOf(file)] = true
	}
	if others := slices.DeleteFunc(inputs, func(path string) bool { return written[path] }); len(others) > 0 {
		out.warn(fmt.Sprintf("the package also holds %s, such as %s", phrase.Count(len(others), "earlier case"), others[0]))
	}
}

// warnOfName says if the folder's name, which is the problem's short one, is not one that Kattis takes.
func (c casesCommand) warnOfName(out *console) {
	folder, err := filepath.Abs(c.Out)
	if name := filepath.Base(folder); err == nil && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		out.warn(fmt.Sprintf("rename the folder %q: Kattis takes only small letters and digits there", name))
	}
}
