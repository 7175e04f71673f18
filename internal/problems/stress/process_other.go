//go:build !unix

package stress

import (
	"os"
	"os/exec"
	"strconv"
)

func ownGroup(*exec.Cmd) {}

// killGroup ends a running solution with its children, which on Windows takes taskkill.
func killGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		return nil
	}
	if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() == nil {
		return nil
	}
	return cmd.Process.Kill()
}

// peakMemory returns 0, since Windows forgets the figure as the process is waited for.
func peakMemory(*os.ProcessState) int64 { return 0 }
