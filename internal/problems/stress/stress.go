// Package stress finds a small input on which a contestant's solution fails.
package stress

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/judge"
)

// Fault is how a solution failed.
type Fault string

// The faults.
const (
	WrongAnswer Fault = "wrong answer"
	WrongFormat Fault = "wrong format"
	CaseOrSpace Fault = "other letter case or white space"
	Crash       Fault = "crash"
	TimeOut     Fault = "time-out"
	OutOfMemory Fault = "too much memory"
	Flood       Fault = "too much output"
)

// Test is a solution to be tried on a problem.
type Test struct {
	Problem *judge.Problem
	Command []string
	Seed    uint64
	Random  int // how many random cases follow the samples and the traps
	Limits  judge.Limits
	// Lenient compares words alone, in either letter case.
	Lenient bool
	Threads int
	// Progress is told, from one thread, how many of the cases have passed.
	Progress func(passed, total int)
}

// Failure is a case with what the solution made of it.
type Failure struct {
	Case  judge.Case
	Fault Fault
	Run
}

// Run tries the cases in order, and returns how many passed before the first
// failure, which it shrinks. The result depends on the seed and not on the threads.
func (t Test) Run(ctx context.Context) (passed int, failure *Failure, err error) {
	fixed := slices.Concat(t.Problem.Samples(), t.Problem.Traps(t.Seed), t.Problem.Respaced())
	total := len(fixed) + t.Random
	for batch := 4 * t.Threads; passed < total; {
		var before int
		before, failure, err = t.firstFailure(ctx, min(batch, total-passed), "", func(i int) judge.Case {
			if passed+i < len(fixed) {
				return fixed[passed+i]
			}
			return t.Problem.Random(t.Seed, passed+i-len(fixed))
		})
		passed += before
		if err != nil || failure != nil {
			break
		}
		t.Progress(passed, total)
	}
	if failure != nil {
		failure, err = t.shrink(ctx, failure)
	}
	return passed, failure, err
}

// errFound stops a batch. Cases start in order, so every earlier one is still finished.
var errFound = errors.New("a case failed")

// firstFailure returns the first of some cases that fails, with the given fault unless that is empty, and its index.
func (t Test) firstFailure(ctx context.Context, count int, fault Fault, nth func(int) judge.Case) (int, *Failure, error) {
	failures := make([]*Failure, count)
	err := machine.Each(ctx, t.Threads, count, func(_, i int) error {
		f, err := t.try(ctx, nth(i))
		if f != nil && (fault == "" || f.Fault == fault) {
			failures[i] = f
			err = errFound
		}
		return err
	})
	if err != nil && !errors.Is(err, errFound) {
		return 0, nil, err
	}
	if i := slices.IndexFunc(failures, func(f *Failure) bool { return f != nil }); i >= 0 {
		return i, failures[i], ctx.Err()
	}
	return count, nil, nil
}

// shrink takes simpler cases for as long as one fails in the same way, within a bounded number of runs.
func (t Test) shrink(ctx context.Context, failure *Failure) (*Failure, error) {
	runs, steps := 3000, 3000
	if failure.Fault == TimeOut || failure.Fault == OutOfMemory {
		steps = 4 // each run may take the whole time limit, and a case that clearly fails tells more than one that barely does
	}
	for ; steps > 0; steps-- {
		simpler := take(failure.Case.Simpler(), runs)
		tried, smaller, err := t.firstFailure(ctx, len(simpler), failure.Fault, func(i int) judge.Case { return simpler[i] })
		if smaller == nil || err != nil {
			return failure, err
		}
		failure = smaller
		runs = runs - tried - 1
	}
	return failure, nil
}

func take(cases iter.Seq[judge.Case], most int) (taken []judge.Case) {
	for c := range cases {
		if len(taken) >= most {
			break
		}
		taken = append(taken, c)
	}
	return taken
}

// try returns nil if the solution passes.
func (t Test) try(ctx context.Context, c judge.Case) (*Failure, error) {
	want, err := c.Output(ctx, judge.Options{})
	if err != nil {
		return nil, err
	}
	run, fault, err := execute(ctx, t.Command, c.Input(), t.Limits)
	got := trimmed(run.Output)
	hasRightWords := slices.Equal(words(got), words(want))
	switch {
	case err != nil || fault == "" && (got == want || t.Lenient && hasRightWords):
		return nil, err
	case fault != "":
	case hasRightWords:
		fault = CaseOrSpace
	case c.IsWellFormed(got) || t.Lenient:
		fault = WrongAnswer
	default:
		fault = WrongFormat
	}
	return &Failure{c, fault, run}, nil
}

// trimmed forgives what judges forgive: space at the ends of lines, and at the end of the output.
func trimmed(output string) string {
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimRight(output, " \t\r\n")) {
		lines.WriteString(strings.TrimRight(line, " \t\r\n") + "\n")
	}
	return lines.String()
}

// words returns what Kattis's default validator compares. It knows the white space and the letters of ASCII only.
func words(output string) []string {
	lower := strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return unicode.ToLower(r)
		}
		return r
	}, output)
	return strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
}
