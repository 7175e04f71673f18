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
	{"outcome", "chess", "morris", "internal/machine", "internal/table/spool", "internal/library", "internal/input/text", "internal/input/unpack", "internal/kernel/bitvec", "internal/testkit/growth", "internal/testkit/suite"},
	{"internal/eval", "internal/unwinnable"},
	{"pawnrace", "internal/table", "internal/kernel", "internal/input/diagram", "internal/input/pgn", "judge/internal/sparse", "internal/testkit/naive"},
	{"internal/phrase"},
	{"internal/table/store", "internal/chesstable/format", "internal/draw", "internal/proof/workers"},
	{"internal/exhibit"},
	{"internal/game", "internal/chesstable", "internal/morristable", "internal/table/supply", "internal/proof/ledger", "judge"},
	{"internal/search", "internal/proof", "internal/problems/stress", "internal/wire", "internal/problems/kattis"},
	{"internal/game/adapter"},
	{"internal/input"},
	{""},
	{"internal/report", "internal/practice", "internal/cluster"},
	{"findings", "internal/engine"},
	{"internal/server", "internal/uci"},
	{"internal/cli"},
	{"cmd/verdict", "internal/bench"},
}

// importers names the only packages that may import some others.
var importers = map[string][]string{
	// Sources never build, and so never meet the supplier. Package phrase only puts its reports into words.
	"internal/table/supply": {"", "internal/phrase"},
	// Only a game's adapter knows its tables.
	"internal/chesstable":        {"internal/game/adapter"},
	"internal/morristable":       {"internal/game/adapter"},
	"internal/chesstable/format": {"internal/chesstable"},
	"internal/library":           {""},
	"internal/testkit/naive":     {},
	"internal/testkit/growth":    {},
}

// gameless lists the packages that may import no game's rules.
var gameless = []string{"internal/table", "internal/table/store", "internal/table/supply", "internal/report", "internal/phrase"}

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

// The public API's own list of the games is left out.
func TestNothingAboveTheAdaptersAsksWhichGameItHas(t *testing.T) {
	games := []string{"Chess", "Morris", "TwoPawns", "Race", "AsChess", "AsMorris"}
	for _, file := range sources(t) {
		if layerOf(file.pkg) < layerOf("") || file.path == "position.go" {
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
		if layerOf(file.pkg) > layerOf("") || file.pkg == "internal/phrase" || file.pkg == "internal/input" {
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
