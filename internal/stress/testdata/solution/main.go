// Command solution solves the first three judge problems as a contestant might,
// with none of Verdict's code. Its second argument names one mistake to make.
//
//	solution twopawns no-en-passant < input
package main

import (
	"bufio"
	"os"
)

var (
	input = bufio.NewReader(os.Stdin)
	fault string
)

func main() {
	if len(os.Args) > 2 {
		fault = os.Args[2]
	}
	map[string]func(){"kngcheck": kngcheck, "twopawns": twopawns, "cowboy": cowboy}[os.Args[1]]()
}

func abs(n int) int { return max(n, -n) }
