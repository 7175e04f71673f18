// Package judge answers the judge problems that Verdict grew from, in their
// exact formats. It also explains the answers, validates inputs, and makes test cases.
//
// It builds no table and writes no file.
package judge

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/problems"
)

// Problem is a judge problem. It is safe for concurrent use.
type Problem struct{ definition *problems.Problem }

var all = func() (all []*Problem) {
	for _, definition := range problems.All() {
		all = append(all, &Problem{definition})
	}
	return all
}()

// Problems returns every problem, in order of name.
func Problems() []*Problem { return slices.Clone(all) }

// Lookup returns the problem of a name, such as "kngcheck".
func Lookup(name string) (*Problem, bool) {
	i := slices.IndexFunc(all, func(p *Problem) bool { return p.Name() == name })
	if i < 0 {
		return nil, false
	}
	return all[i], true
}

// Name returns the name that Lookup takes.
func (p *Problem) Name() string { return p.definition.Name }

// Title returns the judge's name for the problem.
func (p *Problem) Title() string { return p.definition.Title }

// Limits is the time and the bytes of memory that a judge allows a solution for one input.
type Limits struct {
	Time   time.Duration
	Memory int64
}

// Limits returns what the judge allows a solution.
func (p *Problem) Limits() Limits { return Limits{p.definition.TimeLimit, p.definition.MemoryLimit} }

// Options changes what [Problem.Answer] does. The zero Options gives the judge's output.
type Options struct {
	// Explain follows each answer with the board and the reason.
	Explain bool
	// Color draws those boards for a terminal.
	Color bool
	// Strict accepts only what the statement allows, to the byte.
	Strict bool
	// Warn, if not nil, is told of what breaks the statement but can be answered.
	Warn func(line int, message string)
}

func (o Options) style() draw.Style {
	if o.Color {
		return draw.Colored
	}
	return draw.Plain
}

// Answer reads the judge's input and writes the judge's output. If the input is
// bad it writes nothing, and the error starts with the number of the line at fault.
func (p *Problem) Answer(ctx context.Context, input io.Reader, output io.Writer, options Options) error {
	var answers bytes.Buffer
	var strict *validator
	if options.Strict {
		strict, input = newValidator(p.definition, input)
	}
	number := 0
	err := p.definition.ReadAll(input, func(b problems.Board, line int) error {
		if err := strict.add(b, line); err != nil {
			return err
		}
		for _, oddity := range b.Oddities() {
			if options.Warn != nil {
				options.Warn(line, oddity)
			}
		}
		number++
		return p.writeAnswer(ctx, &answers, number, b, options)
	})
	err = cmp.Or(strict.firstViolation(err), err)
	if err != nil {
		return err
	}
	_, err = answers.WriteTo(output)
	return err
}

func (p *Problem) writeAnswer(ctx context.Context, out *bytes.Buffer, number int, b problems.Board, options Options) error {
	answer, err := b.Answer(ctx)
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return err
	}
	answer = p.definition.OutputLine(number, answer)
	if !options.Explain {
		out.WriteString(answer + "\n")
		return nil
	}
	if number > 1 {
		out.WriteString("\n")
	}
	explanation, err := b.ExplainAsText(ctx, options.style())
	out.WriteString(options.style().Paint(draw.Bold, answer) + "\n\n" + explanation)
	return err
}
