package cli

import (
	"context"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/cluster"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

type buildCommand struct {
	tableNames
	DryRun bool `help:"Print the plan, or with --slurm the script that submits it, and build nothing."`
	JSON   bool `help:"With --dry-run, print a line of JSON for each table, for a scheduler."`
	slurmFlags
	tableFlags
}

func (buildCommand) Help() string {
	return `A build that is stopped resumes where it was. With --fifty both kinds of table are built.

Examples:

	verdict tables build KRPvKR --dry-run
	verdict tables build --men 4 --fifty
	verdict tables build KBNvK --board 12x12
	verdict tables build morris:moving
	verdict tables build --men 5 --slurm --partition long --tables /shared/verdict`
}

func (c buildCommand) Validate() error {
	switch {
	case c.JSON && (!c.DryRun || c.Slurm):
		return usageError("--json prints the plan: it needs --dry-run, without --slurm")
	case !c.Slurm && (c.Wait || len(c.options()) > 0):
		return usageError("--partition, --account, --sbatch and --wait need --slurm")
	case c.Wait && c.DryRun:
		return usageError("a dry run has no jobs to wait for")
	case c.Slurm:
		return cluster.CheckOptions(c.Sbatch)
	default:
		return nil
	}
}

func (c buildCommand) Run(ctx context.Context, out *console) error {
	set, err := c.named()
	if err != nil {
		return err
	}
	switch {
	case c.Slurm:
		return c.withTables(out, func(tables *verdict.Tables) error { return c.submit(ctx, out, tables, set) }, c.forJobs()...)
	case c.JSON:
		return c.withTables(out, func(tables *verdict.Tables) error { return c.printPlan(out, tables, set) }, c.forJobs()...)
	case c.DryRun:
		return c.withTables(out, func(tables *verdict.Tables) error { return c.printPlan(out, tables, set) })
	}
	log := tableLog{out: out}
	return c.withTables(out, func(tables *verdict.Tables) error {
		err := tables.Build(ctx, set)
		if err == nil && log.finished == 0 {
			out.printf("nothing to build: it is all in %s\n", tables.Folder())
		}
		return err
	}, verdict.WithProgress(log.tell))
}

// printPlan prints a plan even if it does not fit the memory, which is then the error.
func (c buildCommand) printPlan(out *console, tables *verdict.Tables, set verdict.TableSet) error {
	plan, err := tables.Plan(set)
	if c.JSON {
		for _, job := range cluster.Jobs(plan) {
			out.printJSON(job)
		}
	} else if err == nil || len(plan.Steps) > 0 {
		writePlan(out, plan)
	}
	return err
}

// tableLog shows how a plan is going, and prints a line for each table that is built, or else for each that is exported.
type tableLog struct {
	out      *console
	exports  bool
	finished int
}

func (l *tableLog) tell(p verdict.Progress) {
	if p.Took == 0 || p.Exports != l.exports {
		l.out.showBuild(supply.Progress(p))
		return
	}
	verb := "built"
	if l.exports {
		verb = "exported"
	}
	l.finished++
	l.out.progress.hide()
	l.out.printf("%s %s in %s\n", verb, p.Table, phrase.Roughly(p.Took))
	l.out.flush()
}
