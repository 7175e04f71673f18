package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/render"
)

type mateCommand struct {
	Within int `required:"" placeholder:"N" help:"The most moves that the mate may take."`
	positionFlags
	jsonFlag
	noTableFlags
}

func (mateCommand) Help() string {
	return `It lists every key, so that a cook shows, or proves that there is no mate. It needs no tables. Each extra move takes some tens of times as long.

Example:

	verdict mate --within 3 "kbK5/pp6/1P6/8/8/8/8/R7 w"`
}

func (c mateCommand) Run(ctx context.Context, out *console) error {
	if c.Within < 1 || c.Within > verdict.MaxMateMoves {
		return usageError(fmt.Sprintf("--within is %d, want 1 to %d", c.Within, verdict.MaxMateMoves))
	}
	return c.each(ctx, out, c.JSON, func(e entry) error {
		mate, err := c.prove(ctx, out, e.Position)
		if err != nil {
			return err
		}
		defer out.flush()
		if warnings := e.warnings(out); c.JSON {
			out.printJSON(report.NewMate(e.Position, mate, warnings))
			return nil
		}
		out.startAnswer()
		return report.WriteMate(ctx, out, e.Position, c.Within, mate, out.style)
	})
}

// prove tells a person at a terminal what is proved so far, once the next length will be a wait.
func (c mateCommand) prove(ctx context.Context, out *console, p verdict.Position) (verdict.Mate, error) {
	const quick = 100 * time.Millisecond
	for within, started := 1, time.Now(); within < c.Within && out.progress != nil; within++ {
		if mate, err := verdict.ProveMate(ctx, p, within); err != nil || mate.In > 0 {
			return mate, err
		}
		if time.Since(started) > quick {
			out.say(fmt.Sprintf("no mate within %s; trying %d", render.Count(within, "move"), within+1))
		}
	}
	return verdict.ProveMate(ctx, p, c.Within)
}
