//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// undoNohup lets the programs that tests start hear a hang-up. They inherit a signal that is ignored, but not one that is caught.
func undoNohup() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}

func TestAHangUpCleansUpAsCtrlCDoes(t *testing.T) {
	undoNohup()
	f := newFolder(t)
	if _, state := f.signalMidway(syscall.SIGHUP); state.ExitCode() != int(interrupted) || len(f.files("*.part")) > 0 {
		t.Errorf("it ended with %s, and left %v", state, f.files("*"))
	}
}

func TestAHangUpEndsTheSolutionUnderStress(t *testing.T) {
	undoNohup()
	f := newFolder(t)
	// The solution holds a pipe open for as long as it lives.
	pipe := filepath.Join(f.path, "pipe")
	f.must(syscall.Mkfifo(pipe, 0o600))
	command := f.command("verdict", "stress", "cowboy", "--threads", "1", "--time-limit", "1h", "--", "sh", "-c", `exec sleep 3600 > "$0"`, pipe)
	f.must(command.Start())
	held, err := os.Open(pipe)
	f.must(err)
	f.must(command.Process.Signal(syscall.SIGHUP))
	_ = command.Process.Signal(syscall.SIGHUP) // a terminal may send it twice, and the program may be gone by then
	_, err = io.ReadAll(held)
	f.must(err)
	f.must(held.Close())
	if err := command.Wait(); command.ProcessState.ExitCode() != int(interrupted) {
		t.Errorf("it ended with %v", err)
	}
}

// startSolving starts a command that solves each line of its input. The function that it returns sends one, and returns the answer.
func (f folder) startSolving(command *exec.Cmd) (ask func(position string) string, input io.Closer) {
	questions, err := command.StdinPipe()
	f.must(err)
	answers, err := command.StdoutPipe()
	f.must(err)
	f.must(command.Start())
	lines := bufio.NewScanner(answers)
	return func(position string) string {
		_, _ = io.WriteString(questions, position+"\n") // a failure shows in the answer
		lines.Scan()
		return lines.Text()
	}, questions
}

func TestAHangUpRemovesTheBorrowedFolder(t *testing.T) {
	undoNohup()
	f := newFolder(t)
	f.must(os.Symlink("nowhere/at/all", filepath.Join(f.path, ".locks")))
	command := f.command("verdict", "solve", "--brief")
	command.Env = append(command.Env, "TMPDIR="+f.path)
	ask, _ := f.startSolving(command)
	if answer := ask(rookEnding); len(f.files("verdict*")) != 1 {
		t.Fatalf("it said %q, and borrowed %v", answer, f.files("verdict*"))
	}
	f.must(command.Process.Signal(syscall.SIGHUP))
	if err := command.Wait(); command.ProcessState.ExitCode() != int(interrupted) || len(f.files("verdict*")) > 0 {
		t.Errorf("it ended with %v, and left %v", err, f.files("verdict*"))
	}
}

func TestNohupKeepsItRunning(t *testing.T) {
	f := newFolder(t)
	command := f.command("nohup", "verdict", "solve", "--brief")
	ask, input := f.startSolving(command)
	before := ask(rookEnding)
	f.must(command.Process.Signal(syscall.SIGHUP))
	after := ask(queenEnding)
	f.must(input.Close())
	if err := command.Wait(); err != nil || !strings.Contains(before, "mates in 16") || !strings.Contains(after, "mates in 35") {
		t.Errorf("it said %q and %q, and ended with %v", before, after, err)
	}
}
