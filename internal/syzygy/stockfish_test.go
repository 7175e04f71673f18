package syzygy_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/syzygy"
	"github.com/verdict-solver/verdict/internal/syzygy/format"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
	"github.com/verdict-solver/verdict/outcome"
)

var (
	stockfishProbe   = regexp.MustCompile(`WDL: +(.+?) \((.*)\)\n.*DTZ: +-?(\d+) \((.*)\)`)
	stockfishResults = map[string]syzygy.Result{"Loss": format.Loss, "Blessed loss": format.BlessedLoss, "Draw": format.Draw, "Cursed win": format.CursedWin, "Win": format.Win}
)

// checkStockfish has that program read the files of some positions, and holds what it says to the tables' values.
func checkStockfish(t *testing.T, folder string, positions []chess.Position, values []outcome.Value) {
	t.Helper()
	suite.SkipUnlessLong(t)
	program, err := exec.LookPath("stockfish")
	if err != nil {
		t.Skip("it needs stockfish")
	}
	var commands strings.Builder
	fmt.Fprintln(&commands, "setoption name SyzygyPath value", folder)
	for _, p := range positions {
		fmt.Fprintf(&commands, "position fen %s\nd\n", p)
	}
	engine := exec.CommandContext(t.Context(), program)
	engine.Stdin = strings.NewReader(commands.String() + "quit\n")
	output, err := engine.Output()
	must(t, err)
	probes := stockfishProbe.FindAllStringSubmatch(string(output), -1)
	if len(probes) != len(positions) {
		t.Fatalf("it has read %d positions of %d", len(probes), len(positions))
	}
	for i, probe := range probes {
		plies, _ := strconv.Atoi(probe[3])
		// It counts a mate as one ply.
		if values[i] == outcome.LossIn(0) {
			plies--
		}
		if probe[2] == "Failed" || probe[4] == "Failed" || !agrees(stockfishResults[probe[1]], syzygy.Distance{Least: plies, Most: plies + 1}, values[i]) {
			t.Fatalf("%s: got %q, want %s", positions[i], probe[0], values[i])
		}
	}
}
