// Package cli is the command line. It holds no rules: it reads flags and input,
// asks the solver, and prints what package report writes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
)

// status is the program's exit status.
type status int

const (
	answered    status = 0
	failed      status = 1
	misused     status = 2
	unknown     status = 3
	interrupted status = 130
	// A Kattis input validator ends with one of these.
	validInput   status = 42
	invalidInput status = 43
)

// usageError is a wrong use of a command.
type usageError string

func (e usageError) Error() string { return string(e) }

type commands struct {
	Explain explainCommand `cmd:"" group:"players" help:"Say why a position is won or drawn: the idea, the moves that matter, and the squares."`
	Solve   solveCommand   `cmd:"" group:"players" help:"Say who wins with perfect play, how fast, and the value of every move."`
	Review  reviewCommand  `cmd:"" group:"players" help:"Find the moves of a game that changed its result, or check a study."`
	Mate    mateCommand    `cmd:"" group:"players" help:"Prove the shortest mate, with any number of men."`
	Check   checkCommand   `cmd:"" group:"players" help:"Say what stands on the board: checks, mate, stalemate; mills and double mills."`
	Serve   serveCommand   `cmd:"" group:"players" help:"Start the board in the browser, with its lessons, and the HTTP API."`

	Judge  judgeCommand  `cmd:"" group:"contests" help:"Answer a judge problem in its exact format."`
	Stress stressCommand `cmd:"" group:"contests" help:"Find a small input on which a solution is wrong."`
	Cases  casesCommand  `cmd:"" group:"contests" help:"Write test cases for a judge problem."`

	Tables tablesCommand `cmd:"" group:"engines" help:"Build, search, export and manage solved tables."`
	UCI    uciCommand    `cmd:"" group:"engines" name:"uci" help:"Be a chess engine for a GUI or a match runner."`
	Perft  perftCommand  `cmd:"" group:"engines" help:"Count the paths of legal moves."`

	Version kong.VersionFlag `help:"Print the version."`
}

// headings are those of the groups of commands in the help.
var headings = kong.Groups{
	"players":  "For players, coaches and composers:",
	"contests": "For contest students and setters:",
	"engines":  "For engine authors and variant designers:",
	"tables":   "Commands:",
}

const description = `Verdict gives the exact answer about a board position, and shows why: chess on boards from 3x3 to 26x26, with pieces of your own if you like, Nine Men's Morris, and the judge problems that it grew from.

Examples:

	verdict explain "8/2P5/8/8/3r4/8/2K5/k7 w"
	verdict solve "8/8/2k5/1r6/8/8/8/2KQ4 b"
	verdict tables find KRvKN --zugzwangs
	echo 8 d5 h6 b6 | verdict judge twopawns --explain

Other examples read the folder examples, which is in a clone and in a release's archive.

Exit status: 0 answered, 1 bad input or a failure, 2 wrong use, 3 a result is unknown.`

// Version is set by the release build. Otherwise the module's version is used.
var Version string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && Version == "" {
		return info.Main.Version
	}
	return Version
}

// ballast is the size of an array that Main allocates, and which a limit on the heap must allow for.
const ballast = 16 << 20

// Main runs the program on the process's arguments and streams, and returns its exit status.
func Main() int {
	// The heap is mostly cached blocks, which hold no pointers, so collecting early is cheap.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	// A small heap would be collected all the time. This array makes it count as larger, and takes no memory, since it is never touched.
	defer runtime.KeepAlive(make([]byte, ballast))
	ctx, release := untilSignal()
	defer release()
	args := os.Args[1:]
	// Many a chess GUI can only name a program.
	if name := strings.ToLower(filepath.Base(os.Args[0])); strings.TrimSuffix(name, ".exe") == "verdict-uci" {
		args = append([]string{"uci"}, args...)
	}
	return int(run(ctx, args, os.Stdin, os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) status {
	out := newConsole(stdin, stdout, stderr)
	exited := false // after --help or --version
	parser := kong.Must(&commands{},
		kong.Name("verdict"), kong.Description(description), headings, kong.Writers(stdout, stderr),
		kong.Exit(func(int) { exited = true }), kong.Vars{"version": "verdict " + version(), "problems": problemNames(), "games": strings.Join(adapter.Names(), ", ")},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(out))
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	if len(args) == 0 {
		_, _ = parser.Parse([]string{"--help"}) // it prints the help, and then misses a command
		return misused
	}
	command, err := parser.Parse(args)
	switch {
	case exited:
		return answered
	case err != nil:
		err = usageError(err.Error())
	default:
		err = command.Run()
	}
	return out.finish(ctx, err)
}

// finish reports the error that ended a command, and returns the exit status.
func (c *console) finish(ctx context.Context, err error) status {
	c.flush()
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case c.writeErr != nil:
		c.fail(fmt.Errorf("writing the answer: %w", c.writeErr))
	case err == nil:
	case ctx.Err() != nil:
		c.say("interrupted")
		return interrupted
	case isUsage, errors.As(err, new(*table.SearchError)):
		c.say(err.Error() + " (see --help)")
		return misused
	case table.IsRefusal(err):
		c.unknown(phrase.Error(err))
	default:
		c.fail(err)
	}
	return c.status
}
