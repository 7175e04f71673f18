package cli

import (
	"context"
	"errors"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/outcome"
)

// solverFlags open a solver.
type solverFlags struct {
	Budget time.Duration `default:"1m" help:"The longest estimated build that starts unasked; 0 builds nothing."`
	tableFlags
}

// withSolver runs a command on a solver with a progress bar. Later options override the flags'.
func (f solverFlags) withSolver(out *console, command func(*verdict.Solver) error, options ...verdict.Option) error {
	if f.Budget < 0 {
		return usageError("--budget cannot be negative")
	}
	f.limitHeap()
	solver, err := verdict.Open(append([]verdict.Option{
		verdict.WithTables(f.Tables), verdict.WithBudget(f.Budget), verdict.WithMemory(int64(f.Memory)), verdict.WithThreads(int(f.Threads)),
		verdict.WithWarnings(out.warn),
		verdict.WithProgress(func(p verdict.Progress) { out.showProgress(p.Table, p.Done, p.Left, p.Ended) }),
	}, options...)...)
	if err != nil {
		return err
	}
	return errors.Join(command(solver), solver.Close())
}

type solveCommand struct {
	positionFlags
	jsonFlag
	svgFlag
	Brief bool `help:"Give the value only, with no moves or line. The fast way to ask in bulk."`
	Fifty bool `help:"Apply the 50-move rule, the position's clock included."`
	solverFlags
}

func (solveCommand) Help() string {
	return `The kind of input is recognised: a FEN, an EPD line, a diagram, a Morris board or a pawn race. Missing tables are built and kept.

Examples:

	verdict solve "8/8/2k5/1r6/8/8/8/2KQ4 b"
	verdict solve "8/8/8/1k6/8/8/K5P1/8 w" --moves "Kb3 Kc5"
	verdict solve "WW./.B./.../.BB.W./.../.../W.B w 0 0"
	verdict solve 8 d5 h6 b6
	verdict solve --brief --json examples/endings.epd`
}

func (c solveCommand) Run(ctx context.Context, out *console) error {
	query := verdict.Query{Brief: c.Brief, Fifty: c.Fifty}
	return c.withSolver(out, func(solver *verdict.Solver) error {
		return c.each(ctx, out, c.JSON, func(e entry) error {
			a, err := solver.Solve(ctx, e.Position, query)
			if err != nil {
				return err
			}
			warnings := e.warnings(out)
			switch {
			case c.JSON:
				out.printJSON(report.NewSolution(a, query, warnings))
			case c.Brief:
				report.WriteBrief(out, a)
			default:
				out.startAnswer()
				report.WriteSolution(out, a, query, out.style)
			}
			if a.Missing != nil && a.Value.Result() != outcome.Unknown {
				out.say(e.source.at(e.Line, "warning: some moves are unknown: "+a.Missing.Reason))
			} else if a.Missing != nil {
				out.unknown(e.source.at(e.Line, "unknown: "+a.Missing.Reason))
			}
			return c.draw(out, e.Position, report.Verdict(a), a.Line)
		})
	})
}
