package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/uci"
)

type uciCommand struct {
	Budget time.Duration `default:"1m" help:"The longest estimated build that starts unasked, and the longest proof where go sets no time."`
	rulesFlags
	tableFlags
}

func (uciCommand) Help() string {
	return `It speaks UCI on standard input and output. Scores are exact, and there is none where the result is unknown. The flags are the defaults of the options Budget, Tables, SyzygyPath, Hash and Threads.

For a GUI that cannot pass an argument, copy or link the program to the name verdict-uci.

Example:

	printf 'position fen 8/8/8/1k6/8/8/K5P1/8 w\ngo movetime 5000\n' | verdict uci`
}

func (c uciCommand) Run(ctx context.Context, out *console) error {
	if c.Budget < 0 {
		return usageError("--budget cannot be negative")
	}
	return uci.Run(ctx, out.stdin, unbuffered{out}, uci.Config{
		Name: "Verdict " + version(), Budget: c.Budget, Rules: c.rules,
		Resources: uci.Resources{Tables: string(c.Tables), Syzygy: strings.Join(c.Syzygy, string(os.PathListSeparator)), Memory: int64(c.Memory), Threads: int(c.Threads)},
		Open: func(r uci.Resources, warn func(string)) *solve.Solver {
			return tableFlags{tablesFolder(r.Tables), supply.SplitFolders(r.Syzygy), byteSize(r.Memory), threadCount(r.Threads)}.openSolver(warn, true)
		},
	})
}

// unbuffered sends each write to standard output at once.
type unbuffered struct{ out *console }

func (u unbuffered) Write(p []byte) (int, error) {
	n, _ := u.out.Write(p) // the console keeps any failure
	u.out.flush()
	return n, u.out.writeErr
}
