package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
)

// positionFlags say which positions a command is about.
type positionFlags struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"A position typed in place, a file of positions, or - for standard input, which is the default."`
	readFlags
	Turn  sideName `placeholder:"SIDE" help:"white or black: the side to move where the input does not say."`
	Moves string   `placeholder:"MOVES" help:"Play these moves first."`
}

// readFlags settle what the input leaves open.
type readFlags struct {
	Game gameName `placeholder:"GAME" help:"One of ${games}, in place of the guess."`
	encodingFlag
	rulesFlags
	Language input.Language `placeholder:"NAME" help:"The language of the piece letters in moves, such as german or fr. Default: the one in which a whole game is legal."`
}

func (f readFlags) options() input.Options {
	return input.Options{Game: f.Game.Game, Language: f.Language, Rules: f.rules}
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
	options := f.options()
	options.Turn = game.Side(f.Turn)
	options.Moves = f.Moves
	for file, err := range f.texts(ctx, out, sourcesOf(f.Inputs)) {
		if err != nil {
			out.reject(file.source, err, asJSON)
			continue
		}
		for read, err := range input.Positions(file, options) {
			if err == nil {
				err = atLine(read.Line, answer(entry{read, file.source}))
			}
			if ctx.Err() != nil || out.writeErr != nil {
				return ctx.Err()
			} else if err != nil {
				out.reject(file.source, err, asJSON)
			}
		}
	}
	return ctx.Err()
}

// atLine gives an error, which may be nil, its place.
func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return &text.Error{Line: line, Cause: err}
}

// reject reports a bad entry, and keeps its place in a batch of JSON.
func (c *console) reject(s source, err error, asJSON bool) {
	if asJSON {
		c.printFailure(s, err)
	}
	c.fail(s.locate(err))
}

func (c *console) printFailure(s source, err error) {
	if _, hasLine := errors.AsType[*text.Error](err); !hasLine {
		err = s.locate(err)
	}
	failure := report.Failure{Error: phrase.Error(err)}
	if s.path != "" && s.path != "-" {
		failure.File = s.name
	}
	c.printJSON(failure)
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
