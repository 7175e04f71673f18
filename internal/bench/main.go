//go:build linux

// Command bench times Verdict beside its peers, and prints the tables of
// docs/performance.md. It builds no peer: give it the paths of those you have.
//
//	go run ./internal/bench --syzygy ~/tb/src --malom ~/malom/solver
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type flags struct {
	Release    string `type:"existingfile" placeholder:"PROGRAM" help:"An earlier release of Verdict."`
	Syzygy     string `type:"existingdir" placeholder:"DIR" help:"The folder of Syzygy's rtbgen and rtbgenp."`
	FairyGen   string `type:"existingdir" placeholder:"DIR" name:"fairygen" help:"The folder of FairyGen's programs 4men and 5men."`
	Malom      string `type:"existingfile" placeholder:"PROGRAM" help:"Malom's solver, compiled for plain results and with its move tables written."`
	Perft      string `type:"existingfile" placeholder:"PROGRAM" help:"A program that prints perft of the start position at the depth it is given."`
	Popeye     string `type:"existingfile" placeholder:"PROGRAM" help:"Popeye."`
	Mates      string `type:"existingfile" placeholder:"FILE" help:"Problems with White to move: a FEN, a tab and the length in moves on each line."`
	PGNExtract string `type:"existingfile" placeholder:"PROGRAM" name:"pgn-extract" help:"pgn-extract."`
	Games      string `type:"existingfile" placeholder:"FILE" help:"A large PGN file."`
	Reach      string `type:"existingfile" placeholder:"FILE" help:"Endings to prove: a FEN, a tab and its group on each line. Further columns are ignored."`

	Parts []string `enum:"waits,bounds,server,rules,chess,export,defined,find,morris,reach,release" default:"waits,bounds,server,rules,chess,export,defined,find,morris,reach,release" help:"Which tables to print: ${enum}."`
	Solve []string `hidden:"" help:"Solve a metric's tables in memory. The benchmark runs itself in this way."`
}

// bench is one run. Its methods end the program if anything fails.
type bench struct {
	flags
	ctx     context.Context //nolint:containedctx // a bench lives for one run
	scratch string
	verdict string // the program
	self    string
}

func main() {
	log.SetFlags(0)
	var b bench
	kong.Parse(&b.flags, kong.Description("Time Verdict beside its peers, on a machine that does nothing else."))
	b.ctx, _ = signal.NotifyContext(context.Background(), os.Interrupt)
	if len(b.Solve) > 0 {
		b.solveInMemory(b.Solve[0], b.Solve[1:])
		return
	}
	var err error
	b.self, err = os.Executable()
	b.must(err)
	b.scratch, err = os.MkdirTemp("", "verdict-bench")
	b.must(err)
	b.verdict = filepath.Join(b.scratch, "verdict")
	b.run("", "go", "build", "-o", b.verdict, "github.com/verdict-solver/verdict/cmd/verdict")
	parts := map[string]func(){
		"waits": b.waits, "bounds": b.bounds, "server": b.server, "rules": b.rules, "chess": b.chess, "export": b.export,
		"defined": b.defined, "find": b.find, "morris": b.morris, "reach": b.reach, "release": b.release,
	}
	for _, name := range b.Parts {
		fmt.Printf("\n## %s\n\n", name)
		parts[name]()
	}
	b.must(os.RemoveAll(b.scratch))
}

func (b *bench) must(err error) {
	if err != nil {
		_ = os.RemoveAll(b.scratch) // the first error is the one to tell
		log.Fatal(err)
	}
}

// folder returns an empty folder, in place of the last one of that name.
func (b *bench) folder(name string) string {
	path := filepath.Join(b.scratch, name)
	b.must(os.RemoveAll(path))
	b.must(os.Mkdir(path, 0o700))
	return path
}

// fenRows returns the columns of each line of a file that has a FEN, a tab and more.
func (b *bench) fenRows(path string) (rows [][]string) {
	contents, err := os.ReadFile(path)
	b.must(err)
	for line := range strings.Lines(string(contents)) {
		if columns := strings.Split(strings.TrimSpace(line), "\t"); len(columns) > 1 && strings.Contains(columns[0], "/") {
			rows = append(rows, columns)
		}
	}
	return rows
}

// file writes a scratch file, and returns its path.
func (b *bench) file(name, contents string) string {
	path := filepath.Join(b.scratch, name)
	b.must(os.WriteFile(path, []byte(contents), 0o600))
	return path
}
