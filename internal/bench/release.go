//go:build linux

package main

import (
	"cmp"
	"fmt"
	"strings"
)

// release times this Verdict beside an earlier one. They take turns, so that both meet the same noise of the machine.
func (b *bench) release() {
	if b.Release == "" {
		return
	}
	stored, fens := b.fourMenFolder(), b.mixedPositions(100_000)
	some := func(count int) string { return b.file(fmt.Sprint("first-", count), strings.Join(fens[:count], "\n")) }
	build := func(threads string, tables ...string) []string {
		return append([]string{"tables", "build", "--threads", threads}, tables...)
	}
	type work struct {
		name, folder string // with no folder, each run has an empty one
		arguments    []string
	}
	works := []work{
		{"Build `--men 4`, one thread", "", build("1", "--men", "4")},
		{"Build `--men 4 --fifty`, two threads", "", build("2", "--men", "4", "--fifty")},
		{"Build KRBvKR, two threads", "", build("2", "KRBvKR")},
		{"Build KPvKP on 9x9, two threads", "", build("2", "KPvKP", "--board", "9x9")},
		{"Build morris:5v5, two threads", "", build("2", "morris:5v5")},
		{"Solve KQvKR from an empty folder", "", []string{"solve", "8/8/2k5/1r6/8/8/8/2KQ4 b"}},
		{"Solve 100,000 stored positions, brief", stored, []string{"solve", "--brief", some(100_000)}},
		{"Solve 3,000 with every move and the line", stored, []string{"solve", "--json", some(3000)}},
		{"Search 50 that have no table", "", []string{"solve", "--budget", "0", some(50)}},
		{"Perft 6", "", []string{"perft", "6", "startpos"}},
		{"Timus 1216, the slowest start", "", []string{"judge", "twopawns", b.file("race", "26\na2 u25 y13\n")}},
	}
	if b.Games != "" {
		works = append(works, work{"Review a PGN file", stored, []string{"review", "--budget", "0", b.Games}})
	}
	if b.Mates != "" {
		var problems []string
		for _, columns := range b.problems() {
			problems = append(problems, columns[0])
		}
		works = append(works, work{"Prove mates", "", []string{"mate", "--within", "4", b.file("mates", strings.Join(problems, "\n"))}})
	}
	heading("Work, best of five", "Wall time", "The release's", "CPU time", "The release's")
	for _, w := range works {
		var best [2]usage
		for round := range 10 {
			turn := round % 2
			u := b.run(cmp.Or(w.folder, b.folder("empty")), [2]string{b.verdict, b.Release}[turn], w.arguments...)
			if round < 2 || u.wall < best[turn].wall {
				best[turn] = u
			}
		}
		row(w.name, seconds(best[0].wall), seconds(best[1].wall), seconds(best[0].cpu), seconds(best[1].cpu))
	}
}
