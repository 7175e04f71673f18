// Package problems defines the judge problems: how each reads a board, answers it and explains the answer,
// and which boards make good test cases. Each problem is one file, which registers it.
package problems

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// Problem is the definition of a judge problem. It does not change once it is registered.
type Problem struct {
	Name, Title string
	// TimeLimit and MemoryLimit, in bytes, are what the judge allows a solution for one input.
	TimeLimit   time.Duration
	MemoryLimit int64

	// MaxBoards is the most boards that one input holds, after a line with their
	// count. It is 0 where an input is one board with no count.
	MaxBoards int
	// separator stands between two boards of an input.
	separator string
	// read takes one board.
	read func(*text.Tokens) (Board, error)
	// Normalize, if not nil, rewrites the variations that the statement allows in an input to the form that Input writes.
	Normalize func(input []byte) []byte
	// sizeCheck implements NewSizeCheck. It is nil where the reader enforces every limit.
	sizeCheck func() func(Board) error
	// Spacings lists the ways in which the white space of the judge's own files differs from what Input writes.
	Spacings []Spacing

	// Answers lists the kinds of answer, without the count of moves that may follow one.
	Answers []string
	// output, if not nil, makes a line of output from a board's number and its answer.
	output func(number int, answer string) string

	Samples []Sample
	Traps   []Trap
	// Random returns a board that is likely to be a close call.
	Random func(*rand.Rand) Board
}

// Board is one board of a problem's input.
type Board interface {
	// Input returns the board in the problem's format.
	Input() string
	Answer(ctx context.Context) (string, error)
	// ExplainAsText draws the board and gives the reason for the answer.
	ExplainAsText(ctx context.Context, style draw.Style) (string, error)
	// explain gives the reason for the answer as the page shows it. It leaves the Title and the Answer empty.
	explain(ctx context.Context) (Explanation, error)
	// Oddities lists what breaks the statement but can be answered.
	Oddities() []string
	// Varied returns a board with the same answer for the same reason.
	Varied(*rand.Rand) Board
	// Simpler yields valid boards that are strictly smaller, so that shrinking a case comes to an end.
	Simpler() iter.Seq[Board]
}

// Sample returns the boards of one sample input.
type Sample func() []Board

// Trap is a mistake that solutions make, with boards on which it gives the wrong answer.
type Trap struct {
	Name, Remedy string
	Boards       func() []Board
}

// The limits of SPOJ's KNGCHECK, which are assumed for the CSTATE problems too.
const spojTime, spojMemory = time.Second, 1536 << 20

var registered []*Problem

func register(p *Problem) { registered = append(registered, p) }

// All returns every problem, in order of name.
func All() []*Problem {
	return slices.SortedFunc(slices.Values(registered), func(a, b *Problem) int { return cmp.Compare(a.Name, b.Name) })
}

// NewSizeCheck returns a function to be called with each board of one input in turn.
// It fails once they pass the statement's limits. The reader takes larger inputs too, since they can be answered.
func (p *Problem) NewSizeCheck() func(Board) error {
	if p.sizeCheck == nil {
		return func(Board) error { return nil }
	}
	return p.sizeCheck()
}

// OutputLine returns the judge's line of output for the answer to a board. Boards are numbered from 1.
func (p *Problem) OutputLine(number int, answer string) string {
	if p.output == nil {
		return answer
	}
	return p.output(number, answer)
}
