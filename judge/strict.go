package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/problems"
)

// validator checks an input against the statement by writing its boards again and
// comparing the bytes. A nil validator accepts everything.
type validator struct {
	problem   *problems.Problem
	input     bytes.Buffer
	boards    []problems.Board
	checkSize func(problems.Board) error
}

// newValidator also returns the reader through which it must see the input.
func newValidator(p *problems.Problem, input io.Reader) (*validator, io.Reader) {
	v := &validator{problem: p, checkSize: p.NewSizeCheck()}
	return v, io.TeeReader(input, &v.input)
}

func (v *validator) add(b problems.Board, line int) error {
	if v == nil {
		return nil
	}
	if most := max(v.problem.MaxBoards, 1); len(v.boards) == most {
		return text.Errorf(line, "board %d is one more than the statement allows", most+1)
	}
	v.boards = append(v.boards, b)
	if odd := b.Oddities(); len(odd) > 0 {
		return text.Errorf(line, "the statement does not allow this: %s", odd[0])
	}
	if err := v.checkSize(b); err != nil {
		return &text.Error{Line: line, Cause: err}
	}
	return nil
}

// firstViolation returns the first byte that differs from the statement's form,
// if that comes before the fault that stopped the reading.
func (v *validator) firstViolation(stopped error) error {
	if v == nil {
		return nil
	}
	fault, isFault := errors.AsType[*text.Error](stopped)
	if stopped != nil && !isFault {
		return nil
	}
	input := v.input.Bytes()
	if v.problem.Normalize != nil {
		input = v.problem.Normalize(input)
	}
	got := strings.SplitAfter(string(input), "\n")
	want := strings.SplitAfter(v.problem.Input(v.boards), "\n")
	if isFault {
		// Only the boards before the fault can be compared, and the count is not theirs.
		want = want[:min(len(want)-1, len(got), fault.Line-1)]
		if v.problem.MaxBoards > 0 && len(want) > 0 {
			want[0] = strings.Trim(text.Clean(got[0]), " ") + "\n"
		}
	} else if len(v.boards) == 0 {
		return text.Errorf(1, "the input holds no board")
	}
	for i, line := range want {
		if got[i] != line {
			return text.Errorf(i+1, "%s", difference(got[i], line))
		}
	}
	return nil
}

// difference names the first byte at which a line is not what is wanted.
func difference(got, want string) string {
	column := 0
	for column < min(len(got), len(want)) && got[column] == want[column] {
		column++
	}
	return fmt.Sprintf("column %d has %s, want %s", column+1, describe(got[column:]), describe(want[column:]))
}

func describe(rest string) string {
	if rest == "" {
		return "the end of the input"
	}
	first := []rune(rest[:min(len(rest), 4)])[0]
	names := map[rune]string{'\n': "the end of the line", '\r': "a carriage return", ' ': "a space", '\t': "a tab", '\uFEFF': "a byte order mark"}
	if name, ok := names[first]; ok {
		return name
	}
	return fmt.Sprintf("%+q", first)
}
