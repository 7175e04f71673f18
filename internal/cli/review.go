package cli

import (
	"context"
	"errors"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/report"
)

type reviewCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"PGN or Morris records, or - for standard input, which is the default."`
	gameFlag
	JSON  bool `name:"json" xor:"format" help:"Write one JSON object a game."`
	PGN   bool `name:"pgn" xor:"format" help:"Write the games back, with the findings as comments and variations."`
	Duals bool `help:"At each move of the winning or drawing side, list the other moves that keep the result."`
	Fifty bool `help:"Apply the 50-move rule."`
	solverFlags
}

func (reviewCommand) Help() string {
	return `It names each move that changed the result, with the moves that would have held and the line that punishes it. Positions without a table are passed over. The budget is one total for all the games.

Examples:

	verdict review examples/rook-endings.pgn
	verdict review examples/morris-game.txt
	verdict review games.pgn --pgn --budget 10m > reviewed.pgn`
}

func (c reviewCommand) Run(ctx context.Context, out *console) error {
	var summary report.ReviewSummary
	err := c.withSolver(out, func(solver *verdict.Solver) error {
		for _, s := range fileSources(c.Files) {
			if err := c.reviewFile(ctx, out, solver, s, &summary); err != nil {
				return err
			}
		}
		return nil
	}, verdict.WithTotalBudget(c.Budget))
	if err != nil {
		return err
	}
	if c.JSON || c.PGN {
		for _, line := range summary.Advice() {
			out.say(line)
		}
	} else if lines := append(summary.Totals(), summary.Advice()...); len(lines) > 0 {
		out.startAnswer()
		for _, line := range lines {
			out.printf("%s\n", line)
		}
	}
	return nil
}

func (c reviewCommand) reviewFile(ctx context.Context, out *console, solver *verdict.Solver, s source, summary *report.ReviewSummary) error {
	reader, err := s.open(ctx, out)
	if err != nil {
		out.reject(s, err, c.JSON)
		return nil
	}
	for record, err := range input.Records(reader, verdict.Game(c.Game)) {
		r := report.Reviewed{Record: record, Duals: c.Duals, Fifty: c.Fifty}
		if err == nil && record.Start != nil {
			if !c.PGN {
				record.Tokens = nil // only --pgn writes them back, and they are most of a long game's memory
			}
			r.Review, err = solver.ReviewHistory(ctx, record.Played, verdict.Query{Fifty: c.Fifty}, r.Note)
			if err != nil {
				err = text.Errorf(record.Line, "game %d: %w", record.Number, err)
			}
		}
		if ctx.Err() != nil || out.writeErr != nil {
			return errors.Join(ctx.Err(), reader.Close())
		}
		if err != nil {
			out.reject(s, err, c.JSON)
		}
		if r.Final != nil {
			summary.Add(r.Review)
			c.write(out, s, r)
		} else if c.PGN && record.Game != nil {
			record.WriteAsRead(out)
		}
	}
	return reader.Close()
}

func (c reviewCommand) write(out *console, s source, r report.Reviewed) {
	for _, warning := range r.Record.Warnings {
		out.say(s.at(r.Record.Line, "warning: "+warning))
	}
	switch {
	case c.JSON:
		out.printJSON(r.JSON())
	case c.PGN:
		r.WritePGN(out)
	default:
		out.startAnswer()
		r.Write(out, out.style)
	}
}
