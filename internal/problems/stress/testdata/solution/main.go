// Command solution solves the first three judge problems as a contestant might,
// with none of Verdict's code. Its second argument names one mistake to make.
//
//	solution twopawns no-en-passant < input
package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
)

var (
	input = bufio.NewReader(os.Stdin)
	fault string
	array []byte
)

func main() {
	if len(os.Args) > 2 {
		fault = os.Args[2]
	}
	switch fault {
	case "large-array":
		array = bytes.Repeat([]byte{1}, 200<<20)
	case "splits-at-spaces":
		all, _ := io.ReadAll(input)
		if bytes.Contains(all, []byte(" \n")) {
			panic("a row has nine squares")
		}
		input.Reset(bytes.NewReader(all))
	}
	map[string]func(){"kngcheck": kngcheck, "twopawns": twopawns, "cowboy": cowboy}[os.Args[1]]()
}

func abs(n int) int { return max(n, -n) }
