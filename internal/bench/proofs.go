//go:build linux

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/verdict-solver/verdict/internal/phrase"
)

// reachRow is a line of the file of --reach.
type reachRow struct {
	fen, group string
	// isInTrial is set where the file has the result that the trial proves.
	isInTrial bool
}

func (b *bench) reachRows() (rows []reachRow) {
	text, err := os.ReadFile(b.Reach)
	b.must(err)
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 && strings.Contains(fields[0], "/") {
			rows = append(rows, reachRow{fields[0], fields[1], fields[2] != "-"})
		}
	}
	return rows
}

func (b *bench) prove(fen string, flags ...string) usage {
	return b.run(b.folder("proofs"), b.verdict, append([]string{"solve", "--no-fifty", "--brief", "--json", "--budget", "30s", fen}, flags...)...)
}

func isProved(u usage) bool { return !strings.Contains(u.output, `"unknown"`) }

// reach prints the share of each group of positions that is proved in 30 s, with all threads.
func (b *bench) reach() {
	if b.Reach == "" {
		return
	}
	var groups []string
	asked := map[string]int{}
	times := map[string][]time.Duration{}
	for _, r := range b.reachRows() {
		if asked[r.group] == 0 {
			groups = append(groups, r.group)
		}
		asked[r.group]++
		if u := b.prove(r.fen); isProved(u) {
			times[r.group] = append(times[r.group], u.wall)
		}
	}
	heading("Positions", "Proved", "Median time of those")
	for _, group := range groups {
		proved := slices.Sorted(slices.Values(times[group]))
		middle := ""
		if len(proved) > 0 {
			middle = seconds(proved[len(proved)/2])
		}
		row(group, fmt.Sprintf("%d of %d", len(proved), asked[group]), middle)
	}
}

// proofs times Fine's position 70, and compares one thread with the trial on what both prove.
func (b *bench) proofs() {
	const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"
	heading("Work", "Wall time", "Memory")
	whole := median(func() usage {
		return b.expect(b.run(b.folder("proofs"), b.verdict, "solve", "--no-fifty", fine70), "Drawing (2)")
	})
	row("Fine's position 70, with every move and the line", seconds(whole.wall), phrase.Bytes(whole.memory))
	if b.Trial == "" {
		return
	}
	trial := func(fen string) usage {
		return b.run("", "sh", "-c", `"$0" -words 25000000 < "$1"`, b.Trial, b.file("fen", fen+"\n"))
	}
	fmt.Println()
	comparisonHeading()
	compare("Fine's position 70", median(func() usage { return b.prove(fine70, "--threads", "1") }), median(func() usage { return trial(fine70) }))
	if b.Reach == "" {
		return
	}
	var ours, theirs usage
	rows := slices.DeleteFunc(b.reachRows(), func(r reachRow) bool { return !r.isInTrial })
	count := 0
	for _, r := range rows {
		if u := b.prove(r.fen, "--threads", "1"); isProved(u) {
			ours = ours.plus(u)
			theirs = theirs.plus(trial(r.fen))
			count++
		}
	}
	compare(fmt.Sprintf("The %d positions that both prove, of the trial's %d", count, len(rows)), ours, theirs)
}
