package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheDocsShowWhatExplainPrints(t *testing.T) {
	example := regexp.MustCompile("(?s)\\$ verdict explain \"([^\"]*)\"\n(.*?)```")
	for _, path := range []string{"../../README.md", "../../docs/explain.md"} {
		text, err := os.ReadFile(path)
		shown := example.FindStringSubmatch(string(text))
		if shown == nil {
			t.Fatalf("%s has no example: %v", path, err)
		}
		var printed strings.Builder
		run(t.Context(), []string{"explain", "--tables", t.TempDir(), shown[1]}, nil, &printed, t.Output())
		if printed.String() != shown[2] {
			t.Errorf("%s should show:\n%s", path, &printed)
		}
	}
}
