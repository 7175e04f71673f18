package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/chesstable"
	"github.com/verdict-solver/verdict/internal/library"
	"github.com/verdict-solver/verdict/internal/plan"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/internal/table/store"
)

type tablesCommand struct {
	Build  buildCommand  `cmd:"" help:"Build tables, with all that they need."`
	List   listCommand   `cmd:"" help:"List the stored tables."`
	Stats  statsCommand  `cmd:"" help:"Count a table's wins, draws and losses, building it if need be."`
	Verify verifyCommand `cmd:"" help:"Check stored tables: their checksums, and their values against their moves."`
	Remove removeCommand `cmd:"" help:"Delete stored tables."`
}

// tableNames is the arguments that name tables.
type tableNames struct {
	Names []string   `arg:"" optional:"" name:"table" help:"Such as KQvKR, White first; or morris:6v4, morris:6+2v5+2, morris:moving, morris:all."`
	Men   int        `placeholder:"N" help:"Every chess table of Q, R, B, N and P with up to N men."`
	Board boardSizes `placeholder:"SIZE" help:"Files by ranks, such as 10x8, or a range such as 4x4..12x12, which grows by a file and a rank at a time. Default: 8x8."`
	Fifty bool       `help:"The tables of distance to zeroing, under the 50-move rule."`
}

// boardSizes is one size, or a run of them that grows by a file and a rank at a time.
type boardSizes []chess.Size

func (b *boardSizes) UnmarshalText(text []byte) error {
	from, to, isRange := strings.Cut(string(text), "..")
	if !isRange {
		to = from
	}
	size, errFrom := chess.ParseSize(from)
	last, errTo := chess.ParseSize(to)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return fmt.Errorf("%w; a range is written 4x4..12x12", err)
	}
	if last.Files < size.Files || last.Ranks < size.Ranks {
		return fmt.Errorf("the range %s runs backward", text)
	}
	for *b = []chess.Size{size}; size != last; *b = append(*b, size) {
		size = chess.Size{Files: min(size.Files+1, last.Files), Ranks: min(size.Ranks+1, last.Ranks)}
	}
	return nil
}

func (n tableNames) isEmpty() bool { return len(n.Names) == 0 && n.Men == 0 }

func (n tableNames) metric() chesstable.Metric {
	if n.Fifty {
		return chesstable.ToZeroing
	}
	return chesstable.ToMate
}

// named returns the tables, name by name and then size by size.
func (n tableNames) named(metric chesstable.Metric) ([]plan.Named, error) {
	names := slices.Clone(n.Names)
	switch {
	case n.isEmpty():
		return nil, usageError("name a table, such as KQvKR or morris:4v4, or pass --men")
	case n.Men != 0 && (n.Men < 3 || n.Men > chesstable.MaxMen):
		return nil, usageError(fmt.Sprintf("--men is %d, and tables have 3 to %d men", n.Men, chesstable.MaxMen))
	case n.Men == 0 && (n.Fifty || len(n.Board) > 0) && !slices.ContainsFunc(names, plan.IsChessName):
		return nil, usageError("--board and --fifty are for chess tables")
	case n.Men != 0:
		for _, material := range chesstable.AllMaterials(chess.Standard(), n.Men) {
			names = append(names, material.String())
		}
	}
	if len(n.Board) == 0 {
		n.Board = boardSizes{chess.Standard()}
	}
	var all []plan.Named
	for _, name := range names {
		for _, size := range n.Board {
			named, err := plan.Parse(name, size, metric)
			if err != nil {
				return nil, err
			}
			all = append(all, named...)
		}
	}
	return all, nil
}

func (n tableNames) tables(metric chesstable.Metric) ([]plan.Table, error) {
	named, err := n.named(metric)
	var tables []plan.Table
	for _, table := range named {
		for _, part := range table.Parts {
			tables = append(tables, part.Table)
		}
	}
	return tables, err
}

type buildCommand struct {
	tableNames
	DryRun bool `help:"Print the plan, and build nothing."`
	libraryFlags
}

func (buildCommand) Help() string {
	return `A build that is stopped resumes where it was. With --fifty both kinds of table are built.

Examples:

	verdict tables build KRPvKR --dry-run
	verdict tables build --men 4 --fifty
	verdict tables build KBNvK --board 12x12
	verdict tables build morris:moving`
}

func (c buildCommand) Run(ctx context.Context, out *console) error {
	targets, err := c.tables(chesstable.ToMate)
	if err == nil && c.Fifty {
		var more []plan.Table
		more, err = c.tables(chesstable.ToZeroing)
		targets = append(targets, more...)
	}
	if err != nil {
		return err
	}
	built := 0
	return c.withLibrary(out, func(p library.Progress) {
		if p.Took > 0 {
			built++
			out.printAboveProgress("built %s in %s\n", p.Table, plan.Roughly(p.Took))
		}
	}, func(l *library.Library) error {
		if c.DryRun {
			p, err := l.PlanAll(targets...)
			if err != nil {
				return err
			}
			report.Plan(out, p)
			return l.CheckMemory(p)
		}
		if err := l.Recheck(ctx, targets); err != nil {
			return err
		}
		if err := l.Complete(ctx, targets...); err != nil {
			return err
		}
		if built == 0 {
			out.printf("nothing to build: it is all in %s\n", l.Folder())
		}
		return nil
	})
}

