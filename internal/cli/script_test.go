package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// TestMain puts the program on the PATH, so that tests run it as a process.
func TestMain(m *testing.M) {
	program := func() { os.Exit(Main()) }
	testscript.Main(m, map[string]func(){"verdict": program, "verdict-uci": program})
}

func TestScripts(t *testing.T) {
	t.Parallel()
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("VERDICT_TABLES", filepath.Join(env.WorkDir, "tables"))
			return nil
		},
		// A line that starts with [long] belongs to the long run alone.
		Condition: func(name string) (bool, error) {
			if name != "long" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return suite.IsLong, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a command that must end with a given status: exits 3 verdict solve …
func exits(script *testscript.TestScript, _ bool, args []string) {
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		script.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
