package solutions_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/problems/stress"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/judge"
	"github.com/verdict-solver/verdict/pawnrace"
)

// compile builds a solution as an old judge would.
func compile(t *testing.T, name string) (program string, problem *judge.Problem) {
	t.Helper()
	program = filepath.Join(t.TempDir(), name+".exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-lang=go1.12", "-o", program, name+"/main.go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	problem, _ = judge.Lookup(name)
	return program, problem
}

func TestEachSolutionPassesStressInHalfTheJudgesMemory(t *testing.T) {
	for _, name := range []string{"kngcheck", "twopawns", "cowboy"} {
		program, problem := compile(t, name)
		test := stress.Test{
			Problem: problem, Command: []string{program}, Seed: 1, Random: suite.Pick(40, 300), Threads: 2,
			Limits: judge.Limits{Time: time.Minute, Memory: problem.Limits().Memory / 2}, Progress: func(int, int) {},
		}
		if _, failure, err := test.Run(t.Context()); err != nil {
			t.Fatal(err)
		} else if failure != nil {
			t.Errorf("%s: %s on\n%s", name, failure.Fault, failure.Case.Input())
		}
	}
}

func TestThePawnRaceAgreesOnEveryStartOfTheSmallestBoard(t *testing.T) {
	const side = pawnrace.MinSide
	name := func(square int) string { return fmt.Sprintf("%c%d", 'a'+square%side, 1+square/side) }
	var starts []string
	for i := range side * side * side * side * side * side {
		start := fmt.Sprint(side, " ", name(i%(side*side)), " ", name(i/(side*side)%(side*side)), " ", name(i/(side*side*side*side)))
		if _, err := pawnrace.ParseStart(start); err == nil {
			starts = append(starts, start)
		}
	}
	program, problem := compile(t, "twopawns")
	var want strings.Builder
	if err := problem.Answer(t.Context(), strings.NewReader(strings.Join(starts, "\n")), &want, judge.Options{}); err != nil {
		t.Fatal(err)
	}
	solution := exec.CommandContext(t.Context(), program)
	solution.Stdin = strings.NewReader(strings.Join(starts, "\n"))
	output, err := solution.Output()
	got, wanted := strings.Split(string(output), "\n"), strings.Split(want.String(), "\n")
	if err != nil || len(got) != len(wanted) {
		t.Fatalf("got %d lines, want %d: %v", len(got), len(wanted), err)
	}
	for i, start := range starts {
		if got[i] != wanted[i] {
			t.Fatalf("%s: got %s", start, got[i])
		}
	}
}
