package verdict_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/verdict-solver/verdict"

// layers lists the packages from the bottom up. One may import only from the layers before its own.
var layers = [][]string{
	{"solutions/kngcheck", "solutions/twopawns", "solutions/cowboy"},
	{"outcome", "chess", "morris", "internal/machine", "internal/table/spool", "internal/input/text", "internal/input/unpack", "internal/bitvec", "internal/testkit/growth", "internal/testkit/suite"},
	{"pawnrace", "internal/table", "internal/unwinnable", "internal/input/diagram", "internal/input/pgn", "internal/problems/sparse", "internal/testkit/naive", "internal/syzygy/format", "internal/syzygy/pairs"},
	{"internal/phrase", "internal/table/store"},
	{"internal/draw", "internal/table/supply"},
	{"internal/game", "internal/problems"},
	{"internal/eval", "internal/search", "judge"},
	{"internal/kernel", "internal/problems/stress", "internal/problems/kattis", "internal/eval/engine"},
	{"internal/chesstable/format", "internal/proof/workers", "internal/proof/forcing"},
	{"internal/chesstable", "internal/morristable", "internal/proof/ledger", "internal/syzygy"},
	{"internal/proof"},
	{"internal/game/adapter"},
	{"internal/input", "internal/solve"},
	{"internal/explain"},
	{"internal/review", "internal/play", "internal/table/catalog", "internal/syzygy/export"},
	{"internal/report"},
	{"internal/page"},
	{"internal/server", "internal/uci", "internal/page/site", "internal/page/site/worker", ""},
	{"findings", "internal/cluster"},
	{"internal/cli"},
	{"cmd/verdict", "internal/bench"},
}

// importers names the only packages that may import some others.
var importers = map[string][]string{
	// What lies below the root asks package solve. The commands that manage tables are clients of the public API.
	"": {"findings", "internal/cluster", "internal/cli"},
	// Only a game's adapter knows its sources. The root also lists, checks and exports Syzygy files.
	"internal/chesstable":        {"internal/game/adapter", "internal/syzygy/export"},
	"internal/syzygy":            {"internal/game/adapter", "internal/syzygy/export", ""},
	"internal/morristable":       {"internal/game/adapter"},
	"internal/proof":             {"internal/game/adapter"},
	"internal/chesstable/format": {"internal/chesstable"},
	"internal/testkit/naive":     {},
	"internal/testkit/growth":    {},
	"internal/testkit/suite":     {},
}

// gameless lists the packages that may import no game's rules.
var gameless = []string{"internal/table", "internal/table/store", "internal/table/supply", "internal/phrase", "internal/solve", "internal/explain", "internal/review", "internal/play", "internal/report"}

// source is a file of the program, without the tests.
type source struct {
	path, pkg string
	syntax    *ast.File
}

func sources(t *testing.T) (all []source) {
	t.Helper()
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "tools" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		name = filepath.ToSlash(name)
		all = append(all, source{name, strings.TrimSuffix(path.Dir(name), "."), syntax})
		return err
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("found %d files: %v", len(all), err)
	}
	return all
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) })
}

func mayImport(pkg, imported string) bool {
	ours, isOurs := strings.CutPrefix(imported, module)
	ours = strings.TrimPrefix(ours, "/")
	if !isOurs {
		host, _, _ := strings.Cut(imported, "/")
		return !strings.Contains(host, ".") || layerOf(pkg) > 0 && !slices.Contains([]string{"chess", "morris", "outcome", "pawnrace"}, pkg)
	}
	if only, isLimited := importers[ours]; isLimited && !slices.Contains(only, pkg) {
		return false
	}
	// Sources never build, and so never meet the supplier.
	if ours == "internal/table/supply" && layerOf(pkg) < layerOf("internal/solve") {
		return false
	}
	isGame := slices.Contains([]string{"chess", "morris", "pawnrace"}, ours)
	return layerOf(ours) < layerOf(pkg) && (!isGame || !slices.Contains(gameless, pkg))
}

func TestImportsPointOneWay(t *testing.T) {
	for _, file := range sources(t) {
		if layerOf(file.pkg) < 0 {
			t.Errorf("%s is in no layer", file.path)
		}
		for _, imported := range file.syntax.Imports {
			if !mayImport(file.pkg, strings.Trim(imported.Path.Value, `"`)) {
				t.Errorf("%s may not import %s", file.path, imported.Path.Value)
			}
		}
	}
}

// The public API's own list of the games is left out, and so are package input, which works the game out, and UCI and Syzygy, which are for chess.
func TestNothingAboveTheAdaptersAsksWhichGameItHas(t *testing.T) {
	games := []string{"Chess", "Morris", "TwoPawns", "Race", "AsChess", "AsMorris"}
	for _, file := range sources(t) {
		if layerOf(file.pkg) < layerOf("internal/solve") || file.path == "position.go" || file.path == "syzygy.go" || file.pkg == "internal/input" || file.pkg == "internal/uci" {
			continue
		}
		ast.Inspect(file.syntax, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && slices.Contains(games, name.Name) {
				t.Errorf("%s asks for %s", file.path, name.Name)
			}
			return true
		})
	}
}

// Package input is an edge too: its messages are for whoever typed the text.
func TestOnlyTheEdgeNamesAFlag(t *testing.T) {
	flag := regexp.MustCompile(`[ (]--[a-z]{3}`)
	for _, file := range sources(t) {
		if layerOf(file.pkg) >= layerOf("internal/report") && file.pkg != "" || file.pkg == "internal/phrase" || file.pkg == "internal/input" {
			continue
		}
		ast.Inspect(file.syntax, func(node ast.Node) bool {
			if text, ok := node.(*ast.BasicLit); ok && flag.MatchString(text.Value) {
				t.Errorf("%s says %s", file.path, text.Value)
			}
			return true
		})
	}
}

func TestNoHeaderHidesAnEffect(t *testing.T) {
	for _, file := range sources(t) {
		ast.Inspect(file.syntax, func(node ast.Node) bool {
			var header ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				header = statement.Init
			case *ast.SwitchStmt:
				header = statement.Init
			}
			if assignment, ok := header.(*ast.AssignStmt); header != nil && (!ok || assignment.Tok != token.DEFINE) {
				t.Errorf("%s has an if or a switch whose header does more than declare", file.path)
			}
			return true
		})
	}
}