type listCommand struct {
	jsonFlag
	libraryFlags
}

func (c listCommand) Run(out *console) error {
	return c.withLibrary(out, nil, func(l *library.Library) error {
		entries, err := l.Folder().List()
		if err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Unfinished })
		rows, total := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), int64(0)
		for _, e := range entries {
			total += e.Bytes
			if c.JSON {
				out.printJSON(report.StoredTable{Table: plan.NameOf(e.Label), Game: e.Label.Game, Board: e.Label.Board, Metric: e.Label.Metric, Bytes: e.Bytes})
			} else {
				fmt.Fprintf(rows, "%s\t%s\t%s\t%7s\n", plan.NameOf(e.Label), e.Label.Board, e.Label.Metric, plan.Bytes(e.Bytes))
			}
		}
		if !c.JSON {
			fmt.Fprintf(rows, "%s, %s, in %s\n", render.Count(len(entries), "table"), plan.Bytes(total), l.Folder())
		}
		return rows.Flush()
	})
}

type statsCommand struct {
	tableNames
	jsonFlag
	libraryFlags
}

func (statsCommand) Help() string {
	return `One table gets a histogram of its depths; several get a line each.

Examples:

	verdict tables stats KQvKR
	verdict tables stats KBNvK --board 4x4..12x12
	verdict tables stats morris:5v4 --json`
}

func (c statsCommand) Run(ctx context.Context, out *console) error {
	named, err := c.named(c.metric())
	if err != nil {
		return err
	}
	return c.withLibrary(out, nil, func(l *library.Library) error {
		var summary report.Summary
		for _, table := range named {
			sides, err := l.Census(ctx, table)
			if err != nil {
				return err
			}
			stats := report.NewStats(table, sides)
			switch {
			case c.JSON:
				out.printJSON(stats)
			case len(named) == 1:
				stats.Write(out)
			default:
				summary.Add(out, stats)
			}
			out.flush()
		}
		summary.End(out)
		return nil
	})
}

type verifyCommand struct {
	tableNames
	Full bool `help:"Check every value, not a sample."`
	libraryFlags
}

func (verifyCommand) Help() string {
	return `With no name it checks every stored table. The exit status is 1 if any is damaged or wrong.`
}

// verifySample is how many values of a table are checked without --full.
const verifySample = 4096

func (c verifyCommand) Run(ctx context.Context, out *console) error {
	sample := verifySample
	if c.Full {
		sample = 0
	}
	return c.withLibrary(out, nil, func(l *library.Library) error {
		tables, err := c.orStored(l, false)
		if err == nil && len(tables) == 0 {
			out.printf("no tables in %s\n", l.Folder())
		}
		for _, table := range tables {
			found, err := l.Verify(ctx, table, sample)
			_, newer := errors.AsType[*store.NewerError](err)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case errors.Is(err, fs.ErrNotExist):
				out.fail(fmt.Errorf("%s is not stored in %s", table, l.Folder()))
			case newer:
				out.fail(err)
			case err != nil:
				out.fail(fmt.Errorf("%s: %w; `verdict tables remove %s` drops it, and it is built again when needed", table, err, table.Arguments()))
			case len(found.Lacking) > 0:
				out.printf("%s: checksums ok; values not checked without %s\n", table, found.Lacking[0])
			default:
				out.printf("%s: ok, %s values checked\n", table, humanize.Comma(int64(found.Values)))
			}
			out.flush()
		}
		return err
	})
}

// admits holds for a table of the boards and the metric that were given, if any were.
func (n tableNames) admits(table plan.Table) bool {
	t, isChess := table.(plan.Chess)
	return (len(n.Board) == 0 || isChess && slices.Contains(n.Board, t.Size)) && (!n.Fifty || isChess && t.Metric == chesstable.ToZeroing)
}

// orStored returns the named tables, or with no name all that have a file and that the flags admit.
func (n tableNames) orStored(l *library.Library, unfinishedToo bool) ([]plan.Table, error) {
	if !n.isEmpty() {
		tables, err := n.tables(n.metric())
		for i := 0; i < len(tables) && err == nil; i++ {
			err = tables[i].CheckReach()
		}
		if err != nil {
			return nil, err
		}
		return tables, nil
	}
	entries, err := l.Folder().List()
	var tables []plan.Table
	for _, e := range entries {
		if table, ok := plan.FromLabel(e.Label); ok && n.admits(table) && (unfinishedToo || !e.Unfinished) && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables, err
}

type removeCommand struct {
	tableNames
	All bool `help:"Remove every table, or all of the given --board or --fifty."`
	libraryFlags
}

func (c removeCommand) Run(ctx context.Context, out *console) error {
	if c.All != c.isEmpty() {
		return usageError("name the tables to remove, or else pass --all")
	}
	return c.withLibrary(out, nil, func(l *library.Library) error {
		tables, err := c.orStored(l, true)
		for _, table := range tables {
			stored := l.Folder().Has(table.Label())
			err := l.Remove(ctx, table)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				out.fail(err)
			case stored || c.All:
				out.printf("removed %s\n", table)
			default:
				out.warn(fmt.Sprintf("%s is not stored", table))
			}
		}
		return err
	})
}
