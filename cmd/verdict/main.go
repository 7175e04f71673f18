// Command verdict gives the exact answer about a board position. Run it with --help.
package main

import (
	"os"

	"github.com/verdict-solver/verdict/internal/cli"
)

func main() { os.Exit(cli.Main()) }
