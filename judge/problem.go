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
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/exhibit"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// Problem is a judge problem. It is safe for concurrent use.
type Problem struct {
	exhibitor
	name, title string
	// boards is the most boards that one input holds, after a line with their
	// count. It is 0 where an input is one board with no count.
	boards int
	// separator stands between two boards of an input.
	separator string
	// read takes one board.
	read func(*text.Tokens) (board, error)
	// output returns the line of output for a board's answer. It may be nil.
	output func(number int, answer string) string
	// allowed lists the ways in which the statement lets an input differ from what is written here. It may be nil.
	allowed func(input []byte) []byte
	// sizes holds an input's boards to the statement, beyond what read does. It may be nil.
	sizes func() func(board) error
	// limits is what the judge allows a solution.
	limits Limits
	// spacings lists the ways in which the judge's own files differ from what is written here.
	spacings []spacing

	answers []string // each kind, without any count that follows a dash
	samples []trap   // each is one input
	traps   []trap
	// random returns a board that leans toward a close call.
	random func(*rand.Rand) board
}

// board is one case of a problem.
type board interface {
	// input returns the board as the problem writes it.
	input() string
	answer(ctx context.Context) (string, error)
	// explain draws the board and gives the reason for the answer.
	explain(ctx context.Context, style draw.Style) (string, error)
	// exhibit gives the reason for the answer as a page shows it. It leaves the answer itself out.
	exhibit(ctx context.Context) (exhibit.Exhibit, error)
	// oddities lists what breaks the statement but can be answered.
	oddities() []string
	// varied returns a board with the same answer for the same reason.
	varied(*rand.Rand) board
	// simpler yields valid boards that are a step smaller, so that it cannot go on for ever.
	simpler() iter.Seq[board]
}

// trap is a mistake that solutions make, with boards on which it gives the wrong answer.
type trap struct {
	name, remedy string
	boards       func() []board
}

// Limits is the time and the bytes of memory that a judge allows a solution for one input.
type Limits struct {
	Time   time.Duration
	Memory int64
}

// spojLimits is those of KNGCHECK, which stand for its follow-ups' too.
var spojLimits = Limits{time.Second, 1536 << 20}

var problems []*Problem

// register adds a problem to those that Lookup finds.
func register(p *Problem) {
	p.exhibitor = exhibit.Hold(p.readExhibits)
	problems = append(problems, p)
}

// Problems returns every problem, in order of name.
func Problems() []*Problem {
	return slices.SortedFunc(slices.Values(problems), func(a, b *Problem) int { return cmp.Compare(a.name, b.name) })
}

// Lookup returns the problem of a name, such as "kngcheck".
func Lookup(name string) (*Problem, bool) {
	i := slices.IndexFunc(problems, func(p *Problem) bool { return p.name == name })
	if i < 0 {
		return nil, false
	}
	return problems[i], true
}

// Name returns the name that Lookup takes.
func (p *Problem) Name() string { return p.name }

// Title returns the judge's name for the problem.
func (p *Problem) Title() string { return p.title }

// Limits returns what the judge allows a solution.
func (p *Problem) Limits() Limits { return p.limits }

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
		strict, input = newValidator(p, input)
	}
	number := 0
	err := p.readAll(input, func(b board, line int) error {
		if err := strict.add(b, line); err != nil {
			return err
		}
		for _, oddity := range b.oddities() {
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

func (p *Problem) line(number int, answer string) string {
	if p.output == nil {
		return answer
	}
	return p.output(number, answer)
}

func (p *Problem) writeAnswer(ctx context.Context, out *bytes.Buffer, number int, b board, options Options) error {
	answer, err := b.answer(ctx)
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return err
	}
	answer = p.line(number, answer)
	if !options.Explain {
		out.WriteString(answer + "\n")
		return nil
	}
	if number > 1 {
		out.WriteString("\n")
	}
	explanation, err := b.explain(ctx, options.style())
	out.WriteString(options.style().Paint(draw.Bold, answer) + "\n\n" + explanation)
	return err
}
