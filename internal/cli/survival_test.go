//go:build unix

package cli

// These tests put real processes and real files through what a build must survive.

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// folder is a folder of tables, with a way to run the program on it.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T) folder {
	t.Parallel()
	return folder{t, t.TempDir()}
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(f.Context(), name, args...)
	command.Env = append(os.Environ(), "VERDICT_TABLES="+f.path)
	return command
}

// expect runs a command, holds it to an exit status and a piece of its output, and returns the output.
func (f folder) expect(command *exec.Cmd, want status, says string) string {
	f.Helper()
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != int(want) || !strings.Contains(string(output), says) {
		f.Errorf("%v: %v\n%s\nwant status %d and %q", command.Args, err, output, want, says)
	}
	return string(output)
}

func (f folder) run(want status, says string, args ...string) string {
	f.Helper()
	return f.expect(f.command("verdict", args...), want, says)
}

// verify checks every table in the long run, and in the quick one those that the arguments name.
func (f folder) verify(args ...string) string {
	f.Helper()
	return f.run(answered, ": ok", append([]string{"tables", "verify"}, suite.Pick(args, nil)...)...)
}

func (f folder) files(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(f.path, pattern))
	f.must(err)
	return paths
}

// built counts how often some output says that each table was built.
func built(output string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(output) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "built" {
			counts[words[1]]++
		}
	}
	return counts
}

var manyTables = []string{"tables", "build", "KPvKP", "--board", "6x6"}

// signalMidway starts a build of many tables, and sends it a signal once some are done and another is begun.
func (f folder) signalMidway(signal os.Signal) (finished map[string]int, state *os.ProcessState) {
	command := f.command("verdict", append(slices.Clone(manyTables), "--threads", "1")...)
	pipe, err := command.StdoutPipe()
	f.must(err)
	f.must(command.Start())
	var output string
	for lines := bufio.NewScanner(pipe); len(built(output)) < 8 && lines.Scan(); {
		output += lines.Text() + "\n"
	}
	for len(f.files("*.part")) == 0 {
		if len(f.files("*KPvKP*.vtb")) > 0 {
			f.Fatal("the build ended before it could be stopped")
		}
	}
	f.must(command.Process.Signal(signal))
	_ = command.Wait() // the state tells how it ended
	return built(output), command.ProcessState
}

func TestAKilledBuildResumes(t *testing.T) {
	f := newFolder(t)
	finished, _ := f.signalMidway(syscall.SIGKILL)
	f.verify("KQvK", "--board", "6x6")
	for table := range built(f.run(answered, "built KPvKP", manyTables...)) {
		if finished[table] > 0 {
			t.Errorf("%s was built again", table)
		}
	}
	if output := f.verify("KPvKP", "--board", "6x6"); !strings.Contains(output, "KPvKP on 6x6: ok") {
		t.Errorf("got\n%s", output)
	}
	if len(f.files("*.part")) > 0 {
		t.Errorf("%v is left over", f.files("*.part"))
	}
}

func TestAnInterruptedBuildCleansUp(t *testing.T) {
	f := newFolder(t)
	finished, state := f.signalMidway(os.Interrupt)
	if state.ExitCode() != int(interrupted) || len(f.files("*.part")) > 0 || len(f.files("*.vtb")) < len(finished) {
		t.Errorf("it ended with %s, built %v, and left %v", state, finished, f.files("*"))
	}
}

func TestTwoProcessesBuildEachTableOnce(t *testing.T) {
	f := newFolder(t)
	var outputs [2]string
	var group sync.WaitGroup
	for i := range outputs {
		group.Go(func() { outputs[i] = f.run(answered, "", manyTables...) })
	}
	group.Wait()
	counts := built(outputs[0] + outputs[1])
	if len(counts) != len(f.files("*.vtb")) || len(counts) == 0 || slices.Max(slices.Collect(maps.Values(counts))) > 1 {
		t.Errorf("built %v", counts)
	}
}

const (
	queenEnding = "8/8/2k5/1r6/8/8/8/2KQ4 b"
	queenFile   = "chess_8x8_KQvKR_dtm.vtb"
	rookEnding  = "8/8/8/8/8/2k5/1R6/K7 w"
	rookFile    = "chess_8x8_KRvK_dtm.vtb"
)

func TestAFailedWriteKeepsWhatWasFinished(t *testing.T) {
	for name, fail := range map[string]func(folder){
		"no space at all": func(f folder) {
			f.run(answered, "", "tables", "build", "KQvK", "KRvK")
			f.expect(f.command("sh", "-c", "ulimit -f 0; verdict tables build KQvKR"), failed, "file too large")
		},
		"room for half of the table": func(f folder) {
			f.expect(f.command("sh", "-c", "ulimit -f 400; verdict tables build KQvKR"), failed, "building KQvKR")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			fail(f)
			if len(f.files("*KQvKR*")) > 0 || len(f.files("*.vtb")) != 2 {
				t.Errorf("it left %v", f.files("*"))
			}
			f.run(answered, "White mates in 35", "solve", "--brief", queenEnding)
		})
	}
}

