// Package cluster turns a plan into jobs for a scheduler, and hands them to Slurm.
//
// A job is an ordinary build of one table. The jobs share only the folder of tables, whose locks make it
// safe to run one twice. So no record is kept of them: the folder says what is done, and Slurm what is queued.
package cluster

import (
	"fmt"
	"strconv"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/machine"
)

// ID names a table in one word: "KQvKR", "KQvKR-10x8-fifty" or "morris:6v4".
type ID string

func idOf(t verdict.Table) ID {
	id := t.Name
	if t.Board != "" {
		id += "-" + t.Board
	}
	if t.Fifty {
		id += "-fifty"
	}
	return ID(id)
}

// Job is the building of one table. Its JSON is a line of `verdict tables build --dry-run --json`.
type Job struct {
	verdict.Table
	ID ID `json:"id"`
	// Needs is the earlier jobs that must have ended.
	Needs   []ID    `json:"needs"`
	Seconds float64 `json:"seconds"`
	Threads int     `json:"threads"`
	// Memory is the bytes to ask the scheduler for.
	Memory int64 `json:"memory"`
	Disk   int64 `json:"disk"`
	// Arguments make Verdict do the job, but for naming the folder.
	Arguments []string `json:"arguments"`
}

const mebibyte = 1 << 20

// Jobs returns a plan's steps, each after those that it needs.
func Jobs(plan verdict.Plan) (jobs []Job) {
	for _, step := range plan.Steps {
		// Below this the cache is too small to be of use.
		const leastMemory = 256 * mebibyte
		limit := max(leastMemory, machine.MemoryFor(step.Memory))/mebibyte + 1
		job := Job{
			Table: step.Table, ID: idOf(step.Table), Needs: []ID{}, Seconds: float64(step.Time.Milliseconds()+1) / 1000, Threads: step.Threads,
			// The limit rests on an estimate, and a scheduler kills a job that goes past its share.
			Memory: (limit + limit/4) * mebibyte, Disk: step.Disk,
			Arguments: append(buildArguments(step.Table), "--threads", strconv.Itoa(step.Threads), "--memory", fmt.Sprintf("%dMiB", limit)),
		}
		for _, earlier := range step.After {
			job.Needs = append(job.Needs, idOf(earlier))
		}
		jobs = append(jobs, job)
	}
	return jobs
}

func buildArguments(t verdict.Table) []string {
	arguments := []string{"tables", "build", t.Name}
	if t.Board != "" {
		arguments = append(arguments, "--board", t.Board)
	}
	if t.Fifty {
		arguments = append(arguments, "--fifty")
	}
	return arguments
}
