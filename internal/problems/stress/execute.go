package stress

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/judge"
)

// MaxOutput is the most that a solution may write to either stream on one case.
const MaxOutput = 1 << 20

// Run is what a solution did.
type Run struct {
	Output, Errors string
	Exit           string // how it ended, if it crashed
	Memory         int64  // its peak in bytes, or 0 where that is not known
}

// capped keeps the start of a stream, and calls full when that has no more room.
type capped struct {
	kept []byte
	full func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := MaxOutput - len(c.kept)
	c.kept = append(c.kept, p[:min(room, len(p))]...)
	if len(p) > room {
		c.full()
	}
	return len(p), nil
}

var (
	errFlood   = errors.New(string(Flood))
	errTimeOut = errors.New(string(TimeOut))
)

// execute runs a command on an input, and then ends every process that it has started.
// The fault is empty if it ran well. The error is for a command that cannot start, or for ctx.
func execute(ctx context.Context, command []string, input string, limits judge.Limits) (Run, Fault, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	timer := time.AfterFunc(limits.Time, func() { stop(errTimeOut) })
	defer timer.Stop()
	// Debugging output is cut, but is no fault.
	output := &capped{full: func() { stop(errFlood) }}
	errorOutput := &capped{full: func() {}}
	cmd := exec.CommandContext(limited, command[0], command[1:]...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = output
	cmd.Stderr = errorOutput
	// A child that outlives the solution may hold its streams open.
	cmd.WaitDelay = 100 * time.Millisecond
	ownGroup(cmd)
	cmd.Cancel = func() error { return killGroup(cmd) }
	if err := cmd.Start(); err != nil && limited.Err() == nil {
		return Run{}, "", err
	} else if err == nil {
		_ = cmd.Wait()     // the state below says how it ended
		_ = killGroup(cmd) // it fails if nothing is left
	}
	run := Run{Output: string(output.kept), Errors: string(errorOutput.kept), Memory: peakMemory(cmd.ProcessState)}
	cause := context.Cause(limited)
	switch {
	case ctx.Err() != nil:
		return run, "", ctx.Err()
	case errors.Is(cause, errFlood):
		return run, Flood, nil
	case run.Memory > limits.Memory:
		return run, OutOfMemory, nil
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		return run, "", nil
	case cause != nil:
		return run, TimeOut, nil
	default:
		run.Exit = cmd.ProcessState.String()
		return run, Crash, nil
	}
}
