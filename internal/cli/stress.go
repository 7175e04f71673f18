package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"time"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/problems/stress"
	"github.com/verdict-solver/verdict/internal/report"
)

// seedFlag fixes the random cases.
type seedFlag struct {
	Seed uint64 `default:"1" help:"The same seed gives the same cases."`
}

type stressCommand struct {
	Problem problemName `arg:"" help:"One of ${problems}."`
	Command []string    `arg:"" help:"After --, the command that runs the solution."`
	seedFlag
	Cases       int            `default:"500" placeholder:"N" help:"How many random cases follow the samples and the traps. Default: 500."`
	TimeLimit   *time.Duration `placeholder:"TIME" help:"The time that the solution has for one input, such as 2s. Default: the judge's."`
	MemoryLimit byteSize       `placeholder:"SIZE" help:"The memory that it has, such as 256MB. Default: the judge's."`
	Lenient     bool           `help:"Ignore letter case and white space, as Kattis's default validator does."`
	Threads     threadCount    `placeholder:"N" help:"How many runs go at once. Default: one for each core."`
}

func (stressCommand) Help() string {
	return `It tries the samples, a case of each known trap, the white space of the judge's own files, and then random close calls, within the judge's time and memory. It shrinks the first input that fails, explains it, and exits with 1.

Examples:

	verdict stress twopawns -- ./a.out
	verdict stress kngcheck --seed 7 -- python3 solution.py`
}

func (c stressCommand) Run(ctx context.Context, out *console) error {
	limits := c.Problem.Limits()
	limits.Time = *cmp.Or(c.TimeLimit, &limits.Time)
	limits.Memory = cmp.Or(int64(c.MemoryLimit), limits.Memory)
	if c.Cases < 0 || limits.Time <= 0 {
		return usageError("--cases cannot be negative, and --time-limit must be above 0")
	}
	started := time.Now()
	test := stress.Test{
		Problem: c.Problem.Problem, Command: c.Command, Seed: c.Seed, Random: c.Cases, Limits: limits, Lenient: c.Lenient,
		Threads: cmp.Or(int(c.Threads), machine.Threads()),
		Progress: func(passed, total int) {
			out.showProgress("testing", float64(passed)/float64(total), time.Since(started)/time.Duration(passed)*time.Duration(total-passed), "about")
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
