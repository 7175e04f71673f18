package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"text/tabwriter"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/phrase"
)

type exportCommand struct {
	tableNames `embed:"" set:"others="`
	Out        string `required:"" placeholder:"DIR" help:"The folder for the .rtbw and .rtbz files."`
	Force      bool   `help:"Replace the files that are there."`
	tableFlags
}

func (exportCommand) Help() string {
	return `It also writes the smaller tables, which a reader needs, and skips the files that are there.
Syzygy's format has only the 8x8 board and the ordinary men.

Examples:

	verdict tables export --men 4 --out syzygy
	verdict tables export KRPvKR --out syzygy`
}

func (c exportCommand) Run(ctx context.Context, out *console) error {
	set, err := c.named()
	if err != nil {
		return err
	}
	if c.Out == "" {
		return usageError("--out needs a folder")
	}
	log := tableLog{out: out, exports: true}
	return c.withTables(out, func(tables *verdict.Tables) error {
		err := tables.ExportSyzygy(ctx, set, c.Out, c.Force)
		if err == nil && log.finished == 0 {
			out.printf("nothing to export: it is all in %s\n", c.Out)
		}
		return failEach(out, err)
	}, verdict.WithProgress(log.tell))
}

// printSyzygy gives a row to each file, and a line to each folder.
func printSyzygy(out *console, files []verdict.SyzygyFile) error {
	rows := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var count int
	var bytes int64
	for i, file := range files {
		fmt.Fprintf(rows, "%s\t%s\t%s\t%7s  syzygy\n", file.Name, file.Board, file.Metric, phrase.Bytes(file.Bytes))
		count++
		bytes += file.Bytes
		if folder := filepath.Dir(file.Path); i+1 == len(files) || filepath.Dir(files[i+1].Path) != folder {
			fmt.Fprintf(rows, "%s, %s, in %s\n", phrase.Count(count, "Syzygy file"), phrase.Bytes(bytes), folder)
			count = 0
			bytes = 0
		}
	}
	return rows.Flush()
}
