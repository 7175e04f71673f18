package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/cluster"
	"github.com/verdict-solver/verdict/internal/machine"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
)

// slurmFlags hand a build to a cluster.
type slurmFlags struct {
	Slurm     bool     `help:"Submit a job to Slurm for each table that is neither stored nor queued. --threads (default: 1) and --memory (default: any) are then the most for one job."`
	Partition string   `placeholder:"NAME" help:"The jobs' partition."`
	Account   string   `placeholder:"NAME" help:"The account that they are charged to."`
	Sbatch    []string `placeholder:"OPTION" sep:"none" help:"Another option for sbatch, as in --sbatch=--qos=long. It may be repeated."`
	Wait      bool     `help:"Wait for the jobs, and name any that fail."`
}

func (f slurmFlags) options() (options []string) {
	if f.Partition != "" {
		options = append(options, "--partition="+f.Partition)
	}
	if f.Account != "" {
		options = append(options, "--account="+f.Account)
	}
	return append(options, f.Sbatch...)
}

// forJobs returns the limits for planning jobs. They run on other machines, so this one's cores and memory are no defaults.
func (f tableFlags) forJobs() []verdict.Option {
	const anyMemory = 1 << 50
	return []verdict.Option{verdict.WithThreads(max(1, int(f.Threads))), verdict.WithMemory(cmp.Or(int64(f.Memory), anyMemory))}
}

// submission is a build on its way to Slurm.
type submission struct {
	cluster.Slurm
	out    *console
	tables *verdict.Tables
	set    verdict.TableSet
}

// submit hands a set's missing tables to Slurm, or in a dry run prints the script that would.
func (c buildCommand) submit(ctx context.Context, out *console, tables *verdict.Tables, set verdict.TableSet) error {
	program, errProgram := os.Executable()
	folder, errFolder := realPath(tables.Folder())
	if err := cmp.Or(errProgram, errFolder); err != nil {
		return err
	}
	s := submission{cluster.Slurm{Folder: folder, Program: program, Options: c.options()}, out, tables, set}
	// The queue comes before the plan, so that a job which ends meanwhile is in one or the other.
	queue, err := s.Queue(ctx)
	if err != nil && c.DryRun {
		out.warn(err.Error() + "; the script takes no job to be queued")
	} else if err != nil {
		return err
	}
	plan, err := tables.Plan(set)
	if err != nil {
		return err
	}
	jobs := cluster.Jobs(plan)
	lacking := queue.Lacks(jobs)
	if c.DryRun {
		out.printf("%s", s.Script(lacking, queue))
		return nil
	}
	if len(jobs) == 0 {
		out.printf("nothing to build: it is all in %s\n", tables.Folder())
		return nil
	}
	if err := s.send(ctx, lacking, queue, plan.Scratch); err != nil {
		return err
	}
	out.printf("%s submitted, and %d already queued, for %s\n", phrase.Count(len(lacking), "job"), len(jobs)-len(lacking), folder)
	if c.Wait {
		return s.wait(ctx, jobs)
	}
	// Slurm takes a job that is past a partition's limits, and lets it wait for good.
	queue, err = s.Queue(ctx)
	if err != nil {
		out.warn(err.Error() + "; look in the queue for jobs that cannot start")
	}
	return queue.CheckLimits(jobs)
}

// realPath returns the one name by which all users know a folder, which need not exist yet.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	parent, err := realPath(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// send submits some jobs, if their tables fit the disk, with one job's scratch space.
func (s submission) send(ctx context.Context, jobs []cluster.Job, queue cluster.Queue, scratch int64) error {
	if err := os.MkdirAll(s.Folder, 0o777); err != nil {
		return &table.FolderError{Folder: s.Folder, Cause: errors.Unwrap(err)}
	}
	disk := scratch
	for _, job := range jobs {
		disk += job.Disk
		if s.HasFailed(job.ID) {
			s.out.warn(fmt.Sprintf("the last job for %s failed; its log is %s", job.Table, s.Log(job.ID)))
		}
	}
	if free, ok := machine.FreeDisk(s.Folder); ok && free < disk {
		return &table.DiskError{Folder: s.Folder, Need: disk, Free: free}
	}
	return cluster.Submit(ctx, s.Script(jobs, queue), s.out, s.out.stderr)
}

// wait returns once some jobs have left the queue. It fails unless their tables are then stored.
func (s submission) wait(ctx context.Context, jobs []cluster.Job) error {
	s.out.flush()
	if err := s.Wait(ctx, jobs, s.out.warn); err != nil {
		return err
	}
	plan, err := s.tables.Plan(s.set)
	if err != nil {
		return err
	}
	left := cluster.Jobs(plan)
	for _, job := range left {
		if s.HasFailed(job.ID) {
			s.out.say(fmt.Sprintf("the job for %s failed; its log is %s", job.Table, s.Log(job.ID)))
		}
	}
	if len(left) > 0 {
		return fmt.Errorf("the jobs have ended with %s still missing; the same command submits what is left", phrase.Count(len(left), "table"))
	}
	s.out.printf("built %s\n", phrase.Count(len(jobs), "table"))
	return nil
}
