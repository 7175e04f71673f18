package cli

import (
	"context"
	"errors"
	"time"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// solverFlags open a solver.
type solverFlags struct {
	Budget time.Duration `default:"1m" help:"The longest estimated build that starts unasked, and the longest proof of one position; for review, one total. 0 allows neither."`
	tableFlags
}

// withSolver runs a command on a solver.
func (f solverFlags) withSolver(out *console, command func(*solve.Solver) error) error {
	if f.Budget < 0 {
		return usageError("--budget cannot be negative")
	}
	solver := f.openSolver(out.warn, true)
	return errors.Join(command(solver), solver.Close())
}

// request allows anything that is within the budget, with a progress bar. Of the two flags for the 50-move rule, neither need be given.
func (f solverFlags) request(out *console, fifty, noFifty bool) solve.Request {
	return solve.Request{Detail: solve.FullLine, Fifty: solve.FiftyOf(fifty, noFifty), Sources: solve.Anything, Budget: solve.Allow(f.Budget), Listener: solve.Listener{OnBuild: out.showBuild, OnProof: out.showProof}}
}

// fiftyFlags say what part the 50-move rule plays for a position.
type fiftyFlags struct {
	Fifty   bool `xor:"fifty" help:"Value the position, its moves and its line under the 50-move rule, the position's clock included."`
	NoFifty bool `xor:"fifty" help:"Do not work out what that rule makes of a long win, which may need a second table or proof."`
}

// applies reports whether a position is valued under the rule, which its own text may ask for.
func (f fiftyFlags) applies(e entry) bool { return f.Fifty || e.Fifty && !f.NoFifty }

type solveCommand struct {
	positionFlags
	jsonFlag
	svgFlag
	Brief bool `help:"Give the value only, with no moves or line. The fast way to ask in bulk."`
	fiftyFlags
	solverFlags
}

func (solveCommand) Help() string {
	return `The kind of input is recognised: a FEN, an EPD line, a diagram, a Morris board or a pawn race. Missing tables are built and kept. A chess ending that no table holds is proved, within the budget.

Examples:

	verdict solve "8/8/2k5/1r6/8/8/8/2KQ4 b"
	verdict solve "8/8/8/1k6/8/8/K5P1/8 w" --moves "Kb3 Kc5"
	verdict solve "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
	verdict solve "8/8/8/4k3/8/8/8/KM6 w" --piece M=WF
	verdict solve "WW./.B./.../.BB.W./.../.../W.B w 0 0"
	verdict solve 8 d5 h6 b6
	verdict solve --brief --json examples/endings.epd`
}

func (c solveCommand) Run(ctx context.Context, out *console) error {
	return c.withSolver(out, func(solver *solve.Solver) error {
		return c.each(ctx, out, c.JSON, func(e entry) error {
			request := c.request(out, c.applies(e), c.NoFifty)
			if c.Brief {
				request.Detail = solve.ValueOnly
			}
			a, err := explain.Solve(ctx, solver, e.Position, request)
			if err != nil {
				return err
			}
			e.warnings(out)
			switch {
			case c.JSON:
				out.printJSON(report.NewAnalysisJSON(a, e.Warnings))
			case c.Brief:
				report.WriteBrief(out, a)
			default:
				out.startAnswer()
				report.WriteSolution(out, a, out.style)
			}
			c.advise(out, e, a)
			return c.draw(out, e.Position, report.Verdict(a), a.Line)
		})
	})
}

// advise says what is known of an unknown result, and what would help with it or with the rest of an answer.
func (f solverFlags) advise(out *console, e entry, a solve.Analysis) {
	help := report.Help(a, f.Budget)
	switch {
	case a.Value.Result() == outcome.Unknown:
		out.unknown(e.source.at(e.Line, report.Proved(a.Position, a.Possible)+" "+help))
	case a.Source == game.Syzygy && help != "":
		out.say(e.source.at(e.Line, "warning: there is no line to mate. "+help))
	case help != "":
		out.say(e.source.at(e.Line, "warning: some moves are unknown. "+help))
	}
	if r := a.WithFifty; r != nil && r.Possible.Result() == outcome.Unknown {
		help = "--fifty gives its proof the whole budget"
		if r.Missing != nil {
			help = r.Missing.Reason
		}
		out.say(e.source.at(e.Line, "warning: the result under the 50-move rule is unknown: "+help))
	}
}
