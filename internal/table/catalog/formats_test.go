package catalog_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game/adapter"
	"github.com/verdict-solver/verdict/internal/table"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/internal/testkit/suite"
)

// The files under testdata/tables were written by releases, one folder for each
// format version. They are never written again: every later release must read them.
func TestTablesOfEveryReleasedFormatOpenWhole(t *testing.T) {
	t.Parallel()
	versions, err := filepath.Glob("../../../testdata/tables/v*")
	if len(versions) == 0 || err != nil {
		t.Fatalf("there are no fixtures: %v", err)
	}
	for _, version := range versions {
		// A supplier deletes what it takes for damage, so it gets a copy.
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS(version)); err != nil {
			t.Fatal(err)
		}
		supplier := supply.New(supply.Config{Folder: folder})
		entries, _ := supplier.Shelf.Folder.List() // a failure shows in the count
		if files, err := os.ReadDir(version); len(entries) != len(files) || err != nil {
			t.Errorf("%s: %d of its %d files are listed: %v", version, len(entries), len(files), err)
		}
		for _, e := range entries {
			named, ok := adapter.NamedOf(e.ID)
			if !ok {
				t.Fatalf("%s: %+v names no table", version, e.ID)
			}
			spec := named.Parts[0].Spec
			// Every checksum is read, and the values must follow from their moves.
			if report, err := supplier.Verify(t.Context(), spec, suite.Pick(1_000, 20_000)); report.Values == 0 || err != nil {
				t.Errorf("%s: %s: %+v, %v", version, spec, report, err)
			}
		}
		if err := supplier.Close(); err != nil {
			t.Error(err)
		}
	}
}

// Large tables cannot be kept as fixtures, but their numbers of blocks show a change of layout.
func TestLargeTablesKeepTheirLayout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name   string
		side   int
		blocks int
	}{
		{"KQvKR", 8, 64}, {"KRRvKB", 8, 2016}, {"KRPvKR", 8, 6144}, {"KPvKP", 16, 49952}, {"KRvK", 26, 22},
		{"morris:7v6", 8, 6623}, {"morris:5+3v6+2", 8, 1097},
	} {
		named, err := adapter.Tables(table.Request{Name: c.name, Board: chess.Size{Files: c.side, Ranks: c.side}.String()}, chess.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		if got := named[0].Parts[0].LayOut(nil).Blocks(); got != c.blocks {
			t.Errorf("%s has %d blocks, and its files have %d", c.name, got, c.blocks)
		}
	}
}
