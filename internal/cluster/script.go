package cluster

import (
	"context"
	"fmt"
	"io"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// preamble takes the folder of the logs, and the user's options.
const preamble = `#!/bin/sh
# Submits to Slurm a job for each table that is neither stored nor queued.
set -e
mkdir -p %[1]s
cd %[1]s

# submit TABLE OPTION... sets $job to the new job's number.
submit() {
  table=$1
  shift
  job=$(sbatch --parsable --nodes=1 --ntasks=1 --requeue --kill-on-invalid-dep=yes --open-mode=append "$@" %[2]s)
  job=${job%%%%;*}
  echo "submitted $table as job $job"
}
`

// Script returns a shell script that submits some jobs. Those that they need are earlier ones, or else in the queue.
func (s Slurm) Script(jobs []Job, queue Queue) string {
	numbers := map[ID]string{}
	for id, queued := range queue {
		numbers[id] = strconv.Itoa(queued.Number)
	}
	var script strings.Builder
	fmt.Fprintf(&script, preamble, shellescape.Quote(s.logs()), shellescape.QuoteCommand(s.Options))
	for i, job := range jobs {
		fmt.Fprint(&script, "\nsubmit ", shellescape.Quote(string(job.ID)), " ", shellescape.QuoteCommand(s.options(job)))
		lead := " --dependency=afterok"
		for _, need := range job.Needs {
			fmt.Fprint(&script, lead, ":", numbers[need])
			lead = ""
		}
		fmt.Fprintf(&script, " \\\n  --wrap=%s\njob%d=$job\n", shellescape.Quote(s.command(job)), i+1)
		numbers[job.ID] = fmt.Sprint("$job", i+1)
	}
	return script.String()
}

// options returns what a job asks of Slurm.
func (s Slurm) options(job Job) []string {
	// An estimate may be off by three, and a node may be slow.
	const leeway, spareMinutes = 6, 10
	return []string{
		"--job-name=" + string(job.ID) + s.suffix(),
		"--output=" + literally(s.Log(job.ID)),
		fmt.Sprint("--cpus-per-task=", job.Threads),
		fmt.Sprintf("--mem=%dM", job.Memory/mebibyte),
		fmt.Sprintf("--time=%.0f", math.Ceil(leeway*job.Seconds/60+spareMinutes)),
	}
}

// literally returns the pattern that Slurm expands to a path. In one with a backslash, it leaves % alone.
func literally(path string) string {
	if strings.Contains(path, `\`) {
		return strings.ReplaceAll(path, `\`, `\\`)
	}
	return strings.ReplaceAll(path, "%", "%%")
}

// command returns the line that a node runs, in the folder of the logs.
func (s Slurm) command(job Job) string {
	build := slices.Concat([]string{s.Program}, job.Arguments, []string{"--tables", s.Folder})
	return shellescape.QuoteCommand(build) + " && " + shellescape.QuoteCommand([]string{"rm", "-f", logName(job.ID)})
}

// Submit runs a script, which tells of each job as it submits it.
func Submit(ctx context.Context, script string, stdout, stderr io.Writer) error {
	shell := exec.CommandContext(ctx, "sh")
	shell.Stdin = strings.NewReader(script)
	shell.Stdout = stdout
	shell.Stderr = stderr
	if err := shell.Run(); err != nil {
		return fmt.Errorf("not every job was submitted (%w); the same command submits the rest", err)
	}
	return nil
}
