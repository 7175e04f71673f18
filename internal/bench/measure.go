//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/verdict-solver/verdict/internal/phrase"
)

// usage is what some processes took, one after another. The zero usage is of a peer that was not given.
type usage struct {
	cpu, wall time.Duration
	memory    int64 // the peak
	output    string
}

func (u usage) plus(v usage) usage {
	return usage{u.cpu + v.cpu, u.wall + v.wall, max(u.memory, v.memory), v.output}
}

// tail keeps the end of what is written to it.
type tail struct{ bytes []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 16 << 10
	t.bytes = append(t.bytes[max(0, len(t.bytes)-kept):], p...)
	return len(p), nil
}

// run times a program in a folder, which is also where Verdict and Syzygy keep their tables.
func (b *bench) run(folder, program string, arguments ...string) usage {
	var output tail
	command := exec.CommandContext(b.ctx, program, arguments...)
	command.Dir = folder
	command.Stdout = &output
	command.Stderr = &output
	command.Env = append(os.Environ(), "VERDICT_TABLES="+folder, "RTBPATH="+folder)
	// A child's peak memory starts from this program's, so that is brought down first.
	debug.FreeOSMemory()
	b.must(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	start := time.Now()
	// Verdict's exit status for a result that is unknown is no failure.
	const unknown = 3
	if err := command.Run(); err != nil && (program != b.verdict && program != b.Release || command.ProcessState.ExitCode() != unknown) {
		b.must(fmt.Errorf("%s: %w\n%s", command, err, output.bytes))
	}
	state := command.ProcessState
	return usage{state.UserTime() + state.SystemTime(), time.Since(start), state.SysUsage().(*syscall.Rusage).Maxrss << 10, string(output.bytes)}
}

// median repeats some work five times, or until it has taken half a minute, and returns the middle run.
func median(work func() usage) usage {
	var runs []usage
	for start := time.Now(); len(runs) < 5 && (time.Since(start) < 30*time.Second || len(runs) == 2); {
		runs = append(runs, work())
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	return runs[len(runs)/2]
}

// medianIf is median where a peer's path is given.
func medianIf(peer string, work func() usage) usage {
	if peer == "" {
		return usage{}
	}
	return median(work)
}

func (b *bench) expect(u usage, text string) usage {
	if !strings.Contains(u.output, text) {
		b.must(fmt.Errorf("want %q in the output:\n%s", text, u.output))
	}
	return u
}

func (b *bench) sizeOf(folder string) (bytes int64) {
	files, err := os.ReadDir(folder)
	b.must(err)
	for _, file := range files {
		info, err := file.Info()
		b.must(err)
		if !info.IsDir() {
			bytes += info.Size()
		}
	}
	return bytes
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func heading(cells ...string) {
	row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3g s", d.Seconds()) }

func ratio(long, short time.Duration) string {
	return fmt.Sprintf("%.3g×", long.Seconds()/short.Seconds())
}

func waitHeading() { heading("Work", "Wall time", "Memory") }

// wait prints a row with the median wall time of some work.
func wait(work string, run func() usage) {
	u := median(run)
	row(work, seconds(u.wall), phrase.Bytes(u.memory))
}

func comparisonHeading() {
	heading("Work", "Verdict", "Peer", "Ratio", "Verdict's memory", "Peer's")
}

// compare prints a row of CPU times.
func compare(work string, ours, peer usage) {
	if peer.cpu == 0 {
		row(work, seconds(ours.cpu), "", "", phrase.Bytes(ours.memory), "")
		return
	}
	row(work, seconds(ours.cpu), seconds(peer.cpu), ratio(peer.cpu, ours.cpu), phrase.Bytes(ours.memory), phrase.Bytes(peer.memory))
}