func TestAReadOnlyFolderStillAnswers(t *testing.T) {
	f := newFolder(t)
	f.run(answered, "built", "tables", "build", "KRvK")
	// Root may write anywhere, so it hands the test to a user without rights, who needs a copy of the program.
	program, err := exec.LookPath("verdict")
	f.must(err)
	contents, err := os.ReadFile(program)
	f.must(err)
	program = filepath.Join(f.path, "verdict")
	syscall.ForkLock.RLock() // or another test's child could inherit the open file, and keep it from running
	err = os.WriteFile(program, contents, 0o755)
	syscall.ForkLock.RUnlock()
	f.must(err)
	f.must(os.Chmod(filepath.Dir(f.path), 0o755))
	f.must(os.Chmod(f.path, 0o555))
	t.Cleanup(func() { f.must(os.Chmod(f.path, 0o755)) })
	restricted := func(args ...string) *exec.Cmd {
		command := f.command(program, args...)
		command.Dir = f.path
		if os.Geteuid() == 0 {
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return command
	}
	f.expect(restricted("solve", "--brief", "--budget", "0", rookEnding), answered, "White mates in 16")
	f.expect(restricted("solve", "--brief", queenEnding), answered, "built and not kept")
	f.expect(restricted("tables", "build", "KQvK"), failed, "cannot write tables in")
}

func (f folder) alter(name string, change func([]byte) []byte) []byte {
	contents, err := os.ReadFile(filepath.Join(f.path, name))
	f.must(err)
	contents = change(contents)
	f.must(os.WriteFile(filepath.Join(f.path, name), contents, 0o666))
	return contents
}

func TestADamagedTableIsNamedAndRebuilt(t *testing.T) {
	f := newFolder(t)
	want := f.run(answered, "White mates in 16", "solve", rookEnding)
	for _, damage := range []func([]byte) []byte{
		func(file []byte) []byte { return file[:len(file)/2] },
		func([]byte) []byte { return nil },
		func(file []byte) []byte { file[len(file)/2] ^= 4; return file },
	} {
		f.alter(rookFile, damage)
		f.run(failed, rookFile+" is damaged", "tables", "verify")
		if got := f.run(answered, rookFile+" is damaged", "solve", rookEnding); !strings.HasSuffix(got, want) {
			t.Errorf("got\n%s", got)
		}
		f.run(answered, "KRvK: ok", "tables", "verify")
	}
}

func TestAForeignTableIsLeftAlone(t *testing.T) {
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	for says, change := range map[string]func([]byte) []byte{
		"has table format 99": func(file []byte) []byte {
			binary.LittleEndian.PutUint32(file[8:], 99)
			binary.LittleEndian.PutUint32(file[12:], crc32.Checksum(file[:12], castagnoli))
			return file
		},
		`under the rules "shogi"`: func(file []byte) []byte {
			return resealed(bytes.Replace(file, []byte(`"rules":"chess"`), []byte(`"rules":"shogi"`), 1))
		},
	} {
		t.Run(says, func(t *testing.T) {
			f := newFolder(t)
			f.run(answered, "built", "tables", "build", "KRvK")
			foreign := f.alter(rookFile, change)
			for _, args := range [][]string{{"solve", rookEnding}, {"tables", "build", "KRvKN"}, {"tables", "verify"}, {"tables", "remove", "--all"}} {
				if output := f.run(failed, says, args...); !strings.Contains(output, "--tables") {
					t.Errorf("%v gives no advice: %s", args, output)
				}
			}
			if now, err := os.ReadFile(filepath.Join(f.path, rookFile)); !slices.Equal(now, foreign) || err != nil {
				t.Errorf("the file was changed: %v", err)
			}
		})
	}
}

func TestATableHasTheSameBytesWhateverTheThreads(t *testing.T) {
	one := newFolder(t)
	many := folder{t, t.TempDir()}
	// A table is shared among threads only if it is large, as the last of each kind is.
	tables := append([]string{"tables", "build"}, suite.Pick([]string{"KQvKR"}, []string{"KRvKP", "KQvKR", "morris:5v4", "morris:3+2v3+2w"})...)
	one.run(answered, "built", append(slices.Clone(tables), "--threads", "1")...)
	many.run(answered, "built", append(slices.Clone(tables), "--threads", "5", "--memory", "200MB")...)
	for _, path := range one.files("*.vtb") {
		want, errOne := os.ReadFile(path)
		got, errMany := os.ReadFile(filepath.Join(many.path, filepath.Base(path)))
		if err := errors.Join(errOne, errMany); !bytes.Equal(got, want) || err != nil {
			t.Errorf("%s differs: %v", filepath.Base(path), err)
		}
	}
}
