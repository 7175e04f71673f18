package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/phrase"
)

type tablesCommand struct {
	Build   buildCommand   `cmd:"" group:"tables" help:"Build tables, with all that they need."`
	List    listCommand    `cmd:"" group:"tables" help:"List the stored tables, and any Syzygy files."`
	Stats   statsCommand   `cmd:"" group:"tables" help:"Count a table's wins, draws and losses, building it if need be."`
	Find    findCommand    `cmd:"" group:"tables" help:"List a table's special positions: zugzwangs, longest wins, only moves, under-promotions."`
	Verify  verifyCommand  `cmd:"" group:"tables" help:"Check stored tables: their checksums, and their values against their moves."`
	Export  exportCommand  `cmd:"" group:"tables" help:"Write tables as Syzygy files, for engines and GUIs, building them if need be."`
	Convert convertCommand `cmd:"" group:"tables" help:"Bring the tables of an older release to the newest format, which is smaller."`
	Remove  removeCommand  `cmd:"" group:"tables" help:"Delete stored tables."`
}

func (tablesCommand) Help() string {
	return `Examples:

	verdict tables build KRPvKR
	verdict tables stats KQvKR
	verdict tables find KRvKN --zugzwangs`
}

type convertCommand struct {
	tableNames
	tableFlags
}

func (convertCommand) Help() string {
	return `With no name it converts every stored table. Each is built again and checked against the old
one before it takes its place, so it is safe to stop. Older releases cannot read the new files.

Examples:

	verdict tables convert
	verdict tables convert KRPvKR --fifty`
}

func (c convertCommand) Run(ctx context.Context, out *console) error {
	set, err := c.orStored()
	if err != nil {
		return err
	}
	log := tableLog{out: out}
	return c.withTables(out, func(tables *verdict.Tables) error {
		before, err := tables.List()
		if err != nil {
			return err
		}
		if err := tables.Convert(ctx, set); err != nil {
			return err
		}
		after, err := tables.List()
		if log.finished == 0 {
			out.printf("nothing to convert in %s\n", tables.Folder())
		} else if err == nil {
			out.printf("the tables in %s took %s, and now take %s\n", tables.Folder(), sizeOf(before), sizeOf(after))
		}
		return err
	}, verdict.WithProgress(log.tell))
}

// sizeOf says how much disk some files take together.
func sizeOf(files []verdict.TableFile) string {
	var total int64
	for _, file := range files {
		total += file.Bytes
	}
	return phrase.Bytes(total)
}

type listCommand struct {
	jsonFlag
	tableFlags
}

func (listCommand) Help() string {
	return `Examples:

	verdict tables list
	verdict tables list --json --tables /shared/verdict`
}

func (c listCommand) Run(out *console) error {
	return c.withTables(out, func(tables *verdict.Tables) error {
		files, errFiles := tables.List()
		unfinished, errUnfinished := tables.Unfinished()
		if err := cmp.Or(errFiles, errUnfinished); err != nil {
			return err
		}
		if !c.JSON {
			return cmp.Or(printFiles(out, tables.Folder(), files, unfinished), printSyzygy(out, tables.ListSyzygy()))
		}
		for _, file := range files {
			out.printJSON(file)
		}
		for _, file := range tables.ListSyzygy() {
			out.printJSON(file)
		}
		return nil
	})
}

func printFiles(out *console, folder string, files, unfinished []verdict.TableFile) error {
	rows := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	old := 0
	for _, file := range files {
		if 0 < file.Format && file.Format < verdict.TableFormat {
			old++
		}
		fmt.Fprintf(rows, "%s\t%s\t%s\t%7s\n", file.Name, file.Board, file.Metric, phrase.Bytes(file.Bytes))
	}
	for _, file := range unfinished {
		fmt.Fprintf(rows, "%s\t%s\t%s\t%7s  unfinished\n", file.Name, file.Board, file.Metric, phrase.Bytes(file.Bytes))
	}
	fmt.Fprintf(rows, "%s, %s, in %s\n", phrase.Count(len(files), "table"), sizeOf(slices.Concat(files, unfinished)), folder)
	if old > 0 {
		fmt.Fprintln(rows, out.withFolder("`verdict tables convert` would shrink the "+phrase.Count(old, "table")+" in an older format"))
	}
	return rows.Flush()
}

type statsCommand struct {
	tableNames
	jsonFlag
	tableFlags
}

func (statsCommand) Help() string {
	return `One table gets a histogram of its depths; several get a line each.

Examples:

	verdict tables stats KQvKR
	verdict tables stats KBNvK --board 4x4..12x12
	verdict tables stats KMvK --piece M=WF
	verdict tables stats morris:5v4 --json`
}

func (c statsCommand) Run(ctx context.Context, out *console) error {
	set, err := c.named()
	if err != nil {
		return err
	}
	return c.withTables(out, func(tables *verdict.Tables) error {
		var summary statsRows
		for stats, err := range tables.Stats(ctx, set) {
			switch {
			case err != nil:
				return err
			case c.JSON:
				out.printJSON(stats)
			case c.isSingle():
				writeStats(out, stats)
			default:
				summary.add(out, stats)
			}
			out.flush()
		}
		summary.end(out)
		return nil
	})
}

type removeCommand struct {
	tableNames
	All bool `help:"Remove every table, or all of the given --board or --fifty."`
	tableFlags
}

func (removeCommand) Help() string {
	return `A table that is needed again is built again.

Examples:

	verdict tables remove KRPvKR
	verdict tables remove "K(WF)vK" --board 12x12
	verdict tables remove --all --fifty`
}

func (c removeCommand) Run(ctx context.Context, out *console) error {
	if c.All != c.isEmpty() {
		return usageError("name the tables to remove, or else pass --all")
	}
	if c.All && (len(c.Piece) > 0 || c.Promote != "") {
		return usageError("--piece and --promote do not narrow --all: name the tables to remove")
	}
	set, err := c.orStored()
	if err != nil {
		return err
	}
	return c.withTables(out, func(tables *verdict.Tables) error {
		removed, absent, err := tables.Remove(ctx, set)
		for _, name := range removed {
			out.printf("removed %s\n", name)
		}
		for _, name := range absent {
			out.warn(fmt.Sprintf("%s is not stored", name))
		}
		return failEach(out, err)
	})
}

// failEach reports each of some joined errors. It returns any other.
func failEach(out *console, err error) error {
	failures, isEach := err.(interface{ Unwrap() []error })
	if !isEach {
		return err
	}
	for _, failure := range failures.Unwrap() {
		out.fail(failure)
	}
	return nil
}
