package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/verdict-solver/verdict/internal/page"
)

func TestOnlyTheSitesOwnFilesAreReplaced(t *testing.T) {
	const current, older = "verdict-0123456789ab", "verdict-ba9876543210"
	root := t.TempDir()
	for _, name := range []string{"index.html", current + "/contents.json", older + "/contents.json", "verdict-aaaaaaaaaaaa/notes.txt", "verdict-photos/contents.json"} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(`<a href="verdict-1-site.tar.gz">`), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if err := write(t.Context(), root); err == nil || !strings.Contains(err.Error(), "not Verdict's") {
		t.Errorf("over another page: got %v", err)
	}
	if !ownIndex.MatchString(page.Index(older, true)) {
		t.Error("an earlier run's page would be taken for another's")
	}
	err := removeOlder(root, current)
	left, _ := fs.Glob(os.DirFS(root), "verdict-*")
	if want := []string{current, "verdict-aaaaaaaaaaaa", "verdict-photos"}; err != nil || !slices.Equal(left, want) {
		t.Errorf("got %v and %v, want %v", left, err, want)
	}
}
