package stress

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/judge"
)

func run(t *testing.T, problem string, random, threads int, command ...string) (int, *Failure) {
	t.Helper()
	p, _ := judge.Lookup(problem)
	passed, failure, err := Test{p, command, 1, random, judge.Limits{Time: time.Minute, Memory: p.Limits().Memory}, false, threads, func(int, int) {}}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return passed, failure
}

func TestEveryWrongSolutionIsCaught(t *testing.T) {
	solution := filepath.Join(t.TempDir(), "solution.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", solution, "./testdata/solution").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if _, f := run(t, "kngcheck", 0, 2, solution, "kngcheck", "splits-at-spaces"); f == nil || f.Case.Name != "trailing-spaces" || !strings.Contains(f.Case.Input(), " \n") {
		t.Errorf("a solution that breaks on a trailing space got %+v", f)
	}
	if _, f := run(t, "twopawns", 0, 2, solution, "twopawns", "large-array"); runtime.GOOS != "windows" && (f == nil || f.Fault != OutOfMemory || f.Memory < 200<<20) {
		t.Errorf("a solution of 200 MiB got %+v", f)
	}
	for problem, faults := range map[string][]string{
		"twopawns": {
			"no-en-passant", "double-step-jumps", "no-double-step", "king-steps-into-check", "black-wins-on-promoting", "queen-must-survive",
			"promoted-piece-cannot-block", "queen-passes-its-king", "white-cannot-capture", "white-must-capture",
		},
		"kngcheck": {"pawns-attack-backward", "white-king-assumed", "board-wraps"},
		"cowboy":   {"vacated-point-counts", "stone-need-not-be-in-mill", "centre-is-a-line"},
	} {
		if _, f := run(t, problem, suite.Pick(20, 200), 4, solution, problem); f != nil {
			t.Errorf("%s: the right solution got a %s on\n%s", problem, f.Fault, f.Case.Input())
		}
		for _, fault := range suite.Pick(faults[:3], faults) {
			// With no random cases, a sample or a trap must do it.
			passed, f := run(t, problem, 0, 4, solution, problem, fault)
			if f == nil || f.Fault != WrongAnswer {
				t.Fatalf("%s: %s got %+v", problem, fault, f)
			}
			if again, same := run(t, problem, 0, 1, solution, problem, fault); again != passed || same.Case.Input() != f.Case.Input() {
				t.Errorf("%s: %s fails on another case with one thread", problem, fault)
			}
			expectShrunk(t, f.Case, solution, problem, fault)
		}
	}
}

// expectShrunk checks that a case has few men, and that a wrong solution gets every smaller one right.
func expectShrunk(t *testing.T, c judge.Case, command ...string) {
	t.Helper()
	if men := strings.Count(c.Input(), "W") + strings.Count(c.Input(), "B"); men > 5 {
		t.Errorf("%s was not shrunk:\n%s", command[1:], c.Input())
	}
	wrong := Test{Command: command, Limits: judge.Limits{Time: time.Minute, Memory: 1 << 30}}
	for simpler := range c.Simpler() {
		if f, err := wrong.try(t.Context(), simpler); f != nil && f.Fault == WrongAnswer || err != nil {
			t.Errorf("%s also fails on the smaller case\n%s%v", command[1:], simpler.Input(), err)
		}
	}
}

func needShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the solutions here are shell scripts")
	}
}

func TestFaultsAreToldApart(t *testing.T) {
	needShell(t)
	for script, want := range map[string]Fault{
		"echo 'BLACK WINS  '": WrongAnswer, "echo White won": WrongFormat, "true": WrongFormat,
		"echo White wins": CaseOrSpace, `printf "\n WHITE\tWINS"`: CaseOrSpace, "echo WHITEWINS": WrongFormat, "echo WHITE\u00a0WINS": WrongFormat,
		"exit 3": Crash, "kill -SEGV $$": Crash, "yes": Flood,
	} {
		if _, f := run(t, "twopawns", 0, 2, "sh", "-c", script); f == nil || f.Fault != want || len(f.Output) > MaxOutput {
			t.Errorf("%s: got %.100v, want a %s", script, f, want)
		}
	}
}

func TestASlowSolutionTimesOut(t *testing.T) {
	needShell(t)
	if _, fault, err := execute(t.Context(), []string{"sleep", "1000"}, "", judge.Limits{Time: 50 * time.Millisecond, Memory: 1 << 30}); fault != TimeOut || err != nil {
		t.Errorf("got %q, %v", fault, err)
	}
}

// A time-out stops a solution in the same way as the end of the context, which a test can bring about when the child is known to run.
func TestStoppingASolutionEndsItsChildrenToo(t *testing.T) {
	needShell(t)
	// The child holds a pipe open for as long as it lives.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := exec.CommandContext(t.Context(), "mkfifo", pipe).Run(); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	closed := make(chan error)
	go func() {
		file, err := os.Open(pipe) // it waits for the child
		stop()
		if err == nil {
			_, err = io.ReadAll(file)
			err = errors.Join(err, file.Close())
		}
		closed <- err
	}()
	_, _, err := execute(ctx, []string{"sh", "-c", `sleep 1000 > "$0" & wait`, pipe}, "", judge.Limits{Time: time.Hour, Memory: 1 << 30})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if err := <-closed; err != nil {
		t.Error(err)
	}
}
