//go:build linux

package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// rules times the work that needs no table.
func (b *bench) rules() {
	const depth, paths = "6", "119060324"
	empty := b.folder("empty")
	comparisonHeading()
	compare("Perft "+depth+" from the start",
		median(func() usage { return b.expect(b.run(empty, b.verdict, "perft", depth, "startpos"), paths) }),
		medianIf(b.Perft, func() usage { return b.expect(b.run(empty, b.Perft, depth), paths) }))
	if b.Games != "" {
		compare("Read and replay a PGN file",
			median(func() usage { return b.run(empty, b.verdict, "review", "--budget", "0", b.Games) }),
			median(func() usage { return b.run(empty, b.PGNExtract, "-s", "-r", b.Games) }))
	}
	if b.Mates != "" {
		b.mates(empty)
	}
}

// mates gives both programs a process for each problem, and its length.
func (b *bench) mates(folder string) {
	contents, err := os.ReadFile(b.Mates)
	b.must(err)
	var problems [][]string
	for line := range strings.Lines(string(contents)) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) > 1 && strings.Contains(fields[0], " w ") {
			problems = append(problems, fields)
		}
	}
	each := func(solve func(fen, moves string) usage) usage {
		return median(func() (total usage) {
			for _, problem := range problems {
				total = total.plus(solve(problem[0], problem[1]))
			}
			return total
		})
	}
	compare("Prove "+strconv.Itoa(len(problems))+" mates",
		each(func(fen, moves string) usage {
			return b.expect(b.run(folder, b.verdict, "mate", "--json", "--within", moves, fen), `"mate_in":`+moves)
		}),
		each(func(fen, moves string) usage {
			return b.expect(b.run(folder, b.Popeye, b.file("problem", popeyeInput(fen, moves))), "solution finished")
		}))
}

// popeyeInput writes a problem as Popeye reads it, with S for the knight.
func popeyeInput(fen, moves string) string {
	board := strings.NewReplacer("N", "S", "n", "s").Replace(strings.Fields(fen)[0])
	return fmt.Sprintf("BeginProblem\nOption NoBoard\nStipulation #%s\nForsyth %s\nEndProblem\n", moves, board)
}
