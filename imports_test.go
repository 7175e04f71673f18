package verdict_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/verdict-solver/verdict"

// layers lists the packages from the bottom up. One may import only from the layers before its own.
var layers = [][]string{
	{"outcome", "chess", "morris", "internal/input/text", "internal/chesstable/slice/bitvec", "internal/machine", "internal/table/store", "internal/machine"},
	{"pawnrace", "internal/census", "judge/internal/sparse", "internal/search", "internal/input/diagram", "internal/pgn", "internal/testkit/naive"},
	{"internal/chesstable", "internal/morristable", "internal/report/render"},
	{"internal/plan", "judge"},
	{"internal/library", "internal/stress"},
	{""},
	{"internal/input"},
	{"internal/report"},
	{"internal/server"},
	{"internal/cli"},
	{"cmd/verdict", "internal/bench"},
}

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(path string) int {
		name := strings.TrimPrefix(strings.TrimPrefix(path, module), "/")
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		isRules := slices.Contains([]string{module + "/chess", module + "/morris", module + "/outcome"}, paths[0])
		for _, imported := range paths[1:] {
			host, _, _ := strings.Cut(imported, "/")
			isOurs := strings.HasPrefix(imported, module)
			if isOurs && layerOf(imported) >= layerOf(paths[0]) || isRules && strings.Contains(host, ".") || imported == module+"/internal/testkit/naive" {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
		}
	}
}
