package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// limitedBuffer keeps the first MaxOutput bytes of a stream, and calls onCut when it drops any.
type limitedBuffer struct {
	kept  []byte
	isCut bool
	onCut func()
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	room := MaxOutput - len(b.kept)
	b.kept = append(b.kept, p[:min(room, len(p))]...)
	if len(p) > room {
		b.isCut = true
		b.onCut()
	}
	return len(p), nil
}

// execute runs a command on an input, and then ends every process that it has started.
// The fault is empty if it ran well. The error is for a command that cannot start, or for ctx.
func execute(ctx context.Context, command []string, input string, limits judge.Limits) (Run, Fault, error) {
	limited, stop := context.WithTimeout(ctx, limits.Time)
	defer stop()
	output := &limitedBuffer{onCut: stop}
	errorOutput := &limitedBuffer{onCut: func() {}} // too much debugging output is no fault
	cmd := exec.CommandContext(limited, command[0], command[1:]...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = output
	cmd.Stderr = errorOutput
	// A child that outlives the solution may hold its streams open.
	cmd.WaitDelay = 100 * time.Millisecond
	ownGroup(cmd)
	cmd.Cancel = func() error { return killGroup(cmd) }
	if err := cmd.Start(); err != nil && limited.Err() == nil {
		return Run{}, "", fmt.Errorf("cannot run the solution %s: %w", cmd.Args[0], cmp.Or(errors.Unwrap(err), err))
	} else if err == nil {
		_ = cmd.Wait()     // the state below says how it ended
		_ = killGroup(cmd) // it fails if nothing is left
	}
	run := Run{Output: string(output.kept), Errors: string(errorOutput.kept), Memory: peakMemory(cmd.ProcessState)}
	switch {
	case ctx.Err() != nil:
		return run, "", ctx.Err()
	case output.isCut:
		return run, Flood, nil
	case run.Memory > limits.Memory:
		return run, OutOfMemory, nil
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
		return run, "", nil
	case limited.Err() != nil:
		return run, TimeOut, nil
	default:
		run.Exit = cmd.ProcessState.String()
		return run, Crash, nil
	}
}
