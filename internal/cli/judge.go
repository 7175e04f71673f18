package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/judge"
)

// problemName is an argument that names a judge problem.
type problemName struct{ *judge.Problem }

func (p *problemName) UnmarshalText(name []byte) error {
	var ok bool
	p.Problem, ok = judge.Lookup(strings.ToLower(string(name)))
	if !ok {
		return fmt.Errorf("%.30q is no problem that Verdict knows: want one of %s", name, problemNames())
	}
	return nil
}

func problemNames() string {
	var names []string
	for _, p := range judge.Problems() {
		names = append(names, p.Name())
	}
	return strings.Join(names, ", ")
}

type judgeCommand struct {
	Problem   problemName `arg:"" help:"One of ${problems}."`
	File      string      `arg:"" optional:"" default:"-" help:"The judge's input. Default: standard input."`
	Explain   bool        `xor:"validator" help:"Draw each board and give the reason."`
	Strict    bool        `help:"Accept only what the statement allows, to the byte."`
	Validator bool        `xor:"validator" help:"Be a Kattis input validator: as --strict, but print no answer, and exit with 42 for valid input and 43 for invalid."`
	encodingFlag
	noTableFlags
}

func (judgeCommand) Help() string {
	var list strings.Builder
	for _, p := range judge.Problems() {
		fmt.Fprintf(&list, "\t%-9s %s\n", p.Name(), p.Title())
	}
	return "The problems:\n\n" + list.String() + `
Examples:

	verdict judge kngcheck < examples/kngcheck.txt
	verdict judge twopawns --explain examples/twopawns.txt
	verdict judge cowboy --validator < examples/cowboy.txt`
}

func (c judgeCommand) Run(ctx context.Context, out *console) error {
	var answers io.Writer = out
	if c.Validator {
		answers = io.Discard
		out.status = validInput // unless an error follows
	}
	for file, err := range c.texts(ctx, out, fileSources([]string{c.File})) {
		if err != nil {
			return file.locate(err)
		}
		err = c.Problem.Answer(ctx, file, answers, judge.Options{
			Explain: c.Explain, Strict: c.Strict || c.Validator, Color: out.style == draw.Colored,
			Warn: func(line int, message string) { out.say(file.at(line, "warning: "+message)) },
		})
		if err != nil && c.Validator && ctx.Err() == nil {
			out.say(phrase.Error(file.locate(err)))
			out.status = invalidInput
			return nil
		}
		if err != nil {
			return file.locate(err)
		}
	}
	return ctx.Err()
}
