package cli

import (
	"context"

	"github.com/verdict-solver/verdict/internal/explain"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/solve"
)

type explainCommand struct {
	positionFlags
	JSON bool `name:"json" xor:"format" help:"Write one JSON object a line."`
	PGN  bool `name:"pgn" xor:"format" help:"Write each explanation as a game with variations and comments."`
	svgFlag
	More bool `help:"Show up to 600 moves in place of one screen, and take longer over it."`
	fiftyFlags
	solverFlags
}

func (explainCommand) Help() string {
	return `It reads and builds as solve does. What it shows is chosen, but all that it says is proved. A move gets ! if it alone keeps the win or the draw, ? if it costs half a point, and ?? for a whole one.

Examples:

	verdict explain "8/2P5/8/8/3r4/8/2K5/k7 w"
	verdict explain "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"
	verdict explain --pgn "7K/8/k1P5/7p/8/8/8/8 w"
	verdict explain "WW./.B./.../.BB.W./.../.../W.B w 0 0"
	verdict explain 10 h5 i5 b3`
}

func (c explainCommand) Run(ctx context.Context, out *console) error {
	return c.withSolver(out, func(solver *solve.Solver) error {
		return c.each(ctx, out, c.JSON, func(e entry) error {
			explained, err := explain.Position(ctx, solver, e.Position, c.request(out, c.applies(e), c.NoFifty), c.More)
			if err != nil {
				return err
			}
			e.warnings(out)
			switch {
			case c.JSON:
				out.printJSON(report.NewExplanationJSON(explained, e.Warnings))
			case c.PGN:
				report.WriteExplanationPGN(out, explained)
			default:
				out.startAnswer()
				report.WriteExplanation(out, explained, out.style)
			}
			c.advise(out, e, explained.Analysis)
			return c.write(out, func() string { return report.ExplanationSVG(explained) })
		})
	})
}
