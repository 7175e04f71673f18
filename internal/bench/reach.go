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
		u := b.run(b.folder("proofs"), b.verdict, "solve", "--brief", "--json", "--budget", "30s", "--memory", "4GB", fen)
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
