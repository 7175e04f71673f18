package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/phrase"
)

// positionFlags say which positions a command is about.
type positionFlags struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"A position typed in place, a file of positions, or - for standard input, which is the default."`
	gameFlag
	Turn  sideName `placeholder:"SIDE" help:"white or black: the side to move where the input does not say."`
	Moves string   `placeholder:"MOVES" help:"Play these moves first."`
}

// gameFlag overrides the guess at the game.
type gameFlag struct {
	Game gameName `placeholder:"GAME" help:"One of ${games}, in place of the guess."`
}

// jsonFlag is the choice of output.
type jsonFlag struct {
	JSON bool `name:"json" help:"Write one JSON object a line."`
}

// entry is a position, with where it came from.
type entry struct {
	input.Entry
	source source
}

// each calls answer with every position. A bad one, or one that answer fails on, is reported and the rest go on.
func (f positionFlags) each(ctx context.Context, out *console, asJSON bool, answer func(entry) error) error {
	for _, s := range sourcesOf(f.Inputs) {
		reader, err := s.open(ctx, out)
		if err != nil {
			out.reject(s, err, asJSON)
			continue
		}
		for read, err := range input.Positions(reader, input.Options{Game: verdict.Game(f.Game), Turn: verdict.Side(f.Turn)}) {
			if err == nil {
				err = f.answer(entry{read, s}, answer)
			}
			if ctx.Err() != nil || out.writeErr != nil {
				return errors.Join(ctx.Err(), reader.Close())
			} else if err != nil {
				out.reject(s, err, asJSON)
			}
		}
		if err := reader.Close(); err != nil {
			return err
		}
	}
	return nil
}

func (f positionFlags) answer(e entry, answer func(entry) error) error {
	played, err := e.Played(f.Moves)
	if err == nil {
		err = answer(entry{played, e.source})
	}
	if err != nil {
		return &text.Error{Line: e.Line, Cause: err}
	}
	return nil
}

// reject reports a bad entry, and keeps its place in a batch of JSON.
func (c *console) reject(s source, err error, asJSON bool) {
	if _, hasLine := errors.AsType[*text.Error](err); asJSON && hasLine {
		c.printJSON(report.Failure{Error: phrase.Error(err)})
	} else if asJSON {
		c.printJSON(report.Failure{Error: phrase.Error(s.locate(err))})
	}
	c.fail(s.locate(err))
}

// warnings adds what is odd in the position to the entry's warnings, reports them, and returns them.
func (e entry) warnings(out *console) []string {
	all := slices.Concat(e.Warnings, e.Position.Oddities())
	for _, warning := range all {
		out.say(e.source.at(e.Line, "warning: "+warning))
	}
	return all
}

// startAnswer puts a blank line between two answers for people.
func (c *console) startAnswer() {
	if c.hasAnswer {
		c.printf("\n")
	}
	c.hasAnswer = true
}
