package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/report/phrase"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/store"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

type tablesCommand struct {
	Build  buildCommand  `cmd:"" help:"Build tables, with all that they need."`
	List   listCommand   `cmd:"" help:"List the stored tables."`
	Stats  statsCommand  `cmd:"" help:"Count a table's wins, draws and losses, building it if need be."`
	Verify verifyCommand `cmd:"" help:"Check stored tables: their checksums, and their values against their moves."`
	Remove removeCommand `cmd:"" help:"Delete stored tables."`
}

type buildCommand struct {
	tableNames
	DryRun bool `help:"Print the plan, and build nothing."`
	tableFlags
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
	targets, err := c.specs(false)
	if err == nil && c.Fifty {
		var more []store.Spec
		more, err = c.specs(true)
		targets = append(targets, more...)
	}
	if err != nil {
		return err
	}
	built := 0
	return c.withSupplier(out, func(p supply.Progress) {
		if p.Took > 0 {
			built++
			out.printAboveProgress("built %s in %s\n", p.Table, phrase.Roughly(p.Took))
		}
	}, func(supplier *supply.Supplier) error {
		if c.DryRun {
			p, err := supplier.PlanAll(targets...)
			if err != nil {
				return err
			}
			report.Plan(out, p)
			return supplier.CheckMemory(p)
		}
		if err := supplier.Recheck(ctx, targets); err != nil {
			return err
		}
		if err := supplier.Complete(ctx, targets...); err != nil {
			return err
		}
		if built == 0 {
			out.printf("nothing to build: it is all in %s\n", supplier.Shelf.Folder)
		}
		return nil
	})
}

type listCommand struct {
	jsonFlag
	tableFlags
}

func (c listCommand) Run(out *console) error {
	return c.withSupplier(out, nil, func(supplier *supply.Supplier) error {
		entries, err := supplier.Shelf.Folder.List()
		if err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Unfinished })
		rows, total := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), int64(0)
		for _, e := range entries {
			total += e.Bytes
			if c.JSON {
				out.printJSON(report.StoredTable{Table: adapter.NameOf(e.ID), Game: e.ID.Game, Board: e.ID.Board, Metric: e.ID.Metric, Bytes: e.Bytes})
			} else {
				fmt.Fprintf(rows, "%s\t%s\t%s\t%7s\n", adapter.NameOf(e.ID), e.ID.Board, e.ID.Metric, phrase.Bytes(e.Bytes))
			}
		}
		if !c.JSON {
			fmt.Fprintf(rows, "%s, %s, in %s\n", render.Count(len(entries), "table"), phrase.Bytes(total), supplier.Shelf.Folder)
		}
		return rows.Flush()
	})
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
	verdict tables stats morris:5v4 --json`
}

func (c statsCommand) Run(ctx context.Context, out *console) error {
	named, err := c.named(c.Fifty)
	if err != nil {
		return err
	}
	return c.withSupplier(out, nil, func(supplier *supply.Supplier) error {
		var summary report.Summary
		for _, each := range named {
			sides, err := supplier.Census(ctx, each)
			if err != nil {
				return err
			}
			stats := report.NewStats(each, sides)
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
	tableFlags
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
	return c.withSupplier(out, nil, func(supplier *supply.Supplier) error {
		specs, err := c.orStored(supplier.Shelf.Folder, false)
		if err == nil && len(specs) == 0 {
			out.printf("no tables in %s\n", supplier.Shelf.Folder)
		}
		for _, spec := range specs {
			found, err := supplier.Verify(ctx, spec, sample)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case errors.Is(err, fs.ErrNotExist):
				out.fail(fmt.Errorf("%s is not stored in %s", spec, supplier.Shelf.Folder))
			case table.IsForeign(err):
				out.fail(err)
			case err != nil:
				out.fail(fmt.Errorf("%s: %w; `%s` drops it, and it is built again when needed", spec, err, phrase.Command("remove", spec.Request())))
			case found.Lacking != nil:
				out.printf("%s: checksums ok; values not checked without %s\n", spec, found.Lacking)
			default:
				out.printf("%s: ok, %s values checked\n", spec, humanize.Comma(int64(found.Values)))
			}
			out.flush()
		}
		return err
	})
}

type removeCommand struct {
	tableNames
	All bool `help:"Remove every table, or all of the given --board or --fifty."`
	tableFlags
}

func (c removeCommand) Run(ctx context.Context, out *console) error {
	if c.All != c.isEmpty() {
		return usageError("name the tables to remove, or else pass --all")
	}
	return c.withSupplier(out, nil, func(supplier *supply.Supplier) error {
		specs, err := c.orStored(supplier.Shelf.Folder, true)
		for _, spec := range specs {
			stored := supplier.Shelf.Folder.Has(spec.ID())
			err := supplier.Remove(ctx, spec)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				out.fail(err)
			case stored || c.All:
				out.printf("removed %s\n", spec)
			default:
				out.warn(fmt.Sprintf("%s is not stored", spec))
			}
		}
		return err
	})
}
