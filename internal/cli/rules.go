package cli

import (
	"context"
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/report"
)

type checkCommand struct {
	positionFlags
	jsonFlag
	svgFlag
	noTableFlags
}

func (checkCommand) Help() string {
	return `It answers for any arrangement, with warnings for what is odd.

Examples:

	verdict check "4k3/8/8/1B6/8/8/8/4R1K1 b"
	verdict check examples/cowboy.txt`
}

func (c checkCommand) Run(ctx context.Context, out *console) error {
	return c.each(ctx, out, c.JSON, func(e entry) error {
		if warnings := e.warnings(out); c.JSON {
			out.printJSON(report.NewCheck(e.Position, warnings))
		} else {
			out.startAnswer()
			report.WriteCheck(out, e.Position, out.style)
		}
		return c.draw(out, e.Position, game.DisplayOf(e.Position).Status(), nil)
	})
}

type perftCommand struct {
	Depth int `arg:"" help:"The length of the paths, in plies."`
	positionFlags
	jsonFlag
	noTableFlags
}

func (perftCommand) Help() string {
	return `Examples:

	verdict perft 5 startpos
	verdict perft 4 startpos --piece N=NN
	verdict perft 4 "........................ w 9 9"`
}

const maxPerftDepth = 64

func (c perftCommand) Run(ctx context.Context, out *console) error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return usageError(fmt.Sprintf("the depth is %d, want 0 to %d", c.Depth, maxPerftDepth))
	}
	return c.each(ctx, out, c.JSON, func(e entry) error {
		e.warnings(out)
		paths := perft(ctx, e.Position, c.Depth)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case c.JSON:
			out.printJSON(report.Perft{PositionJSON: report.NewPositionJSON(e.Position), Depth: c.Depth, Paths: paths})
		default:
			out.printf("%d\n", paths)
		}
		return nil
	})
}

// perft splits the count into parts that are short enough to stop between.
func perft(ctx context.Context, p game.Position, depth int) (paths uint64) {
	const uninterrupted = 3
	if depth <= uninterrupted {
		return p.Perft(depth)
	}
	for _, m := range p.Moves() {
		if ctx.Err() == nil {
			paths += perft(ctx, p.After(m), depth-1)
		}
	}
	return paths
}
