package kattis

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/judge"
)

// compile builds one program of a problem's package.
func compile(t *testing.T, problem *judge.Problem, source string) (program string) {
	t.Helper()
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("g++ is not installed")
	}
	files, err := Skeleton(problem, 1)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(file.Path)), []byte(file.Contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program = filepath.Join(folder, "program")
	command := exec.CommandContext(t.Context(), "g++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "-o", program, filepath.Join(folder, source))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func run(t *testing.T, program, input string) (output string, status int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program)
	command.Stdin = strings.NewReader(input)
	written, err := command.Output()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return string(written), command.ProcessState.ExitCode()
}

func eachProblem(t *testing.T, test func(*testing.T, *judge.Problem, []judge.Case)) {
	for _, problem := range judge.Problems() {
		t.Run(problem.Name(), func(t *testing.T) {
			// Compiling takes most of the time. The quick run keeps a problem with files of its own, and one of those that share theirs.
			if name := problem.Name(); name != "cowboy" && name != "cstate3" {
				suite.SkipUnlessLong(t)
			}
			t.Parallel()
			secret, err := problem.Balanced(t.Context(), 1, suite.Pick(30, 80))
			if err != nil {
				t.Fatal(err)
			}
			test(t, problem, append(problem.Samples(), secret...))
		})
	}
}

func TestEachSubmissionGivesTheAnswers(t *testing.T) {
	eachProblem(t, func(t *testing.T, problem *judge.Problem, cases []judge.Case) {
		program := compile(t, problem, "solution.cc")
		files, err := Data(t.Context(), "secret", cases)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(files, 2) {
			if got, _ := run(t, program, pair[0].Contents); got != pair[1].Contents {
				t.Fatalf("%s\n%s\ngot\n%s\nwant\n%s", pair[0].Path, pair[0].Contents, got, pair[1].Contents)
			}
		}
	})
}

// slip drops, adds or changes one character, most often near an end of the input.
func slip(input string, random *rand.Rand) string {
	const typed = "\n\n \t\r-.0129abzkKWBP"
	at := []int{random.IntN(len(input)), random.IntN(min(8, len(input))), len(input) - 1}[random.IntN(5)/2]
	added := string(typed[random.IntN(len(typed))])
	return []string{input[:at] + input[at+1:], input[:at] + added + input[at:], input[:at] + added + input[at+1:]}[random.IntN(3)]
}

// atTheLimits holds inputs on either side of a problem's limits.
func atTheLimits() map[string][]string {
	repeated := func(count string, times int, board string) string {
		return count + "\n" + strings.Repeat(board+"\n", times)
	}
	drawn := "k......K\n" + strings.Repeat("........\n", 7)
	const listed = "3 2\n1 1 k\n3 3 K\n"
	return map[string][]string{
		"cstate1":  {repeated("2000", 2000, drawn), repeated("2001", 2001, drawn)},
		"cstate2":  {"1\n100000 2\n1 1 k\n3 3 K\n", "1\n100001 2\n1 1 k\n3 3 K\n", "1\n3 2\n1 1 k\n1 1 K\n"},
		"cstate3":  {repeated("20000", 20000, listed), repeated("20001", 20001, listed), "1\n1000000000000000001 2\n1 1 k\n3 3 K\n", "1\n99999999999999999999 2\n1 1 k\n3 3 K\n"},
		"twopawns": {"8\nd5 \t h6  b6\n", "8\nd5 h6 c6\n", "27\nd5 h6 b6\n", "8\nd1 h6 b6\n"},
		"cowboy":   {"W--W--W\n|W-W-W|\n||WWW||\nW......\n||...||\n|.-.-.|\n.--.--.\n"},
	}
}

func TestEachValidatorAgreesWithTheStrictJudge(t *testing.T) {
	eachProblem(t, func(t *testing.T, problem *judge.Problem, cases []judge.Case) {
		program := compile(t, problem, "validate.cc")
		random := rand.New(rand.NewPCG(1, 2))
		inputs := append([]string{"", "0\n"}, atTheLimits()[problem.Name()]...)
		for _, c := range cases {
			inputs = append(inputs, c.Input(), slip(c.Input(), random), slip(c.Input(), random))
		}
		for _, input := range inputs {
			fault := problem.Answer(t.Context(), strings.NewReader(input), io.Discard, judge.Options{Strict: true})
			if _, status := run(t, program, input); status != map[bool]int{true: 42, false: 43}[fault == nil] {
				t.Fatalf("it exits with %d, but the judge says %v of %.900q", status, fault, input)
			}
		}
	})
}
