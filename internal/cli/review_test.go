//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	shortGame = "[FEN \"7k/8/6K1/8/8/8/8/R7 w\"]\n1. Ra8# 0-1\n"
	hardGame  = "[FEN \"r3k3/pp6/8/8/8/8/5PPP/4K2R w\"]\n1. Kd2 Kd7 *\n"
)

// converse starts a review that reads a pipe, and returns the ends of its input and its output.
func (f folder) converse(args ...string) (command *exec.Cmd, in io.WriteCloser, out *bufio.Reader) {
	command = f.command("verdict", append([]string{"review", "--budget", "10m"}, args...)...)
	in, err := command.StdinPipe()
	f.must(err)
	pipe, err := command.StdoutPipe()
	f.must(err)
	f.must(command.Start())
	return command, in, bufio.NewReader(pipe)
}

func TestAReviewAnswersWhileItsPipeIsOpen(t *testing.T) {
	f := newFolder(t)
	command, in, out := f.converse("--json")
	for number := 1; number <= 2; number++ {
		_, err := io.WriteString(in, shortGame)
		f.must(err)
		if answer, err := out.ReadString('\n'); !strings.Contains(answer, fmt.Sprintf(`"number":%d,`, number)) {
			t.Errorf("got %q, %v", answer, err)
		}
	}
	f.must(in.Close())
	f.must(command.Wait())
}

func TestAnInterruptedReviewPrintsWhatItJudged(t *testing.T) {
	f := newFolder(t)
	games := filepath.Join(t.TempDir(), "games.pgn")
	f.must(os.WriteFile(games, []byte(shortGame+hardGame), 0o600))
	command := f.command("verdict", "review", "--budget", "10m", games)
	var output bytes.Buffer
	command.Stdout = &output
	f.must(command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	// The first game's table is built after both are read.
	for len(f.files("*KRvK*.vtb")) == 0 {
		if len(ended) > 0 {
			t.Fatalf("it ended before it built a table: %v\n%s", <-ended, &output)
		}
	}
	f.must(command.Process.Signal(os.Interrupt))
	err := <-ended
	if got := output.String(); command.ProcessState.ExitCode() != int(interrupted) || !strings.Contains(got, "Game 2 (2 plies, 0 judged)") || !strings.Contains(got, "Games: 2 read") {
		t.Errorf("%v:\n%s", err, got)
	}
}
