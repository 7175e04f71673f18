package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Slurm is a cluster whose nodes all see one folder of tables, and the program, at the same paths.
type Slurm struct {
	Folder, Program string // absolute
	// Options go to every sbatch, and override Verdict's own.
	Options []string
}

// Log returns where a job writes its output. The job removes that file when it succeeds.
func (s Slurm) Log(id ID) string { return filepath.Join(s.logs(), logName(id)) }

func (s Slurm) logs() string { return filepath.Join(s.Folder, "logs") }

func logName(id ID) string { return string(id) + ".log" }

// HasFailed reports whether a job that is not queued has run and left its log.
func (s Slurm) HasFailed(id ID) bool {
	_, err := os.Stat(s.Log(id))
	return err == nil
}

// suffix ends the name of every job for this folder.
func (s Slurm) suffix() string {
	sum := sha256.Sum256([]byte(s.Folder))
	return fmt.Sprintf(".verdict-%x", sum[:6])
}

// Queued is a job that Slurm has yet to finish with.
type Queued struct {
	Number int
	// State and Reason are in Slurm's words. The reason says what a pending job waits for.
	State, Reason string
}

// isOverLimit reports whether the job asks for more than one job may ever have, so that it would wait for good.
func (q Queued) isOverLimit() bool {
	isLimit := slices.Contains([]string{"PartitionTimeLimit", "PartitionNodeLimit", "PartitionConfig", "BadConstraints", "MaxMemPerLimit"}, q.Reason)
	isQuota := strings.Contains(q.Reason, "Max") && (strings.Contains(q.Reason, "PerJob") || strings.Contains(q.Reason, "PerNode"))
	return q.State == "PENDING" && (isLimit || isQuota)
}

// Queue is a folder's jobs, of every user. Where a table has several, it has the newest.
type Queue map[ID]Queued

// Queue asks Slurm for the folder's jobs.
func (s Slurm) Queue(ctx context.Context) (Queue, error) {
	command := exec.CommandContext(ctx, "squeue", "--noheader", "--all", "--format=%A %T %j %r")
	// Such variables are a user's own filters, which could hide a job.
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SQUEUE_") })
	listing, err := command.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("squeue failed: %s", strings.Join(strings.Fields(string(failure.Stderr)), " "))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach Slurm from this machine: %w", err)
	}
	return parseQueue(string(listing), s.suffix()), nil
}

func parseQueue(listing, suffix string) Queue {
	queue := Queue{}
	for line := range strings.Lines(listing) {
		words := strings.Fields(line)
		if len(words) < 3 {
			continue
		}
		number, err := strconv.Atoi(words[0])
		name, isOurs := strings.CutSuffix(words[2], suffix)
		if isOurs && err == nil && number > queue[ID(name)].Number {
			queue[ID(name)] = Queued{number, words[1], strings.Join(words[3:], " ")}
		}
	}
	return queue
}

// Lacks returns those of some jobs that the queue will not do.
func (q Queue) Lacks(jobs []Job) (lacking []Job) {
	isLacking := map[ID]bool{}
	for _, job := range jobs {
		queued, isQueued := q[job.ID]
		// A job that waits for one that has failed is cancelled, though not at once.
		isDoomed := queued.State == "PENDING" && slices.ContainsFunc(job.Needs, func(need ID) bool { return isLacking[need] })
		// One that is completing has been killed, or its table would be stored.
		if !isQueued || isDoomed || queued.State == "COMPLETING" {
			isLacking[job.ID] = true
			lacking = append(lacking, job)
		}
	}
	return lacking
}

// CheckLimits fails if Slurm holds any of some jobs back for asking too much.
func (q Queue) CheckLimits(jobs []Job) error {
	overLimit := slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return !q[job.ID].isOverLimit() })
	if len(overLimit) == 0 {
		return nil
	}
	command := "scancel"
	for _, job := range overLimit {
		command += " " + strconv.Itoa(q[job.ID].Number)
	}
	return fmt.Errorf("the job for %s asks for more than it may have, and will not start (%s): run `%s`, "+
		"and submit again with another --partition, fewer --threads, or an option such as --sbatch=--time=60", overLimit[0].Table, q[overLimit[0].ID].Reason, command)
}

// Wait returns once none of some jobs is queued, or one of them can never start. A controller may be busy or restarting,
// so it gives up on that only after many failures in a row. It tells warn of the first.
func (s Slurm) Wait(ctx context.Context, jobs []Job, warn func(message string)) error {
	const mostFailures = 40 // which take over ten minutes
	failures := 0
	// Many users share Slurm's controller, so it is asked less and less often.
	for pause := time.Second; ; pause = min(pause+pause/8, time.Minute) {
		queue, err := s.Queue(ctx)
		switch {
		case err == nil && !slices.ContainsFunc(jobs, func(job Job) bool { return queue[job.ID] != Queued{} }):
			return nil
		case err == nil:
			failures = 0
			if err := queue.CheckLimits(jobs); err != nil {
				return err
			}
		case failures == mostFailures || ctx.Err() != nil:
			return fmt.Errorf("%w; the jobs go on, and the same command waits for them again", err)
		default:
			if failures == 0 {
				warn(err.Error() + "; still waiting")
			}
			failures++
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
