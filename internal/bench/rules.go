//go:build linux

package main

import (
	"fmt"
	"slices"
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
	if b.PGNExtract != "" && b.Games != "" {
		compare("Read and replay a PGN file",
			median(func() usage { return b.run(empty, b.verdict, "review", "--budget", "0", b.Games) }),
			median(func() usage { return b.run(empty, b.PGNExtract, "-s", "-r", b.Games) }))
	}
	if b.Popeye != "" && b.Mates != "" {
		b.mates(empty)
	}
}

// problems returns the FEN and the length of each mate in which White is to move.
func (b *bench) problems() [][]string {
	return slices.DeleteFunc(b.fenRows(b.Mates), func(columns []string) bool { return !strings.Contains(columns[0], " w ") })
}

// mates gives both programs each problem's length, first with a process for each problem, and then in one for each length.
func (b *bench) mates(folder string) {
	problems := b.problems()
	for _, together := range []bool{false, true} {
		batches := map[string][]string{} // by the length, and what else keeps them apart
		for i, problem := range problems {
			key := problem[1]
			if !together {
				key += " " + strconv.Itoa(i)
			}
			batches[key] = append(batches[key], problem[0])
		}
		each := func(solve func(fens []string, moves string) usage) usage {
			return median(func() (total usage) {
				for key, fens := range batches {
					total = total.plus(solve(fens, strings.Fields(key)[0]))
				}
				return total
			})
		}
		compare(fmt.Sprintf("Prove %d mates in %d processes", len(problems), len(batches)),
			each(func(fens []string, moves string) usage {
				file := b.file("problems", strings.Join(fens, "\n"))
				return b.expect(b.run(folder, b.verdict, "mate", "--json", "--within", moves, file), `"mate_in":`+moves)
			}),
			each(func(fens []string, moves string) usage {
				return b.expect(b.run(folder, b.Popeye, b.file("problems", popeyeInput(fens, moves))), "solution finished")
			}))
	}
}

// popeyeInput writes problems as Popeye reads them, with S for the knight.
func popeyeInput(fens []string, moves string) string {
	var problems []string
	for _, fen := range fens {
		board := strings.NewReplacer("N", "S", "n", "s").Replace(strings.Fields(fen)[0])
		problems = append(problems, fmt.Sprintf("Option NoBoard\nStipulation #%s\nForsyth %s\n", moves, board))
	}
	return "BeginProblem\n" + strings.Join(problems, "NextProblem\n") + "EndProblem\n"
}
