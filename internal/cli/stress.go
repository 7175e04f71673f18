package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/internal/stress"
	"github.com/verdict-solver/verdict/judge"
)

// seedFlag fixes the random cases.
type seedFlag struct {
	Seed uint64 `default:"1" help:"The same seed gives the same cases."`
}

type stressCommand struct {
	Problem problemName `arg:"" help:"One of ${problems}."`
	Command []string    `arg:"" help:"After --, the command that runs the solution."`
	seedFlag
	Cases     int           `default:"500" placeholder:"N" help:"How many random cases follow the samples and the traps. Default: 500."`
	TimeLimit time.Duration `default:"2s" help:"The time that the solution has for one input."`
	Threads   threadCount   `placeholder:"N" help:"How many runs go at once. Default: one for each core."`
}

func (stressCommand) Help() string {
	return `It tries the samples, a case of each known trap, and then random close calls. It shrinks the first input that fails, explains it, and exits with 1.

Examples:

	verdict stress twopawns -- ./a.out
	verdict stress kngcheck --seed 7 -- python3 solution.py`
}

func (c stressCommand) Run(ctx context.Context, out *console) error {
	if c.Cases < 0 || c.TimeLimit <= 0 {
		return usageError("--cases cannot be negative, and --time-limit must be above 0")
	}
	started := time.Now()
	test := stress.Test{
		Problem: c.Problem.Problem, Command: c.Command, Seed: c.Seed, Random: c.Cases, TimeLimit: c.TimeLimit,
		Threads: cmp.Or(int(c.Threads), machine.Threads()),
		Progress: func(passed, total int) {
			out.progress.show("testing", float64(passed)/float64(total), time.Since(started)/time.Duration(passed)*time.Duration(total-passed), "about")
		},
	}
	passed, failure, err := test.Run(ctx)
	out.progress.hide()
	switch {
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("running the solution: %w (write ./a.out for a program in this folder, and python3 a.py for a script)", err)
	case err != nil:
		return fmt.Errorf("running the solution: %w", err)
	case failure == nil:
		out.printf("The solution passed all %d cases (seed %d).\n", passed, c.Seed)
		return nil
	default:
		out.status = failed
		return report.WriteFailure(ctx, out, test, passed, failure, out.style)
	}
}

type casesCommand struct {
	Problem problemName `arg:"" help:"One of ${problems}."`
	Out     string      `required:"" placeholder:"DIR" help:"The problem package's folder. The cases go to data/sample and data/secret in it."`
	seedFlag
	Count int  `default:"40" placeholder:"N" help:"The fewest secret cases to write. Default: 40."`
	Force bool `help:"Overwrite files that are there."`
}

func (casesCommand) Help() string {
	return `The cases are balanced between the answers, and named for the trap that each holds.

Example:

	verdict cases cowboy --out cowboycheckers --seed 2`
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
	files, err := caseFiles(ctx, filepath.Join(c.Out, "data", "sample"), samples, nil)
	if err == nil {
		files, err = caseFiles(ctx, filepath.Join(c.Out, "data", "secret"), secret, files)
	}
	for i := 0; i < len(files) && err == nil && !c.Force; i++ {
		if _, errStat := os.Lstat(files[i].path); !errors.Is(errStat, fs.ErrNotExist) {
			err = cmp.Or(errStat, errThereAlready(files[i].path))
		}
	}
	for i := 0; i < len(files) && err == nil; i++ {
		err = os.MkdirAll(filepath.Dir(files[i].path), 0o777)
		if err == nil {
			err = os.WriteFile(files[i].path, []byte(files[i].contents), 0o666)
		}
	}
	if err == nil {
		warnOfOthers(out, c.Out, files)
		out.printf("wrote %s and %s in %s\n", render.Count(len(samples), "sample"), render.Count(len(secret), "secret case"), filepath.Join(c.Out, "data"))
	}
	return err
}

// warnOfOthers names a case that is in the package but is not of this run.
func warnOfOthers(out *console, folder string, files []caseFile) {
	inputs, _ := filepath.Glob(filepath.Join(folder, "data", "*", "*.in")) // with a bad pattern there is only no warning
	written := map[string]bool{}
	for _, file := range files {
		written[file.path] = true
	}
	if others := slices.DeleteFunc(inputs, func(path string) bool { return written[path] }); len(others) > 0 {
		out.warn(fmt.Sprintf("the package also holds %s, such as %s", render.Count(len(others), "earlier case"), others[0]))
	}
}

type caseFile struct{ path, contents string }

// caseFiles appends the input and the answer of each case.
func caseFiles(ctx context.Context, folder string, cases []judge.Case, files []caseFile) ([]caseFile, error) {
	for i, c := range cases {
		answer, err := c.Output(ctx, judge.Options{})
		if err != nil {
			return nil, err
		}
		stem := filepath.Join(folder, fmt.Sprintf("%0*d-%s", max(2, len(fmt.Sprint(len(cases)))), i+1, c.Name))
		files = append(files, caseFile{stem + ".in", c.Input()}, caseFile{stem + ".ans", answer})
	}
	return files, nil
}
