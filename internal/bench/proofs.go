//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// reach prints the share of each group of positions that is proved in 30 s, with all threads.
func (b *bench) reach() {
	if b.Reach == "" {
		return
	}
	var groups []string
	asked := map[string]int{}
	times := map[string][]time.Duration{}
	for _, columns := range b.fenRows(b.Reach) {
		fen, group := columns[0], columns[1]
		if asked[group] == 0 {
			groups = append(groups, group)
		}
		asked[group]++
		u := b.run(b.folder("proofs"), b.verdict, "solve", "--no-fifty", "--brief", "--json", "--budget", "30s", fen)
		if !strings.Contains(u.output, `"unknown"`) {
			times[group] = append(times[group], u.wall)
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

// proofs times Fine's position 70.
func (b *bench) proofs() {
	const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"
	waitHeading()
	wait("Fine's position 70, with every move and the line", func() usage {
		return b.expect(b.run(b.folder("proofs"), b.verdict, "solve", "--no-fifty", fine70), "Drawing (2)")
	})
}
