//go:build unix

package stress

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// peakMemory returns the most bytes that a process which has ended had in memory, or 0 if that is not known.
func peakMemory(state *os.ProcessState) int64 {
	var own syscall.Rusage
	if state == nil || syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil {
		return 0
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	switch {
	case runtime.GOOS == "darwin":
		return int64(peak) //nolint:unconvert // it has 32 bits on some processors
	case peak <= own.Maxrss:
		// Linux starts a child's figure from its parent's, so this one may be Verdict's own.
		return 0
	default:
		return int64(peak) << 10 //nolint:unconvert // it has 32 bits on some processors
	}
}
